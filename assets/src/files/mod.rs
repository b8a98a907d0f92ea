//! A game's folders and archives as one tree of files, in the engine's order and ignoring case.
//!
//! Every look-up goes through the index, so no path from a map or a shader reaches the disk.

mod folder;

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use jamb_formats::archive::{Archive, ArchiveError, clean_path};
use rayon::prelude::*;

use self::folder::{LooseFile, read_start};
use crate::layout::AssetLayout;

/// Why a game file could not be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AssetError {
    #[error("{0} is not in the game's data")]
    NotFound(String),
    #[error("the WAD {0} is not at that path, near the map or in the game's data")]
    WadNotFound(String),
    #[error("{file}: {cause}")]
    Unusable { file: String, cause: String },
    /// A user's definition file that gave nothing. The message names it.
    #[error("{0}")]
    Definitions(String),
}

impl AssetError {
    pub(crate) fn unusable(file: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self::Unusable { file: file.to_string(), cause: cause.to_string() }
    }
}

#[derive(Debug, Default)]
pub struct Files {
    game_dirs: Vec<PathBuf>,
    /// Highest priority first.
    mounts: Vec<Mount>,
    /// By lower-case path: the mount and the entry of each copy, the winner first.
    copies: BTreeMap<String, Vec<(usize, usize)>>,
    warnings: Vec<String>,
}

#[derive(Debug)]
struct Mount {
    location: PathBuf,
    contents: Contents,
}

#[derive(Debug)]
enum Contents {
    Folder(Vec<LooseFile>),
    Archive(Archive),
}

/// One copy of a file. It displays as its whole path, through the archive if it is in one.
#[derive(Clone, Copy)]
pub struct GameFile<'a> {
    mount: &'a Mount,
    entry: usize,
}

impl Files {
    /// Indexes `game_dirs`, of which later ones win. A damaged archive only earns a warning.
    pub fn index(layout: &AssetLayout, game_dirs: &[PathBuf]) -> Result<Self, AssetError> {
        let mut locations = Vec::new();
        for game_dir in game_dirs.iter().rev() {
            let mut in_dir = folder::archives_in(game_dir, layout).map_err(|cause| {
                AssetError::unusable(
                    game_dir.display(),
                    format!("cannot read the game folder: {cause}"),
                )
            })?;
            in_dir.insert(if layout.loose_files_win { 0 } else { in_dir.len() }, game_dir.clone());
            locations.extend(in_dir);
        }
        let opened: Vec<_> = locations.par_iter().map(|path| Mount::open(path, layout)).collect();
        let mut files = Self { game_dirs: game_dirs.to_vec(), ..Self::default() };
        for (location, mount) in locations.iter().zip(opened) {
            match mount {
                Ok(mount) => files.add(mount),
                Err(cause) => files.warnings.push(format!("{}: {cause}", location.display())),
            }
        }
        Ok(files)
    }

    fn add(&mut self, mount: Mount) {
        for entry in 0..mount.len() {
            let key = GameFile { mount: &mount, entry }.path().to_lowercase();
            self.copies.entry(key).or_default().push((self.mounts.len(), entry));
        }
        self.mounts.push(mount);
    }

    /// As given, lowest priority first.
    pub fn game_dirs(&self) -> &[PathBuf] {
        &self.game_dirs
    }

    /// The archives that could not be read, each with its cause.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The copy that the engine would use.
    pub fn find(&self, path: &str) -> Option<GameFile<'_>> {
        self.copies(path).next()
    }

    /// Every copy, the winner first.
    pub fn copies<'a>(&'a self, path: &str) -> impl Iterator<Item = GameFile<'a>> + use<'a> {
        let copies = clean_path(path).and_then(|path| self.copies.get(&path.to_lowercase()));
        copies.into_iter().flatten().map(|&copy| self.file(copy))
    }

    /// The winning copies whose paths start with `prefix`, sorted by lower-case path.
    pub fn under(&self, prefix: &str) -> impl Iterator<Item = GameFile<'_>> {
        let prefix = prefix.to_lowercase();
        let onward = self.copies.range::<str, _>((Bound::Included(&*prefix), Bound::Unbounded));
        onward
            .take_while(move |(path, _)| path.starts_with(&prefix))
            .map(|(_, all)| self.file(all[0]))
    }

    pub fn read(&self, path: &str) -> Result<Vec<u8>, AssetError> {
        self.find(path).ok_or_else(|| AssetError::NotFound(path.to_owned()))?.read()
    }

    /// The archives, and the loose files that have been read so far.
    pub fn in_use(&self) -> Vec<&Path> {
        let mut paths = Vec::new();
        for mount in &self.mounts {
            match &mount.contents {
                Contents::Archive(_) => paths.push(mount.location.as_path()),
                Contents::Folder(files) => {
                    let read = files.iter().filter(|file| file.was_read.load(Ordering::Relaxed));
                    paths.extend(read.map(|file| file.disk_path.as_path()));
                }
            }
        }
        paths
    }

    fn file(&self, (mount, entry): (usize, usize)) -> GameFile<'_> {
        GameFile { mount: &self.mounts[mount], entry }
    }
}

