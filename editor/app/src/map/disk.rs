//! What a map has seen of the disk: its own file's time stamp, and the files of its game.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use jamb_assets::Game;
use jamb_document::{Document, wads};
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
    /// What the game's materials were read with.
    pub(super) wads: WadSource,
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
    /// In a game that has WADs: the map's key, and the folder from which its paths lead.
    wads: Option<(String, Option<PathBuf>)>,
}

/// What decides a map's WADs.
#[derive(Default, PartialEq)]
pub(super) struct WadSource {
    key: String,
    /// Relative paths lead from here, and a WAD may be named after it.
    map_path: Option<PathBuf>,
}

impl WadSource {
    pub fn of(document: &Document, map_path: Option<&Path>) -> Self {
        Self { key: wads::key(document).to_owned(), map_path: map_path.map(PathBuf::from) }
    }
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
        let of_config = profile.config.iter().flat_map(|config| &config.definition_files);
        let of_profile = profile.file.iter().chain(&profile.extended_files).chain(of_config);
        let single = saved.chain(&request.definition_files).chain(of_profile).cloned();
        let map_folder = map_path.and_then(Path::parent).map(PathBuf::from);
        Self {
            profile: profile.name_or_path(),
            folders: files.game_dirs().to_vec(),
            single_files: single.chain(materials.map_wad_files()).collect(),
            wads: materials.wads().map(|_| (wads::key(document).into(), map_folder)),
        }
    }
}

fn stamp(path: Option<&Path>) -> Option<(SystemTime, u64)> {
    let metadata = path?.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl DiskWatch {
    pub(super) fn new(path: Option<&Path>, document: &Document) -> Self {
        Self { stamp: stamp(path), wads: WadSource::of(document, path), ..Self::default() }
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
