//! Noticing that the map, or the game's data, has changed on disk. It sleeps until one does.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use jamb_job::Wake;
use notify_debouncer_mini::notify::{self, RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{
    DebounceEventResult, DebouncedEventBatch, DebouncedEventKind, Debouncer, new_debouncer,
};

use crate::save::follow_links;

/// Programs save in several steps; a change is reported once they have been quiet this long.
const QUIET_TIME: Duration = Duration::from_millis(200);

/// Games write logs and settings among their data, and those must not cause a reload.
#[rustfmt::skip]
const ASSET_EXTENSIONS: &[&str] = &[
    "tga", "jpg", "jpeg", "png", "dds", "ktx", "crn", "webp", "pcx", "wal", "wad", "lmp", "shader", "mtr",
    "def", "ent", "fgd", "md3", "ase", "obj", "mtl", "pk3", "pk3dir", "pk4", "pak", "dpk", "dpkdir",
    "mdl", "md2", "spr", "iqm", "lwo", "md5mesh", "cm", "gltf", "glb", "skin", "wav", "ogg", "sndshd",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Changed {
    /// Jamb's own saves set this too: [`crate::MapFile::outside_change`] tells them apart.
    pub map: bool,
    /// A texture, shader, model, sound, archive or definition file: load the game again.
    pub assets: bool,
    /// A `.script` beside the map or in the game's folders.
    pub scripts: bool,
}

impl Changed {
    pub fn or(self, other: Self) -> Self {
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
    _debouncer: Debouncer<RecommendedWatcher>,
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
            game_dirs: game_dirs.iter().filter_map(|dir| dunce::canonicalize(dir).ok()).collect(),
        };
        let folders = watched.folders();
        let (sender, changes) = mpsc::channel();
        let mut debouncer = new_debouncer(QUIET_TIME, move |batch: DebounceEventResult| {
            let changed = batch.map(|batch| watched.classify(&batch)).unwrap_or_default();
            if changed != Changed::default() && sender.send(changed).is_ok() {
                wake();
            }
        })?;
        let failures = folders
            .iter()
            .filter_map(|(folder, mode)| debouncer.watcher().watch(folder, *mode).err());
        let warnings = failures.map(|cause| WatchError(cause).to_string()).collect();
        Ok(Self { _debouncer: debouncer, changes, warnings })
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
    Some(dunce::canonicalize(target.parent()?).ok()?.join(target.file_name()?))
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

    fn classify(&self, batch: &DebouncedEventBatch) -> Changed {
        let DebouncedEventBatch::Events(events) = batch else {
            // The system has dropped events.
            return Changed { map: true, assets: true, scripts: true };
        };
        // A file that is still being written is reported again when it is finished.
        let finished = events.iter().filter(|event| event.kind == DebouncedEventKind::Any);
        finished.map(|event| self.classify_path(&event.path)).fold(Changed::default(), Changed::or)
    }

    fn classify_path(&self, path: &Path) -> Changed {
        let extension = path.extension().unwrap_or_default();
        let is_data = ASSET_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known));
        Changed {
            map: self.map.as_deref() == Some(path),
            assets: self.definition_files.iter().any(|file| file == path)
                || (self.is_in_game(path) && (is_data || path.is_dir())),
            scripts: extension.eq_ignore_ascii_case("script"),
        }
    }
}
