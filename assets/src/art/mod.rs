//! The built-in textures and their shaders. Each picture is painted by code when it is asked for.

mod decor;
mod labels;
mod metal;
mod nature;
mod noise;
mod pieces;
mod relief;
mod stone;
mod tools;
mod wood;

use glam::Vec2;
use jamb_formats::image::Image;
use jamb_formats::material::Declaration;
use jamb_formats::shader;

pub(crate) use self::labels::label;
pub use self::labels::placeholder;
pub(crate) use self::relief::TEXTURE_SIDE;
use self::relief::Texel;
pub(crate) use self::tools::{SOLID_SKIP, TOOL_OPACITY, TOOLS, Tool};

pub(crate) const TEXTURE_FOLDER: &str = "textures/jamb/";
/// For the textures that are more than an opaque image.
pub(crate) const SHADERS: &str = include_str!("../../builtin/jamb.shader");

#[derive(Debug)]
pub(crate) struct Texture {
    name: &'static str,
    texel_at: fn(Vec2) -> Texel,
}

const fn texture(name: &'static str, texel_at: fn(Vec2) -> Texel) -> Texture {
    Texture { name, texel_at }
}

pub(crate) static TEXTURES: &[Texture] = &[
    texture("brass", metal::brass),
    texture("brick", stone::brick),
    texture("button", metal::button),
    texture("carpet", decor::carpet),
    texture("ceiling_coffers", wood::ceiling_coffers),
    texture("cobbles", stone::cobbles),
    texture("column", stone::column),
    texture("door_leaf", wood::door_leaf),
    texture("door_planks", wood::door_planks),
    texture("flagstones", stone::flagstones),
    texture("grass", nature::grass),
    texture("iron", metal::iron),
    texture("lamp", metal::lamp),
    texture("marble_checker", stone::chequered_marble),
    texture("marble_green", stone::green_marble),
    texture("marble_white", stone::white_marble),
    texture("parquet", wood::parquet),
    texture("plaster", stone::plaster),
    texture("riveted_plate", metal::riveted_plate),
    texture("roof_slates", stone::roof_slates),
    texture("sky", nature::sky),
    texture("stone_blocks", stone::blocks),
    texture("stone_rubble", stone::rubble),
    texture("tiles", decor::tiles),
    texture("trim", stone::trim),
    texture("wallpaper", decor::wallpaper),
    texture("water", nature::water),
    texture("window_leaded", decor::leaded_window),
    texture("window_stained", decor::stained_window),
    texture("wood_beam", wood::beam),
    texture("wood_panelling", wood::panelling),
    texture("wood_planks", wood::planks),
];

impl Texture {
    /// `path` is in lower case and has no extension.
    pub fn at_path(path: &str) -> Option<&'static Self> {
        let name = path.strip_prefix(TEXTURE_FOLDER)?;
        TEXTURES.iter().find(|texture| texture.name == name)
    }

    pub fn path(&self) -> String {
        format!("{TEXTURE_FOLDER}{}", self.name)
    }

    pub fn declaration(&self) -> Declaration {
        let path = self.path();
        let mut declarations = shader::parse(SHADERS).declarations.into_iter();
        declarations.find(|shader| shader.name == path).unwrap_or_default()
    }

    pub fn paint(&self) -> Image {
        relief::bake(self.texel_at)
    }
}
