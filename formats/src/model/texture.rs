//! A texture that is inside a model's file, kept undecoded until it is drawn.

use std::sync::Arc;

use crate::image::{Image, ImageError, ImageKind, IndexedImage, Palette};
use crate::material::{Blend, Sides};

#[derive(Clone, PartialEq)]
pub struct Texture {
    /// Tells it from the file's other textures, whichever variant is read.
    pub number: usize,
    pub blend: Blend,
    /// Pixels with less alpha than this are holes.
    pub cutout: Option<f32>,
    pub sides: Sides,
    /// Multiplies each channel of the sRGB pixels.
    pub(super) tint: [f32; 4],
    pub(super) pixels: Pixels,
}

#[derive(Clone, PartialEq)]
pub(super) enum Pixels {
    Indexed(IndexedImage),
    /// One colour, the palette's last, with each index as its alpha.
    IndexAlpha(IndexedImage),
    Encoded(ImageKind, Arc<[u8]>),
    White,
}

impl std::fmt::Debug for Texture {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Texture({}, {:?})", self.number, self.blend)
    }
}

impl Texture {
    pub(super) fn opaque(number: usize, pixels: Pixels) -> Self {
        let tint = [1.0; 4];
        Self { number, blend: Blend::Opaque, cutout: None, sides: Sides::Front, tint, pixels }
    }

    /// With holes wherever the alpha is low, as it is for the last index of a palette.
    pub(super) fn masked(self) -> Self {
        Self { cutout: Some(0.5), ..self }
    }

    /// A PCX file, as an MD2 names for its skin.
    pub fn from_pcx(bytes: &[u8]) -> Result<Self, ImageError> {
        Ok(Self::opaque(0, Pixels::Indexed(IndexedImage::from_pcx(bytes)?)))
    }

    pub fn size(&self) -> Result<[u32; 2], ImageError> {
        match &self.pixels {
            Pixels::Indexed(image) | Pixels::IndexAlpha(image) => Ok(image.size()),
            Pixels::Encoded(kind, bytes) => kind.size(bytes),
            Pixels::White => Ok([1, 1]),
        }
    }

    /// `game_palette` colours a texture that has no palette of its own.
    pub fn decode(&self, game_palette: Option<&Palette>) -> Result<Image, ImageError> {
        let mut image = match &self.pixels {
            Pixels::Indexed(image) => image.decode(game_palette),
            Pixels::IndexAlpha(image) => image.decode_as_alpha(),
            Pixels::Encoded(kind, bytes) => kind.decode(bytes, game_palette)?,
            Pixels::White => Image::from_fn(1, 1, |_, _| [255; 4]),
        };
        if self.tint != [1.0; 4] {
            for pixel in image.pixels_mut() {
                *pixel = std::array::from_fn(|at| (f32::from(pixel[at]) * self.tint[at]) as u8);
            }
        }
        Ok(image)
    }

    /// The memory that it holds alone.
    pub(super) fn own_bytes(&self) -> u64 {
        match &self.pixels {
            Pixels::Indexed(image) | Pixels::IndexAlpha(image) => {
                image.size().map(u64::from).iter().product()
            }
            Pixels::Encoded(..) | Pixels::White => 0,
        }
    }
}
