//! Image files to RGBA pixels, and their sizes from the header alone.

mod compressed;
mod dds;
mod indexed;
mod ktx;
mod paletted;
mod pixels;
mod tga;

use std::io::Cursor;

use ::image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

pub(crate) use indexed::IndexedImage;
pub use paletted::{Palette, WalHeader};
use pixels::checked_size;
pub use pixels::{Image, ImageError, MAX_SIDE_PIXELS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageKind {
    Tga,
    Png,
    Jpeg,
    Dds,
    WebP,
    Ktx,
    Crunch,
    Wal,
    /// A texture in a WAD.
    Miptex,
}

impl ImageKind {
    pub fn from_extension(extension: &str) -> Option<Self> {
        Some(match extension.to_ascii_lowercase().as_str() {
            "tga" => Self::Tga,
            "png" => Self::Png,
            "jpg" | "jpeg" => Self::Jpeg,
            "dds" => Self::Dds,
            "webp" => Self::WebP,
            "ktx" => Self::Ktx,
            "crn" => Self::Crunch,
            "wal" => Self::Wal,
            _ => return None,
        })
    }

    /// Width and height. `start` need only reach to the end of the header.
    pub fn size(self, start: &[u8]) -> Result<[u32; 2], ImageError> {
        checked_size(match self {
            Self::Wal => WalHeader::parse(start)?.size,
            Self::Miptex => paletted::miptex_size(start)?,
            Self::Ktx => ktx::size(start)?,
            Self::Crunch => compressed::crunch_size(start)?,
            _ if start.starts_with(dds::MAGIC) => dds::size(start)?,
            _ => self.decoder(start)?.dimensions().into(),
        })
    }

    /// `palette` colours the 8-bit kinds that carry none; without it they get stand-in colours.
    pub fn decode(self, bytes: &[u8], palette: Option<&Palette>) -> Result<Image, ImageError> {
        let size = self.size(bytes)?;
        match self {
            Self::Wal => paletted::decode_wal(bytes, size, palette),
            Self::Miptex => paletted::decode_miptex(bytes, size, palette),
            Self::Ktx => ktx::decode(bytes, size),
            Self::Crunch => compressed::decode_crunch(bytes, size),
            _ if let Some(decoded) = dds::decode(bytes, size) => decoded,
            _ => {
                let image = DynamicImage::from_decoder(self.decoder(bytes)?)?;
                let (width, height) = (image.width(), image.height());
                let rgba = match image {
                    // The crate's own conversion takes as long as decoding a JPEG.
                    DynamicImage::ImageRgb8(rgb) => with_alpha(&rgb),
                    other => other.into_rgba8().into_raw(),
                };
                Ok(Image { width, height, rgba })
            }
        }
    }

    /// Goes by the content where that has a signature, since renamed files are common.
    fn decoder(self, bytes: &[u8]) -> Result<Box<dyn ImageDecoder + '_>, ImageError> {
        let signed = ::image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled);
        let format = match (signed, self) {
            (Some(format), _) => format,
            (None, Self::Png) => ImageFormat::Png,
            (None, Self::Jpeg) => ImageFormat::Jpeg,
            (None, Self::Dds) => ImageFormat::Dds,
            (None, Self::WebP) => ImageFormat::WebP,
            (None, _) => return Ok(Box::new(tga::decoder(bytes)?)),
        };
        Ok(Box::new(ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?))
    }
}

fn with_alpha(rgb: &[u8]) -> Vec<u8> {
    let pixels = rgb.as_chunks().0.iter().map(|&[red, green, blue]| [red, green, blue, u8::MAX]);
    Vec::from_iter(pixels).into_flattened()
}
