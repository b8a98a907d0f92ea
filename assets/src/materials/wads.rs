//! Finds the WAD files that a map's `wad` key names, and the textures in them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jamb_formats::archive::Archive;

use super::picture::Picture;
use crate::files::{AssetError, Files, GameFile, file_name, split_extension};
use crate::layout::{children, is_named};

#[derive(Debug)]
pub(super) struct Wad {
    location: String,
    archive: Archive,
}

impl Wad {
    fn on_disk(path: &Path) -> Result<Self, AssetError> {
        let location = path.display().to_string();
        let archive =
            Archive::open(path).map_err(|cause| AssetError::unusable(&location, cause))?;
        Ok(Self { location, archive })
    }

    fn in_game(file: GameFile<'_>) -> Result<Self, AssetError> {
        if let Some(path) = file.disk_path() {
            return Self::on_disk(path);
        }
        let archive = Archive::from_bytes(file.read()?);
        let archive = archive.map_err(|cause| AssetError::unusable(file, cause))?;
        Ok(Self { location: file.to_string(), archive })
    }

    pub fn describe(&self, entry: usize) -> String {
        format!("{}/{}", self.location, self.archive.entries()[entry].path)
    }

    pub fn read_start(&self, entry: usize, max_bytes: u64) -> Result<Vec<u8>, AssetError> {
        let bytes = self.archive.read_start(&self.archive.entries()[entry], max_bytes);
        bytes.map_err(|cause| AssetError::unusable(self.describe(entry), cause))
    }
}

/// The textures of several WADs by lower-case name. The first WAD to have a name keeps it.
#[derive(Debug, Default)]
pub(super) struct WadTextures {
    by_name: BTreeMap<String, (Arc<Wad>, usize)>,
    /// Those that are not inside an archive.
    pub files: Vec<PathBuf>,
}

impl WadTextures {
    /// Every WAD in the game's data. These serve a new map, and one whose paths are stale.
    pub fn of_game(files: &Files, warnings: &mut Vec<String>) -> Self {
        let is_wad =
            |file: &GameFile<'_>| split_extension(file.path()).1.eq_ignore_ascii_case("wad");
        Self::gather(files.under("").filter(is_wad).map(Wad::in_game), warnings)
    }

    pub fn of_map(
        wad_key: &str,
        map_folder: Option<&Path>,
        files: &Files,
        warnings: &mut Vec<String>,
    ) -> Self {
        let written = wad_key.split(';').map(str::trim).filter(|path| !path.is_empty());
        Self::gather(written.map(|path| locate(path, map_folder, files)), warnings)
    }

    fn gather(
        wads: impl Iterator<Item = Result<Wad, AssetError>>,
        warnings: &mut Vec<String>,
    ) -> Self {
        let (mut textures, mut files) = (BTreeMap::new(), Vec::new());
        for wad in wads.filter_map(|wad| wad.map_err(|error| warnings.push(error.to_string())).ok())
        {
            files.extend(Some(PathBuf::from(&wad.location)).filter(|path| path.is_file()));
            let wad = Arc::new(wad);
            for (index, entry) in wad.archive.entries().iter().enumerate() {
                textures.entry(entry.path.to_lowercase()).or_insert_with(|| (wad.clone(), index));
            }
        }
        Self { by_name: textures, files }
    }

    pub fn find(&self, key: &str) -> Option<Picture> {
        self.by_name.get(key).map(|(wad, entry)| Picture::InWad { wad: wad.clone(), entry: *entry })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.by_name.values().map(|(wad, entry)| wad.archive.entries()[*entry].path.as_str())
    }
}

/// The path is usually from its author's computer, so failing that its file name is sought.
fn locate(written: &str, map_folder: Option<&Path>, files: &Files) -> Result<Wad, AssetError> {
    let path = written.replace('\\', "/");
    let name = file_name(&path);
    let game_dirs = files.game_dirs().iter().rev().map(PathBuf::as_path);
    let roots = map_folder.into_iter().chain(game_dirs.flat_map(|dir| dir.ancestors().take(2)));
    let absolute = Some(PathBuf::from(&path)).filter(|path| path.is_absolute());
    let beside_map = map_folder.into_iter().flat_map(|folder| folder.ancestors().take(2));
    let by_name = beside_map.flat_map(children).filter(|child| is_named(child, name));
    let mut on_disk = absolute.into_iter().chain(roots.map(|root| root.join(&path))).chain(by_name);
    if let Some(found) = on_disk.find(|path| path.is_file()) {
        return Wad::on_disk(&found);
    }
    let has_name = |file: &GameFile<'_>| file_name(file.path()).eq_ignore_ascii_case(name);
    let in_game = files.find(&path).or_else(|| files.under("").find(has_name));
    Wad::in_game(in_game.ok_or_else(|| AssetError::NotFound(written.to_owned()))?)
}
