//! Wavefront OBJ and its material libraries, through `tobj`. The file is Y up.

use std::collections::HashMap;

use tobj::{GPU_LOAD_OPTIONS, Material, Mesh};

use super::builder::{MAX_SURFACES, ModelBuilder, material_name};
use super::error::{ModelError, at_most};
use super::mesh::{Counts, Format, Model, Neighbours, Vertex};
use super::words::numbered_lines;
use crate::text::decode;

const MAX_LIBRARIES: usize = 16;

pub(super) fn parse(text: &str, neighbours: Neighbours<'_>) -> Result<Model, ModelError> {
    // `tobj` drops a material that no library declares, but in a game its name alone is a shader.
    let (mut names, mut numbers) = (Vec::new(), HashMap::new());
    for name in arguments(text, "usemtl") {
        numbers.entry(name.to_owned()).or_insert_with(|| {
            names.push(name);
            names.len() - 1
        });
        at_most(MAX_SURFACES, "surfaces", names.len())?;
    }
    let library = |_: &_| Ok((vec![Material::default(); names.len()], numbers.clone()));
    let source = plain_records(text)?;
    let mut unread = source.as_bytes();
    let Ok((objects, _)) = tobj::load_obj_buf(&mut unread, &GPU_LOAD_OPTIONS, library) else {
        let read = &source.as_bytes()[..source.len() - unread.len()];
        let line = memchr::memchr_iter(b'\n', read).count() - 1;
        return Err(ModelError::Syntax { line, cause: "a number is missing or is not one" });
    };

    let images = library_images(text, neighbours);
    let mut builder = ModelBuilder::default();
    let unnamed = builder.surface(String::new(), String::new())?;
    let mut surfaces = Vec::new();
    for name in names {
        let material = material_name(name, images.get(name).map(String::as_str));
        surfaces.push(builder.surface(String::new(), material)?);
    }
    for tobj::Model { mesh, .. } in &objects {
        let surface = mesh.material_id.map_or(unnamed, |number| surfaces[number]);
        for triangle in mesh.indices.as_chunks::<3>().0 {
            builder.add(surface, triangle.map(|index| vertex(mesh, index as usize)))?;
        }
    }
    builder.finish(Format::Obj, Counts::ONE)
}

/// A line that asks for the library, then one for each of `text`, without what real files have
/// and `tobj` refuses: comments after a record, an alpha after a vertex's colour, a UV of one
/// number, lone carriage returns.
fn plain_records(text: &str) -> Result<String, ModelError> {
    let mut plain = String::from("mtllib names\n");
    let mut counts = [0_usize; 3];
    for (line, record) in numbered_lines(text) {
        let (keyword, rest) = split_record(record);
        let words = rest.split_whitespace().take_while(|word| !word.starts_with('#'));
        let kept: Vec<&str> = match keyword {
            "v" | "vn" => words.take(3).collect(),
            "vt" => words.chain(["0"]).collect(),
            "f" => words.map(|word| existing_part(word, counts)).collect(),
            "usemtl" if !rest.is_empty() => vec![rest],
            _ => Vec::new(),
        };
        if kept.contains(&"") {
            let cause = "the face uses a vertex that does not exist";
            return Err(ModelError::Syntax { line, cause });
        }
        if !kept.is_empty() {
            plain.extend([keyword, " ", &kept.join(" ")]);
            if let Some(list) = ["v", "vt", "vn"].iter().position(|&name| name == keyword) {
                counts[list] += 1;
            }
        }
        plain.push('\n');
    }
    Ok(plain)
}

/// A corner's `position/uv/normal` up to the first index that its list does not have. `tobj` can
/// overflow on such an index, and does not say on which line it is.
fn existing_part(corner: &str, counts: [usize; 3]) -> &str {
    let mut length = 0;
    for (index, count) in corner.split('/').zip(counts) {
        let exists = index.parse().is_ok_and(|it: isize| (1..=count).contains(&it.unsigned_abs()));
        if !exists && (length == 0 || !index.is_empty()) {
            break;
        }
        length += index.len() + 1;
    }
    &corner[..length.saturating_sub(1)]
}

/// Normals and UVs count only where every vertex of the mesh has one.
fn vertex(mesh: &Mesh, index: usize) -> Vertex {
    let z_up = |[x, y, z]: [f32; 3]| [x, -z, y];
    let positions = mesh.positions.as_chunks().0;
    let (normals, uvs) = (mesh.normals.as_chunks().0, mesh.texcoords.as_chunks().0);
    let mut vertex = Vertex { position: z_up(positions[index]), ..Vertex::default() };
    if normals.len() == positions.len() {
        vertex.normal = z_up(normals[index]);
    }
    if uvs.len() == positions.len() {
        let [u, v] = uvs[index];
        vertex.uv = [u, 1.0 - v];
    }
    vertex
}

fn split_record(line: &str) -> (&str, &str) {
    let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (keyword, rest.trim())
}

/// What follows `keyword` on each line that starts with it.
fn arguments<'a>(text: &'a str, keyword: &str) -> impl Iterator<Item = &'a str> {
    let records = numbered_lines(text).map(|(_, line)| split_record(line));
    records.filter(move |record| record.0 == keyword).map(|(_, rest)| rest)
}

/// Each material's diffuse image. `tobj::load_mtl_buf` panics on a colour of one number, which the
/// format allows, and keeps a map's options in its path.
fn library_images(text: &str, neighbours: Neighbours<'_>) -> HashMap<String, String> {
    let mut images = HashMap::new();
    for bytes in arguments(text, "mtllib").take(MAX_LIBRARIES).filter_map(neighbours) {
        let library = decode(&bytes);
        let mut material = "";
        for (keyword, rest) in numbered_lines(&library).map(|(_, line)| split_record(line)) {
            if keyword == "newmtl" {
                material = rest;
            } else if keyword.eq_ignore_ascii_case("map_kd") {
                // Options such as `-s 1 1 1` come before the path.
                let last_word = rest.rsplit(char::is_whitespace).next().unwrap_or(rest);
                let path = if rest.starts_with('-') { last_word } else { rest };
                images.insert(material.to_owned(), path.to_owned());
            }
        }
    }
    images
}
