//! Why a model is refused, and the limits past which it is.

use crate::image::ImageError;

/// The most triangles, and the most vertices, in one model.
pub const MAX_ELEMENTS: usize = 1 << 21;
/// The limit on a model's file, and on the textures taken from it.
pub const MAX_FILE_BYTES: u64 = 128 << 20;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModelError {
    #[error("`.{0}` is not a model format that Jamb reads")]
    Unsupported(String),
    #[error("it does not start as a `.{0}` file does")]
    WrongStart(String),
    #[error("version {found} of {format} is not read")]
    Version { format: &'static str, found: u32 },
    #[error("it needs the glTF extension {0:?}, which is not read")]
    Extension(String),
    #[error("the file is cut short")]
    CutShort,
    #[error("the model is damaged: {0}")]
    Damaged(&'static str),
    #[error("line {line}: {cause}")]
    Syntax { line: usize, cause: &'static str },
    #[error("the glTF is not valid: {0}")]
    Gltf(String),
    #[error("a texture cannot be read: {0}")]
    Texture(#[from] ImageError),
    #[error("it needs the file {0:?} beside it, which cannot be read")]
    MissingFile(String),
    #[error("it holds only the textures or the animations of another model")]
    Companion,
    #[error("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    FileTooLarge,
    #[error("the model has more than {limit} {parts}")]
    TooMany { parts: &'static str, limit: usize },
    #[error("the model has no triangles")]
    Empty,
}

pub(super) fn at_most(
    limit: usize,
    parts: &'static str,
    count: usize,
) -> Result<usize, ModelError> {
    if count > limit { Err(ModelError::TooMany { parts, limit }) } else { Ok(count) }
}

/// The item at an index that a file gave.
pub(super) fn item<T>(list: &[T], index: usize) -> Result<&T, ModelError> {
    list.get(index).ok_or(ModelError::Damaged("an index points past the end of its list"))
}
