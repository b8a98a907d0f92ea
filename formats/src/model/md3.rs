//! Quake III's binary model format.

use std::f32::consts::TAU;

use super::{MAX_ELEMENTS, ModelError, Surface, Vertex, material_name};
use crate::little_endian::{name_in, records, usize_at};

const VERSION: usize = 15;
const SURFACE_HEADER_BYTES: usize = 108;
const STEPS_PER_UNIT: f32 = 64.0;

pub(super) fn parse(bytes: &[u8]) -> Result<Vec<Surface>, ModelError> {
    if !bytes.starts_with(b"IDP3") || usize_at(bytes, 4) != Some(VERSION) {
        return Err(ModelError::Damaged("it does not start as an MD3 of version 15 does"));
    }
    let cut_short = || ModelError::Damaged("a surface reaches past the end of the file");
    let (count, offset) = usize_at(bytes, 84).zip(usize_at(bytes, 100)).ok_or_else(cut_short)?;
    let mut rest = bytes.get(offset..).ok_or_else(cut_short)?;
    let mut surfaces = Vec::new();
    let mut elements = 0_usize;
    for _ in 0..count {
        let length = usize_at(rest, 104).filter(|&length| length >= SURFACE_HEADER_BYTES);
        let (bytes, after) =
            length.and_then(|at| rest.split_at_checked(at)).ok_or_else(cut_short)?;
        elements += usize_at(bytes, 80).max(usize_at(bytes, 84)).unwrap_or(0);
        if elements > MAX_ELEMENTS {
            return Err(ModelError::TooLarge);
        }
        let surface = read_surface(bytes).ok_or_else(cut_short)?;
        if surface.triangles.iter().flatten().any(|&at| at as usize >= surface.vertices.len()) {
            return Err(ModelError::Damaged("a triangle uses a vertex that does not exist"));
        }
        surfaces.push(surface);
        rest = after;
    }
    Ok(surfaces)
}

fn read_surface(bytes: &[u8]) -> Option<Surface> {
    let field = |offset| usize_at(bytes, offset);
    let triangles = records::<12>(bytes, field(88)?, field(84)?)?;
    let shaders = records::<68>(bytes, field(92)?, field(76)?)?;
    let uvs = records::<8>(bytes, field(96)?, field(80)?)?;
    let points = records::<8>(bytes, field(100)?, field(80)?)?;
    let shader = shaders.first().map(|shader| name_in(&shader[..64])).unwrap_or_default();
    // The file winds clockwise.
    let reversed =
        |record: &[u8; 12]| [0, 2, 1].map(|at| u32::from_le_bytes(record.as_chunks().0[at]));
    Some(Surface {
        name: name_in(&bytes[4..68]),
        material: material_name(&shader, None),
        vertices: points.iter().zip(uvs).map(|(point, uv)| read_vertex(point, uv)).collect(),
        triangles: triangles.iter().map(reversed).collect(),
    })
}

fn read_vertex(point: &[u8; 8], uv: &[u8; 8]) -> Vertex {
    let steps = |axis: usize| f32::from(i16::from_le_bytes(point.as_chunks().0[axis]));
    let [polar, azimuth] = [point[6], point[7]].map(|angle| f32::from(angle) * TAU / 256.0);
    let uv = [0, 1].map(|at| f32::from_le_bytes(uv.as_chunks().0[at]));
    Vertex {
        position: [0, 1, 2].map(|axis| steps(axis) / STEPS_PER_UNIT),
        normal: [azimuth.cos() * polar.sin(), azimuth.sin() * polar.sin(), polar.cos()],
        uv: uv.map(|value| if value.is_finite() { value } else { 0.0 }),
    }
}
