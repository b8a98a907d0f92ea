//! 8-bit textures: miptex (in WAD files) and WAL.

use super::{Image, ImageError};
use crate::little_endian::{records, u32_at, usize_at};

const CLEAR_INDEX: u8 = 255;

/// 256 colours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette([[u8; 3]; 256]);

impl Palette {
    /// From the last 768 bytes of a file, which is where both a `.lmp` and a `.pcx` keep it.
    pub fn from_file(bytes: &[u8]) -> Option<Self> {
        Self::at(bytes, bytes.len().checked_sub(768)?)
    }

    /// From RGB triples. Colours past the last one are black.
    pub(crate) fn from_colours(bytes: &[u8]) -> Self {
        let colours = bytes.as_chunks().0;
        Self(std::array::from_fn(|index| colours.get(index).copied().unwrap_or_default()))
    }

    pub(crate) fn colours(&self) -> &[[u8; 3]; 256] {
        &self.0
    }

    pub(super) fn quake_stand_in() -> Self {
        Self::stand_in(|ramp| !(8..14).contains(&ramp))
    }

    /// The last index gets no alpha; whether that shows is for the material to say.
    pub(super) fn rgba(&self, index: u8) -> [u8; 4] {
        let [red, green, blue] = self.0[usize::from(index)];
        [red, green, blue, if index == CLEAR_INDEX { 0 } else { 255 }]
    }

    fn at(bytes: &[u8], offset: usize) -> Option<Self> {
        records(bytes, offset, 256)?.try_into().ok().map(Self)
    }

    /// The real palettes are game data. They consist of ramps of 16 shades, so knowing which
    /// way each ramp runs is enough to show a texture's pattern, in sepia.
    fn stand_in(brightens: impl Fn(usize) -> bool) -> Self {
        Self(std::array::from_fn(|index| {
            let (ramp, step) = (index / 16, index % 16);
            let shade = if brightens(ramp) { step } else { 15 - step };
            let brightest = if ramp == 0 { [235, 235, 235] } else { [200, 172, 136] };
            brightest.map(|channel| (channel * (shade + 1) / 16) as u8)
        }))
    }
}

/// What a WAL file says about the faces that use it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WalHeader {
    pub size: [u32; 2],
    pub flags: u32,
    pub contents: u32,
    pub value: u32,
}

impl WalHeader {
    pub const BYTES: u64 = 100;

    pub fn parse(bytes: &[u8]) -> Result<Self, ImageError> {
        let field = |offset| u32_at(bytes, offset).ok_or(ImageError::Truncated);
        Ok(Self {
            size: [field(32)?, field(36)?],
            flags: field(88)?,
            contents: field(92)?,
            value: field(96)?,
        })
    }
}

pub(super) fn miptex_size(bytes: &[u8]) -> Result<[u32; 2], ImageError> {
    u32_at(bytes, 16).zip(u32_at(bytes, 20)).map(Into::into).ok_or(ImageError::Truncated)
}

pub(super) fn decode_miptex(
    bytes: &[u8],
    size: [u32; 2],
    palette: Option<&Palette>,
) -> Result<Image, ImageError> {
    let offset = usize_at(bytes, 24).ok_or(ImageError::Truncated)?;
    // WAD3 follows the four mip levels with a colour count and the colours.
    let after_levels = offset.saturating_add(size[0] as usize * size[1] as usize * 85 / 64);
    let own = Palette::at(bytes, after_levels.saturating_add(2));
    colour(bytes, offset, size, own.as_ref().or(palette).unwrap_or(&Palette::quake_stand_in()))
}

pub(super) fn decode_wal(
    bytes: &[u8],
    size: [u32; 2],
    palette: Option<&Palette>,
) -> Result<Image, ImageError> {
    let offset = usize_at(bytes, 40).ok_or(ImageError::Truncated)?;
    colour(bytes, offset, size, palette.unwrap_or(&Palette::stand_in(|ramp| ramp == 0)))
}

fn colour(
    bytes: &[u8],
    offset: usize,
    [width, height]: [u32; 2],
    palette: &Palette,
) -> Result<Image, ImageError> {
    let indices = records(bytes, offset, width as usize * height as usize);
    let to_rgba = |&[index]: &[u8; 1]| palette.rgba(index);
    let rgba = indices.ok_or(ImageError::Truncated)?.iter().flat_map(to_rgba).collect();
    Ok(Image { width, height, rgba })
}
