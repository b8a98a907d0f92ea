//! Writes what a player would see as a Wavefront OBJ, with a material file and its pictures.
//!
//! Y is up, as OBJ readers expect, and one unit is one map unit.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::fs;
use std::path::{Path, PathBuf};

use glam::{DVec2, DVec3};
use jamb_assets::Game;
use jamb_assets::materials::Blend;
use jamb_document::objects::texture_size;
use jamb_document::{Document, Shape, links};
use jamb_geometry::MaterialName;

use crate::{Naming, OutputGuard, SaveError};

struct Vertex {
    position: DVec3,
    uv: DVec2,
    normal: DVec3,
}

/// Polygons of one material, anticlockwise seen from the front.
struct Piece {
    material: MaterialName,
    vertices: Vec<Vertex>,
    polygons: Vec<Vec<usize>>,
}

/// Writes `NAME.obj`, and beside it `NAME.mtl` and a folder `NAME_textures`. Each entity is one
/// object. Returns what the mapper should know.
pub(crate) fn export_obj(
    document: &Document,
    game: &Game,
    path: &Path,
    guard: &OutputGuard,
) -> Result<Vec<String>, SaveError> {
    let stem = plain_name(&path.file_stem().unwrap_or_default().to_string_lossy());
    let mut text = format!("mtllib {stem}.mtl\n");
    let (mut names, mut next_vertex) = (BTreeMap::new(), 1);
    for (number, (id, entity)) in document.entities().enumerate() {
        let pieces = document.primitives_of(id).flat_map(|(_, it)| pieces(game, it.shape()));
        let mut pieces: Vec<_> = pieces.filter(|it| is_seen(game, it.material)).collect();
        pieces.sort_by_key(|piece| piece.material);
        if !pieces.is_empty() {
            let name = plain_name(links::name(game, entity).unwrap_or(entity.class()));
            text += &format!("o {name}_{number}\n");
        }
        for run in pieces.chunk_by(|a, b| a.material == b.material) {
            let name = unique_name(&mut names, run[0].material);
            text += &format!("usemtl {name}\n");
            for piece in run {
                write_piece(&mut text, piece, next_vertex).expect("a string takes any text");
                next_vertex += piece.vertices.len();
            }
        }
    }
    let folder = path.with_file_name(format!("{stem}_textures"));
    let Materials { library, pictures, notes } = materials(game, &names, &folder);

    // Every file is checked before any is written, so that a refusal leaves nothing behind.
    let model = guard.check(path, Naming::ByUser)?;
    let library_path = path.with_file_name(format!("{stem}.mtl"));
    let mut companions =
        vec![(guard.check(&library_path, Naming::After(path))?, library.into_bytes())];
    guard.check_folder(&folder)?;
    for (picture, png) in pictures {
        companions.push((guard.check(&picture, Naming::After(path))?, png));
    }
    model.write(|out| out.write_all(text.as_bytes()))?;
    if companions.len() > 1 {
        fs::create_dir_all(&folder).map_err(|cause| SaveError::Failed { path: folder, cause })?;
    }
    for (output, bytes) in companions {
        output.write(|out| out.write_all(&bytes))?;
    }
    Ok(notes)
}

fn is_seen(game: &Game, material: MaterialName) -> bool {
    let material = game.materials.get(&material);
    !material.is_tool() && !material.is_sky() && !material.is_fog()
}

fn pieces(game: &Game, shape: &Shape) -> Vec<Piece> {
    match shape {
        Shape::Brush(brush) => {
            let pieces = brush.visible_faces().map(|(index, face)| {
                let (material, normal) = (face.surface.material, face.plane().normal);
                let uv_map = face.uv_map(texture_size(game, material));
                let vertex = |position| Vertex { position, uv: uv_map.uv(position), normal };
                let vertices: Vec<_> = brush.corners(index).map(vertex).collect();
                Piece { material, polygons: vec![(0..vertices.len()).collect()], vertices }
            });
            pieces.collect()
        }
        Shape::Patch(patch) => {
            let mesh = patch.mesh();
            let vertices = mesh.vertices.iter().map(|it| Vertex {
                position: it.position,
                uv: it.uv,
                normal: it.normal,
            });
            let polygons = mesh.triangles().map(Vec::from).collect();
            vec![Piece { material: patch.material, vertices: vertices.collect(), polygons }]
        }
        Shape::Broken(_) => Vec::new(),
    }
}

fn write_piece(text: &mut String, piece: &Piece, first_vertex: usize) -> std::fmt::Result {
    let y_up = |vector: DVec3| [vector.x, vector.z, -vector.y].map(|it| it as f32 + 0.0);
    for Vertex { position, uv, normal } in &piece.vertices {
        for (word, [x, y, z]) in [("v", y_up(*position)), ("vn", y_up(*normal))] {
            writeln!(text, "{word} {x} {y} {z}")?;
        }
        // In a map, v runs down the picture.
        writeln!(text, "vt {} {}", uv.x as f32, (1.0 - uv.y) as f32)?;
    }
    for polygon in &piece.polygons {
        text.push('f');
        for index in polygon.iter().map(|index| first_vertex + index) {
            write!(text, " {index}/{index}/{index}")?;
        }
        text.push('\n');
    }
    Ok(())
}

struct Materials {
    /// The text of the `.mtl` file.
    library: String,
    /// Each PNG with its path.
    pictures: Vec<(PathBuf, Vec<u8>)>,
    notes: Vec<String>,
}

fn materials(game: &Game, names: &BTreeMap<MaterialName, String>, folder: &Path) -> Materials {
    let folder_name = folder.file_name().unwrap_or_default().display();
    let mut library = String::new();
    let mut pictures = Vec::new();
    let mut pictureless = Vec::new();
    for (material_name, name) in names {
        let material = game.materials.get(material_name);
        library += &format!("newmtl {name}\nKd 0.8 0.8 0.8\nKs 0 0 0\nd {}\n", material.opacity);
        let png = game.materials.picture(material_name).ok().and_then(|it| it.to_png().ok());
        match png {
            Some(png) if !material.is_missing() => {
                pictures.push((folder.join(format!("{name}.png")), png));
                library += &format!("map_Kd {folder_name}/{name}.png\n");
                if material.cutout.is_some() || material.blend == Blend::Alpha {
                    library += &format!("map_d {folder_name}/{name}.png\n");
                }
            }
            _ => pictureless.push(material_name.as_str()),
        }
    }
    let note = |first| {
        format!(
            "materials left plain for want of a picture, such as {first}: {}",
            pictureless.len()
        )
    };
    Materials { library, pictures, notes: pictureless.first().map(note).into_iter().collect() }
}

/// Safe as a file's name and as one word of an OBJ.
fn plain_name(text: &str) -> String {
    text.chars().map(|it| if it.is_alphanumeric() || it == '-' { it } else { '_' }).collect()
}

/// Materials whose plain names are alike, even but for case, must not share a picture's file.
fn unique_name(names: &mut BTreeMap<MaterialName, String>, material: MaterialName) -> &str {
    if !names.contains_key(&material) {
        let mut name: String = plain_name(&material).chars().take(100).collect();
        while names.values().any(|taken| taken.eq_ignore_ascii_case(&name)) {
            name += &format!("_{}", names.len());
        }
        names.insert(material, name);
    }
    &names[&material]
}
