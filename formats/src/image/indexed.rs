//! The 8-bit images of models: skins, sprite frames and PCX files.

use super::paletted::Palette;
use super::pixels::{Image, ImageError, checked_size};

const PCX_HEADER_BYTES: usize = 128;
const PALETTE_BYTES: usize = 768;
const PCX_RUN_MARK: u8 = 0xC0;

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct IndexedImage {
    size: [u32; 2],
    /// Top row first.
    indices: Vec<u8>,
    /// Without one, the colours are the game's.
    palette: Option<Box<Palette>>,
}

impl IndexedImage {
    /// Takes the indices from the start of `bytes`.
    pub fn new(size: [u32; 2], bytes: &[u8], palette: Option<Palette>) -> Result<Self, ImageError> {
        let [width, height] = checked_size(size)?;
        let indices = bytes.get(..(width * height) as usize).ok_or(ImageError::Truncated)?;
        Ok(Self { size, indices: indices.to_vec(), palette: palette.map(Box::new) })
    }

    pub fn from_pcx(bytes: &[u8]) -> Result<Self, ImageError> {
        let (header, rest) =
            bytes.split_first_chunk::<PCX_HEADER_BYTES>().ok_or(ImageError::Truncated)?;
        let (packed, colours) =
            rest.split_last_chunk::<PALETTE_BYTES>().ok_or(ImageError::Truncated)?;
        let field = |at: usize| u32::from(u16::from_le_bytes([header[at], header[at + 1]]));
        let size =
            [(field(8) + 1).saturating_sub(field(4)), (field(10) + 1).saturating_sub(field(6))];
        let [width, height] = checked_size(size)?.map(|side| side as usize);
        let row_bytes = field(66) as usize;
        let [signature, bits, planes] = [header[0], header[3], header[65]];
        if [signature, bits, planes] != [10, 8, 1] || row_bytes < width {
            return Err(ImageError::Codec("it is not a PCX image of 256 colours".to_owned()));
        }
        let mut indices = Vec::new();
        let mut row = Vec::new();
        let mut packed = packed.iter().copied();
        for _ in 0..height {
            // A run may go on into the next row.
            while row.len() < row_bytes {
                let byte = packed.next().ok_or(ImageError::Truncated)?;
                match byte.checked_sub(PCX_RUN_MARK) {
                    Some(count) => {
                        let index = packed.next().ok_or(ImageError::Truncated)?;
                        row.extend(std::iter::repeat_n(index, count.into()));
                    }
                    None => row.push(byte),
                }
            }
            indices.extend(row.drain(..row_bytes).take(width));
        }
        Ok(Self { size, indices, palette: Some(Box::new(Palette::from_colours(colours))) })
    }

    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    pub fn decode(&self, game_palette: Option<&Palette>) -> Image {
        let stand_in = Palette::quake_stand_in();
        let palette = self.palette.as_deref().or(game_palette).unwrap_or(&stand_in);
        self.map(|index| palette.rgba(index))
    }

    /// In the palette's last colour, with each index as its alpha.
    pub fn decode_as_alpha(&self) -> Image {
        let last = self.palette.as_ref().map(|palette| palette.rgba(u8::MAX));
        let [red, green, blue, _] = last.unwrap_or([255; 4]);
        self.map(|index| [red, green, blue, index])
    }

    fn map(&self, rgba: impl Fn(u8) -> [u8; 4]) -> Image {
        let [width, height] = self.size;
        Image { width, height, rgba: self.indices.iter().copied().flat_map(rgba).collect() }
    }
}
