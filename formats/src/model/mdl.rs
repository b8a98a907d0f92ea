//! Quake's MDL: vertex frames of one byte a coordinate, and skins in the game's palette.

use super::builder::ModelBuilder;
use super::bytes::{Bytes, take_entries};
use super::error::ModelError;
use super::mesh::{Counts, Format, Model, Variant, Vertex};
use super::texture::{Pixels, Texture};

const HEADER_BYTES: usize = 84;
const FLAG_HOLES: u32 = 0x4000;
/// A pose's box and name, before its vertices.
const POSE_HEADER_BYTES: usize = 24;

pub(super) fn parse(file: Bytes<'_>, variant: Variant) -> Result<Model, ModelError> {
    file.version(4, "Quake's MDL", 6)?;
    let (scale, offset) = (file.vec3(8)?, file.vec3(20)?);
    let [width, height] = [file.u32(52)?, file.u32(56)?];
    let vertex_count = file.usize(60)?;
    let counts = Counts { skins: file.usize(48)?, frames: file.usize(68)?, bodies: 1 };

    let mut rest = file.after(HEADER_BYTES)?;
    let skin_number = variant.skin_among(counts.skins);
    let skin_bytes = (width as usize).saturating_mul(height as usize);
    let skin = take_entries(&mut rest, counts.skins, skin_number, 0, |rest| rest.take(skin_bytes))?;
    let texels = rest.take_table(vertex_count, 12)?;
    let triangles = rest.take_table(file.usize(64)?, 16)?;
    let frame = variant.frame_among(counts.frames);
    let pose = take_entries(&mut rest, counts.frames, frame, 8, |rest| {
        rest.take(POSE_HEADER_BYTES + vertex_count * 4)
    })?;
    let points = pose.ok_or(ModelError::Empty)?.table(POSE_HEADER_BYTES, vertex_count, 4)?;

    let mut builder = ModelBuilder::default();
    let surface = match skin {
        Some(skin) => {
            let pixels = Pixels::Indexed(skin.image([width, height], None)?);
            let texture = Texture::opaque(skin_number, pixels);
            let has_holes = file.u32(76)? & FLAG_HOLES != 0;
            let texture = if has_holes { texture.masked() } else { texture };
            builder.textured(format!("skin {skin_number}"), texture)?
        }
        None => builder.surface(String::new(), String::new())?,
    };
    for triangle in triangles.iter() {
        let faces_back = triangle.u32(0)? == 0;
        let corner = |field: usize| -> Result<Vertex, ModelError> {
            let index = triangle.usize(field)?;
            let texel = texels.get(index)?;
            // The back of the model has the right half of the skin, and shares the seam's vertices.
            let shift = if faces_back && texel.u32(0)? != 0 { width / 2 } else { 0 };
            let u = (texel.i32(4)? as f32 + shift as f32 + 0.5) / width as f32;
            let v = (texel.i32(8)? as f32 + 0.5) / height as f32;
            Ok(Vertex::without_normal(points.get(index)?.byte_vec3()? * scale + offset, [u, v]))
        };
        builder.add_clockwise(surface, &[corner(4)?, corner(8)?, corner(12)?])?;
    }
    builder.finish(Format::QuakeMdl, counts)
}
