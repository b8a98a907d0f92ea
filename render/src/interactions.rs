//! Plans the light of volumes: the faces are drawn black, and then once more for each light that reaches them.

use glam::{DAffine3, DMat4, DVec2, DVec3, Vec4Swizzles};

use crate::draw::{Bindings, Draw, DrawList, Stage, faces_away, world_box};
use crate::mesh::Batch;
use crate::paint::LightKind;
use crate::shadows::{Reached, ShadowPlan};
use crate::sight::Sight;
use crate::uniforms::{Placement, from_eye};
use crate::variants::Pipeline;
use crate::{
    Blend, FaceMode, Frame, Instance, LightImage, LightLayer, LightSource, LightVolume,
    MAX_LIGHT_VOLUMES, Projector, Shadow, TextureSlot, Textures,
};

/// How many of the nearest shadows have tiles of that side. The rest have [`SMALLEST_TILE`].
const TILE_SIDES: [(usize, u32); 2] = [(8, 640), (32, 256)];
const SMALLEST_TILE: u32 = 128;

#[derive(Default)]
pub(crate) struct LightPlan<'a> {
    pub layers: Vec<LayerPlan>,
    pub shadows: Vec<ShadowPlan<'a>>,
    /// The images that lights in view still lack.
    pub waiting: Vec<TextureSlot>,
}

pub(crate) struct LayerPlan {
    pub uniform: LightUniform,
    /// Those of the layer's image and of the falloff.
    pub pages: [u16; 2],
    /// Its place among the plan's shadows.
    pub shadow: Option<usize>,
    /// The corners of what the light may reach, as shares of the view's width and height.
    on_screen: [DVec2; 2],
}

/// The layout matches `shaders/volumes.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct LightUniform {
    planes: [[f32; 4]; 4],
    shadow_from_eye: [[f32; 4]; 4],
    /// A place, or with a w of 0 a direction.
    source: [f32; 4],
    transform: [[f32; 4]; 2],
    colour: [f32; 3],
    texel_size: f32,
    /// For the layer's image and for the falloff: its kind and its layer.
    images: [[u32; 2]; 2],
    /// What every face gets, and what the cosine is multiplied by.
    shares: [f32; 2],
    /// The number of the shadow map's views: 0, 1 or 6.
    shadow_views: u32,
    wrap: u32,
}

impl LayerPlan {
    /// Left, top, width and height.
    pub fn scissor(&self, size_pixels: [u32; 2]) -> [u32; 4] {
        let size = DVec2::from(size_pixels.map(f64::from));
        let low = (self.on_screen[0] * size).floor();
        let extent = (self.on_screen[1] * size).ceil() - low;
        [low.x, low.y, extent.x, extent.y].map(|it| it as u32)
    }
}

/// `None` in a frame that light volumes do not light.
pub(crate) fn lights_of<'a>(frame: &Frame<'a>, projector: &Projector) -> Option<&'a [LightVolume]> {
    let is_lit = frame.style.faces == FaceMode::Lit && projector.is_perspective();
    if is_lit { frame.lights } else { None }
}

/// How faces are drawn before any light is added.
pub(crate) fn base_light(instance: &Instance, batch: &Batch) -> LightKind {
    if batch.key.is_aid || instance.opacity < 1.0 {
        LightKind::Shaded
    } else if batch.key.is_unlit || batch.key.blend > Blend::CutOut {
        LightKind::FullBright
    } else {
        LightKind::Dark
    }
}

impl<'a> LightPlan<'a> {
    pub fn new(
        frame: &Frame<'a>,
        projector: &Projector,
        textures: &Textures,
        list: &mut DrawList<'a>,
    ) -> Self {
        let mut plan = Self::default();
        let Some(lights) = lights_of(frame, projector) else { return plan };
        let eye = projector.camera.eye;
        let solid = frame.instances.iter().filter(|instance| instance.opacity >= 1.0);
        let mut instances = Vec::from_iter(solid.map(|instance| {
            let bounds = world_box(&instance.world_from_mesh, instance.mesh.min, instance.mesh.max);
            (instance, bounds, None)
        }));
        for light in nearest_in_view(lights, Sight::of_world(frame, projector)) {
            let mut reached = Vec::new();
            for (instance, bounds, placement) in &mut instances {
                if bounds.touches(light.min, light.max) {
                    let place = || list.place(&[Placement::new(instance, eye)]).start;
                    reached.push((**instance, *placement.get_or_insert_with(place)));
                }
            }
            plan.add_light(light, &reached, projector, textures, list);
        }
        plan
    }

