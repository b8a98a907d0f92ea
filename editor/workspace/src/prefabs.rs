//! Where prefabs are kept: `.map` files in the user's own folder and beside the open map.

use std::fs;
use std::path::{Path, PathBuf};

use jamb_assets::layout::is_plain_name;
use jamb_document::Document;

use crate::{Home, Naming, OutputGuard, SaveError};

/// Also what ends a walk through folders that link to each other.
const DEEPEST_FOLDER: usize = 4;

/// Sorted by name. A folder that cannot be read holds none.
pub fn list(home: &Home, map_path: Option<&Path>) -> Vec<PathBuf> {
    let beside = map_path.map(|path| path.with_file_name("prefabs"));
    let mut pending: Vec<_> =
        beside.into_iter().chain([home.prefab_folder()]).map(|it| (it, 1)).collect();
    let mut found = Vec::new();
    while let Some((folder, depth)) = pending.pop() {
        for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path()) {
            if path.is_dir() && depth < DEEPEST_FOLDER {
                pending.push((path, depth + 1));
            } else if path.is_file()
                && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("map"))
            {
                found.push(path);
            }
        }
    }
    found.sort_by(|a, b| (a.file_name(), a).cmp(&(b.file_name(), b)));
    found.dedup();
    found
}

#[derive(Debug, thiserror::Error)]
#[error(r#"a prefab needs a name that starts with no dot and has none of / \ : * ? " < > |"#)]
pub struct UnfitName;

/// The file for a prefab of this name in the user's folder.
pub fn path_for(home: &Home, name: &str) -> Result<PathBuf, UnfitName> {
    let name = name.trim().trim_end_matches(".map");
    if !is_plain_name(name) || name.starts_with('.') {
        return Err(UnfitName);
    }
    Ok(home.prefab_folder().join(format!("{name}.map")))
}

/// Replaces a prefab of that name only if `guard` allows overwriting.
pub fn save(path: &Path, prefab: &Document, guard: &OutputGuard) -> Result<(), SaveError> {
    let output = guard.check(path, Naming::New)?;
    let made = path.parent().map_or(Ok(()), fs::create_dir_all);
    made.map_err(|cause| SaveError::Failed { path: path.into(), cause })?;
    output.write(|out| prefab.write_to(out))
}
