//! The Inter-Quake Model format, in its bind pose.

use super::builder::{ModelBuilder, material_name};
use super::bytes::{Bytes, Table};
use super::error::ModelError;
use super::mesh::{Counts, Format, Model, Vertex};
use crate::little_endian::name_in;

const POSITIONS: u32 = 0;
const UVS: u32 = 1;
const NORMALS: u32 = 2;
const FLOAT: u32 = 7;
const MAX_NAME_BYTES: usize = 256;

pub(super) fn parse(file: Bytes<'_>) -> Result<Model, ModelError> {
    if file.part(0, 16)?.0 != b"INTERQUAKEMODEL\0" {
        return Err(ModelError::WrongStart("iqm".to_owned()));
    }
    file.version(16, "IQM", 2)?;
    file.part(0, file.usize(20)?)?;
    let text = file.part(file.usize(32)?, file.usize(28)?)?;
    let name = |offset| -> Result<String, ModelError> {
        let rest = text.after(offset)?.0;
        Ok(name_in(&rest[..rest.len().min(MAX_NAME_BYTES)]))
    };
    let positions = float_array(file, POSITIONS, 3)?;
    let positions = positions.ok_or(ModelError::Damaged("it has no positions of three floats"))?;
    let (uvs, normals) = (float_array(file, UVS, 2)?, float_array(file, NORMALS, 3)?);
    let vertex = |index: usize| -> Result<Vertex, ModelError> {
        let mut vertex = Vertex::without_normal(positions.get(index)?.vec3(0)?, [0.0; 2]);
        if let Some(uvs) = uvs {
            vertex.uv = [uvs.get(index)?.f32(0)?, uvs.get(index)?.f32(4)?];
        }
        if let Some(normals) = normals {
            vertex.normal = normals.get(index)?.vec3(0)?.into();
        }
        Ok(vertex)
    };

    let triangles = file.table(file.usize(60)?, file.usize(56)?, 12)?;
    let mut builder = ModelBuilder::default();
    for mesh in file.table(file.usize(40)?, file.usize(36)?, 24)?.iter() {
        let material = material_name(&name(mesh.usize(4)?)?, None);
        let surface = builder.surface(name(mesh.usize(0)?)?, material)?;
        let first = mesh.usize(16)?;
        for index in first..first + mesh.usize(20)? {
            let corner = |field| vertex(triangles.get(index)?.usize(field)?);
            builder.add_clockwise(surface, &[corner(0)?, corner(4)?, corner(8)?])?;
        }
    }
    builder.finish(Format::Iqm, Counts::ONE)
}

fn float_array(file: Bytes<'_>, kind: u32, size: u32) -> Result<Option<Table<'_>>, ModelError> {
    for array in file.table(file.usize(52)?, file.usize(44)?, 20)?.iter() {
        if [array.u32(0)?, array.u32(8)?, array.u32(12)?] == [kind, FLOAT, size] {
            return file.table(array.usize(16)?, file.usize(48)?, size as usize * 4).map(Some);
        }
    }
    Ok(None)
}
