//! Lists and reads what is in a game folder on disk.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use jamb_formats::archive::{ArchiveError, MAX_ENTRIES, MAX_FILE_BYTES};

use crate::layout::AssetLayout;

#[derive(Debug)]
pub(super) struct LooseFile {
    pub path: String,
    pub disk_path: PathBuf,
    pub was_read: AtomicBool,
}

/// The archives that the engine mounts from `game_dir`, the winner first.
pub(super) fn archives_in(game_dir: &Path, layout: &AssetLayout) -> io::Result<Vec<PathBuf>> {
    let mut archives = Vec::new();
    for entry in fs::read_dir(game_dir)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if layout.is_archive(name.as_ref()) && !name.starts_with('.') {
            // The engines fold to upper case, which puts `_` after the letters.
            let folded = name.to_ascii_uppercase();
            let number = folded.strip_prefix("PAK").and_then(|rest| rest.strip_suffix(".PAK"));
            let number = number.and_then(|digits| digits.parse().ok()).unwrap_or(u32::MAX);
            archives.push(Reverse((number, folded, entry.path())));
        }
    }
    archives.sort();
    Ok(archives.into_iter().map(|Reverse((.., path))| path).collect())
}

/// Every file under `root` but hidden ones and its archives. Links are followed, as the engines
/// follow them, but never round in a circle.
pub(super) fn walk(root: &Path, layout: &AssetLayout) -> io::Result<Vec<LooseFile>> {
    let mut files = Vec::new();
    let mut followed_links = HashSet::new();
    let mut pending = vec![(String::new(), root.to_owned())];
    while let Some((prefix, folder)) = pending.pop() {
        let Ok(entries) = fs::read_dir(&folder) else { continue };
        let mut entries: Vec<_> = entries.flatten().collect();
        entries.sort_by_cached_key(fs::DirEntry::file_name);
        for entry in entries {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with('.') || (prefix.is_empty() && layout.is_archive(name.as_ref())) {
                continue;
            }
            let (path, disk_path) = (format!("{prefix}{name}"), entry.path());
            let is_link = entry.file_type().is_ok_and(|kind| kind.is_symlink());
            let kind = match is_link {
                true => fs::metadata(&disk_path).map(|target| target.file_type()),
                false => entry.file_type(),
            };
            let Ok(kind) = kind else { continue };
            if kind.is_file() {
                files.push(LooseFile { path, disk_path, was_read: AtomicBool::new(false) });
            } else if kind.is_dir() && (!is_link || follow(&folder, &name, &mut followed_links)) {
                pending.push((path + "/", disk_path));
            }
        }
        if files.len() + pending.len() > MAX_ENTRIES {
            return Err(io::Error::other("it holds over a million files, so it is no game folder"));
        }
    }
    Ok(files)
}

/// Each link is followed once, and not at all when it leads to a folder above itself.
fn follow(folder: &Path, link_name: &str, followed: &mut HashSet<PathBuf>) -> bool {
    let Ok(folder) = folder.canonicalize() else { return false };
    let link = folder.join(link_name);
    link.canonicalize().is_ok_and(|target| !folder.starts_with(target)) && followed.insert(link)
}

pub(super) fn read_start(path: &Path, max_bytes: u64) -> Result<Vec<u8>, ArchiveError> {
    let file = File::open(path)?;
    let wanted = file.metadata()?.len().min(max_bytes);
    if wanted > MAX_FILE_BYTES {
        return Err(ArchiveError::TooLarge(wanted));
    }
    let mut bytes = Vec::with_capacity(wanted as usize);
    file.take(wanted).read_to_end(&mut bytes)?;
    Ok(bytes)
}
