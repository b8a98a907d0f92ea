//! Loading the user's own definitions, and installing the built-in assets for a compiler.

use std::path::PathBuf;
use std::sync::Arc;

use jamb_tools::Outcome;
use jamb_tools::command::Arguments;
use jamb_workspace::load_game;

use super::Feature;
use crate::shell::dialog;
use crate::shell::file_dialog::Wanted;
use crate::{App, Command};

pub const FEATURE: Feature = Feature { commands: COMMANDS, status, ..Feature::NONE };

const COMMANDS: &[Command] = &[
    Command::new("definitions", "Load entity definitions…", choose_definitions)
        .help("Loads a .def, .ent or .fgd file over the built-in classes, and remembers it for this game.")
        .usage("[FILE]")
        .menu("File"),
    Command::new("install assets", "Install built-in assets…", choose_game_folder)
        .help("Writes the built-in textures, shaders and definitions into a game folder, where a compiler finds them.")
        .menu("File"),
];

fn status(app: &mut App, ui: &mut egui::Ui) {
    ui.weak(&app.editor.game().profile.title);
}

fn choose_definitions(app: &mut App, arguments: &mut Arguments) -> Outcome {
    let path = arguments.optional_word();
    arguments.end()?;
    let wanted = Wanted::File(&["def", "ent", "fgd"]);
    match path {
        Some(path) => load_definitions(app, path.into()),
        None => app.choose_path("Load entity definitions", wanted, load_definitions),
    }
}

fn load_definitions(app: &mut App, path: PathBuf) -> Outcome {
    let path = std::path::absolute(&path).unwrap_or(path);
    let own = jamb_assets::definitions::Definitions::from_files(std::slice::from_ref(&path))
        .map_err(|error| error.to_string())?;
    let profile = app.editor.game().profile.clone();
    let files = &mut app.settings.game_mut(&profile.name).definition_files;
    files.retain(|file| *file != path);
    files.push(path.clone());
    app.save_settings();

    let mut warnings = Vec::new();
    let game = load_game(profile, app.map.path(), &app.request, Some(&app.settings), &mut warnings)
        .map_err(|error| error.to_string())?;
    warnings.extend(game.definitions.warnings().iter().map(ToString::to_string));
    app.editor.set_game(Arc::new(game));
    app.say(format!("Loaded {} classes from {}", own.classes().len(), path.display()));
    warnings.into_iter().for_each(|warning| app.warn(warning));
    Ok(())
}

fn choose_game_folder(app: &mut App, _: &mut Arguments) -> Outcome {
    app.choose_path("Choose a game folder, such as baseq3", Wanted::Folder, |app, folder| {
        app.dialogs.push(match jamb_assets::install_built_in_assets(&folder) {
            Ok(installed) => dialog::message("Assets installed", installed.to_string()),
            Err(error) => dialog::message("The assets were not installed", error.to_string()),
        });
        Ok(())
    })
}
