//! The built-in textures and their shaders. Each picture is painted by code when it is asked for.

mod labels;
mod tools;

use jamb_formats::image::Image;
use jamb_formats::material::Declaration;
use jamb_formats::shader;

pub(crate) use self::labels::label;
pub use self::labels::placeholder;
pub(crate) use self::tools::{SOLID_SKIP, TOOLS, Tool};

pub(crate) const TEXTURE_FOLDER: &str = "textures/jamb/";
pub(crate) const TEXTURE_SIDE: u32 = 256;
/// For the textures that are more than an opaque image.
pub(crate) const SHADERS: &str = include_str!("../../builtin/jamb.shader");

#[derive(Debug)]
pub(crate) struct Texture {
    name: &'static str,
}

const fn texture(name: &'static str) -> Texture {
    Texture { name }
}

pub(crate) static TEXTURES: &[Texture] = &[
    texture("brass"),
    texture("brick"),
    texture("button"),
    texture("carpet"),
    texture("ceiling_coffers"),
    texture("cobbles"),
    texture("column"),
    texture("door_leaf"),
    texture("door_planks"),
    texture("flagstones"),
    texture("grass"),
    texture("iron"),
    texture("lamp"),
    texture("marble_checker"),
    texture("marble_green"),
    texture("marble_white"),
    texture("parquet"),
    texture("plaster"),
    texture("riveted_plate"),
    texture("roof_slates"),
    texture("sky"),
    texture("stone_blocks"),
    texture("stone_rubble"),
    texture("tiles"),
    texture("trim"),
    texture("wallpaper"),
    texture("water"),
    texture("window_leaded"),
    texture("window_stained"),
    texture("wood_beam"),
    texture("wood_panelling"),
    texture("wood_planks"),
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
        label(self.name, [150, 140, 124])
    }
}
