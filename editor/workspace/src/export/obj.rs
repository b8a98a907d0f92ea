//! Writes what a player would see as a Wavefront OBJ, with a material file and its pictures.
//!
//! Y is up, as OBJ readers expect, and one unit is one map unit.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write as _;
use std::fs;
use std::path::{Path, PathBuf};

use jamb_assets::Game;
use jamb_assets::materials::Blend;
use jamb_document::{Document, links};
use jamb_geometry::MaterialName;

use super::meshes::{
    PLAIN_MATERIALS, PaintedModel, Piece, UNREAD_MODELS, Vertex, loss_note, own_pieces, y_up,
};
use crate::{Naming, OutputGuard, SaveError};

/// Writes `NAME.obj`, and beside it `NAME.mtl` and a folder `NAME_textures`. Each entity is one
/// object. Returns what the mapper should know.
pub(super) fn export_obj(
    document: &Document,
    game: &Game,
    path: &Path,
    guard: &OutputGuard,
) -> Result<Vec<String>, SaveError> {
    let stem = plain_name(&path.file_stem().unwrap_or_default().to_string_lossy());
    let mut text = format!("mtllib {stem}.mtl\n");
    let (mut names, mut next_vertex) = (BTreeMap::new(), 1);
    let mut unread = BTreeSet::new();
    for (number, (id, entity)) in document.entities().enumerate() {
        let mut pieces = own_pieces(document, game, id);
        if let Some((model, world_from_model)) = PaintedModel::of(document, game, id) {
            if let Some(own) = model.pieces(game) {
                pieces.extend(own.into_iter().map(|piece| piece.transformed(&world_from_model)));
            } else {
                unread.insert(model.request.path().to_owned());
            }
        }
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
    let Materials { library, pictures, note } = materials(game, &names, &folder);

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
    Ok(note.into_iter().chain(loss_note(UNREAD_MODELS, unread)).collect())
}

fn write_piece(text: &mut String, piece: &Piece, first_vertex: usize) -> std::fmt::Result {
    for Vertex { position, uv, normal } in &piece.vertices {
        for (word, vector) in [("v", *position), ("vn", *normal)] {
            let [x, y, z] = y_up(vector).as_vec3().to_array();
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
    note: Option<String>,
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
    Materials { library, pictures, note: loss_note(PLAIN_MATERIALS, pictureless) }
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
