//! Following the disk: reading the game's data again, and asking about a map that another program changed.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::SystemTime;

use egui::Ui;
use jamb_assets::Game;
use jamb_assets::profile::Profile;
use jamb_tools::Outcome;
use jamb_tools::command::Scope;
use jamb_workspace::{Changed, OutsideChange, Watcher, load_game, load_map_wads};

use super::Feature;
use crate::open_map::{Loading, data_warnings};
use crate::shell::dialog::Question;
use crate::{App, Command};

pub(super) const FEATURE: Feature = Feature {
    commands: &[
        Command::new("reload", "Reload textures and definitions", |app, _| {
            reload_game(app);
            app.map.scripts.follow_disk().map_or(Ok(()), |problem| Err(problem.into()))
        })
        .help("Reads the game's textures, shaders, models, definitions and scripts again. Changes on disk do this by themselves.")
        .menu("File")
        .keys(&["F6"])
        .scope(Scope::Everywhere),
        Command::new("revert", "Revert to the saved map", |app, _| {
            let path = app.map.path().ok_or("this map has never been saved")?.to_owned();
            let text = "The changes made since it was saved will be lost, and cannot be undone.";
            let question = Question::new(format!("Revert {}?", app.map.name()), text).or_cancel();
            app.open_dialog(question.answer("Revert", |app| reload_map(app, path)))
        })
        .help("Reads the map's file again, and gives up the changes made since.")
        .menu("File")
        .enabled_when(|app| app.map.file.is_some()),
    ],
    map_opened,
    map_saved: |app| app.state_mut::<Disk>().stamp = stamp(app),
    update,
    ..Feature::NONE
};

/// Listed after the status bar's other items, so that they stay put as it comes and goes.
pub(super) const PROGRESS: Feature = Feature { status, ..Feature::NONE };

type LoadedGame = Result<(Game, Vec<String>), String>;

#[derive(Default)]
struct Disk {
    watcher: Option<Watcher>,
    watched: Option<Watched>,
    /// Of the map's file, when it was last looked at.
    stamp: Option<(SystemTime, u64)>,
    may_map_have_changed: bool,
    /// The `wad` key that the game's materials were read with.
    wads: Option<String>,
    wanted_profile: Option<String>,
    job: Option<JoinHandle<LoadedGame>>,
    /// How many of the scene's picture failures have been told.
    failures_told: usize,
}

#[derive(PartialEq)]
struct Watched {
    map: Option<PathBuf>,
    game_dirs: Vec<PathBuf>,
    files: Vec<PathBuf>,
}

impl Watched {
    fn of(app: &App) -> Self {
        let Game { profile, files, materials, .. } = &**app.editor.game();
        let saved =
            app.settings.games.get(&profile.name).into_iter().flat_map(|it| &it.definition_files);
        let single = saved.chain(&app.request.definition_files).chain(&profile.file).cloned();
        Self {
            map: app.map.path().map(PathBuf::from),
            game_dirs: files.game_dirs().to_vec(),
            files: single.chain(materials.map_wad_files()).collect(),
        }
    }
}

/// Reads the game's data again on another thread, while the window stays usable.
pub(super) fn reload_game(app: &mut App) {
    let name = app.editor.game().profile.name_or_path();
    app.state_mut::<Disk>().wanted_profile.get_or_insert(name);
    app.ctx.request_repaint();
}

/// As [`reload_game`], but for the game of this name or path.
pub(super) fn switch_game(app: &mut App, name_or_path: String) {
    let disk = app.state_mut::<Disk>();
    (disk.wanted_profile, disk.job) = (Some(name_or_path), None);
    app.ctx.request_repaint();
}

impl App {
    /// Whether game data or scripts are being read on another thread.
    pub fn is_reloading(&self) -> bool {
        let is_busy = |disk: &Disk| disk.job.is_some() || disk.wanted_profile.is_some();
        self.state().is_some_and(is_busy) || self.map.scripts.is_busy()
    }
}

