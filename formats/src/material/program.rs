//! How the game draws a Quake III shader: its passes, deformations and place in the order.

use glam::{Affine2, Vec2, Vec3};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Program {
    /// One for each stage.
    pub passes: Vec<Pass>,
    pub deforms: Vec<Deform>,
    /// Lower ones are drawn first.
    pub sort: f32,
    pub has_polygon_offset: bool,
    /// Set for a sky, whose passes draw clouds at this height.
    pub cloud_height: Option<f32>,
    pub fog: Option<Fog>,
    /// Its clock stops after this many seconds.
    pub clamp_time: Option<f32>,
    /// `tessSize`: the compiler cuts faces along a grid of this step.
    pub subdivision: Option<f32>,
    /// `q3map_globalTexture`: the compiler leaves whole repeats in texture coordinates.
    pub has_global_texture: bool,
    /// What the compiler does to each vertex's alpha, which starts as 1.
    pub alpha_mods: Vec<AlphaMod>,
}

impl Program {
    pub const MAX_PASSES: usize = 8;
    pub const MAX_DEFORMS: usize = 3;
    pub const MAX_ALPHA_MODS: usize = 3;
    pub const PORTAL_SORT: f32 = 1.0;
    pub const OPAQUE_SORT: f32 = 3.0;

    /// As it is drawn in a map whose compiler did not read its script.
    pub fn unknown_to_compiler(&self) -> Self {
        Self {
            subdivision: None,
            has_global_texture: false,
            alpha_mods: Vec::new(),
            ..self.clone()
        }
    }
}

/// A `q3map_alphaMod`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AlphaMod {
    Set(f32),
    Scale(f32),
    /// Scales by the normal's dot product with `direction`, or by its square. `range` is stretched to 0 to 1.
    Slope {
        direction: Vec3,
        is_squared: bool,
        range: [f32; 2],
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    pub colour: Vec3,
    /// Nothing shows through this much of it.
    pub opaque_depth: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pass {
    pub source: Source,
    pub is_clamped: bool,
    /// What the new colour and the old are multiplied by. `None` replaces the old.
    pub blend: Option<[Factor; 2]>,
    pub alpha_func: Option<AlphaFunc>,
    pub writes_depth: bool,
    pub needs_equal_depth: bool,
    pub colour: ColourGen,
    pub alpha: AlphaGen,
    pub coordinates: CoordinateGen,
    pub modifiers: Vec<Modifier>,
}

impl Pass {
    pub const MAX_MODIFIERS: usize = 4;
    pub const MAX_FRAMES: usize = 8;
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Source {
    #[default]
    White,
    Lightmap,
    /// At least one. An `animMap` has several, and shows `rate` of them a second.
    Images {
        paths: Vec<String>,
        rate: f32,
    },
}

/// The screen has no alpha, so OpenGL's factors that read it come to zero or one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Factor {
    Zero,
    One,
    Source,
    OneMinusSource,
    SourceAlpha,
    OneMinusSourceAlpha,
    Destination,
    OneMinusDestination,
}

/// Which pixels are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AlphaFunc {
    AboveZero,
    BelowHalf,
    AtLeastHalf,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ColourGen {
    #[default]
    Identity,
    Constant(Vec3),
    Wave(Wave),
    Vertex,
    OneMinusVertex,
    LightingDiffuse,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum AlphaGen {
    #[default]
    Identity,
    Constant(f32),
    Wave(Wave),
    Vertex,
    OneMinusVertex,
    LightingSpecular,
    /// Reaches 1 at this distance from the eye.
    Portal(f32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum CoordinateGen {
    #[default]
    Texture,
    Lightmap,
    Environment,
    Vector([Vec3; 2]),
}

/// A `tcMod`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Modifier {
    /// `scale` or `transform`.
    Fixed(Affine2),
    /// Repeats a second.
    Scroll(Vec2),
    /// Degrees a second.
    Rotate(f32),
    Stretch(Wave),
    /// Its shape and base count for nothing.
    Turbulence(Wave),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deform {
    /// Along the normal. `spread` is in cycles for each unit of x + y + z.
    Wave {
        spread: f32,
        wave: Wave,
    },
    Normal {
        amplitude: f32,
        frequency: f32,
    },
    Move {
        direction: Vec3,
        wave: Wave,
    },
    /// `width` is in radians for each repeat of the texture, and `speed` in radians a second.
    Bulge {
        width: f32,
        height: f32,
        speed: f32,
    },
    /// `autosprite`: each quad becomes a square that faces the view.
    Sprite,
    /// `autosprite2`: each quad turns about its long axis.
    Beam,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wave {
    pub shape: WaveShape,
    pub base: f32,
    pub amplitude: f32,
    pub phase: f32,
    pub frequency: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WaveShape {
    #[default]
    Sine,
    Triangle,
    Square,
    Sawtooth,
    InverseSawtooth,
    Noise,
}
