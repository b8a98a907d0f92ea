//! The parts of DDS that the `image` crate leaves out: a bare header, and uncompressed pixels.

use super::{Image, ImageError};
use crate::little_endian::{u32_at, usize_at};

pub(super) const MAGIC: &[u8] = b"DDS ";
const HEADER_BYTES: usize = 128;
const HAS_ALPHA: u32 = 0x1;
const IS_RGB: u32 = 0x40;

pub(super) fn size(bytes: &[u8]) -> Result<[u32; 2], ImageError> {
    u32_at(bytes, 16).zip(u32_at(bytes, 12)).map(Into::into).ok_or(ImageError::Truncated)
}

pub(super) fn is_uncompressed(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC) && u32_at(bytes, 80).is_some_and(|flags| flags & IS_RGB != 0)
}

pub(super) fn decode_uncompressed(bytes: &[u8], size: [u32; 2]) -> Result<Image, ImageError> {
    let [width, height] = size;
    let pixel_bytes = match usize_at(bytes, 88).ok_or(ImageError::Truncated)? {
        bits @ (16 | 24 | 32) => bits / 8,
        bits => return Err(ImageError::Codec(format!("DDS with {bits} bits a pixel"))),
    };
    let end = HEADER_BYTES + width as usize * height as usize * pixel_bytes;
    let pixels = bytes.get(HEADER_BYTES..end).ok_or(ImageError::Truncated)?;
    let field = |offset| u32_at(bytes, offset).unwrap_or(0);
    let alpha_mask = if field(80) & HAS_ALPHA != 0 { field(104) } else { 0 };
    let masks = [field(92), field(96), field(100), alpha_mask].map(u64::from);
    let unpack = |pixel: &[u8]| {
        let packed = pixel.iter().rev().fold(0, |packed, &byte| packed << 8 | u64::from(byte));
        masks.map(|mask| ((packed & mask) * 255).checked_div(mask).unwrap_or(255) as u8)
    };
    Ok(Image { width, height, rgba: pixels.chunks_exact(pixel_bytes).flat_map(unpack).collect() })
}
