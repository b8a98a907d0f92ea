//! Which map the window shows, and replacing it with one that is read on another thread.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use jamb_assets::profile::Profile;
use jamb_assets::{Game, samples};
use jamb_document::Document;
use jamb_scene::opening_camera;
use jamb_tools::Editor;
use jamb_workspace::{
    GameRequest, Home, MapFile, MapScripts, OpenedMap, OutputGuard, Settings, SideFile, load_game,
};

use crate::App;
use crate::features::{FEATURES, welcome};
use crate::shell::dialog::{self, Dialog, Flow};

pub(crate) const DEFAULT_GAME: &str = "quake3";
/// A file that is mostly damage would bury every other message.
const MAX_DAMAGE_WARNINGS: usize = 20;

pub struct OpenMap {
    /// `None` until it is first saved.
    pub file: Option<MapFile>,
    /// Saved with the map.
    pub side_file: SideFile,
    pub scripts: MapScripts,
    /// What it is called while it has no file.
    pub unsaved_name: String,
}

impl Default for OpenMap {
    fn default() -> Self {
        Self {
            file: None,
            side_file: SideFile::default(),
            scripts: MapScripts::default(),
            unsaved_name: "untitled.map".into(),
        }
    }
}

impl OpenMap {
    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(MapFile::path)
    }

    pub fn name(&self) -> String {
        let name = self.path().and_then(Path::file_name);
        name.map_or_else(|| self.unsaved_name.clone(), |name| name.to_string_lossy().into())
    }
}

/// What the window starts from. Making one starts reading the map.
pub struct Start {
    pub(crate) home: Home,
    pub(crate) settings: Settings,
    pub(crate) request: GameRequest,
    pub(crate) warning: Option<String>,
    pub(crate) loading: Loading,
}

impl Start {
    /// With no map: the sample, or an empty map if a game is asked for.
    pub fn new(home: Home, map: Option<PathBuf>, request: GameRequest) -> Self {
        let (settings, warning) = Settings::load(&home);
        let loading = match map {
            Some(path) => Loading::file(path, &request, &settings),
            None if request.game.is_some() => Loading::empty(&request, &settings),
            None => Loading::manor(&request, &settings),
        };
        Self { home, settings, request, warning, loading }
    }
}

/// What stands in the window until the first map is read.
pub(crate) fn blank_editor() -> Editor {
    let game = Game::built_in(DEFAULT_GAME).expect("the default game is built in");
    Editor::new(empty_document(&game.profile), Arc::new(game))
}

fn empty_document(profile: &Profile) -> Document {
    Document::new(profile.dialect, profile.header_names.first().map(String::as_str))
}

/// An empty map of the game that is asked for, or else of the last one chosen.
pub(crate) fn new_map(
    request: &GameRequest,
    settings: Option<&Settings>,
) -> Result<OpenedMap, String> {
    let name = request.game.as_deref().or_else(|| settings?.last_game.as_deref());
    let profile = Profile::load(name.unwrap_or(DEFAULT_GAME)).map_err(|error| error.to_string())?;
    with_game(empty_document(&profile), profile, request, settings)
}

fn with_game(
    document: Document,
    profile: Profile,
    request: &GameRequest,
    settings: Option<&Settings>,
) -> Result<OpenedMap, String> {
    let mut warnings = Vec::new();
    let game = load_game(profile, None, request, settings, &mut warnings)
        .map_err(|error| error.to_string())?;
    Ok(OpenedMap { document, side_file: SideFile::default(), game, warnings })
}

/// Everything that was skipped or found damaged in opening the map of this name.
pub(crate) fn warnings(opened: &OpenedMap, name: &str) -> Vec<String> {
    let OpenedMap { document, game, warnings, .. } = opened;
    let broken = document.primitives().filter_map(|(_, it)| Some(&it.broken()?.diagnostic));
    let mut damage = document.damage().iter().chain(broken);
    let mut all = warnings.clone();
    all.extend(damage.by_ref().take(MAX_DAMAGE_WARNINGS).map(|it| format!("{name}:{it}")));
    match damage.count() {
        0 => {}
        more => all.push(format!("{name}: {more} more damaged parts; `jamb check` lists them")),
    }
    all.extend(data_warnings(game));
    all
}

/// What is wrong in a game's definitions, archives and shaders.
pub(crate) fn data_warnings(game: &Game) -> Vec<String> {
    let of_definitions = game.definitions.warnings().iter().map(ToString::to_string);
    of_definitions.chain(game.data_warnings().map(str::to_owned)).collect()
}

type Arrival = dyn FnOnce(&mut App);
pub(crate) type Loaded = Result<(OpenedMap, Option<MapFile>), String>;

/// A map being read. As a dialog it waits for it, and then puts it in the window.
pub(crate) struct Loading {
    name: String,
    result: Receiver<Loaded>,
    then: Option<Box<Arrival>>,
}

