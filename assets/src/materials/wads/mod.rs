//! The WAD files of a game and of the open map.

mod list;
mod locate;
mod wad;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use self::list::{ListedWad, WadList};
pub use self::wad::Wad;
use crate::files::{AssetError, Files, GameFile, file_name, split_extension};
use crate::layout::{AssetLayout, MaterialStyle, WadOrder};

/// Twice what SDHLT allows.
const MAX_LISTED: usize = 256;

#[derive(Debug)]
pub struct Wads {
    files: Arc<Files>,
    order: WadOrder,
    of_game: Vec<Arc<Wad>>,
    map: Mutex<MapPlace>,
}

#[derive(Debug, Default)]
struct MapPlace {
    /// Absolute. `None` for a map that has no file yet.
    path: Option<PathBuf>,
    /// By the path as written.
    opened: HashMap<String, Result<Arc<Wad>, AssetError>>,
}

impl Wads {
    /// `None` for a game whose textures are not in WADs.
    pub(super) fn of_game(
        files: &Arc<Files>,
        layout: &AssetLayout,
        warnings: &mut Vec<String>,
    ) -> Option<Self> {
        if layout.style != MaterialStyle::Wad && !layout.reads_wads {
            return None;
        }
        let mut of_game = Vec::new();
        let is_wad = |file: &GameFile<'_>| has_wad_extension(file.path());
        for file in files.under("").filter(is_wad) {
            match Wad::in_game(file) {
                Ok(wad) => of_game.push(Arc::new(wad)),
                Err(error) => warnings.push(error.to_string()),
            }
        }
        Some(Self { files: files.clone(), order: layout.wad_order, of_game, map: Mutex::default() })
    }

    /// Every WAD in the game's data, by path. They show a texture that no listed WAD has.
    pub fn in_game(&self) -> &[Arc<Wad>] {
        &self.of_game
    }

    /// The map from whose folder relative paths lead.
    pub fn map_path(&self) -> Option<PathBuf> {
        self.map().path.clone()
    }

    pub(super) fn set_map_path(&self, path: Option<&Path>) {
        let path = path.and_then(|path| std::path::absolute(path).ok());
        *self.map() = MapPlace { path, opened: HashMap::new() };
    }

    fn map(&self) -> MutexGuard<'_, MapPlace> {
        self.map.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The WADs that a `wad` key names. Each path is sought on disk once.
    pub fn list(&self, key: &str) -> WadList {
        let mut list = WadList { entries: Vec::new(), order: self.order };
        for written in key.split(';').map(str::trim).filter(|path| !path.is_empty()) {
            let wad = if list.entries.len() < MAX_LISTED {
                self.open_once(written)
            } else {
                Err(AssetError::unusable(written, format!("a map may list {MAX_LISTED} WADs")))
            };
            list.entries.push(ListedWad { written: written.to_owned(), wad });
        }
        // With no other, ericw-tools takes the WAD that is named as the map.
        if list.wads().next().is_none()
            && let Some(own) = self.map_path().map(|path| path.with_extension("wad"))
            && let Some(name) = own.file_name().and_then(|name| name.to_str())
            && own.is_file()
        {
            list.add_beneath(ListedWad { written: name.to_owned(), wad: self.open_once(name) });
        }
        list
    }

    fn open_once(&self, written: &str) -> Result<Arc<Wad>, AssetError> {
        if let Some(known) = self.map().opened.get(written) {
            return known.clone();
        }
        let wad = self.open(written);
        self.map().opened.insert(written.to_owned(), wad.clone());
        wad
    }

