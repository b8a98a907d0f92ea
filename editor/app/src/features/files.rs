//! New, Open, Save and Quit, and the question that guards unsaved work.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use egui::{Ui, ViewportCommand};
use jamb_document::Document;
use jamb_tools::Outcome;
use jamb_tools::command::{Arguments, Scope, quote};
use jamb_workspace::{MapFile, SaveError};

use super::{FEATURES, Feature, game_setup, scripts};
use crate::open_map::Loading;
use crate::shell::dialog::Question;
use crate::shell::file_dialog::Wanted;
use crate::{App, Command};

pub const FEATURE: Feature = Feature {
    commands: COMMANDS,
    submenus: &[("open recent", recent_files)],
    update: open_dropped_file,
    frame_done: set_title,
    ..Feature::NONE
};

pub const QUITTING: Feature = Feature {
    commands: &[Command::new("quit", "Quit", quit)
        .help("Closes Jamb, after asking about unsaved work.")
        .menu("File")
        .keys(&["Ctrl+Q"])
        .scope(Scope::Everywhere)],
    frame_done: guard_closing,
    ..Feature::NONE
};

const COMMANDS: &[Command] = &[
    Command::new("new", "New map", new).help("Starts an empty map.").menu("File").keys(&["Ctrl+N"]),
    game_setup::NEW_MAP,
    Command::new("open", "Open…", open)
        .help("Opens a map.")
        .usage("[FILE]")
        .menu("File")
        .keys(&["Ctrl+O"])
        .scope(Scope::Everywhere),
    Command::new("open recent", "Open recent", open_latest)
        .help("Opens the map that was open before this one.")
        .menu("File"),
    Command::new("save", "Save", save_command)
        .help("Saves the map and its scripts. Text that was not edited stays as it is.")
        .menu("File")
        .keys(&["Ctrl+S"])
        .scope(Scope::Everywhere),
    Command::new("save as", "Save as…", save_as_command)
        .help("Saves the map under another name.")
        .usage("[FILE]")
        .menu("File")
        .keys(&["Ctrl+Shift+S"])
        .scope(Scope::Everywhere),
];

const SAVE_AS: &str = "Save the map as";

/// What to do once the map is safe.
type Then = Rc<dyn Fn(&mut App) -> Outcome>;

#[derive(Default)]
struct Window {
    title: String,
    may_close: bool,
}

impl App {
    /// Whether closing would lose changes to the map or to its scripts.
    pub fn has_unsaved_work(&self) -> bool {
        self.editor.history().is_modified() || self.map.scripts.is_modified()
    }

    /// Calls `then` at once, or after the user has saved or given up the unsaved work.
    pub(crate) fn leave_map(
        &mut self,
        then: impl FnOnce(&mut App) -> Outcome + Clone + 'static,
    ) -> Outcome {
        if !self.has_unsaved_work() {
            return then(self);
        }
        let (title, after_saving) = (format!("Save {}?", self.map.name()), then.clone());
        let what = if self.editor.history().is_modified() { "map" } else { "map's script" };
        let question = Question::new(title, format!("The {what} has changes that are not saved."))
            .answer("Save", |app| save(app, after_saving))
            .or_cancel()
            .answer("Don't save", then);
        self.open_dialog(question)
    }

    /// Opens a map in place of this one, without asking.
    pub(crate) fn load_file(&mut self, path: PathBuf) -> Outcome {
        self.open_dialog(Loading::file(path, &self.request, &self.settings))
    }
}

fn new(app: &mut App, _: &mut Arguments) -> Outcome {
    app.leave_map(|app| app.open_dialog(Loading::empty(&app.request, &app.settings)))
}

fn open(app: &mut App, arguments: &mut Arguments) -> Outcome {
    app.with_path(arguments, "Open a map", Wanted::File(&["map"]), open_file)
}

fn open_file(app: &mut App, path: PathBuf) -> Outcome {
    app.leave_map(|app| app.load_file(path))
}

fn open_latest(app: &mut App, _: &mut Arguments) -> Outcome {
    let other = app.settings.recent_files.iter().find(|path| app.map.path() != Some(path));
    open_file(app, other.ok_or("no other map has been opened yet")?.clone())
}

fn open_dropped_file(app: &mut App) {
    let dropped =
        app.ctx.input(|input| input.raw.dropped_files.first().map(|it| it.path().to_owned()));
    if let Some(path) = dropped.filter(|_| app.dialogs.is_empty()) {
        let outcome = open_file(app, path);
        app.editor.report(outcome);
    }
}

