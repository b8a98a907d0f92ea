//! One WAD file, and its textures by name.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use jamb_formats::archive::Archive;

use crate::files::{AssetError, GameFile, file_name};

#[derive(Debug)]
pub struct Wad {
    location: String,
    /// Absolute. `None` for one inside a PAK.
    disk_path: Option<PathBuf>,
    /// With links followed, to tell two paths to one file.
    identity: PathBuf,
    pub(super) game_path: Option<String>,
    archive: Archive,
    /// The first entry of each lower-case name, as the compilers take it.
    entries: HashMap<String, usize>,
}

impl Wad {
    pub(super) fn on_disk(path: &Path) -> Result<Self, AssetError> {
        let location = path.display().to_string();
        let unusable = |cause| AssetError::unusable(&location, cause);
        let disk_path = std::path::absolute(path).map_err(unusable)?;
        let identity = path.canonicalize().map_err(unusable)?;
        let archive =
            Archive::open(path).map_err(|cause| AssetError::unusable(&location, cause))?;
        Self::new(location, Some(disk_path), identity, archive)
    }

    pub(super) fn in_game(file: GameFile<'_>) -> Result<Self, AssetError> {
        let wad = match file.disk_path() {
            Some(path) => Self::on_disk(path)?,
            None => {
                let archive = Archive::from_bytes(file.read()?);
                let archive = archive.map_err(|cause| AssetError::unusable(file, cause))?;
                Self::new(file.to_string(), None, file.to_string().into(), archive)?
            }
        };
        Ok(Self { game_path: Some(file.path().to_owned()), ..wad })
    }

    fn new(
        location: String,
        disk_path: Option<PathBuf>,
        identity: PathBuf,
        archive: Archive,
    ) -> Result<Self, AssetError> {
        if !archive.is_wad() {
            return Err(AssetError::unusable(location, "it is not a WAD2 or WAD3 file"));
        }
        let mut entries = HashMap::new();
        for (index, entry) in archive.entries().iter().enumerate() {
            entries.entry(entry.path.to_lowercase()).or_insert(index);
        }
        Ok(Self { location, disk_path, identity, game_path: None, archive, entries })
    }

    /// Its whole path, through the archive if it is in one.
    pub fn location(&self) -> &str {
        &self.location
    }

    pub fn file_name(&self) -> &str {
        file_name(&self.location)
    }

    /// `None` for one inside a PAK, which no compiler can open.
    pub fn disk_path(&self) -> Option<&Path> {
        self.disk_path.as_deref()
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.identity == other.identity
    }

    pub fn has(&self, texture: &str) -> bool {
        self.entry(texture).is_some()
    }

    pub fn texture_count(&self) -> usize {
        self.entries.len()
    }

    /// As the file spells them.
    pub fn textures(&self) -> impl Iterator<Item = &str> {
        self.archive.entries().iter().map(|entry| entry.path.as_str())
    }

    pub(in crate::materials) fn entry(&self, texture: &str) -> Option<usize> {
        self.entries.get(&texture.to_lowercase()).copied()
    }

    pub(in crate::materials) fn describe(&self, entry: usize) -> String {
        format!("{}/{}", self.location, self.archive.entries()[entry].path)
    }

    pub(in crate::materials) fn read_start(
        &self,
        entry: usize,
        max_bytes: u64,
    ) -> Result<Vec<u8>, AssetError> {
        let bytes = self.archive.read_start(&self.archive.entries()[entry], max_bytes);
        bytes.map_err(|cause| AssetError::unusable(self.describe(entry), cause))
    }
}
