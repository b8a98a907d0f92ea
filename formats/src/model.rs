//! Models and sprites as plain triangle meshes, with the textures that they carry.

mod ase;
mod bsp;
mod builder;
mod bytes;
pub mod collision;
pub mod declarations;
mod error;
mod gltf;
mod iqm;
mod lwo;
mod md2;
mod md3;
mod md5;
mod mdl;
mod mesh;
mod obj;
mod reader;
mod sprite;
mod studio;
mod texture;
mod words;

use self::bytes::Bytes;
pub use self::error::{MAX_ELEMENTS, MAX_FILE_BYTES, ModelError};
pub use self::mesh::{Counts, Format, Model, Neighbours, SpriteFacing, Surface, Variant, Vertex};
pub use self::studio::is_companion as is_studio_companion;
pub use self::texture::Texture;
use crate::image::ImageKind;
use crate::text::decode;

/// The extensions of the model and sprite files that are read. An image is read too, as a sprite.
pub const EXTENSIONS: [&str; 13] = [
    "mdl", "spr", "bsp", "md2", "md3", "mdc", "ase", "obj", "lwo", "md5mesh", "iqm", "gltf", "glb",
];

/// Reads one variant of a model. A binary format is told by its first bytes, since `.mdl` names
/// two and renamed files are common. `neighbours` gives the other files in the model's folder.
pub fn parse(
    bytes: Vec<u8>,
    file_name: &str,
    variant: Variant,
    neighbours: Neighbours<'_>,
) -> Result<Model, ModelError> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(ModelError::FileTooLarge);
    }
    let (stem, extension) = file_name.rsplit_once('.').unwrap_or((file_name, ""));
    let extension = extension.to_ascii_lowercase();
    let file = Bytes(&bytes);
    match (bytes.first_chunk::<4>(), extension.as_str()) {
        (Some(b"IDPO"), _) => mdl::parse(file, variant),
        (Some(b"IDST"), _) => studio::parse(file, stem, variant, neighbours),
        (Some(b"IDSQ"), _) => Err(ModelError::Companion),
        (Some(b"IDSP"), _) => sprite::parse(file, variant),
        (Some(b"IDP2"), _) => md2::parse(file, variant),
        (Some(b"IDP3"), _) => md3::parse_md3(file, variant),
        (Some(b"IDPC"), _) => md3::parse_mdc(file, variant),
        (Some(b"FORM"), _) => lwo::parse(file),
        (Some(b"INTE"), _) => iqm::parse(file),
        (Some(b"glTF"), _) | (_, "gltf") => gltf::parse(bytes, neighbours),
        (_, "bsp") => bsp::parse(file),
        (_, "ase") => ase::parse(&decode(&bytes)),
        (_, "obj") => obj::parse(&decode(&bytes), neighbours),
        (_, "md5mesh") => md5::parse(&decode(&bytes)),
        (_, known) if EXTENSIONS.contains(&known) => Err(ModelError::WrongStart(extension)),
        _ => match ImageKind::from_extension(&extension) {
            Some(kind) => sprite::from_image(bytes, kind),
            None => Err(ModelError::Unsupported(extension)),
        },
    }
}
