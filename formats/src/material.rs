//! What an editor needs from a Quake III shader or a Doom 3 material, in one shape for both.

pub(crate) mod blocks;
mod doom3;
pub mod expression;
mod flags;
pub mod light;
mod lighting;
pub mod program;

use std::sync::Arc;

pub use doom3::parse;
pub use flags::SurfaceFlags;
pub use lighting::{Lighting, Shading, Skylight, Sun};

use self::expression::Table;
use self::light::LightMaterial;
use self::program::Program;
use crate::text::Diagnostic;

/// The declarations of one file, in order. A damaged one costs only itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MaterialFile {
    pub declarations: Vec<Declaration>,
    /// With their names in lower case.
    pub tables: Vec<(String, Table)>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Declaration {
    /// As written, such as `textures/common/origin`.
    pub name: String,
    pub line: usize,
    /// The shader named by `q3map_baseShader`, whose surface parameters and images it starts from.
    pub base: Option<String>,
    pub flags: SurfaceFlags,
    /// The word of each `surfaceparm` line, in lower case.
    pub surface_parameters: Vec<String>,
    pub sides: Sides,
    /// Only those that show colour: no bump or specular maps.
    pub stages: Vec<Stage>,
    pub editor_image: Option<String>,
    pub editor_opacity: Option<f32>,
    pub editor_alpha_test: Option<AlphaTest>,
    /// The image that q3map2 takes the colour of emitted light from.
    pub light_image: Option<String>,
    /// The path of a sky's six images, up to the `_rt` and so on.
    pub sky_box: Option<String>,
    pub fog_colour: Option<[f32; 3]>,
    pub lighting: Lighting,
    /// How the game draws a Quake III shader.
    pub program: Option<Arc<Program>>,
    /// For a Doom 3 material that can be the `texture` of a light.
    pub light: Option<Arc<LightMaterial>>,
    /// Where a Doom 3 material forces shadows or rules them out.
    pub casts_shadows: Option<bool>,
}

/// One pass of drawing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stage {
    /// `None` for what the engine makes itself, such as the lightmap.
    pub image: Option<String>,
    pub blend: Blend,
    pub alpha_test: Option<AlphaTest>,
    /// A constant alpha that replaces the image's.
    pub opacity: Option<f32>,
    /// The image is a reflection, and does not lie on the surface.
    pub is_reflection: bool,
    /// Declared as the surface's own colour.
    pub is_diffuse: bool,
}

/// How a colour joins what is behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Blend {
    #[default]
    Opaque,
    Alpha,
    Additive,
    Multiply,
}

impl Blend {
    /// The nearest to a shorthand such as `add`, or to a pair of OpenGL factors. In lower case.
    pub(crate) fn from_words(source: &str, destination: &str) -> Self {
        match (source, destination) {
            ("add", _) => Self::Additive,
            ("blend", _) => Self::Alpha,
            ("filter" | "modulate", _) => Self::Multiply,
            ("gl_dst_color" | "gl_one_minus_dst_color" | "gl_zero", _) => Self::Multiply,
            (_, "gl_one" | "gl_src_color" | "gl_one_minus_src_color") => Self::Additive,
            (_, "gl_src_alpha" | "gl_one_minus_src_alpha") => Self::Alpha,
            _ => Self::Opaque,
        }
    }
}

/// Which pixels of a cut-out are kept, by alpha from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AlphaTest {
    AtLeast(f32),
    Below(f32),
}

/// Which sides of a face are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Sides {
    #[default]
    Front,
    Back,
    Both,
}

/// A number held to the range 0 to 1.
pub(crate) fn fraction(word: &str) -> Option<f32> {
    let value: f32 = word.parse().ok()?;
    value.is_finite().then(|| value.clamp(0.0, 1.0))
}
