//! The small compiled maps that Quake uses as item boxes. Their light is not read.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::builder::ModelBuilder;
use super::bytes::{Bytes, Table};
use super::error::ModelError;
use super::mesh::{Counts, Format, Model, Vertex};
use super::texture::{Pixels, Texture};

const LUMP_COUNT: usize = 15;
const TEXTURES: usize = 2;
const VERTICES: usize = 3;
const PROJECTIONS: usize = 6;
const FACES: usize = 7;
const EDGES: usize = 12;
const FACE_EDGES: usize = 13;
const MODELS: usize = 14;

pub(super) fn parse(file: Bytes<'_>) -> Result<Model, ModelError> {
    file.version(0, "BSP", 29)?;
    let directory = file.table(4, LUMP_COUNT, 8)?;
    let lumps = directory.iter().map(|entry| file.part(entry.usize(0)?, entry.usize(4)?));
    let lumps = lumps.collect::<Result<Vec<_>, _>>()?;
    let table = |lump: usize, record_bytes: usize| -> Result<Table<'_>, ModelError> {
        lumps[lump].table(0, lumps[lump].0.len() / record_bytes, record_bytes)
    };
    let (vertices, edges) = (table(VERTICES, 12)?, table(EDGES, 4)?);
    let (faces, face_edges) = (table(FACES, 20)?, table(FACE_EDGES, 4)?);
    let projections = table(PROJECTIONS, 40)?;
    let world = table(MODELS, 64)?.get(0)?;

    let mut builder = ModelBuilder::default();
    let mut surfaces = HashMap::new();
    let first_face = world.usize(56)?;
    for face in first_face..first_face + world.usize(60)? {
        let face = faces.get(face)?;
        let projection = projections.get(face.u16(10)?)?;
        let number = projection.usize(32)?;
        let (surface, [width, height]) = *match surfaces.entry(number) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(add_surface(&mut builder, lumps[TEXTURES], number)?),
        };
        let corner = |entry: usize| -> Result<Vertex, ModelError> {
            let edge = face_edges.get(entry)?.i32(0)?;
            let end = if edge < 0 { 2 } else { 0 };
            let vertex = edges.get(edge.unsigned_abs() as usize)?.u16(end)?;
            let position = vertices.get(vertex)?.vec3(0)?;
            let s = position.dot(projection.vec3(0)?) + projection.f32(12)?;
            let t = position.dot(projection.vec3(16)?) + projection.f32(28)?;
            Ok(Vertex::without_normal(position, [s / width as f32, t / height as f32]))
        };
        let first_edge = face.usize(4)?;
        let corners = (first_edge..first_edge + face.u16(8)?).map(corner);
        builder.add_clockwise(surface, &corners.collect::<Result<Vec<_>, _>>()?)?;
    }
    builder.finish(Format::ItemBox, Counts::ONE)
}

/// The surface for a texture, and the texture's size.
fn add_surface(
    builder: &mut ModelBuilder,
    lump: Bytes<'_>,
    number: usize,
) -> Result<(usize, [u32; 2]), ModelError> {
    const MISSING_SIZE: [u32; 2] = [16, 16];
    // The compiler writes no lump when it finds no WAD, and -1 for a texture that it lacks.
    let offset = if lump.0.is_empty() {
        -1
    } else {
        lump.table(4, lump.usize(0)?, 4)?.get(number)?.i32(0)?
    };
    let Ok(offset) = usize::try_from(offset) else {
        return Ok((builder.surface(String::new(), String::new())?, MISSING_SIZE));
    };
    let miptex = lump.after(offset)?;
    let (name, size) = (miptex.name(0, 16)?, [miptex.u32(16)?, miptex.u32(20)?]);
    let image = miptex.after(miptex.usize(24)?)?.image(size, None)?;
    let texture = Texture::opaque(number, Pixels::Indexed(image));
    let texture = if name.starts_with('{') { texture.masked() } else { texture };
    Ok((builder.textured(name, texture)?, size))
}
