//! Finds a file by a path from another computer.

use std::path::{Component, Path, PathBuf};

use jamb_formats::file::in_any_case;

/// How many of a path's last parts are tried below each root.
const MAX_TAIL_PARTS: usize = 8;

/// The file at `path`, which has forward slashes, ignoring case. Failing that, the longest end of
/// the path that exists below one of `roots`.
pub(super) fn on_disk(path: &str, roots: &[&Path]) -> Option<PathBuf> {
    let existing = |path: &Path| Some(in_any_case(path)).filter(|found| found.is_file());
    // A map must not make Windows log in to a server that the map names.
    let is_on_network = path.starts_with("//");
    let path = Path::new(path);
    if path.has_root()
        && !is_on_network
        && let Some(found) = existing(path)
    {
        return Some(found);
    }
    let is_relative =
        |part: &Component<'_>| matches!(part, Component::Normal(_) | Component::ParentDir);
    let parts = Vec::from_iter(path.components().filter(is_relative));
    let tails = parts.len().saturating_sub(MAX_TAIL_PARTS).max(1)..parts.len();
    std::iter::once(0).chain(tails).find_map(|start| {
        let tail = PathBuf::from_iter(&parts[start..]);
        roots.iter().find_map(|root| existing(&root.join(&tail)))
    })
}

/// With each `..` taken out together with the folder before it. Past a link that is another file.
pub(super) fn without_dots(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        if part != Component::ParentDir || !tidy.pop() {
            tidy.push(part);
        }
    }
    tidy
}
