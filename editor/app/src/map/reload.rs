//! Following the disk: reading the game's data again, and noticing another program's change to the map.

use std::path::PathBuf;
use std::sync::Arc;

use jamb_assets::Game;
use jamb_assets::profile::Profile;
use jamb_job::Job;
use jamb_workspace::{GameRequest, OutsideChange, Settings, load_game, load_map_wads};

use super::disk::{GameFiles, WadSource};
use super::load::data_warnings;
use super::open_map::OpenMap;

impl OpenMap {
    /// Reads the game's data again in the background, while the window stays usable.
    pub fn reload_game(&mut self) {
        let name = self.game().profile.name_or_path();
        self.disk.wanted_game.get_or_insert(name);
    }

    /// As [`Self::reload_game`], but for the game of this name or path.
    pub fn switch_game(&mut self, name_or_path: String) {
        self.disk.wanted_game = Some(name_or_path);
        self.disk.job = None;
    }

    /// Whether game data or scripts are being read in the background.
    pub fn is_reloading(&self) -> bool {
        self.disk.is_reloading() || self.scripts.is_busy()
    }

    /// A network drive reports nothing, so coming back to a map is a reason to look at its files.
    pub fn look_at_disk(&mut self) {
        let path = self.file.as_ref().map(|file| file.path());
        self.disk.changed.map |= self.disk.note_stamp(path);
        self.disk.changed.scripts = true;
    }

    pub fn watch_disk(&mut self, settings: &Settings, request: &GameRequest) {
        let files = self.game_files(settings, request);
        let path = self.file.as_ref().map(|file| file.path());
        for warning in self.disk.watch(path, files, &self.wake) {
            self.warn(warning);
        }
    }

    /// Acts on changes to the scripts and to the game's data.
    pub fn follow_disk(&mut self, settings: &Settings, request: &GameRequest) {
        self.watch_disk(settings, request);
        if std::mem::take(&mut self.disk.changed.scripts)
            && self.game().profile.has_scripts()
            && let Some(warning) = self.scripts.follow_disk()
        {
            self.warn(warning);
        }
        let wads = WadSource::of(&self.editor().history().current().document, self.path());
        let has_other_wads = wads != self.disk.wads && self.game().materials.wads().is_some();
        self.disk.wads = wads;
        if std::mem::take(&mut self.disk.changed.assets) || has_other_wads {
            self.reload_game();
        }
        self.collect_game();
        if self.disk.job.is_none()
            && let Some(name) = self.disk.wanted_game.take()
        {
            self.start_reading_game(name, settings.clone(), request.clone());
        }
    }

    fn start_reading_game(&mut self, name: String, settings: Settings, request: GameRequest) {
        let path = self.path().map(PathBuf::from);
        let document = self.editor().document().clone();
        self.disk.job = Some(Job::spawn("reading the game's data", &self.wake, move |_| {
            let mut warnings = Vec::new();
            let profile = Profile::load(name)?;
            let game =
                load_game(profile, path.as_deref(), &request, Some(&settings), &mut warnings)?;
            warnings.extend(load_map_wads(&game, &document, path.as_deref()));
            Ok((game, warnings))
        }));
    }

    fn collect_game(&mut self) {
        if self.editor().is_drafting() {
            return;
        }
        let Some(result) = self.disk.job.as_ref().and_then(Job::poll) else { return };
        self.disk.job = None;
        match result {
            Ok(Ok((game, warnings))) => self.take_game(game, warnings),
            Ok(Err(error)) => self.warn(format!("the game's data was not reloaded: {error}")),
            Err(error) => self.warn(error.to_string()),
        }
    }

    /// Of the faults in the data, only the new ones are told.
    fn take_game(&mut self, game: Game, mut warnings: Vec<String>) {
        let known = data_warnings(self.game());
        warnings.extend(data_warnings(&game).into_iter().filter(|it| !known.contains(it)));
        self.say(format!("Read the textures and definitions of {}", game.profile.title));
        for warning in warnings {
            self.warn(warning);
        }
        self.workbench.editor.set_game(Arc::new(game));
    }

    /// This map's game, if it holds the same data as `other` and is not known to be out of date.
    /// Maps that share one game share its decoded textures and models.
    pub fn game_to_share(&mut self, other: &GameFiles) -> Option<Arc<Game>> {
        self.disk.collect_changes();
        let is_current = !self.disk.changed.assets && !self.disk.is_reloading();
        (is_current && self.disk.is_watching(other)).then(|| self.game().clone())
    }

    pub fn game_files(&self, settings: &Settings, request: &GameRequest) -> GameFiles {
        let document = &self.editor().history().current().document;
        GameFiles::of(self.game(), document, self.path(), settings, request)
    }

    /// Takes the game that another map has just read again, if this map's is from the same `files`.
    pub fn take_game_if_same(&mut self, game: &Arc<Game>, files: &GameFiles) {
        if self.disk.is_watching(files) && !self.disk.is_reloading() {
            self.disk.collect_changes();
            self.disk.changed.assets = false;
            self.workbench.editor.set_game(game.clone());
        }
    }

    /// What another program has done to the map's file since the last call.
    pub fn take_outside_change(&mut self) -> Option<OutsideChange> {
        if self.editor().is_drafting() || !std::mem::take(&mut self.disk.changed.map) {
            return None;
        }
        let file = self.file.as_ref()?;
        self.disk.note_stamp(Some(file.path()));
        file.outside_change()
    }
}
