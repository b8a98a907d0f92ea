//! A face, patch or part of a model as it comes out of the BSP stage.

use std::sync::Arc;

use glam::{DVec3, Vec2};
use jamb_document::{EntityId, FaceId, ObjectId, PrimitiveId};
use jamb_geometry::{Aabb, PatchMesh, Plane, UvMap};

use crate::Compiler;
use crate::keys::EntityRules;
use crate::shaders::Shader;
use crate::tone::{Curve, Tone};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum SurfaceKey {
    Face(FaceId),
    Patch(PrimitiveId),
    /// A `misc_model`, and the place of one of its model's surfaces.
    Model(EntityId, usize),
}

impl SurfaceKey {
    pub fn object(self) -> ObjectId {
        match self {
            Self::Face(FaceId { brush: id, .. }) | Self::Patch(id) => id.into(),
            Self::Model(id, _) => id.into(),
        }
    }
}

pub(crate) struct Surface {
    pub key: SurfaceKey,
    pub entity: EntityId,
    pub rules: EntityRules,
    pub shader: Arc<Shader>,
    /// How far the entity's `origin` key moves it from where it is drawn.
    pub displacement: DVec3,
    pub facets: Vec<Facet>,
    pub bounds: Aabb,
    pub form: Form,
    /// Set for the classic compilers.
    pub face: Option<Box<TexturedFace>>,
    /// Whether it is a side of a brush that seals the map.
    pub is_hull: bool,
    /// False when it is `nodraw`, or hidden inside another brush.
    pub is_drawn: bool,
}

/// A face whose luxels follow its texture.
pub(crate) struct TexturedFace {
    /// From the world to texels.
    pub texels: UvMap,
    pub outline: Vec<DVec3>,
    pub normal: DVec3,
    /// Of what the hull leaves exposed.
    pub area: f64,
    pub is_in_world: bool,
    /// Where its buried luxels take their light from.
    pub fallback: Option<DVec3>,
}

/// Where a surface keeps its light.
pub(crate) enum Form {
    Flat(Plane),
    /// The patch's even tessellation, and its control points along each side.
    Curved(PatchMesh, [usize; 2]),
    /// Positions and normals, in the order in which the editor draws them.
    Vertices(Vec<[DVec3; 2]>),
    Unlit,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Corner {
    pub position: DVec3,
    pub uv: Vec2,
    /// On a patch, from 0 to 1 along each side. On a model, x is the place of the vertex.
    pub parameter: Vec2,
}

/// A triangle or a flat quad, anticlockwise seen from the front.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facet {
    corners: [Corner; 4],
    count: usize,
}

impl Facet {
    pub fn triangle([first, second, third]: [Corner; 3]) -> Self {
        Self { corners: [first, second, third, third], count: 3 }
    }

    pub fn quad(corners: [Corner; 4]) -> Self {
        Self { corners, count: 4 }
    }

    pub fn corners(&self) -> &[Corner] {
        &self.corners[..self.count]
    }

    pub fn positions(&self) -> impl Iterator<Item = DVec3> + Clone {
        self.corners().iter().map(|corner| corner.position)
    }

    pub fn triangles(&self) -> impl Iterator<Item = [Corner; 3]> {
        (2..self.count).map(|last| [0, last - 1, last].map(|index| self.corners[index]))
    }
}

pub(crate) fn bounds_of(facets: &[Facet]) -> Aabb {
    Aabb::from_points(facets.iter().flat_map(Facet::positions))
}

impl Surface {
    pub fn emits(&self) -> bool {
        self.is_drawn && self.shader.emits()
    }

    /// Its entity's, with its shader's brightness and glow.
    pub fn tone(&self, compiler: Compiler) -> Tone {
        let mut tone = self.rules.tone;
        if let Curve::Q3map2 { brightness, .. } = &mut tone.curve {
            *brightness = self.shader.lighting.brightness;
        }
        let glow = || self.shader.emitted_colour() * self.shader.lighting.emission;
        match compiler {
            Compiler::EricwQuake2 if self.emits() => tone.floor = tone.floor.max(glow()),
            Compiler::Hlrad if self.emits() => tone.ambient += glow(),
            _ => return tone,
        }
        tone
    }

    /// The distance between luxels, before a large surface stretches it.
    pub fn step(&self) -> f64 {
        const DEFAULT_STEP: f32 = 16.0;
        let size = self.shader.lighting.sample_size.or(self.rules.sample_size);
        let step = size.unwrap_or(DEFAULT_STEP).trunc() * self.rules.lightmap_scale;
        f64::from(step.trunc().clamp(1.0, 16384.0))
    }
}
