//! Writes a map as binary glTF: in metres with Y up, a node for each entity, and movers that move.

mod file;
mod lights;
mod materials;
mod motion;
mod nodes;
mod space;
mod track;

use std::io;
use std::path::Path;

use jamb_assets::Game;
use jamb_document::Document;

use crate::{Naming, OutputGuard, SaveError};

/// Returns what the mapper should know.
pub(super) fn export_glb(
    document: &Document,
    game: &Game,
    path: &Path,
    guard: &OutputGuard,
) -> Result<Vec<String>, SaveError> {
    guard.check(path, Naming::ByUser)?;
    let (file, notes) = nodes::build(document, game);
    let bytes = file
        .into_bytes()
        .map_err(|cause| SaveError::Failed { path: path.into(), cause: io::Error::other(cause) })?;
    // The guard knows the models and textures only now that they have been read.
    guard.write(path, Naming::ByUser, &bytes)?;
    Ok(notes)
}
