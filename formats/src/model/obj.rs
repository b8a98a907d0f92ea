//! Wavefront OBJ and its material libraries. The file is Y up.

use std::collections::HashMap;

use super::{
    ModelError, Surface, SurfaceBuilder, Vertex, area_normal, material_name, numbered_lines,
    numbers, unit_or_up,
};
use crate::text::decode;

const MAX_LIBRARIES: usize = 16;

#[derive(Default)]
struct Pools {
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    uvs: Vec<[f32; 2]>,
}

pub(super) fn parse(
    text: &str,
    read_beside: &dyn Fn(&str) -> Option<Vec<u8>>,
) -> Result<Vec<Surface>, ModelError> {
    let mut images = HashMap::new();
    for (.., name) in records(text).filter(|record| record.1 == "mtllib").take(MAX_LIBRARIES) {
        read_library(&decode(&read_beside(name).unwrap_or_default()), &mut images);
    }
    let mut pools = Pools::default();
    let mut builder = SurfaceBuilder::default();
    let mut surface = builder.surface(String::new());
    for (line, keyword, rest) in records(text) {
        let mut words = rest.split_whitespace().take_while(|word| !word.starts_with('#'));
        let bad_number = ModelError::Syntax { line, cause: "a number is missing or is not one" };
        let z_up = |[x, y, z]: [f32; 3]| [x, -z, y];
        match keyword {
            "v" => pools.positions.push(z_up(numbers(&mut words).ok_or(bad_number)?)),
            "vn" => pools.normals.push(z_up(numbers(&mut words).ok_or(bad_number)?)),
            "vt" => {
                let [u] = numbers(&mut words).ok_or(bad_number)?;
                let [v] = numbers(&mut words).unwrap_or_default();
                pools.uvs.push([u, 1.0 - v]);
            }
            "usemtl" => {
                surface =
                    builder.surface(material_name(rest, images.get(rest).map(String::as_str)));
            }
            "f" => {
                let cause = "the face uses a vertex that does not exist";
                let corners: Option<Vec<_>> = words.map(|word| pools.corner(word)).collect();
                add_fan(
                    &mut builder,
                    surface,
                    &corners.ok_or(ModelError::Syntax { line, cause })?,
                )?;
            }
            _ => {}
        }
    }
    Ok(builder.surfaces)
}

/// Each line's number, first word and the rest.
fn records(text: &str) -> impl Iterator<Item = (usize, &str, &str)> {
    numbered_lines(text).filter_map(|(line, record)| {
        record.split_once(char::is_whitespace).map(|(keyword, rest)| (line, keyword, rest.trim()))
    })
}

fn read_library(text: &str, image_of_material: &mut HashMap<String, String>) {
    let mut material = "";
    for (_, keyword, rest) in records(text) {
        if keyword == "newmtl" {
            material = rest;
        } else if keyword.eq_ignore_ascii_case("map_kd") {
            // Options such as `-s 1 1 1` come before the path.
            let last_word = rest.rsplit(char::is_whitespace).next();
            let path = last_word.filter(|_| rest.starts_with('-')).unwrap_or(rest);
            image_of_material.insert(material.to_owned(), path.to_owned());
        }
    }
}

impl Pools {
    /// Reads `position/uv/normal`. A normal that is left out is zero.
    fn corner(&self, word: &str) -> Option<Vertex> {
        let mut indices = word.split('/');
        Some(Vertex {
            position: pick(&self.positions, indices.next())?,
            uv: pick(&self.uvs, indices.next()).unwrap_or_default(),
            normal: pick(&self.normals, indices.next()).unwrap_or_default(),
        })
    }
}

/// Indices count from 1, or back from the end when negative.
fn pick<T: Copy>(pool: &[T], index: Option<&str>) -> Option<T> {
    let index: isize = index?.parse().ok()?;
    let at = if index > 0 { index as usize - 1 } else { pool.len().checked_add_signed(index)? };
    pool.get(at).copied()
}

fn add_fan(
    builder: &mut SurfaceBuilder,
    surface: usize,
    polygon: &[Vertex],
) -> Result<(), ModelError> {
    for last in 2..polygon.len() {
        let mut corners = [polygon[0], polygon[last - 1], polygon[last]];
        let flat = area_normal(corners.map(|corner| corner.position));
        for corner in &mut corners {
            corner.normal =
                unit_or_up(if corner.normal == [0.0; 3] { flat } else { corner.normal });
        }
        builder.add(surface, corners)?;
    }
    Ok(())
}
