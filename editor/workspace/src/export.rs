//! Puts an export on disk, in the format that its name asks for.

use std::path::Path;

use jamb_assets::Game;
use jamb_document::export::Export;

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
    guard.write(path, Naming::ByUser, &export.to_bytes())?;
    Ok(Vec::new())
}
