//! Quake II's MD2: vertex frames, and the game paths of its skins.

use super::builder::{ModelBuilder, material_name};
use super::bytes::Bytes;
use super::error::ModelError;
use super::mesh::{Counts, Format, Model, Variant, Vertex};

/// A frame's scale, offset and name, before its vertices.
const FRAME_HEADER_BYTES: usize = 40;

pub(super) fn parse(file: Bytes<'_>, variant: Variant) -> Result<Model, ModelError> {
    file.version(4, "MD2", 8)?;
    let file = file.part(0, file.usize(64)?.max(file.0.len()))?;
    let [width, height] = [file.u32(8)? as f32, file.u32(12)? as f32];
    let skins = file.table(file.usize(44)?, file.usize(20)?, 64)?;
    let texels = file.table(file.usize(48)?, file.usize(28)?, 4)?;
    let triangles = file.table(file.usize(52)?, file.usize(32)?, 12)?;
    let frames = file.table(file.usize(56)?, file.usize(40)?, file.usize(16)?)?;
    let counts = Counts { skins: skins.count(), frames: frames.count(), bodies: 1 };
    let frame = frames.get(variant.frame_among(counts.frames))?;
    let (scale, offset) = (frame.vec3(0)?, frame.vec3(12)?);
    let points = frame.table(FRAME_HEADER_BYTES, file.usize(24)?, 4)?;
    let skin = match counts.skins {
        0 => String::new(),
        count => skins.get(variant.skin_among(count))?.name(0, 64)?,
    };

    let mut builder = ModelBuilder::default();
    let surface = builder.surface(String::new(), material_name(&skin, None))?;
    for triangle in triangles.iter() {
        let corner = |field: usize| -> Result<Vertex, ModelError> {
            let point = points.get(triangle.u16(field)?)?;
            let texel = texels.get(triangle.u16(field + 6)?)?;
            let uv = [f32::from(texel.i16(0)?) / width, f32::from(texel.i16(2)?) / height];
            Ok(Vertex::without_normal(point.byte_vec3()? * scale + offset, uv))
        };
        builder.add_clockwise(surface, &[corner(0)?, corner(2)?, corner(4)?])?;
    }
    builder.finish(Format::Md2, counts)
}
