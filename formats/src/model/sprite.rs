//! Quake's and GoldSrc's sprites, and images that stand for one. A pixel is a unit.

use glam::Vec3;

use super::builder::ModelBuilder;
use super::bytes::{Bytes, take_entries};
use super::error::ModelError;
use super::mesh::{Counts, Format, Model, SpriteFacing, Variant, Vertex};
use super::texture::{Pixels, Texture};
use crate::image::{ImageKind, Palette};
use crate::material::{Blend, Sides};

const PICTURE_HEADER_BYTES: usize = 16;

// GoldSrc's ways to draw a sprite. Quake has only the last.
const OPAQUE: u32 = 0;
const ADDITIVE: u32 = 1;
const INDEX_ALPHA: u32 = 2;
const MASKED: u32 = 3;

pub(super) fn parse(file: Bytes<'_>, variant: Variant) -> Result<Model, ModelError> {
    let (style, frames, palette, mut rest) = match file.u32(4)? {
        1 => (MASKED, file.usize(24)?, None, file.after(36)?),
        2 => {
            let colours = file.part(42, file.u16(40)? * 3)?.0;
            let palette = Some(Palette::from_colours(colours));
            (file.u32(12)?, file.usize(28)?, palette, file.after(42 + colours.len())?)
        }
        found => return Err(ModelError::Version { format: "the sprite format", found }),
    };
    let facing = match file.u32(8)? {
        0 => SpriteFacing::Upright,
        1 => SpriteFacing::UprightToEye,
        2 => SpriteFacing::Parallel,
        3 => SpriteFacing::Fixed,
        4 => SpriteFacing::ParallelRolled,
        _ => return Err(ModelError::Damaged("it names no known way for a sprite to face")),
    };
    let frame = variant.frame_among(frames);
    let picture = take_entries(&mut rest, frames, frame, 0, |rest| {
        let pixel_count = rest.usize(8)?.saturating_mul(rest.usize(12)?);
        rest.take(pixel_count.saturating_add(PICTURE_HEADER_BYTES))
    })?;
    let picture = picture.ok_or(ModelError::Empty)?;
    let size = [picture.u32(8)?, picture.u32(12)?];
    let image = picture.after(PICTURE_HEADER_BYTES)?.image(size, palette)?;
    let plain = |pixels| Texture::opaque(frame, pixels);
    let texture = match style {
        OPAQUE => plain(Pixels::Indexed(image)),
        ADDITIVE => Texture { blend: Blend::Additive, ..plain(Pixels::Indexed(image)) },
        INDEX_ALPHA => Texture { blend: Blend::Alpha, ..plain(Pixels::IndexAlpha(image)) },
        _ => plain(Pixels::Indexed(image)).masked(),
    };
    let top_left = [picture.i32(0)? as f32, picture.i32(4)? as f32];
    quad(texture, top_left, size)?.finish(Format::Sprite(facing), Counts { frames, ..Counts::ONE })
}

/// Centred on its entity.
pub(super) fn from_image(bytes: Vec<u8>, kind: ImageKind) -> Result<Model, ModelError> {
    let size = kind.size(&bytes)?;
    let texture = Texture::opaque(0, Pixels::Encoded(kind, bytes.into())).masked();
    let top_left = [size[0] as f32 / -2.0, size[1] as f32 / 2.0];
    quad(texture, top_left, size)?.finish(Format::Sprite(SpriteFacing::Parallel), Counts::ONE)
}

fn quad(
    texture: Texture,
    [left, top]: [f32; 2],
    [width, height]: [u32; 2],
) -> Result<ModelBuilder, ModelError> {
    let mut builder = ModelBuilder::default();
    let name = format!("frame {}", texture.number);
    let surface = builder.textured(name, Texture { sides: Sides::Both, ..texture })?;
    // From the middle of an edge pixel, or the opposite edge would be blended in.
    let inset = |part: f32, side: u32| (part * (side - 1) as f32 + 0.5) / side as f32;
    let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|[u, v]| Vertex {
        position: [0.0, -(left + u * width as f32), top - v * height as f32],
        // Up, so that its shading stays the same as it turns with the view.
        normal: Vec3::Z.into(),
        uv: [inset(u, width), inset(v, height)],
    });
    builder.add_clockwise(surface, &corners)?;
    Ok(builder)
}
