//! Image files to RGBA pixels, and their sizes from the header alone.

mod compressed;
mod dds;
mod indexed;
mod ktx;
mod paletted;
mod tga;

use std::io::Cursor;

use ::image::codecs::{png::PngEncoder, tga::TgaEncoder};
use ::image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageFormat, ImageReader,
};

pub(crate) use indexed::IndexedImage;
pub use paletted::{Palette, WalHeader};

/// The longest side that is decoded.
pub const MAX_SIDE_PIXELS: u32 = 8192;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImageError {
    #[error("the image is {0} x {1} pixels; each side must be from 1 to {MAX_SIDE_PIXELS}")]
    BadSize(u32, u32),
    #[error("the image is cut short")]
    Truncated,
    #[error("{0}")]
    Codec(String),
}

impl From<::image::ImageError> for ImageError {
    fn from(error: ::image::ImageError) -> Self {
        Self::Codec(error.to_string())
    }
}

/// 8-bit sRGB pixels with straight alpha, top row first.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

impl std::fmt::Debug for Image {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Image({} x {})", self.width, self.height)
    }
}

impl Image {
    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> [u8; 4]) -> Self {
        let mut rgba = Vec::with_capacity(width as usize * height as usize * 4);
        for y in 0..height {
            for x in 0..width {
                rgba.extend(pixel(x, y));
            }
        }
        Self { width, height, rgba }
    }

    pub fn pixels(&self) -> &[[u8; 4]] {
        self.rgba.as_chunks().0
    }

    pub fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        self.rgba.as_chunks_mut().0
    }

    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels()[y as usize * self.width as usize + x as usize]
    }

    pub fn to_png(&self) -> Result<Vec<u8>, ImageError> {
        let mut bytes = Vec::new();
        let colour = ExtendedColorType::Rgba8;
        PngEncoder::new(&mut bytes).write_image(&self.rgba, self.width, self.height, colour)?;
        Ok(bytes)
    }

    /// Uncompressed and bottom row first, the only kind that every Quake III engine reads upright.
    pub fn to_tga(&self) -> Result<Vec<u8>, ImageError> {
        const DESCRIPTOR_OFFSET: usize = 17;
        const TOP_ROW_FIRST: u8 = 0x20;
        let row_bytes = (self.width as usize * 4).max(1);
        let flipped = self.rgba.rchunks(row_bytes).collect::<Vec<_>>().concat();
        let mut bytes = Vec::new();
        let encoder = TgaEncoder::new(&mut bytes).disable_rle();
        encoder.write_image(&flipped, self.width, self.height, ExtendedColorType::Rgba8)?;
        bytes[DESCRIPTOR_OFFSET] &= !TOP_ROW_FIRST;
        Ok(bytes)
    }
}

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
                let image = DynamicImage::from_decoder(self.decoder(bytes)?)?.into_rgba8();
                Ok(Image { width: image.width(), height: image.height(), rgba: image.into_raw() })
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

fn checked_size([width, height]: [u32; 2]) -> Result<[u32; 2], ImageError> {
    if [width, height].iter().any(|side| !(1..=MAX_SIDE_PIXELS).contains(side)) {
        return Err(ImageError::BadSize(width, height));
    }
    Ok([width, height])
}

/// The four channels of a little-endian pixel. One whose mask is 0 is full.
fn unpack(pixel: &[u8], masks: [u64; 4]) -> [u8; 4] {
    let packed = pixel.iter().rev().fold(0, |packed, &byte| packed << 8 | u64::from(byte));
    masks.map(|mask| ((packed & mask) * 255).checked_div(mask).unwrap_or(255) as u8)
}
