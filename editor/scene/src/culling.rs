//! What a 3D view can leave out: whatever walls hide, and whatever is too small to see.

use std::time::Duration;

use glam::DVec3;
use jamb_document::{Document, FaceId, ObjectId};
use jamb_geometry::{Aabb, polygon};
use jamb_light::SurfaceKey;
use jamb_render::{Blend, FaceMode, Occluder};

use crate::chunks::{Chunk, Highlight};
use crate::depth_buffer::DepthBuffer;
use crate::materials::MaterialCache;
use crate::retained::Retained;
use crate::shapes::{ARROW_REACH, Look};
use crate::view_params::ViewParams;

/// A map with fewer brushes and patches is drawn quicker than it is culled: by a graphics card, and
/// where that is slow or must wait for textures.
const LEAST_PRIMITIVES: usize = 5000;
const LEAST_PRIMITIVES_IF_SLOW: usize = 300;
/// A selection of more objects does not show through walls.
const MOST_SHOWN_THROUGH: usize = 2000;
/// In square units. Smaller faces hide too little to be worth drawing twice.
const LEAST_OCCLUDER_AREA: f64 = 48.0 * 48.0;
/// A wider view that moves is sampled at this width, so what shows only through a narrower gap may be left out.
const MOST_COLUMNS: f64 = 640.0;
const LEAST_PIXELS: f64 = 1.0;

/// The default hides nothing.
#[derive(Default)]
pub(crate) struct Culling {
    depth: Option<DepthBuffer>,
    /// By the chunk's number: what is not selected of it, and what is.
    hidden: Vec<[bool; 2]>,
    pub culls_selection: bool,
}

impl Culling {
    /// Goes from the nearest chunk to the farthest, and each that is seen hides those behind it.
    /// `patience` is how long the frame waits for its textures: for ever, if it is a still picture.
    pub fn new(
        retained: &Retained,
        materials: &MaterialCache,
        params: &ViewParams,
        is_software: bool,
        patience: Duration,
    ) -> Self {
        let is_awaited = !patience.is_zero();
        let primitives = retained.document.primitive_count();
        let least =
            if is_software || is_awaited { LEAST_PRIMITIVES_IF_SLOW } else { LEAST_PRIMITIVES };
        if primitives < least || params.options.faces == FaceMode::Wireframe {
            return Self::default();
        }
        let projector = params.projector();
        let columns = if patience == Duration::MAX { f64::INFINITY } else { MOST_COLUMNS };
        let Some(mut depth) = DepthBuffer::new(&projector, params.size_pixels(), columns) else {
            return Self::default();
        };
        let culls_selection = retained.selection.objects().len() > MOST_SHOWN_THROUGH;
        let eye = projector.camera().eye;
        let mut hidden = Vec::new();
        let mut in_view = Vec::new();
        for chunk in retained.chunks.iter() {
            hidden.push([false; 2]);
            for is_selected in [false].into_iter().chain(culls_selection.then_some(true)) {
                let pose = params.world_from_drawn(chunk.mover(), is_selected);
                let bounds = chunk.bounds.transformed(&pose).grown(ARROW_REACH);
                if projector.sees_box(bounds.center(), bounds.size() / 2.0) {
                    let distance = eye.clamp(bounds.min, bounds.max).distance(eye);
                    in_view.push((distance, chunk, is_selected, bounds));
                }
            }
        }
        in_view.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, chunk, is_selected, bounds) in in_view {
            if is_unseen(&depth, bounds) {
                hidden[chunk.number][usize::from(is_selected)] = true;
            } else if !chunk.mover().is_some_and(|id| params.hides(id)) {
                cover(&mut depth, chunk, is_selected, retained, materials, params);
            }
        }
        // Meshing a small map's hidden chunks tells which textures to decode before a door shows them.
        if primitives < LEAST_PRIMITIVES && !is_awaited {
            hidden.clear();
        }
        Self { depth: Some(depth), hidden, culls_selection }
    }

    pub fn hides_part(&self, chunk: &Chunk, is_selected: bool) -> bool {
        self.hidden.get(chunk.number).is_some_and(|parts| parts[usize::from(is_selected)])
    }

    pub fn occluder(&self) -> Option<&dyn Occluder> {
        Some(self.depth.as_ref()?)
    }

    pub fn hides_box(&self, bounds: Aabb) -> bool {
        self.depth.as_ref().is_some_and(|depth| is_unseen(depth, bounds))
    }
}

impl Occluder for DepthBuffer {
    fn hides(&self, min: DVec3, max: DVec3) -> bool {
        self.hides(Aabb { min, max })
    }

    fn hides_backdrop(&self) -> bool {
        self.is_covered()
    }
}

fn is_unseen(depth: &DepthBuffer, bounds: Aabb) -> bool {
    depth.pixels_across(bounds) < LEAST_PIXELS || depth.hides(bounds)
}

/// Draws the chunk's large faces that this view shows solid and in place.
fn cover(
    depth: &mut DepthBuffer,
    chunk: &Chunk,
    is_selected: bool,
    retained: &Retained,
    materials: &MaterialCache,
    params: &ViewParams,
) {
    let document = &retained.document;
    let pose = params.world_from_drawn(chunk.mover(), is_selected);
    let eye = pose.inverse().transform_point3(params.view.camera.position);
    let light = retained.light.as_ref().filter(|_| params.options.faces.shows_light());
    let is_dropped = |face| light.is_some_and(|light| !light.has(SurfaceKey::Face(face)));
    let highlights =
        Highlight::ALL.into_iter().filter(|&it| (it == Highlight::Selected) == is_selected);
    for part in highlights.map(|it| &chunk.parts[it as usize]) {
        for id in part.large_faces.get_or_init(|| large_faces(document, &part.objects)) {
            let primitive = &document[id.brush];
            let Some(brush) = primitive.brush() else { continue };
            let face = &brush.faces()[id.face];
            if face.plane().distance_to(eye) <= 0.0 {
                continue;
            }
            let material = materials.get(face.surface.material);
            let paint = material.paint;
            let look = retained.look_of(document[primitive.owner()].class(), face.surface.into());
            let is_solid = paint.blend == Blend::Opaque
                && matches!(look, Look::Usual)
                && !material.is_reversed
                && !((paint.is_aid || is_dropped(*id)) && params.options.is_playing)
                && !(paint.shader.is_some() && params.shows_shaders());
            if is_solid {
                depth.cover(brush.corners(id.face).map(|corner| pose.transform_point3(corner)));
            }
        }
    }
}

fn large_faces(document: &Document, objects: &[ObjectId]) -> Vec<FaceId> {
    let mut faces = Vec::new();
    for &object in objects {
        if let ObjectId::Primitive(id) = object
            && let Some(brush) = document[id].brush()
        {
            let area = |face| polygon::area_vector(brush.corners(face)).length();
            let indices = brush.visible_faces().map(|(face, _)| face);
            let large = indices.filter(|&face| area(face) >= LEAST_OCCLUDER_AREA);
            faces.extend(large.map(|face| FaceId { brush: id, face }));
        }
    }
    faces
}
