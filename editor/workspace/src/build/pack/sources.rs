//! Tells the game's own files from those that a map has to bring along.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use jamb_assets::AssetError;
use jamb_assets::files::{Files, GameFile};
use jamb_assets::pack::StockInBase;
use jamb_assets::profile::Profile;

use crate::build::command::BuildPaths;

/// The order is the one in which copies of a file are preferred.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Owner {
    Game,
    Mapper,
    /// An archive that holds this map already, whose files may be out of date.
    EarlierPack,
}

pub(super) struct Sources<'a> {
    pub profile: &'a Profile,
    pub files: Files,
    /// What the compiler left in the build folder: lightmaps, and the shaders that use them.
    pub built: Files,
    earlier_packs: BTreeSet<PathBuf>,
}

impl<'a> Sources<'a> {
    pub fn new(paths: &'a BuildPaths, is_last_build: bool) -> Result<Self, AssetError> {
        let sources = Self::of_dirs(paths, &paths.engine_dirs(), is_last_build)?;
        // Without the game's own files to compare with, a loose copy of one would be packed.
        if sources.has_game_data() {
            return Ok(sources);
        }
        Self::of_dirs(paths, &paths.dirs_with_installs(), is_last_build)
    }

    fn of_dirs(
        paths: &'a BuildPaths,
        dirs: &[PathBuf],
        is_last_build: bool,
    ) -> Result<Self, AssetError> {
        let profile = &paths.game.profile;
        let files = Files::index(&profile.assets, dirs)?;
        let work_dirs = Vec::from_iter(is_last_build.then(|| paths.work_dir()));
        let built = Files::index(&profile.assets, &work_dirs)?;
        let copies = files.copies(&format!("maps/{}.bsp", paths.name.display()));
        let archived = copies.filter(|file| file.disk_path().is_none());
        let earlier_packs = archived.map(|file| file.container().to_owned()).collect();
        Ok(Self { profile, files, built, earlier_packs })
    }

    pub fn is_stock_archive(&self, container: &Path) -> bool {
        let name = container.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let starts = &self.profile.build.pack.stock_archives;
        self.profile.assets.is_archive(container)
            && starts.iter().any(|start| name.starts_with(&start.to_lowercase()))
    }

    pub fn owner(&self, file: GameFile<'_>) -> Owner {
        let container = file.container();
        if self.is_stock_archive(container) {
            return Owner::Game;
        }
        if self.earlier_packs.contains(container) {
            return Owner::EarlierPack;
        }
        let is_archived = file.disk_path().is_none();
        let folder = if is_archived { container.parent().unwrap_or(container) } else { container };
        let would_be_stock = match self.profile.build.pack.stock_in_base_folder {
            StockInBase::Nothing => false,
            StockInBase::Archives => is_archived,
            StockInBase::Everything => true,
        };
        if would_be_stock && self.profile.assets.is_base_folder(folder) {
            Owner::Game
        } else {
            Owner::Mapper
        }
    }

    /// For a file that the map names by its whole path, which may be in no game folder in use.
    pub fn is_in_stock_folder(&self, path: &Path) -> bool {
        self.profile.build.pack.stock_in_base_folder == StockInBase::Everything
            && path.parent().is_some_and(|folder| self.profile.assets.is_base_folder(folder))
    }

    /// The copies of all these paths: the game's first, and within each owner's, as the engine tries them.
    pub fn copies(&self, paths: &[String]) -> Vec<(Owner, GameFile<'_>)> {
        let copies = paths.iter().flat_map(|path| self.files.copies(path));
        let mut copies = Vec::from_iter(copies.map(|file| (self.owner(file), file)));
        copies.sort_by_key(|&(owner, _)| owner);
        copies
    }

    pub fn has_game_data(&self) -> bool {
        let mut copies = self.files.under("").flat_map(|file| self.files.copies(file.path()));
        copies.any(|file| self.owner(file) == Owner::Game)
    }
}