fn recent_files(app: &mut App, ui: &mut Ui) {
    if app.settings.recent_files.is_empty() {
        ui.weak("No maps yet");
    }
    for path in app.settings.recent_files.clone() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let folder = path.parent().unwrap_or(&path).display().to_string();
        if ui.add(egui::Button::new(&*name).shortcut_text(folder)).accessible_name(&*name).clicked()
        {
            app.run(format!("open {}", quote(&path.to_string_lossy())));
        }
    }
}

fn save_command(app: &mut App, _: &mut Arguments) -> Outcome {
    if scripts::take_save_key(app) { Ok(()) } else { save(app, |_| Ok(())) }
}

fn save(app: &mut App, then: impl FnOnce(&mut App) -> Outcome + Clone + 'static) -> Outcome {
    let then: Then = Rc::new(move |app| then.clone()(app));
    match app.map.file.clone() {
        Some(mut file) => write(app, move |document| file.save(document).map(|()| file), then),
        None => ask_where_to_save(app, then),
    }
}

fn save_as_command(app: &mut App, arguments: &mut Arguments) -> Outcome {
    let wanted = Wanted::NewFile(app.map.name());
    app.with_path(arguments, SAVE_AS, wanted, |app, path| save_to(app, &path, Rc::new(|_| Ok(()))))
}

fn ask_where_to_save(app: &mut App, then: Then) -> Outcome {
    let wanted = Wanted::NewFile(app.map.name());
    app.choose_path(SAVE_AS, wanted, |app, path| save_to(app, &path, then))
}

fn save_to(app: &mut App, path: &Path, then: Then) -> Outcome {
    let path = path.to_owned();
    write(app, move |document| MapFile::save_as(&path, document), then)
}

/// Nothing can edit the map until it is written.
fn write(
    app: &mut App,
    save: impl FnOnce(&Document) -> Result<MapFile, SaveError> + Send + 'static,
    then: Then,
) -> Outcome {
    let (document, title) = (app.editor.document().clone(), format!("Saving {}", app.map.name()));
    app.wait_for(title, move || save(&document), |app, saved| finish_saving(app, saved, then))
}

fn finish_saving(app: &mut App, saved: Result<MapFile, SaveError>, then: Then) -> Outcome {
    let file = match saved {
        Ok(file) => file,
        Err(error) => return app.open_dialog(not_saved(&error, then)),
    };
    app.settings.remember_file(file.path());
    app.map.file = Some(file);
    app.editor.set_saved(Some(app.editor.document().clone()));
    app.say(format!("Saved {}", app.map.name()));
    app.save_side_file();
    app.save_settings();
    FEATURES.iter().for_each(|feature| (feature.map_saved)(app));
    // A script that could not be saved has said why, and must not be left behind.
    if app.map.scripts.is_modified() { Ok(()) } else { then(app) }
}

fn not_saved(error: &SaveError, then: Then) -> Question {
    let after_overwriting = then.clone();
    let question = Question::new("The map was not saved", error.to_string())
        .answer("Save as…", |app| ask_where_to_save(app, then))
        .or_cancel();
    let SaveError::ChangedOutside(path) = error else { return question };
    let path = path.clone();
    question.answer("Overwrite", move |app| save_to(app, &path, after_overwriting))
}

fn set_title(app: &mut App) {
    let mark = if app.has_unsaved_work() { "*" } else { "" };
    let title = format!("{}{mark} - Jamb", app.map.name());
    if std::mem::replace(&mut app.state_mut::<Window>().title, title.clone()) != title {
        app.ctx.send_viewport_cmd(ViewportCommand::Title(title));
    }
}

fn quit(app: &mut App, _: &mut Arguments) -> Outcome {
    app.leave_map(|app| {
        app.state_mut::<Window>().may_close = true;
        app.ctx.send_viewport_cmd(ViewportCommand::Close);
        Ok(())
    })
}

/// Whether the user has been asked about unsaved work, and has chosen to quit.
pub(super) fn has_quit(app: &App) -> bool {
    app.state::<Window>().is_some_and(|window| window.may_close)
}

fn guard_closing(app: &mut App) {
    let is_asked = app.ctx.input(|input| input.viewport().close_requested());
    if is_asked && !app.state_mut::<Window>().may_close {
        app.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
        app.editor.cancel_gesture();
        app.dialogs.retain(|dialog| !dialog.can_be_escaped());
        if app.dialogs.is_empty() {
            app.run("quit");
        }
    }
}
