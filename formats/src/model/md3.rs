//! Quake III's MD3, and Wolfenstein's MDC, which stores most frames as offsets from MD3 frames.

use std::f32::consts::TAU;

use glam::Vec3;

use super::builder::{ModelBuilder, material_name};
use super::bytes::{Bytes, Table};
use super::error::ModelError;
use super::mesh::{Counts, Format, Model, Variant, Vertex};

const STEPS_PER_UNIT: f32 = 64.0;
const UNITS_PER_PACKED_STEP: f32 = 0.05;

/// One surface in one frame.
struct Mesh<'a> {
    name: String,
    shaders: Table<'a>,
    triangles: Table<'a>,
    uvs: Table<'a>,
    points: Table<'a>,
    offsets: Option<Table<'a>>,
}

pub(super) fn parse_md3(file: Bytes<'_>, variant: Variant) -> Result<Model, ModelError> {
    file.version(4, "MD3", 15)?;
    let mut counts = Counts { frames: file.usize(76)?, ..Counts::ONE };
    let mut builder = ModelBuilder::default();
    let mut rest = file.after(file.usize(100)?)?;
    for _ in 0..file.usize(84)? {
        let surface = rest.take(rest.usize(104)?)?;
        let vertex_count = surface.usize(80)?;
        let frames = surface.after(surface.usize(100)?)?;
        let mesh = Mesh {
            name: surface.name(4, 64)?,
            triangles: surface.table(surface.usize(88)?, surface.usize(84)?, 12)?,
            shaders: surface.table(surface.usize(92)?, surface.usize(76)?, 68)?,
            uvs: surface.table(surface.usize(96)?, vertex_count, 8)?,
            points: frame_of(frames, variant.frame_among(counts.frames), vertex_count, 8)?,
            offsets: None,
        };
        counts.skins = counts.skins.max(mesh.shaders.count());
        mesh.add_to(&mut builder, variant)?;
    }
    builder.finish(Format::Md3, counts)
}

pub(super) fn parse_mdc(file: Bytes<'_>, variant: Variant) -> Result<Model, ModelError> {
    file.version(4, "MDC", 2)?;
    let mut counts = Counts { frames: file.usize(76)?, ..Counts::ONE };
    let frame = variant.frame_among(counts.frames);
    let mut builder = ModelBuilder::default();
    let mut rest = file.after(file.usize(104)?)?;
    for _ in 0..file.usize(84)? {
        let surface = rest.take(rest.usize(120)?)?;
        let section = |field: usize| surface.after(surface.usize(field)?);
        let vertex_count = surface.usize(84)?;
        let base_frame = section(112)?.u16(frame * 2)?;
        let mut offsets = None;
        if surface.usize(72)? > 0
            && let Ok(packed_frame) = usize::try_from(section(116)?.i16(frame * 2)?)
        {
            offsets = Some(frame_of(section(108)?, packed_frame, vertex_count, 4)?);
        }
        let mesh = Mesh {
            name: surface.name(4, 64)?,
            triangles: section(92)?.table(0, surface.usize(88)?, 12)?,
            shaders: section(96)?.table(0, surface.usize(80)?, 68)?,
            uvs: section(100)?.table(0, vertex_count, 8)?,
            points: frame_of(section(104)?, base_frame, vertex_count, 8)?,
            offsets,
        };
        counts.skins = counts.skins.max(mesh.shaders.count());
        mesh.add_to(&mut builder, variant)?;
    }
    builder.finish(Format::Mdc, counts)
}

fn frame_of(
    frames: Bytes<'_>,
    frame: usize,
    vertex_count: usize,
    vertex_bytes: usize,
) -> Result<Table<'_>, ModelError> {
    frames.table(frame.saturating_mul(vertex_count * vertex_bytes), vertex_count, vertex_bytes)
}

impl Mesh<'_> {
    fn add_to(&self, builder: &mut ModelBuilder, variant: Variant) -> Result<(), ModelError> {
        let shader = match self.shaders.count() {
            0 => String::new(),
            count => self.shaders.get(variant.skin_among(count))?.name(0, 64)?,
        };
        let surface = builder.surface(self.name.clone(), material_name(&shader, None))?;
        for triangle in self.triangles.iter() {
            let corner = |field| self.vertex(triangle.usize(field)?);
            builder.add_clockwise(surface, &[corner(0)?, corner(4)?, corner(8)?])?;
        }
        Ok(())
    }

    fn vertex(&self, index: usize) -> Result<Vertex, ModelError> {
        let (point, uv) = (self.points.get(index)?, self.uvs.get(index)?);
        let steps = Vec3::from([point.i16(0)?, point.i16(2)?, point.i16(4)?].map(f32::from));
        let position = steps / STEPS_PER_UNIT;
        let uv = [uv.f32(0)?, uv.f32(4)?];
        if let Some(offsets) = self.offsets {
            let offset = (offsets.get(index)?.byte_vec3()? - 127.0) * UNITS_PER_PACKED_STEP;
            return Ok(Vertex::without_normal(position + offset, uv));
        }
        let [polar, azimuth] = point.array(6)?.map(|angle| f32::from(angle) * TAU / 256.0);
        let normal = [azimuth.cos() * polar.sin(), azimuth.sin() * polar.sin(), polar.cos()];
        Ok(Vertex { position: position.into(), normal, uv })
    }
}
