//! Brush faces: trimmed to what the hull leaves exposed, and cut into q3map2's triangles.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec2};
use jamb_assets::Game;
use jamb_assets::materials::SurfaceFlags;
use jamb_checks::Interior;
use jamb_document::{Document, FaceId, PrimitiveId, objects};
use jamb_geometry::{Aabb, Brush, FaceFlags, Plane, SpatialIndex, polygon};

use super::owner::Owner;
use super::surface::{Corner, Facet, Form, Surface, SurfaceKey, TexturedFace, bounds_of};
use crate::shaders::{Shader, Shaders};

/// A corner this close to a plane lies on it.
const ON_SIDE: f64 = 0.1;

pub(super) struct MapBrush<'a> {
    id: PrimitiveId,
    pub brush: &'a Brush,
    pub owner: &'a Owner,
    /// Whether it seals the map.
    pub is_hull: bool,
    is_classic: bool,
    /// By face.
    shaders: Vec<Arc<Shader>>,
    /// Of all its faces together.
    flags: SurfaceFlags,
}

impl<'a> MapBrush<'a> {
    /// `None` for a primitive that is no brush.
    pub fn new(
        document: &'a Document,
        game: &Game,
        shaders: &Shaders,
        id: PrimitiveId,
        owner: &'a Owner,
    ) -> Option<Self> {
        let brush = document[id].brush()?;
        let is_classic = shaders.compiler.is_classic();
        let surfaces = brush.faces().iter().map(|face| &face.surface);
        let shaders: Vec<_> = surfaces.clone().map(|it| shaders.of_face(game, it)).collect();
        let mut flags: SurfaceFlags = shaders.iter().map(|shader| shader.flags).collect();
        if surfaces.filter_map(|it| it.flags).any(|it| it.contents & FaceFlags::DETAIL != 0) {
            flags |= SurfaceFlags::DETAIL;
        }
        let is_hull = if is_classic {
            Interior::is_wall(document, game, id)
        } else {
            owner.is_in_world && flags.seals()
        };
        Some(Self { id, brush, owner, is_hull, is_classic, shaders, flags })
    }

    pub fn is_origin(&self) -> bool {
        self.flags.contains(SurfaceFlags::ORIGIN)
    }

    pub fn is_opaque(&self) -> bool {
        let is_fence = || self.shaders.iter().any(|shader| shader.filter.is_some());
        self.is_hull || !(self.flags.contains(SurfaceFlags::TRANSLUCENT) || is_fence())
    }

    /// Whether the faces inside it are dropped.
    pub fn hides_faces(&self) -> bool {
        self.is_opaque() && self.shaders.iter().all(|shader| shader.is_drawn())
    }

    pub fn bounds(&self) -> Aabb {
        self.brush.bounds().translated(self.owner.displacement)
    }

    pub fn planes(&self) -> impl Iterator<Item = Plane> {
        self.brush.visible_faces().map(|(_, face)| self.displaced(face.plane()))
    }

    fn displaced(&self, plane: Plane) -> Plane {
        Plane { distance: plane.distance + plane.normal.dot(self.owner.displacement), ..plane }
    }

    fn corners(&self, face: usize) -> Vec<DVec3> {
        self.brush.corners(face).map(|corner| corner + self.owner.displacement).collect()
    }

    fn holds(&self, corners: &[DVec3]) -> bool {
        self.planes().all(|plane| corners.iter().all(|&it| plane.distance_to(it) <= ON_SIDE))
    }

    /// Of two faces that each lie in the other's brush, the later one stays.
    fn is_hidden_by(&self, other: &Self, plane: Plane, corners: &[DVec3]) -> bool {
        let is_same_model = other.owner.entity == self.owner.entity
            || (other.owner.is_in_world && self.owner.is_in_world);
        if other.id == self.id || !is_same_model || !other.holds(corners) {
            return false;
        }
        let is_twin = |face: usize| {
            other.brush.faces()[face].plane().normal.dot(plane.normal) > 0.999
                && self.holds(&other.corners(face))
        };
        self.id < other.id
            || !self.hides_faces()
            || !other.brush.visible_faces().any(|(face, _)| is_twin(face))
    }

