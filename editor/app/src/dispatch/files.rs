//! New, Open, Save, Close and Quit, and the questions that guard unsaved work.

use std::path::PathBuf;

use jamb_document::Document;
use jamb_document::wads::Relocation;
use jamb_tools::Outcome;
use jamb_workspace::{MapFile, Naming, Recovered, SaveError};

use super::{scripts, tabs};
use crate::action::{AfterSave, FileAction, PathRequest, Question, Wanted};
use crate::app::App;
use crate::dialogs::progress::Progress;
use crate::dialogs::recovery::RecoveryOffers;
use crate::map::MapSource;

pub(super) fn apply(app: &mut App, action: FileAction) -> Outcome {
    match action {
        FileAction::New => app.load(MapSource::Empty),
        FileAction::Open(None) => {
            let open = |path| FileAction::Open(Some(path));
            app.actions.push(PathRequest::new("Open a map", Wanted::File(&["map"]), open));
        }
        FileAction::Open(Some(path)) => tabs::open(app, path),
        FileAction::OpenLatest => {
            let mut recent = app.settings.recent_files.iter();
            let path = recent.find(|path| tabs::find(app, path).is_none());
            tabs::open(app, path.ok_or("no other map has been opened yet")?.clone());
        }
        FileAction::OpenSample(sample) => app.load(MapSource::Sample(sample)),
        FileAction::Loaded(loaded) => tabs::add(app, *loaded),
        FileAction::AskToRevert => {
            saved_path(app)?;
            let text = "The changes made since it was saved will be lost, and cannot be undone.";
            let question = Question::new(format!("Revert {}?", app.map().name()), text);
            app.open_dialog(question.or_cancel().answer("Revert", FileAction::Revert));
        }
        FileAction::Revert => app.load(MapSource::Reload(saved_path(app)?)),
        FileAction::OfferRecovery => {
            let offers = Recovered::find(&app.home);
            if offers.is_empty() {
                return Err("there is no unsaved work to recover".into());
            }
            app.open_dialog(RecoveryOffers::new(offers));
        }
        FileAction::Recover(recovered) => app.load(MapSource::Recovered(recovered)),
        FileAction::Save(AfterSave::Stay) if scripts::takes_save_key(app) => scripts::save(app)?,
        FileAction::Save(after) => save(app, after),
        FileAction::SaveAs(path, after) => ask_where_to_save(app, path, after),
        FileAction::SaveTo(path, after) => save_to(app, path, after)?,
        FileAction::Saved(result, after) => match *result {
            Ok((file, document)) => finish_saving(app, file, document, after)?,
            Err(error) => app.open_dialog(not_saved(&error, after)),
        },
        FileAction::Close => close(app, app.sessions.active_index()),
        FileAction::CloseTab(index) => close(app, index),
        FileAction::CloseUnsaved => tabs::close(app, app.sessions.active_index()),
        FileAction::Quit => quit(app),
        FileAction::SaveAllAndQuit => save_all_and_quit(app),
        FileAction::QuitUnsaved => app.window.quit(&app.ctx),
    }
    Ok(())
}

fn saved_path(app: &App) -> Outcome<PathBuf> {
    Ok(app.map().path().ok_or("this map has never been saved")?.to_owned())
}

fn save(app: &mut App, after: AfterSave) {
    match app.map().file.clone() {
        Some(mut file) => write(app, move |document| file.save(document).map(|()| file), after),
        None => ask_where_to_save(app, None, after),
    }
}

fn ask_where_to_save(app: &App, path: Option<PathBuf>, after: AfterSave) {
    let wanted = Wanted::NewFile(app.map().name());
    let request =
        PathRequest::new("Save the map as", wanted, move |path| FileAction::SaveTo(path, after));
    app.actions.push(request.unless_given(path));
}

fn save_to(app: &mut App, path: PathBuf, after: AfterSave) -> Outcome {
    if tabs::find(app, &path).is_some() && !app.map().is_in_file(&path) {
        return Err(format!("{} is open in another tab; close it first", path.display()).into());
    }
    if !app.map().is_in_file(&path) {
        let checked = app.output_guard().check_map(&path, app.editor().document(), Naming::ByUser);
        checked.map_err(|error| error.to_string())?;
    }
    // The map itself changes only once the file is written.
    let map = app.map();
    let relocated = Relocation::new(map.game(), map.path(), &path).apply(app.editor().document());
    write(
        app,
        move |document| MapFile::save_as(&path, relocated.as_ref().unwrap_or(document)),
        after,
    );
    Ok(())
}

