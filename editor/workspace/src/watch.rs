//! Noticing that the map, or the game's data, has changed on disk. It sleeps until one does.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::Wake;
use crate::save::follow_links;

/// Programs save in several steps; a change is reported once they have been quiet this long.
const QUIET_TIME: Duration = Duration::from_millis(200);

/// Games write logs and settings among their data, and those must not cause a reload.
#[rustfmt::skip]
const ASSET_EXTENSIONS: &[&str] = &[
    "tga", "jpg", "jpeg", "png", "dds", "webp", "pcx", "wal", "wad", "lmp", "shader", "mtr",
    "def", "ent", "fgd", "md3", "ase", "obj", "mtl", "pk3", "pk3dir", "pk4", "pak", "dpk", "dpkdir",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Changed {
    /// Jamb's own saves set this too: [`crate::MapFile::outside_change`] tells them apart.
    pub map: bool,
    /// A texture, shader, model, archive or definition file: load the game again.
    pub assets: bool,
    /// A `.script` beside the map or in the game's folders.
    pub scripts: bool,
}

impl Changed {
    fn or(self, other: Self) -> Self {
        Self {
            map: self.map || other.map,
            assets: self.assets || other.assets,
            scripts: self.scripts || other.scripts,
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("changes on disk will not be noticed: {0}")]
pub struct WatchError(#[from] notify::Error);

/// Watches until it is dropped. Make a new one when the map's path or the game changes.
pub struct Watcher {
    _system: RecommendedWatcher,
    changes: Receiver<Changed>,
    warnings: Vec<String>,
}

impl Watcher {
    pub fn new(
        map: Option<&Path>,
        game_dirs: &[PathBuf],
        definition_files: &[PathBuf],
        wake: Wake,
    ) -> Result<Self, WatchError> {
        let watched = Watched {
            map: map.and_then(real_path),
            definition_files: definition_files.iter().filter_map(|path| real_path(path)).collect(),
            game_dirs: game_dirs.iter().filter_map(|dir| dir.canonicalize().ok()).collect(),
        };
        let folders = watched.folders();
        let (raw_sender, raw_changes) = mpsc::channel();
        let mut system = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let changed = event.map(|event| watched.classify(&event)).unwrap_or_default();
            if changed != Changed::default() {
                let _ = raw_sender.send(changed);
            }
        })?;
        let failures =
            folders.iter().filter_map(|(folder, mode)| system.watch(folder, *mode).err());
        let warnings = failures.map(|cause| WatchError(cause).to_string()).collect();

        let (sender, changes) = mpsc::channel();
        std::thread::spawn(move || {
            while let Ok(first) = raw_changes.recv() {
                let burst = std::iter::from_fn(|| raw_changes.recv_timeout(QUIET_TIME).ok());
                if sender.send(burst.fold(first, Changed::or)).is_ok() {
                    wake();
                }
            }
        });
        Ok(Self { _system: system, changes, warnings })
    }

    /// What has changed since the last call.
    pub fn take_changes(&self) -> Changed {
        self.changes.try_iter().fold(Changed::default(), Changed::or)
    }

    /// The folders that could not be watched, each with its cause.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

/// The path by which the system will report a file.
fn real_path(path: &Path) -> Option<PathBuf> {
    let target = follow_links(path).ok()?;
    Some(target.parent()?.canonicalize().ok()?.join(target.file_name()?))
}

struct Watched {
    map: Option<PathBuf>,
    definition_files: Vec<PathBuf>,
    game_dirs: Vec<PathBuf>,
}

impl Watched {
    /// A file is watched through its folder, because a save replaces the file itself.
    fn folders(&self) -> Vec<(PathBuf, RecursiveMode)> {
        let parents =
            self.map.iter().chain(&self.definition_files).filter_map(|file| file.parent());
        let outside = parents.filter(|parent| !self.is_in_game(parent));
        let single = outside.map(|parent| (parent.into(), RecursiveMode::NonRecursive));
        single
            .chain(self.game_dirs.iter().map(|dir| (dir.clone(), RecursiveMode::Recursive)))
            .collect()
    }

    fn is_in_game(&self, path: &Path) -> bool {
        self.game_dirs.iter().any(|dir| path.starts_with(dir))
    }

    fn classify(&self, event: &Event) -> Changed {
        if event.need_rescan() {
            return Changed { map: true, assets: true, scripts: true };
        }
        // Jamb's own reading is reported too, and would make it reload for ever.
        if matches!(event.kind, EventKind::Access(kind) if kind != AccessKind::Close(AccessMode::Write))
        {
            return Changed::default();
        }
        let is_asset = |path: &PathBuf| {
            let extension = path.extension().unwrap_or_default();
            let is_data =
                ASSET_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known));
            self.definition_files.contains(path)
                || (self.is_in_game(path) && (is_data || path.is_dir()))
        };
        let is_script =
            |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("script"));
        Changed {
            scripts: event.paths.iter().any(is_script),
            map: self.map.as_ref().is_some_and(|map| event.paths.contains(map)),
            assets: event.paths.iter().any(is_asset),
        }
    }
}
