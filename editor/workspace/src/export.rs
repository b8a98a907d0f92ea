//! Puts an export on disk, in the format that its name asks for.

use std::path::Path;

use jamb_assets::Game;
use jamb_document::export::Export;

use crate::{SaveError, obj, save_atomically};

/// An OBJ if `path` ends in `.obj`, and else a map. Returns what the mapper should know.
pub fn write_export(export: &Export, game: &Game, path: &Path) -> Result<Vec<String>, SaveError> {
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("obj")) {
        return obj::export_obj(&export.document, game, path);
    }
    save_atomically(path, |out| out.write_all(&export.to_bytes())).map(|()| Vec::new())
}
