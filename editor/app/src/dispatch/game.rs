//! Choosing a map's game and its data, and following changes on disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jamb_assets::definitions::Definitions;
use jamb_assets::install::install_for_game;
use jamb_assets::profile::Profile;
use jamb_tools::Outcome;
use jamb_workspace::project::{ProfileChange, change_profile};
use jamb_workspace::{GameRequest, OutsideChange};

use crate::action::{FileAction, GameAction, GameFor, PathRequest, Question, Wanted};
use crate::app::App;
use crate::dialogs::game_setup::{DEFINITION_FILE, GameSetup, keeps_dialect, put_last};
use crate::dialogs::project::{BodyAndScale, DoorClass};
use crate::map::{MapSource, Reread};

pub(super) fn apply(app: &mut App, action: GameAction) -> Outcome {
    match action {
        GameAction::SetUp(purpose) => {
            app.open_dialog(GameSetup::new(purpose, app.map(), &app.settings, &app.request));
        }
        GameAction::Choose(purpose, profile) => choose(app, purpose, *profile),
        GameAction::AcceptSetUp(purpose, profile) => {
            app.request = GameRequest::default();
            app.save_settings();
            reload_other_maps_of(app, &profile.name);
            choose(app, purpose, *profile);
        }
        GameAction::LoadDefinitions(None) => {
            let load = |path| GameAction::LoadDefinitions(Some(path));
            app.actions.push(PathRequest::new("Load entity definitions", DEFINITION_FILE, load));
        }
        GameAction::LoadDefinitions(Some(path)) => load_definitions(app, path)?,
        GameAction::InstallAssets(None) => {
            let install = |folder| GameAction::InstallAssets(Some(folder));
            let title = "Choose a game folder, such as baseq3";
            app.actions.push(PathRequest::new(title, Wanted::Folder, install));
        }
        GameAction::InstallAssets(Some(folder)) => {
            let game = app.map().game();
            app.open_dialog(
                match install_for_game(&game.profile, game.files.game_dirs(), &folder) {
                    Ok(installed) => Question::message("Assets installed", installed.to_string()),
                    Err(error) => {
                        Question::message("The assets were not installed", error.to_string())
                    }
                },
            );
        }
        GameAction::DeclareDoor(class) => {
            require_own_game(app)?;
            app.open_dialog(DoorClass::new(app.map(), class.as_deref()));
        }
        GameAction::SizeBody => {
            require_own_game(app)?;
            app.open_dialog(BodyAndScale::new(app.map()));
        }
        GameAction::ChangeProfile(path, change) => save_profile(app, &path, &change)?,
        GameAction::Reload => {
            let map = app.map_mut();
            map.reload_game();
            if let Some(problem) = map.scripts.follow_disk() {
                return Err(problem.into());
            }
        }
    }
    Ok(())
}

fn require_own_game(app: &App) -> Outcome {
    let profile = &app.map().game().profile;
    if profile.body.is_some() {
        return Ok(());
    }
    Err(format!("Jamb already knows the doors and the player of {}", profile.title).into())
}

fn save_profile(app: &mut App, path: &Path, change: &ProfileChange) -> Outcome {
    let game = app.map().game().clone();
    let profile = change_profile(&game, path, change).map_err(|error| error.to_string())?;
    // New maps of this game get the profile too, wherever it was saved.
    for name in [&mut app.request.game, &mut app.settings.last_game].into_iter().flatten() {
        if Profile::load(&*name).is_ok_and(|it| it.name == profile.name) {
            *name = profile.name_or_path();
        }
    }
    app.save_settings();
    reload_other_maps_of(app, &profile.name);
    let document = app.editor().document().clone();
    let map = app.map_mut();
    map.side_file.note_game(&document, map.file.as_ref().map(|file| file.path()), &profile);
    map.save_side_file();
    map.switch_game(profile.name_or_path());
    map.say(format!("Saved {}", path.display()));
    Ok(())
}