fn write(
    app: &mut App,
    save: impl FnOnce(&Document) -> Result<MapFile, SaveError> + Send + 'static,
    after: AfterSave,
) {
    let document = app.editor().document().clone();
    app.open_dialog(Progress::new(
        format!("Saving {}", app.map().name()),
        move || save(&document).map(|file| (file, document)),
        move |result| FileAction::Saved(Box::new(result), after).into(),
    ));
}

fn finish_saving(
    app: &mut App,
    file: MapFile,
    mut document: Document,
    after: AfterSave,
) -> Outcome {
    app.settings.remember_file(file.path());
    let session = app.sessions.active_mut();
    session.panels.prefabs.list_again();
    let map = &mut session.map;
    map.disk.note_stamp(Some(file.path()));
    map.scripts.move_beside(file.path());
    if map.game().profile.config.is_some() && map.path() != Some(file.path()) {
        // Its new place may tell its game, and the project that holds its data.
        let game = map.game().clone();
        map.side_file.note_game(&document, Some(file.path()), &game.profile);
        map.reload_game();
    }
    let old_file = map.file.replace(file.clone());
    map.scope_fixes();
    let editor = &mut map.workbench.editor;
    let old_path = old_file.as_ref().map(MapFile::path);
    if old_path != Some(file.path()) && editor.game().materials.wads().is_some() {
        let game = editor.game().clone();
        let mut relocation = Relocation::new(&game, old_path, file.path());
        let was_current = editor.document().is_same_revision(&document);
        editor.rewrite_history(|revision| relocation.apply(revision));
        if was_current {
            document = editor.document().clone();
        }
    }
    editor.set_saved(Some(document));
    map.say(format!("Saved {}", map.name()));
    map.save_side_file();
    app.save_settings();
    // A script that could not be saved must not be left behind.
    scripts::write(app)?;
    match after {
        AfterSave::Stay => {}
        AfterSave::CloseMap => tabs::close(app, app.sessions.active_index()),
        AfterSave::Quit => save_all_and_quit(app),
    }
    Ok(())
}

fn not_saved(error: &SaveError, after: AfterSave) -> Question {
    let question = Question::new("The map was not saved", error.to_string())
        .answer("Save as…", FileAction::SaveAs(None, after))
        .or_cancel();
    let SaveError::ChangedOutside(path) = error else { return question };
    question.answer("Overwrite", FileAction::SaveTo(path.clone(), after))
}

fn close(app: &mut App, index: usize) {
    let Some(session) = app.sessions.all().get(index) else { return };
    if !session.map.has_unsaved_work() {
        return tabs::close(app, index);
    }
    app.sessions.activate(index);
    let question = ask_to_save(app).answer("Save", FileAction::Save(AfterSave::CloseMap));
    app.open_dialog(question.or_cancel().answer("Don't save", FileAction::CloseUnsaved));
}

fn ask_to_save(app: &App) -> Question {
    let what = if app.editor().history().is_modified() { "map" } else { "map's script" };
    let title = format!("Save {}?", app.map().name());
    Question::new(title, format!("The {what} has changes that are not saved."))
}

fn unsaved_maps(app: &App) -> Vec<usize> {
    let all = app.sessions.all();
    (0..all.len()).filter(|&index| all[index].map.has_unsaved_work()).collect()
}

fn quit(app: &mut App) {
    let question = match unsaved_maps(app)[..] {
        [] => return app.window.quit(&app.ctx),
        [only] => {
            app.sessions.activate(only);
            ask_to_save(app).answer("Save", FileAction::SaveAllAndQuit)
        }
        ref several => {
            let mut text = "These have changes that are not saved:\n".to_owned();
            for &index in several {
                text += &format!("\n• {}", app.sessions.all()[index].map.name());
            }
            let title = format!("Save {} maps?", several.len());
            Question::new(title, text).answer("Save all", FileAction::SaveAllAndQuit)
        }
    };
    app.window.bring_to_front(&app.ctx);
    app.open_dialog(question.or_cancel().answer("Don't save", FileAction::QuitUnsaved));
}

/// Saves one map. When that is done, this is called again for the next.
fn save_all_and_quit(app: &mut App) {
    match unsaved_maps(app).first() {
        Some(&index) => {
            app.sessions.activate(index);
            save(app, AfterSave::Quit);
        }
        None => app.window.quit(&app.ctx),
    }
}