    /// The path is usually from its author's computer, so it is sought by less and less of itself.
    fn open(&self, written: &str) -> Result<Arc<Wad>, AssetError> {
        let path = written.replace('\\', "/");
        let with_extension = (!has_wad_extension(&path)).then(|| format!("{path}.wad"));
        let map_path = self.map_path();
        let near_map = map_path.iter().flat_map(|map| map.ancestors().skip(1).take(2));
        let game_dirs = self.files.game_dirs().iter().rev();
        let roots = Vec::from_iter(near_map.chain(game_dirs.flat_map(|it| it.ancestors().take(2))));
        for path in with_extension.iter().chain([&path]) {
            if let Some(found) = locate::on_disk(path, &roots) {
                return Wad::on_disk(&found).map(Arc::new);
            }
            let has_path = |wad: &&Arc<Wad>| {
                wad.game_path.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(path))
            };
            let has_name = |wad: &&Arc<Wad>| wad.file_name().eq_ignore_ascii_case(file_name(path));
            let in_game = self.of_game.iter().find(has_path);
            if let Some(wad) = in_game.or_else(|| self.of_game.iter().find(has_name)) {
                return Ok(wad.clone());
            }
        }
        Err(AssetError::WadNotFound(written.to_owned()))
    }

    /// An entry for a path that the mapper gives: as the key would have it, or else from the
    /// working folder.
    pub fn choose(&self, path: &str) -> Result<ListedWad, AssetError> {
        let wad = match self.open(path) {
            Err(AssetError::WadNotFound(_)) if Path::new(path).is_file() => {
                Arc::new(Wad::on_disk(Path::new(path))?)
            }
            found => found?,
        };
        self.entry_for(&wad)
    }

    /// Named from the map's folder if it lies there or below the folder above, so that the two can
    /// be moved together, and else by its whole path.
    pub fn entry_for(&self, wad: &Arc<Wad>) -> Result<ListedWad, AssetError> {
        let map_path = self.map_path();
        let from_map = |path: &Path| {
            let mut folders = map_path.as_deref()?.ancestors().skip(1).zip(["", "../"]);
            folders.find_map(|(folder, start)| {
                // Everything lies below the root.
                folder.parent()?;
                Some(format!("{start}{}", path.strip_prefix(folder).ok()?.to_str()?))
            })
        };
        let written = match wad.disk_path() {
            Some(path) => from_map(path).or(path.to_str().map(str::to_owned)),
            None => wad.game_path.clone(),
        };
        match written {
            Some(written) if !written.contains([';', '"']) => {
                Ok(ListedWad { written: written.replace('\\', "/"), wad: Ok(wad.clone()) })
            }
            _ => Err(AssetError::unusable(wad.location(), "a wad key cannot hold that path")),
        }
    }

    /// The key with which a map that moves from one path to another has the same WADs. `None` if
    /// `key` will do.
    pub fn key_after_move(&self, key: &str, from: Option<&Path>, to: &Path) -> Option<String> {
        let new = self.for_map(Some(to));
        let mut list = self.for_map(from).list(key);
        let mut has_changed = false;
        for entry in &mut list.entries {
            let Ok(wad) = entry.wad.clone() else { continue };
            let is_this = |other: &Wad| other.is_same(&wad);
            // Other programs do not search as Jamb does, so a path that led there exactly still must.
            let is_exact = |map: &Path| {
                let path = map.with_file_name("").join(entry.written.replace('\\', "/"));
                path.is_file() && Wad::on_disk(&path).is_ok_and(|found| is_this(&found))
            };
            let is_found = new.open(&entry.written).is_ok_and(|found| is_this(&found));
            if is_found && (is_exact(to) || !from.is_some_and(is_exact)) {
                continue;
            }
            let tidied =
                wad.disk_path().and_then(|path| Wad::on_disk(&locate::without_dots(path)).ok());
            let wad = tidied.filter(is_this).map_or(wad.clone(), Arc::new);
            if let Ok(moved) = new.entry_for(&wad) {
                has_changed |= moved.written != entry.written;
                *entry = moved;
            }
        }
        has_changed.then(|| list.to_key())
    }

    fn for_map(&self, path: Option<&Path>) -> Self {
        let files = self.files.clone();
        let wads =
            Self { files, order: self.order, of_game: self.of_game.clone(), map: Mutex::default() };
        wads.set_map_path(path);
        wads
    }

    /// The game's WADs that show those of `textures` that no listed WAD has, each with its
    /// textures. Adding them [beneath](WadList::add_beneath) in this order changes no look.
    pub fn unlisted<'a>(
        &self,
        list: &WadList,
        textures: impl IntoIterator<Item = &'a str>,
    ) -> Vec<(&Arc<Wad>, Vec<&'a str>)> {
        let mut by_wad = BTreeMap::<usize, Vec<&str>>::new();
        for texture in textures.into_iter().filter(|texture| list.source_of(texture).is_none()) {
            if let Some(index) = self.of_game.iter().position(|wad| wad.has(texture)) {
                by_wad.entry(index).or_default().push(texture);
            }
        }
        by_wad.into_iter().map(|(index, textures)| (&self.of_game[index], textures)).collect()
    }

    /// The WAD from which a texture is shown.
    pub fn source_of<'a>(&'a self, list: &'a WadList, texture: &str) -> Option<&'a Arc<Wad>> {
        list.source_of(texture).or_else(|| self.of_game.iter().find(|wad| wad.has(texture)))
    }
}

fn has_wad_extension(path: &str) -> bool {
    split_extension(path).1.eq_ignore_ascii_case("wad")
}
