//! Decoded pixels, and what every decoder shares.

use ::image::codecs::{png::PngEncoder, tga::TgaEncoder};
use ::image::{ExtendedColorType, ImageEncoder};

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

    #[inline]
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.rgba.as_chunks().0
    }

    pub fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        self.rgba.as_chunks_mut().0
    }

    #[inline]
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

pub(super) fn checked_size([width, height]: [u32; 2]) -> Result<[u32; 2], ImageError> {
    if [width, height].iter().any(|side| !(1..=MAX_SIDE_PIXELS).contains(side)) {
        return Err(ImageError::BadSize(width, height));
    }
    Ok([width, height])
}

/// The four channels of a little-endian pixel. One whose mask is 0 is full.
pub(super) fn unpack(pixel: &[u8], masks: [u64; 4]) -> [u8; 4] {
    let packed = pixel.iter().rev().fold(0, |packed, &byte| packed << 8 | u64::from(byte));
    masks.map(|mask| ((packed & mask) * 255).checked_div(mask).unwrap_or(255) as u8)
}
