//! TGA files as q3map2 reads them. It forgives faults that the `image` crate refuses.

use std::io::{self, Cursor, Read};

use ::image::codecs::tga::TgaDecoder;

use super::ImageError;

const HEADER_BYTES: usize = 18;
const ID_LENGTH: usize = 0;
const HAS_PALETTE: usize = 1;
const IMAGE_TYPE: usize = 2;
const PALETTE_START: usize = 3;
const PALETTE_LENGTH: usize = 5;
const PALETTE_BITS: usize = 7;
const PIXEL_BITS: usize = 16;
const DESCRIPTOR: usize = 17;
const ALPHA_BITS_MASK: u8 = 0x0F;

pub(super) fn decoder(bytes: &[u8]) -> Result<TgaDecoder<impl Read>, ImageError> {
    let mut header: [u8; HEADER_BYTES] = *bytes.first_chunk().ok_or(ImageError::Truncated)?;
    let mut rest = &bytes[HEADER_BYTES..];
    let mut take = |length: usize| rest.split_off(..length).ok_or(ImageError::Truncated);
    take(std::mem::take(&mut header[ID_LENGTH]).into())?;

    let number = |at: usize| usize::from(u16::from_le_bytes([header[at], header[at + 1]]));
    let (start, length) = (number(PALETTE_START), number(PALETTE_LENGTH));
    let entry_bytes = usize::from(header[PALETTE_BITS]).div_ceil(8);
    header[HAS_PALETTE] = header[HAS_PALETTE].min(1);
    let mut palette = take(usize::from(header[HAS_PALETTE]) * length * entry_bytes)?.to_vec();
    // An index past the palette's end gives its first colour.
    if start == 0 && length < 256 && !palette.is_empty() {
        palette.extend(palette[..entry_bytes].repeat(256 - length));
        header[PALETTE_LENGTH..][..2].copy_from_slice(&256_u16.to_le_bytes());
    }

    // Pixels that have no room for alpha often claim some.
    let is_indexed = matches!(header[IMAGE_TYPE], 1 | 9);
    if header[if is_indexed { PALETTE_BITS } else { PIXEL_BITS }] == 24 {
        header[DESCRIPTOR] &= !ALPHA_BITS_MASK;
    }
    // A file that is cut short ends in white.
    let whole = Cursor::new([&header[..], &palette].concat()).chain(rest).chain(io::repeat(0xFF));
    Ok(TgaDecoder::new(whole)?)
}
