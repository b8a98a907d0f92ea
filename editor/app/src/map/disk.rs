//! What a map has seen of the disk: its own file's time stamp, and the files of its game.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use jamb_assets::Game;
use jamb_document::Document;
use jamb_job::{Job, Wake};
use jamb_workspace::{Changed, GameRequest, OpenError, Settings, Watcher};

/// With what was skipped in reading it.
pub type LoadedGame = Result<(Game, Vec<String>), OpenError>;

#[derive(Default)]
pub struct DiskWatch {
    watcher: Option<Watcher>,
    watched: Option<(Option<PathBuf>, GameFiles)>,
    /// Of the map's file, when it was last looked at.
    stamp: Option<(SystemTime, u64)>,
    /// What has been reported, and not yet acted on.
    pub(super) changed: Changed,
    /// The `wad` key that the game's materials were read with.
    pub(super) wad_key: Option<String>,
    /// The name or path of a game that is to be read.
    pub(super) wanted_game: Option<String>,
    pub(super) job: Option<Job<LoadedGame>>,
}

/// Where a game's data was read from.
#[derive(PartialEq)]
pub struct GameFiles {
    profile: String,
    folders: Vec<PathBuf>,
    single_files: Vec<PathBuf>,
    /// A map's `wad` key, with the folder in which its names are looked for too.
    wads: Option<(String, Option<PathBuf>)>,
}

impl GameFiles {
    pub fn of(
        game: &Game,
        document: &Document,
        map_path: Option<&Path>,
        settings: &Settings,
        request: &GameRequest,
    ) -> Self {
        let Game { profile, files, materials, .. } = game;
        let saved = settings.games.get(&profile.name).into_iter();
        let saved = saved.flat_map(|game| &game.definition_files);
        let single = saved.chain(&request.definition_files).chain(&profile.file).cloned();
        Self {
            profile: profile.name_or_path(),
            folders: files.game_dirs().to_vec(),
            single_files: single.chain(materials.map_wad_files()).collect(),
            wads: wad_key(document)
                .map(|key| (key.into(), map_path.and_then(Path::parent).map(PathBuf::from))),
        }
    }
}

pub(super) fn wad_key(document: &Document) -> Option<&str> {
    document.entity(document.world())?.get("wad")
}

fn stamp(path: Option<&Path>) -> Option<(SystemTime, u64)> {
    let metadata = path?.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl DiskWatch {
    pub(super) fn new(path: Option<&Path>, document: &Document) -> Self {
        let wad_key = wad_key(document).map(str::to_owned);
        Self { stamp: stamp(path), wad_key, ..Self::default() }
    }

    /// Notes the map's file as it is now. Returns whether its time stamp or size has changed.
    pub fn note_stamp(&mut self, path: Option<&Path>) -> bool {
        let old = std::mem::replace(&mut self.stamp, stamp(path));
        old != self.stamp
    }

    /// Watches these files, and collects what has changed. Returns what cannot be watched, once.
    pub(super) fn watch(
        &mut self,
        map: Option<&Path>,
        game: GameFiles,
        wake: &Wake,
    ) -> Vec<String> {
        self.collect_changes();
        let wanted = (map.map(PathBuf::from), game);
        if self.watched.as_ref() == Some(&wanted) {
            return Vec::new();
        }
        let watcher = Watcher::new(map, &wanted.1.folders, &wanted.1.single_files, wake.clone());
        let warnings = match &watcher {
            Ok(watcher) => watcher.warnings().to_vec(),
            Err(error) => vec![error.to_string()],
        };
        self.watcher = watcher.ok();
        self.watched = Some(wanted);
        warnings
    }

    pub(super) fn collect_changes(&mut self) {
        if let Some(watcher) = &self.watcher {
            self.changed = self.changed.or(watcher.take_changes());
        }
    }

    pub(super) fn is_watching(&self, files: &GameFiles) -> bool {
        self.watched.as_ref().is_some_and(|(_, watched)| watched == files)
    }

    /// Whether the game's data is being read again, or is about to be.
    pub fn is_reloading(&self) -> bool {
        self.job.is_some() || self.wanted_game.is_some()
    }
}