impl Loading {
    pub fn new(name: impl Into<String>, read: impl FnOnce() -> Loaded + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        std::thread::spawn(move || sender.send(read()).is_ok());
        Self { name: name.into(), result, then: None }
    }

    /// Runs once the map is in the window.
    pub fn then(self, then: impl FnOnce(&mut App) + 'static) -> Self {
        Self { then: Some(Box::new(then)), ..self }
    }

    pub fn file(path: PathBuf, request: &GameRequest, settings: &Settings) -> Self {
        let (request, settings) = (request.clone(), settings.clone());
        Self::new(path.file_name().unwrap_or_default().to_string_lossy().into_owned(), move || {
            let opened = jamb_workspace::open_map(&path, &request, Some(&settings))
                .map_err(|error| error.to_string())?;
            let file = MapFile::of_loaded(&path, &opened.document);
            Ok((opened, Some(file)))
        })
    }

    pub fn empty(request: &GameRequest, settings: &Settings) -> Self {
        let (request, settings) = (request.clone(), settings.clone());
        let name = OpenMap::default().unsaved_name;
        Self::new(name, move || Ok((new_map(&request, Some(&settings))?, None)))
    }

    /// A map that has no file, such as a sample.
    pub fn text(
        name: &str,
        text: &'static str,
        game: &'static str,
        request: &GameRequest,
        settings: &Settings,
    ) -> Self {
        let (request, settings) = (request.clone(), settings.clone());
        Self::new(name, move || {
            let document = Document::from_bytes(text).map_err(|error| error.to_string())?;
            let profile = Profile::load(game).map_err(|error| error.to_string())?;
            Ok((with_game(document, profile, &request, Some(&settings))?, None))
        })
    }

    pub fn manor(request: &GameRequest, settings: &Settings) -> Self {
        Self::text("manor.map", samples::MANOR, DEFAULT_GAME, request, settings)
            .then(welcome::show_off_doors)
    }
}

impl Dialog for Loading {
    fn title(&self) -> String {
        format!("Opening {}", self.name)
    }

    fn is_work(&self) -> bool {
        true
    }

    fn poll(&mut self, app: &mut App) -> Flow {
        // Waiting here, rather than drawing, leaves every core to the reading.
        let loaded = match self.result.recv_timeout(Duration::from_millis(90)) {
            Err(RecvTimeoutError::Timeout) => return Flow::Stay,
            received => received.unwrap_or_else(|_| Err("Jamb failed while reading it".into())),
        };
        match loaded {
            Ok((opened, file)) => {
                app.show_map(opened, file, &self.name);
                self.then.take().into_iter().for_each(|then| then(app));
            }
            Err(error) => {
                app.dialogs.push(dialog::message(format!("{} was not opened", self.name), error))
            }
        }
        Flow::Close
    }

    fn ui(&mut self, _: &mut App, ui: &mut egui::Ui) -> Flow {
        ui.add(
            egui::ProgressBar::new(0.0).animate(true).text("Reading the map and the game's data"),
        );
        dialog::buttons(ui, |ui| Flow::close_if(ui.button("Cancel").clicked()))
    }
}

impl App {
    /// A change to the side file is no edit, so nothing would ask to save it later.
    pub(crate) fn save_side_file(&mut self) {
        if let Some(file) = &self.map.file
            && let Err(error) = self.map.side_file.save(file.path())
        {
            self.warn(error.to_string());
        }
    }

    /// Guards the open map and whatever it is shown with.
    pub(crate) fn output_guard(&self) -> OutputGuard {
        OutputGuard::new(&self.home)
            .with_map(self.map.path())
            .with_scripts(self.map.scripts.sources())
            .with_game(self.editor.game())
    }

    fn show_map(&mut self, opened: OpenedMap, file: Option<MapFile>, name: &str) {
        let warnings = warnings(&opened, name);
        let OpenedMap { document, side_file, game, .. } = opened;
        let camera = opening_camera(&document, &game, self.editor.views[0].size);
        let old = std::mem::replace(&mut self.editor, Editor::new(document, Arc::new(game)));
        let editor = &mut self.editor;
        (editor.grid, editor.navigation, editor.now) = (old.grid, old.navigation, old.now);
        editor.views[0].camera = camera;
        for (view, old) in editor.views.iter_mut().zip(old.views) {
            (view.size, view.camera.position) = (old.size, camera.position);
        }
        if editor.document().primitive_count() == 0 {
            editor.views[1..].iter_mut().for_each(|view| view.camera.position = glam::DVec3::ZERO);
        }
        self.views.start_map(&self.editor.views);
        self.map = OpenMap { file, side_file, unsaved_name: name.into(), ..OpenMap::default() };
        if let Some(path) = self.map.path() {
            self.settings.remember_file(path);
            self.save_settings();
        }
        warnings.into_iter().for_each(|warning| self.warn(warning));
        FEATURES.iter().for_each(|feature| (feature.map_opened)(self));
    }
}