    /// `hiders` indexes those of `all` that hide faces.
    pub fn surfaces(
        &self,
        game: &Game,
        interior: &Interior,
        all: &[Self],
        hiders: &SpatialIndex<usize>,
    ) -> Vec<Surface> {
        let neighbours = hiders.touching(self.bounds().grown(ON_SIDE));
        let mut surfaces = Vec::new();
        for (index, face) in self.brush.visible_faces() {
            let shader = &self.shaders[index];
            if !shader.is_drawn() && !self.is_hull {
                continue;
            }
            let plane = self.displaced(face.plane());
            let whole = self.corners(index);
            let is_hidden = |&other: &usize| self.is_hidden_by(&all[other], plane, &whole);
            let is_drawn = shader.is_drawn() && !neighbours.iter().any(is_hidden);
            let mut pieces = vec![whole.clone()];
            let mut outline = whole.clone();
            if self.owner.is_in_world {
                pieces = interior.exposed(whole.clone(), plane.normal);
                outline = polygon::hull(&pieces);
            }
            if outline.len() < 3 {
                continue;
            }
            let uv_map = shader
                .filter
                .as_ref()
                .map(|_| face.uv_map(objects::texture_size(game, face.surface.material)));
            let facets = strip(&outline, |position| Corner {
                position,
                uv: uv_map
                    .as_ref()
                    .map_or(Vec2::ZERO, |map| map.uv(position - self.owner.displacement).as_vec2()),
                parameter: Vec2::ZERO,
            });
            let form = if !is_drawn || shader.is_sky() {
                Form::Unlit
            } else if shader.lighting.has_lightmap {
                Form::Flat(plane)
            } else if shader.shows_vertex_light() {
                Form::Vertices(whole.iter().map(|&corner| [corner, plane.normal]).collect())
            } else {
                Form::Unlit
            };
            surfaces.push(Surface {
                key: SurfaceKey::Face(FaceId { brush: self.id, face: index }),
                entity: self.owner.entity,
                rules: self.owner.rules,
                shader: shader.clone(),
                displacement: self.owner.displacement,
                bounds: bounds_of(&facets),
                facets,
                form,
                face: self.is_classic.then(|| {
                    let mut texels = face.uv_map(DVec2::ONE);
                    texels.offset = texels.uv(-self.owner.displacement);
                    let areas = pieces.into_iter().map(|it| polygon::area_vector(it).length());
                    Box::new(TexturedFace {
                        texels,
                        outline,
                        normal: plane.normal,
                        area: areas.sum(),
                        is_in_world: self.owner.is_in_world,
                        fallback: self.owner.center,
                    })
                }),
                is_hull: self.is_hull,
                is_drawn,
            });
        }
        surfaces
    }
}

/// A strip that starts at the lowest corner. The cuts matter: each triangle of a surface light
/// has one shadow ray, and its own cutoff.
fn strip(outline: &[DVec3], corner_at: impl Fn(DVec3) -> Corner) -> Vec<Facet> {
    let count = outline.len();
    let order = |index: usize| (outline[index] * 1024.0).round().to_array().map(|it| it as i64);
    let start = (0..count).min_by_key(|&index| order(index)).unwrap_or(0);
    let mut ahead = start + count + 1;
    let mut behind = start + count;
    let mut facets = Vec::with_capacity(count - 2);
    for turn in 0..count - 2 {
        let next = if turn % 2 == 0 { ahead + 1 } else { behind - 1 };
        facets
            .push(Facet::triangle([behind, ahead, next].map(|it| corner_at(outline[it % count]))));
        if turn % 2 == 0 {
            ahead = next;
        } else {
            behind = next;
        }
    }
    facets
}
