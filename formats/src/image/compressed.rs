//! Block-compressed pixels: DXT and ETC in other containers, and Crunch (`.crn`) files.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Image, ImageError};

pub(super) const CRUNCH_MAGIC: &[u8] = b"Hx";

pub(super) type Decoder = fn(&[u8], usize, usize, &mut [u32]) -> Result<(), &'static str>;

pub(super) fn decode(decoder: Decoder, bytes: &[u8], size: [u32; 2]) -> Result<Image, ImageError> {
    let [width, height] = size;
    let mut pixels = vec![0; width as usize * height as usize];
    decoder(bytes, width as usize, height as usize, &mut pixels)
        .map_err(|cause| ImageError::Codec(cause.into()))?;
    let to_rgba = |argb: &u32| argb.rotate_left(8).to_be_bytes();
    Ok(Image { width, height, rgba: pixels.iter().flat_map(to_rgba).collect() })
}

pub(super) fn crunch_size(start: &[u8]) -> Result<[u32; 2], ImageError> {
    if !start.starts_with(CRUNCH_MAGIC) {
        return Err(ImageError::Codec("this is not a Crunch image".into()));
    }
    let sides = start.get(12..16).ok_or(ImageError::Truncated)?;
    Ok([0, 2].map(|at| u16::from_be_bytes([sides[at], sides[at + 1]]).into()))
}

/// q3map2 and Unvanquished both have Unity's revision of the format.
pub(super) fn decode_crunch(bytes: &[u8], size: [u32; 2]) -> Result<Image, ImageError> {
    // The decoder indexes by offsets from the file, and panics on a wrong one.
    let decoded = AssertUnwindSafe(|| decode(texture2ddecoder::decode_unity_crunch, bytes, size));
    catch_unwind(decoded).unwrap_or_else(|_| Err(ImageError::Codec("the image is damaged".into())))
}