    fn add_light(
        &mut self,
        light: &LightVolume,
        reached: &[Reached<'a>],
        projector: &Projector,
        textures: &Textures,
        list: &mut DrawList<'a>,
    ) {
        let lit = lit_batches(light, reached, projector);
        if lit.is_empty() {
            return;
        }
        let eye = projector.camera.eye;
        let tier = TILE_SIDES.iter().find(|&&(count, _)| self.shadows.len() < count);
        let side = tier.map_or(SMALLEST_TILE, |&(_, side)| side);
        let shadow =
            if light.casts_shadows { ShadowPlan::new(light, side, reached, eye) } else { None };
        for layer in &light.layers {
            for &(&(instance, placement), batch) in &lit {
                let is_mirrored = instance.world_from_mesh.matrix3.determinant() < 0.0;
                let is_two_sided = batch.key.is_two_sided || is_mirrored;
                list.push(Draw {
                    stage: Stage::Interactions,
                    rank: self.layers.len() as i64,
                    pipeline: Pipeline::Interaction { is_two_sided },
                    page: Some(batch.key.page),
                    bindings: Bindings::Light(self.layers.len()),
                    mesh: instance.mesh,
                    indices: batch.indices.clone(),
                    placements: placement..placement + 1,
                });
            }
            let images = [layer.image, light.falloff].map(|image| match image {
                LightImage::Picture(slot) if textures.is_waiting(slot) => {
                    self.waiting.push(slot);
                    LightImage::Soft
                }
                _ => image,
            });
            self.layers.push(LayerPlan {
                uniform: LightUniform::new(light, layer, images, shadow.as_ref(), eye),
                pages: images.map(|image| slot_of(image).page),
                shadow: shadow.is_some().then_some(self.shadows.len()),
                on_screen: on_screen(light, projector),
            });
        }
        self.shadows.extend(shadow);
    }
}

fn nearest_in_view<'a>(lights: &'a [LightVolume], sight: Sight) -> Vec<&'a LightVolume> {
    let with_distance = |light: &'a LightVolume| {
        let to_box = sight.distance(light.min, light.max)?;
        let to_centre = light.min.midpoint(light.max).distance(sight.projector.camera.eye);
        Some(([to_box, to_centre].map(|it| it as i64), light))
    };
    let shining = lights.iter().filter(|light| !light.layers.is_empty());
    let mut seen = Vec::from_iter(shining.filter_map(with_distance));
    seen.sort_by_key(|&(distances, _)| distances);
    seen.into_iter().take(MAX_LIGHT_VOLUMES).map(|(_, light)| light).collect()
}

fn lit_batches<'a, 'b>(
    light: &LightVolume,
    reached: &'b [Reached<'a>],
    projector: &Projector,
) -> Vec<(&'b Reached<'a>, &'a Batch)> {
    let mut lit = Vec::new();
    for entry @ (instance, _) in reached {
        let is_moved = instance.world_from_mesh != DAffine3::IDENTITY;
        for batch in &instance.mesh.batches {
            let bounds = world_box(&instance.world_from_mesh, batch.min, batch.max);
            if base_light(instance, batch) == LightKind::Dark
                && batch.key.shadow != Shadow::Only
                && bounds.touches(light.min, light.max)
                && projector.sees_box(bounds.centre, bounds.half_size)
                && (is_moved || !faces_away(batch, projector))
            {
                lit.push((entry, batch));
            }
        }
    }
    lit
}

fn on_screen(light: &LightVolume, projector: &Projector) -> [DVec2; 2] {
    let mut low = DVec2::ONE;
    let mut high = DVec2::ZERO;
    for corner in 0..8 {
        let is_high = glam::BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
        let position = DVec3::select(is_high, light.max, light.min) - projector.camera.eye;
        let clip = projector.clip_from_eye * position.extend(1.0);
        if clip.w <= 0.0 {
            return [DVec2::ZERO, DVec2::ONE];
        }
        let share =
            (clip.xy() / clip.w * DVec2::new(0.5, -0.5) + 0.5).clamp(DVec2::ZERO, DVec2::ONE);
        low = low.min(share);
        high = high.max(share);
    }
    [low, high]
}

fn slot_of(image: LightImage) -> TextureSlot {
    match image {
        LightImage::Picture(slot) => slot,
        _ => TextureSlot::WHITE,
    }
}

impl LightUniform {
    fn new(
        light: &LightVolume,
        layer: &LightLayer,
        images: [LightImage; 2],
        shadow: Option<&ShadowPlan>,
        eye: DVec3,
    ) -> Self {
        let (source, shares) = match light.source {
            LightSource::Point(place) | LightSource::Projector(place) => {
                ((place - eye).extend(1.0), [0.0, 1.0])
            }
            LightSource::Parallel(toward) => (toward.extend(0.0), [0.0, 1.0]),
            LightSource::Ambient { even, from_above } => (DVec3::Z.extend(0.0), [even, from_above]),
        };
        let kind = |image| match image {
            LightImage::Picture(_) | LightImage::White => 0,
            LightImage::Soft => 1,
            LightImage::Quadratic => 2,
            LightImage::Fading => 3,
        };
        let shadow_from_eye = shadow.map_or(DMat4::IDENTITY, |it| it.views[0].clip_from_eye);
        let transform = layer.transform;
        Self {
            planes: light.planes.map(|plane| from_eye(plane, eye).as_vec4().into()),
            shadow_from_eye: shadow_from_eye.as_mat4().to_cols_array_2d(),
            source: source.as_vec4().into(),
            transform: [0, 1].map(|row| {
                transform.matrix2.row(row).extend(transform.translation[row]).extend(0.0).into()
            }),
            colour: layer.colour.into(),
            texel_size: shadow.map_or(0.0, |it| it.texel_size as f32),
            images: images.map(|image| [kind(image), slot_of(image).layer.into()]),
            shares,
            shadow_views: shadow.map_or(0, |it| it.views.len() as u32),
            wrap: layer.wrap as u32,
        }
    }
}
