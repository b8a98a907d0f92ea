//! Puts an export on disk, in the format that its name asks for.

mod glb;
mod meshes;
mod obj;

use std::io;
use std::path::Path;

use jamb_assets::Game;
use jamb_document::export::Export;

use crate::compiler_input::CompilerInput;
use crate::{Naming, OutputGuard, SaveError};

/// A model if `path` ends in `.obj` or `.glb`, and else a map. Returns what the mapper should know.
pub fn write_export(
    export: &Export,
    game: &Game,
    path: &Path,
    guard: &OutputGuard,
) -> Result<Vec<String>, SaveError> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if extension == "obj" {
        return obj::export_obj(&export.document, game, path, guard);
    } else if extension == "glb" {
        return glb::export_glb(&export.document, game, path, guard);
    } else if extension == "gltf" {
        let cause = io::Error::other("glTF is written as one binary file; end the name in .glb");
        return Err(SaveError::Failed { path: path.into(), cause });
    }
    let input = CompilerInput::new(&export.to_bytes(), game, path, None)
        .map_err(|cause| SaveError::Failed { path: path.into(), cause: io::Error::other(cause) })?;
    let output = guard.check(path, Naming::ByUser)?;
    let mut notes = Vec::new();
    if let Some((wad_path, wad)) = &input.wad {
        guard.write(wad_path, Naming::After(path), wad)?;
        notes.push(format!("{} holds the textures that are in no other WAD", wad_path.display()));
    }
    output.write(|out| out.write_all(&input.map))?;
    Ok(notes)
}
