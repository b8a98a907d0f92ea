//! Puts an export on disk, in the format that its name asks for.

use std::io;
use std::path::Path;

use jamb_assets::Game;
use jamb_document::export::Export;

use crate::compiler_input::CompilerInput;
use crate::{Naming, OutputGuard, SaveError, obj};

/// An OBJ if `path` ends in `.obj`, and else a map. Returns what the mapper should know.
pub fn write_export(
    export: &Export,
    game: &Game,
    path: &Path,
    guard: &OutputGuard,
) -> Result<Vec<String>, SaveError> {
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("obj")) {
        return obj::export_obj(&export.document, game, path, guard);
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