impl Mount {
    fn open(location: &Path, layout: &AssetLayout) -> Result<Self, ArchiveError> {
        let contents = if location.is_dir() {
            Contents::Folder(folder::walk(location, layout)?)
        } else {
            Contents::Archive(Archive::open(location)?)
        };
        Ok(Self { location: location.to_owned(), contents })
    }

    fn len(&self) -> usize {
        match &self.contents {
            Contents::Folder(files) => files.len(),
            Contents::Archive(archive) => archive.entries().len(),
        }
    }
}

impl<'a> GameFile<'a> {
    /// Within the game, as spelled where it is stored.
    pub fn path(self) -> &'a str {
        match &self.mount.contents {
            Contents::Folder(files) => &files[self.entry].path,
            Contents::Archive(archive) => &archive.entries()[self.entry].path,
        }
    }

    /// The folder or archive that holds it.
    pub fn container(self) -> &'a Path {
        &self.mount.location
    }

    /// Where it is on disk, unless it is in an archive.
    pub fn disk_path(self) -> Option<&'a Path> {
        match &self.mount.contents {
            Contents::Folder(files) => Some(&files[self.entry].disk_path),
            Contents::Archive(_) => None,
        }
    }

    /// Known without unpacking. Reading never gives more of an archive's file than this.
    pub fn unpacked_bytes(self) -> u64 {
        match &self.mount.contents {
            Contents::Folder(files) => {
                files[self.entry].disk_path.metadata().map_or(0, |metadata| metadata.len())
            }
            Contents::Archive(archive) => archive.entries()[self.entry].unpacked_bytes,
        }
    }

    pub fn read(self) -> Result<Vec<u8>, AssetError> {
        self.read_start(u64::MAX)
    }

    pub fn read_start(self, max_bytes: u64) -> Result<Vec<u8>, AssetError> {
        let bytes = match &self.mount.contents {
            Contents::Folder(files) => {
                files[self.entry].was_read.store(true, Ordering::Relaxed);
                read_start(&files[self.entry].disk_path, max_bytes)
            }
            Contents::Archive(archive) => {
                archive.read_start(&archive.entries()[self.entry], max_bytes)
            }
        };
        bytes.map_err(|cause| AssetError::unusable(self, cause))
    }
}

impl fmt::Display for GameFile<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.container().join(self.path()).display().fmt(formatter)
    }
}

/// Those of `files`, in order, that are at most `max_each` bytes and together at most `max_total`.
/// The folders and archives that hold the most are left out whole, so that a huge one costs only
/// itself. `kind` names the files in the errors.
pub(crate) fn within_limits<'a>(
    mut files: Vec<GameFile<'a>>,
    kind: &str,
    [max_each, max_total]: [u64; 2],
    errors: &mut Vec<AssetError>,
) -> Vec<GameFile<'a>> {
    let mut by_container = BTreeMap::<&Path, u64>::new();
    files.retain(|&file| {
        let bytes = file.unpacked_bytes();
        if bytes > max_each {
            let cause = format!("it is longer than the limit of {} MiB", max_each >> 20);
            errors.push(AssetError::unusable(file, cause));
            return false;
        }
        *by_container.entry(file.container()).or_default() += bytes;
        true
    });
    let mut smallest_first = Vec::from_iter(by_container.clone());
    smallest_first.sort_by_key(|&(_, bytes)| bytes);
    let mut total = 0;
    for (container, bytes) in smallest_first {
        total += bytes;
        if total > max_total {
            by_container.remove(container);
            let cause = format!(
                "its {kind} are not read: with them the game's come to more than the limit of {} MiB",
                max_total >> 20
            );
            errors.push(AssetError::unusable(container.display(), cause));
        }
    }
    files.retain(|file| by_container.contains_key(file.container()));
    files
}

/// A game path up to the last dot of its file name, and what follows that dot.
pub(crate) fn split_extension(path: &str) -> (&str, &str) {
    path.rsplit_once('.').filter(|(_, extension)| !extension.contains('/')).unwrap_or((path, ""))
}

/// A game path's last part.
pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
