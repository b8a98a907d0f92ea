//! KTX 1: the first image, in the pixel formats that q3map2 reads.

use super::compressed;
use super::pixels::{Image, ImageError, unpack};
use crate::little_endian::u32_at;

const MAGIC: &[u8] = b"\xABKTX 11\xBB\r\n\x1A\n";
const HEADER_BYTES: usize = 64;

const BYTES: u32 = 0x1401;
const PACKED_4444: u32 = 0x8033;
const PACKED_5551: u32 = 0x8034;
const PACKED_565: u32 = 0x8363;

const ALPHA: u32 = 0x1906;
const RGB: u32 = 0x1907;
const RGBA: u32 = 0x1908;
const GREY: u32 = 0x1909;
const GREY_ALPHA: u32 = 0x190A;
const BGR: u32 = 0x80E0;
const BGRA: u32 = 0x80E1;
const ETC1: u32 = 0x8D64;

fn is_big_endian(bytes: &[u8]) -> bool {
    bytes.get(12) == Some(&4)
}

fn field(bytes: &[u8], offset: usize) -> Result<u32, ImageError> {
    let value = u32_at(bytes, offset).ok_or(ImageError::Truncated)?;
    Ok(if is_big_endian(bytes) { value.swap_bytes() } else { value })
}

pub(super) fn size(start: &[u8]) -> Result<[u32; 2], ImageError> {
    if !start.starts_with(MAGIC) {
        return Err(ImageError::Codec("this is not a KTX 1 image".into()));
    }
    // An image of one dimension has a height of 0.
    Ok([field(start, 36)?, field(start, 40)?.max(1)])
}

pub(super) fn decode(bytes: &[u8], size: [u32; 2]) -> Result<Image, ImageError> {
    let kind = field(bytes, 16)?;
    let format = field(bytes, if kind == 0 { 28 } else { 32 })?;
    // The key and value pairs, and then the image's length.
    let start = (field(bytes, 60)? as usize).saturating_add(HEADER_BYTES + 4);
    let data = bytes.get(start..).ok_or(ImageError::Truncated)?;
    // For red, green, blue and alpha. A channel with no mask is full.
    let (pixel_bytes, masks): (usize, [u64; 4]) = match (kind, format) {
        (0, ETC1) => return compressed::decode(texture2ddecoder::decode_etc1, data, size),
        (BYTES, ALPHA) => (1, [0, 0, 0, 0xFF]),
        (BYTES, GREY) => (1, [0xFF, 0xFF, 0xFF, 0]),
        (BYTES, GREY_ALPHA) => (2, [0xFF, 0xFF, 0xFF, 0xFF00]),
        (BYTES, RGB) => (3, [0xFF, 0xFF00, 0xFF_0000, 0]),
        (BYTES, BGR) => (3, [0xFF_0000, 0xFF00, 0xFF, 0]),
        (BYTES, RGBA) => (4, [0xFF, 0xFF00, 0xFF_0000, 0xFF00_0000]),
        (BYTES, BGRA) => (4, [0xFF_0000, 0xFF00, 0xFF, 0xFF00_0000]),
        (PACKED_4444, RGBA) => (2, [0xF000, 0xF00, 0xF0, 0xF]),
        (PACKED_5551, RGBA) => (2, [0xF800, 0x7C0, 0x3E, 0x1]),
        (PACKED_565, RGB) => (2, [0xF800, 0x7E0, 0x1F, 0]),
        _ => return Err(ImageError::Codec(format!("KTX of type {kind:#X}, format {format:#X}"))),
    };
    let [width, height] = size;
    let row_bytes = width as usize * pixel_bytes;
    let stride = row_bytes.next_multiple_of(4);
    let rows = data.get(..stride * height as usize).ok_or(ImageError::Truncated)?.chunks(stride);
    let swaps = kind != BYTES && is_big_endian(bytes);
    let pixels = rows.flat_map(|row| row[..row_bytes].chunks(pixel_bytes)).flat_map(|pixel| {
        if swaps { unpack(&[pixel[1], pixel[0]], masks) } else { unpack(pixel, masks) }
    });
    Ok(Image { width, height, rgba: pixels.collect() })
}
