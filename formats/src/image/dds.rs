//! The parts of DDS that the `image` crate leaves out: a bare header, uncompressed pixels, the
//! alpha of DXT1, and sides that are no multiple of 4.

use super::compressed::{self, Decoder};
use super::pixels::{Image, ImageError, unpack};
use crate::little_endian::{u32_at, usize_at};

pub(super) const MAGIC: &[u8] = b"DDS ";
const HEADER_BYTES: usize = 128;
const HAS_ALPHA: u32 = 0x1;
const IS_RGB: u32 = 0x40;

pub(super) fn size(bytes: &[u8]) -> Result<[u32; 2], ImageError> {
    u32_at(bytes, 16).zip(u32_at(bytes, 12)).map(Into::into).ok_or(ImageError::Truncated)
}

/// `None` for a file that is no DDS, or is one for the `image` crate.
pub(super) fn decode(bytes: &[u8], size: [u32; 2]) -> Option<Result<Image, ImageError>> {
    if !bytes.starts_with(MAGIC) {
        return None;
    }
    if u32_at(bytes, 80)? & IS_RGB != 0 {
        return Some(decode_uncompressed(bytes, size));
    }
    let decoder: Decoder = match bytes.get(84..88)? {
        b"DXT1" => texture2ddecoder::decode_bc1a,
        b"DXT3" => texture2ddecoder::decode_bc2,
        b"DXT5" => texture2ddecoder::decode_bc3,
        _ => return None,
    };
    Some(compressed::decode(decoder, bytes.get(HEADER_BYTES..)?, size))
}

fn decode_uncompressed(bytes: &[u8], size: [u32; 2]) -> Result<Image, ImageError> {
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
    let rgba = pixels.chunks_exact(pixel_bytes).flat_map(|pixel| unpack(pixel, masks)).collect();
    Ok(Image { width, height, rgba })
}