fn stamp(app: &App) -> Option<(SystemTime, u64)> {
    let metadata = app.map.path()?.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

fn wad_key(app: &App) -> Option<&str> {
    let document = &app.editor.history().current().document;
    document.entity(document.world())?.get("wad")
}

fn map_opened(app: &mut App) {
    let (stamp, wads) = (stamp(app), wad_key(app).map(str::to_owned));
    *app.state_mut() = Disk { stamp, wads, ..Disk::default() };
}

fn update(app: &mut App) {
    app.with_state(|disk: &mut Disk, app| {
        disk.watch(app);
        let mut changed =
            disk.watcher.as_ref().map_or_else(Changed::default, Watcher::take_changes);
        // A network drive reports nothing, so coming back to the window is a reason to look too.
        if app.ctx.input(|input| input.events.contains(&egui::Event::WindowFocused(true))) {
            (changed.map, changed.scripts) = (changed.map || stamp(app) != disk.stamp, true);
        }
        if changed.scripts && app.editor.game().profile.has_scripts() {
            app.map.scripts.follow_disk().into_iter().for_each(|problem| app.warn(problem));
        }
        if changed.assets || wad_key(app) != disk.wads.as_deref() {
            disk.wads = wad_key(app).map(str::to_owned);
            disk.wanted_profile.get_or_insert_with(|| app.editor.game().profile.name_or_path());
        }
        disk.may_map_have_changed |= changed.map;
        if app.dialogs.is_empty()
            && !app.editor.is_drafting()
            && std::mem::take(&mut disk.may_map_have_changed)
        {
            disk.stamp = stamp(app);
            check_map_file(app);
        }
        disk.reload(app);
        disk.tell_picture_failures(app);
    });
}

impl Disk {
    fn watch(&mut self, app: &mut App) {
        let wanted = Watched::of(app);
        if self.watched.as_ref() == Some(&wanted) {
            return;
        }
        let watcher =
            Watcher::new(wanted.map.as_deref(), &wanted.game_dirs, &wanted.files, app.waker());
        self.watcher = watcher.map_err(|error| app.warn(error.to_string())).ok();
        self.watcher.iter().flat_map(Watcher::warnings).for_each(|warning| app.warn(warning));
        self.watched = Some(wanted);
    }

    fn reload(&mut self, app: &mut App) {
        if !app.editor.is_drafting()
            && let Some(job) = self.job.take_if(|job| job.is_finished())
        {
            match job.join().unwrap_or_else(|_| Err("Jamb failed while reading it".into())) {
                Ok((game, warnings)) => take_game(app, game, warnings),
                Err(error) => app.warn(format!("the game's data was not reloaded: {error}")),
            }
        }
        if self.job.is_some() {
            return app.ctx.request_repaint_after(std::time::Duration::from_millis(50));
        }
        let Some(name) = self.wanted_profile.take() else { return };
        let (path, document) = (app.map.path().map(PathBuf::from), app.editor.document().clone());
        let (request, settings) = (app.request.clone(), app.settings.clone());
        self.job = Some(std::thread::spawn(move || {
            let (profile, mut warnings) =
                (Profile::load(name).map_err(|it| it.to_string())?, Vec::new());
            let game =
                load_game(profile, path.as_deref(), &request, Some(&settings), &mut warnings)
                    .map_err(|error| error.to_string())?;
            warnings.extend(load_map_wads(&game, &document, path.as_deref()));
            Ok((game, warnings))
        }));
        app.ctx.request_repaint();
    }

    fn tell_picture_failures(&mut self, app: &mut App) {
        let all =
            app.views.graphics.as_ref().map_or_else(Vec::new, |it| it.scene.texture_failures());
        let told = std::mem::replace(&mut self.failures_told, all.len());
        for failure in all.get(told..).unwrap_or(&all) {
            app.warn(failure);
        }
    }
}

/// Of the faults in the data, only the new ones are told.
fn take_game(app: &mut App, game: Game, mut warnings: Vec<String>) {
    let known = data_warnings(app.editor.game());
    warnings.extend(data_warnings(&game).into_iter().filter(|warning| !known.contains(warning)));
    app.say(format!("Read the textures and definitions of {}", game.profile.title));
    warnings.into_iter().for_each(|warning| app.warn(warning));
    app.editor.set_game(Arc::new(game));
}

fn check_map_file(app: &mut App) {
    let Some(file) = &app.map.file else { return };
    let (Some(change), path) = (file.outside_change(), file.path().to_owned()) else { return };
    let (name, has_changes) = (app.map.name(), app.editor.history().is_modified());
    // Whatever the answer, this window now holds the only copy of its version.
    app.editor.set_saved(None);
    if change == OutsideChange::Deleted {
        return app.warn(format!("{name} was deleted or moved. Saving brings it back."));
    }
    let title = format!("{name} has changed on disk");
    let reload = |app: &mut App| reload_map(app, path);
    app.dialogs.push(Box::new(match has_changes {
        true => Question::new(title, "Another program has changed the file, and this window has unsaved changes of its own. If you keep yours, saving asks before it overwrites the file.")
            .answer("Keep mine", |_| Ok(()))
            .answer("Reload and lose mine", reload),
        false => Question::new(title, "Another program has changed the file.")
            .answer("Reload", reload)
            .answer("Keep mine", |_| Ok(())),
    }));
}

/// The cameras stay, and so does unsaved script text.
fn reload_map(app: &mut App, path: PathBuf) -> Outcome {
    let (views, scripts) = (app.editor.views, app.map.scripts.unsaved_texts());
    app.open_dialog(Loading::file(path, &app.request, &app.settings).then(move |app| {
        app.editor.views = views;
        scripts.into_iter().for_each(|script| app.map.scripts.restore(script));
    }))
}

fn status(app: &mut App, ui: &mut Ui) {
    let bar = |share| egui::ProgressBar::new(share).desired_width(170.0).desired_height(16.0);
    let progress = app.views.graphics.as_ref().and_then(|graphics| graphics.scene.progress());
    if app.state::<Disk>().is_some_and(|disk| disk.job.is_some()) {
        ui.add(bar(0.0).text("Reading game data")).accessible_name("Reading game data");
    } else if let Some(jamb_scene::Progress { done, total }) = progress {
        let bar = bar(done as f32 / total as f32).text(format!("Textures: {done} of {total}"));
        ui.add(bar).accessible_name("Textures decoded");
    }
}
