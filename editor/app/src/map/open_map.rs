//! A map in the editor, with its files and the work that follows its edits.

use std::cell::Cell;
use std::path::Path;
use std::sync::Arc;

use glam::DVec3;
use jamb_assets::Game;
use jamb_document::Document;
use jamb_geometry::Aabb;
use jamb_job::Wake;
use jamb_tools::{Editor, Notice, SharedPreferences, Workbench};
use jamb_workspace::{
    Autosave, Autosaves, MapFile, MapScripts, Settings, Shading, SideFile, Snapshot, UnsavedScript,
};

use super::build::Builds;
use super::checks::Checks;
use super::disk::DiskWatch;
use super::messages::Messages;

/// The side file's word for the corrected door patch.
const SMOOTH: &str = "smooth";

/// What all open maps share.
pub struct MapServices {
    pub preferences: SharedPreferences,
    pub autosaves: Autosaves,
    pub maps_opened: Cell<u64>,
}

pub struct OpenMap {
    /// Keeps its controls' scroll positions, typed text and text undo apart from other maps'.
    pub id: u64,
    pub workbench: Workbench,
    /// `None` until it is first saved.
    pub file: Option<MapFile>,
    /// Saved with the map.
    pub side_file: SideFile,
    pub scripts: MapScripts,
    pub checks: Checks,
    pub builds: Builds,
    pub disk: DiskWatch,
    pub messages: Messages,
    /// Whether it has been drawn with its textures. Checks and thumbnails wait for that.
    pub is_on_screen: bool,
    /// How this map alone shows its faces, until the mapper chooses a way.
    pub own_shading: Option<Shading>,
    /// How long its shaders have run by themselves. `None` while they stand still.
    pub shader_seconds: Option<f64>,
    /// Wakes the window only while this map is in front.
    pub wake: Wake,
    /// The level is to be run once its scripts are compiled.
    pub(super) runs_when_compiled: bool,
    /// Where `bookmark next` goes.
    pub(super) next_bookmark: usize,
    /// What it is called while it has no file.
    pub unsaved_name: String,
    autosave: Autosave,
    /// What autosave was last given.
    autosaved: Option<(Document, Vec<UnsavedScript>)>,
}

impl OpenMap {
    pub fn new(
        document: Document,
        game: Arc<Game>,
        file: Option<MapFile>,
        side_file: SideFile,
        unsaved_name: String,
        services: &MapServices,
        wake: Wake,
    ) -> Self {
        let path = file.as_ref().map(MapFile::path);
        let (scripts, script_warning) = path.map(MapScripts::beside).unwrap_or_default();
        let mut map = Self {
            id: services.maps_opened.replace(services.maps_opened.get() + 1),
            disk: DiskWatch::new(path, &document),
            workbench: Workbench::new(document, game, services.preferences.clone()),
            file,
            side_file,
            scripts,
            checks: Checks::default(),
            builds: Builds::default(),
            messages: Messages::default(),
            is_on_screen: false,
            own_shading: None,
            shader_seconds: None,
            wake,
            runs_when_compiled: false,
            next_bookmark: 0,
            unsaved_name,
            autosave: services.autosaves.start(),
            autosaved: None,
        };
        if map.file.is_none() {
            let editor = &map.workbench.editor;
            map.side_file.note_game(editor.document(), None, &editor.game().profile);
        }
        map.workbench.editor.has_smooth_reversal = map.side_file_is_smooth();
        map.scope_fixes();
        if let Some(warning) = script_warning {
            map.warn(warning);
        }
        map
    }

    pub fn shading(&self, settings: &Settings) -> Shading {
        self.own_shading.unwrap_or(settings.panes.shading)
    }

    pub fn editor(&self) -> &Editor {
        &self.workbench.editor
    }

    pub fn game(&self) -> &Arc<Game> {
        self.editor().game()
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(MapFile::path)
    }

    pub fn name(&self) -> String {
        let name = self.path().and_then(Path::file_name);
        name.map_or_else(|| self.unsaved_name.clone(), |name| name.to_string_lossy().into())
    }

    /// Whether it is the map in `path`, however that is spelt.
    pub fn is_in_file(&self, path: &Path) -> bool {
        self.path().is_some_and(|own| same_file::is_same_file(own, path).unwrap_or(false))
    }

    /// Whether closing would lose changes to the map or to its scripts.
    pub fn has_unsaved_work(&self) -> bool {
        self.editor().history().is_modified() || self.scripts.is_modified()
    }

    /// Whether it is an empty map that nothing was done to, which another map may replace.
    pub fn is_blank(&self) -> bool {
        let editor = self.editor();
        self.file.is_none()
            && !self.has_unsaved_work()
            && editor.history().labels().len() == 0
            && editor.document().primitive_count() == 0
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.workbench.editor.notify(Notice::Done(text.into()));
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.workbench.editor.notify(Notice::Warning(text.into()));
    }

    /// A change to the side file is no edit, so nothing would ask to save it later.
    pub fn save_side_file(&mut self) {
        if let Some(file) = &self.file
            && let Err(error) = self.side_file.save(file.path())
        {
            self.warn(error.to_string());
        }
    }

    /// Call it when the map's path or its silences have changed.
    pub fn scope_fixes(&mut self) {
        scope_fixes(&mut self.workbench, &self.side_file);
    }

    fn side_file_is_smooth(&self) -> bool {
        self.side_file.reversal.as_deref() == Some(SMOOTH)
    }

    /// Keeps the preview's reversal switch in the side file.
    pub fn store_reversal(&mut self) {
        let is_smooth = self.workbench.editor.has_smooth_reversal;
        if is_smooth != self.side_file_is_smooth() {
            self.side_file.reversal = is_smooth.then(|| SMOOTH.to_owned());
            self.save_side_file();
        }
    }

    /// The side file may have been written by hand, so the box is held within the world.
    pub fn apply_camera_box(&mut self) {
        let reach = DVec3::splat(self.game().profile.world_half_size);
        let corners = self.side_file.camera_box.map(|it| [it.min, it.max].map(DVec3::from));
        let corners = corners.filter(|corners| corners.iter().all(|it| it.is_finite()));
        let editor = &mut self.workbench.editor;
        editor.camera_box =
            corners.map(|[min, max]| Aabb::new(min.clamp(-reach, reach), max.clamp(-reach, reach)));
        editor.confine_camera();
    }

    /// Hands autosave the latest unsaved work, or tells it that there is none.
    pub fn update_autosave(&mut self) {
        if let Some(warning) = self.autosave.take_warning() {
            self.warn(warning);
        }
        if !self.has_unsaved_work() {
            if self.autosaved.take().is_some() {
                self.autosave.clear();
            }
            return;
        }
        let document = self.editor().history().current().document.clone();
        let scripts = self.scripts.unsaved_texts();
        let is_known = self.autosaved.as_ref().is_some_and(|(old_document, old_scripts)| {
            old_document.is_same_revision(&document) && *old_scripts == scripts
        });
        if !is_known {
            self.autosaved = Some((document.clone(), scripts.clone()));
            let game = self.game().profile.name_or_path();
            self.autosave.keep(Snapshot { document, file: self.file.clone(), game, scripts });
        }
    }

    pub fn autosave(&self) -> &Autosave {
        &self.autosave
    }
}

/// Has `fix CODE` act on the problems that `jamb check` shows.
pub fn scope_fixes(workbench: &mut Workbench, side_file: &SideFile) {
    let rules = side_file.silenced.clone();
    workbench.findings.set_silenced(move |problem| {
        rules.iter().any(|rule| rule.covers(problem.code, problem.subject.as_deref()))
    });
}