/// They read it when they next come to the front.
fn reload_other_maps_of(app: &mut App, game: &str) {
    let front = app.sessions.active_index();
    for (index, session) in app.sessions.all_mut().iter_mut().enumerate() {
        if index != front && session.map.game().profile.name == game {
            session.map.reload_game();
        }
    }
}

fn choose(app: &mut App, purpose: GameFor, profile: Profile) {
    let is_other_game = profile.name_or_path() != app.map().game().profile.name_or_path();
    if purpose == GameFor::NewMap || (is_other_game && app.map().is_blank()) {
        if !is_other_game {
            app.map_mut().reload_game();
        }
        app.settings.last_game = Some(profile.name_or_path());
        app.request.game = None;
        app.save_settings();
        return app.load(MapSource::Empty);
    }
    let document = app.editor().document().clone();
    if is_other_game {
        app.request.game = None;
        let map = app.map_mut();
        map.side_file.note_game(&document, map.file.as_ref().map(|file| file.path()), &profile);
        map.save_side_file();
    }
    if keeps_dialect(&document, &profile) {
        return app.map_mut().switch_game(profile.name_or_path());
    }
    // Quake II and Quake III give the same text different meanings, so the map is read anew.
    let map = app.map();
    let reread = Reread {
        name: map.name(),
        file: map.file.clone(),
        side_file: map.side_file.clone(),
        document,
        profile,
    };
    app.load(MapSource::Reread(Box::new(reread)));
}

fn load_definitions(app: &mut App, path: PathBuf) -> Outcome {
    let path = std::path::absolute(&path).unwrap_or(path);
    let own =
        Definitions::from_files(std::slice::from_ref(&path)).map_err(|error| error.to_string())?;
    let game = app.map().game().profile.name.clone();
    put_last(&mut app.settings.game_mut(&game).definition_files, path.clone());
    app.save_settings();
    reload_other_maps_of(app, &game);
    let map = app.map_mut();
    map.say(format!("Loading {} classes from {}", own.classes().len(), path.display()));
    map.reload_game();
    Ok(())
}

/// For the map in front.
pub fn follow_disk(app: &mut App) {
    let front = app.sessions.active_index();
    let map = &mut app.sessions.active_mut().map;
    let old_game = map.game().clone();
    map.follow_disk(&app.settings, &app.request);
    if !Arc::ptr_eq(&old_game, map.game()) {
        let game = map.game().clone();
        let files = map.game_files(&app.settings, &app.request);
        for (index, session) in app.sessions.all_mut().iter_mut().enumerate() {
            if index != front {
                session.map.take_game_if_same(&game, &files);
            }
        }
    }
    // Text in a field is not yet an edit, so the question would not warn of losing it.
    if app.dialogs.is_empty()
        && !app.ctx.egui_wants_keyboard_input()
        && let Some(change) = app.map_mut().take_outside_change()
    {
        ask_about_outside_change(app, change);
    }
}

fn ask_about_outside_change(app: &mut App, change: OutsideChange) {
    let map = app.map_mut();
    let name = map.name();
    let has_changes = map.editor().history().is_modified();
    // Whatever the answer, this window now holds the only copy of its version.
    map.workbench.editor.set_saved(None);
    if change == OutsideChange::Deleted {
        return map.warn(format!("{name} was deleted or moved. Saving brings it back."));
    }
    let title = format!("{name} has changed on disk");
    app.open_dialog(if has_changes {
        let text = "Another program has changed the file, and this window has unsaved changes of \
            its own. If you keep yours, saving asks before it overwrites the file.";
        Question::new(title, text)
            .or_dismiss("Keep mine")
            .answer("Reload and lose mine", FileAction::Revert)
    } else {
        Question::new(title, "Another program has changed the file.")
            .answer("Reload", FileAction::Revert)
            .or_dismiss("Keep mine")
    });
}
