//! A light as id Tech 4 has it: a volume with images projected through it.

use glam::{Affine2, DVec3, DVec4, Vec3};
use jamb_formats::material::light::Wrap;

use crate::TextureSlot;

/// How many light one frame; the nearest in view are chosen.
pub const MAX_LIGHT_VOLUMES: usize = 128;

#[derive(Clone, Debug, PartialEq)]
pub struct LightVolume {
    /// The planes s, t, q and f. The layers' images are read at (s / q, t / q), and `falloff` at f.
    /// The volume is where all three are between 0 and 1.
    pub planes: [DVec4; 4],
    /// A box around the volume.
    pub min: DVec3,
    pub max: DVec3,
    pub source: LightSource,
    pub casts_shadows: bool,
    pub falloff: LightImage,
    /// Their light is added together.
    pub layers: Vec<LightLayer>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LightSource {
    /// It shines every way from here.
    Point(DVec3),
    /// It shines from here, where s, t and q meet.
    Projector(DVec3),
    /// The unit vector towards it.
    Parallel(DVec3),
    /// A face gets `even`, and `from_above` as far as it looks up.
    Ambient { even: f32, from_above: f32 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LightLayer {
    /// 1 shows a face that looks at the light as it is painted.
    pub colour: Vec3,
    pub image: LightImage,
    pub transform: Affine2,
    pub wrap: Wrap,
}

/// All but the first are worked out along each of their axes, with u from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LightImage {
    /// [`Self::Soft`] until the picture has arrived.
    Picture(TextureSlot),
    White,
    /// (1 - (2u - 1)²)²
    Soft,
    /// (1 - |2u - 1|)²
    Quadratic,
    /// 1 - u²
    Fading,
}
