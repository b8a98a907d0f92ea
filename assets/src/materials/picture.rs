//! Where a material's pixels come from, and reading them or only their size.

use std::sync::Arc;

use jamb_formats::image::{Image, ImageKind, Palette};
use jamb_formats::model;

use super::wads::Wad;
use crate::art::{self, Texture};
use crate::files::{AssetError, Files};

/// Enough for most headers; then for a JPEG with a thumbnail or profile first; then for anything.
const HEADER_ATTEMPT_BYTES: [u64; 3] = [2 << 10, 128 << 10, u64::MAX];

#[derive(Clone, Debug)]
pub(super) enum Picture {
    File {
        path: String,
        kind: ImageKind,
    },
    InWad {
        wad: Arc<Wad>,
        entry: usize,
    },
    InModel {
        location: String,
        texture: Arc<model::Texture>,
    },
    BuiltIn(&'static Texture),
    /// A tool's label, for an invisible material that has no image.
    Label {
        text: String,
        colour: [u8; 3],
    },
    Colour([u8; 3]),
    Missing,
}

impl Picture {
    pub fn file(&self, files: &Files) -> Option<String> {
        match self {
            Self::File { path, .. } => files.find(path).map(|file| file.to_string()),
            Self::InWad { wad, entry } => Some(wad.describe(*entry)),
            Self::InModel { location, .. } => Some(location.clone()),
            _ => None,
        }
    }

    /// Whether both are the same file or built-in texture.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::File { path, .. }, Self::File { path: other, .. }) => path == other,
            (Self::BuiltIn(texture), Self::BuiltIn(other)) => std::ptr::eq(*texture, *other),
            _ => false,
        }
    }

    /// `None` for what the compiler would not load.
    pub fn size(&self, files: &Files) -> Option<[u32; 2]> {
        let from_header = |kind: ImageKind, read: &dyn Fn(u64) -> Option<Vec<u8>>| {
            HEADER_ATTEMPT_BYTES.iter().find_map(|&bytes| kind.size(&read(bytes)?).ok())
        };
        match self {
            Self::File { path, kind } => {
                from_header(*kind, &|bytes| files.find(path)?.read_start(bytes).ok())
            }
            Self::InWad { wad, entry } => {
                from_header(ImageKind::Miptex, &|bytes| wad.read_start(*entry, bytes).ok())
            }
            Self::InModel { texture, .. } => texture.size().ok(),
            Self::BuiltIn(_) => Some([art::TEXTURE_SIDE; 2]),
            Self::Label { .. } | Self::Colour(_) | Self::Missing => None,
        }
    }

    pub fn decode(&self, files: &Files, palette: Option<&Palette>) -> Result<Image, AssetError> {
        let decoded = match self {
            Self::File { path, kind } => kind.decode(&files.read(path)?, palette),
            Self::InWad { wad, entry } => {
                ImageKind::Miptex.decode(&wad.read_start(*entry, u64::MAX)?, palette)
            }
            Self::InModel { texture, .. } => texture.decode(palette),
            Self::BuiltIn(texture) => Ok(texture.paint()),
            Self::Label { text, colour } => Ok(art::label(text, *colour)),
            &Self::Colour([red, green, blue]) => {
                Ok(Image::from_fn(4, 4, |_, _| [red, green, blue, 255]))
            }
            Self::Missing => Ok(art::placeholder()),
        };
        decoded.map_err(|cause| AssetError::unusable(self.file(files).unwrap_or_default(), cause))
    }
}
