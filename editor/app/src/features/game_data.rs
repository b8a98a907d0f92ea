//! Saying which game is in use and when its data is missing; own definitions; installing assets.

use std::path::PathBuf;

use egui::{Align2, Rect, Ui};
use egui_material_icons::icons::ICON_CLOSE;
use jamb_assets::install::install_for_game;
use jamb_tools::Outcome;
use jamb_tools::command::Arguments;

use super::{Feature, game_setup, reloading};
use crate::shell::dialog;
use crate::shell::file_dialog::Wanted;
use crate::theme::GAP;
use crate::{App, Command, widgets};

/// Enough to tell whether a map needs game data.
const SAMPLED_PRIMITIVES: usize = 200;

pub const FEATURE: Feature = Feature {
    commands: COMMANDS,
    status,
    map_opened,
    over_view: missing_data_card,
    ..Feature::NONE
};

const COMMANDS: &[Command] = &[
    Command::new("definitions", "Load entity definitions…", choose_definitions)
        .help("Loads a .def, .ent or .fgd file over the built-in classes, and remembers it for this game.")
        .usage("[FILE]")
        .menu("File"),
    Command::new("install assets", "Install built-in assets…", choose_game_folder)
        .help("Writes the built-in textures, shaders and definitions into a game folder, where a compiler finds them.")
        .menu("File"),
];

/// Whether the map seemed to need game data when it was opened, until that is dismissed.
#[derive(Default)]
struct NeedsData(bool);

fn map_opened(app: &mut App) {
    let sample = app.editor.document().primitives().take(SAMPLED_PRIMITIVES);
    let materials = sample.flat_map(|(_, primitive)| primitive.shape().materials());
    let needs_data = { materials }.any(|name| app.editor.game().materials.get(&name).is_missing());
    *app.state_mut() = NeedsData(needs_data);
}

fn missing_data_card(app: &mut App, ui: &mut Ui, view: usize, rect: Rect) {
    let has_data = !app.editor.game().files.game_dirs().is_empty();
    if view != 0 || has_data || !app.state_mut::<NeedsData>().0 || app.editor.preview.is_in_walk() {
        return;
    }
    let area =
        egui::Area::new(egui::Id::unique("missing data")).pivot(Align2::CENTER_TOP).fade_in(false);
    area.fixed_pos(rect.center_top() + egui::vec2(0.0, GAP * 2.0)).show(ui.ctx(), |ui| {
        app.theme().card().show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(format!("No data of {} was found.", app.editor.game().profile.title));
                if widgets::primary_button(ui, "Set up the game…").clicked() {
                    app.run("game");
                }
                if widgets::icon_button(ui, ICON_CLOSE, "Go on without game data").clicked() {
                    *app.state_mut() = NeedsData(false);
                }
            });
        });
    });
}

fn status(app: &mut App, ui: &mut Ui) {
    let title = egui::RichText::new(&app.editor.game().profile.title).weak();
    let button = ui.add(egui::Button::new(title).frame_when_inactive(false));
    if button.on_hover_text("Game set-up").clicked() {
        app.run("game");
    }
}

fn choose_definitions(app: &mut App, arguments: &mut Arguments) -> Outcome {
    app.with_path(
        arguments,
        "Load entity definitions",
        game_setup::DEFINITION_FILE,
        load_definitions,
    )
}

fn load_definitions(app: &mut App, path: PathBuf) -> Outcome {
    let path = std::path::absolute(&path).unwrap_or(path);
    let own = jamb_assets::definitions::Definitions::from_files(std::slice::from_ref(&path))
        .map_err(|error| error.to_string())?;
    let name = app.editor.game().profile.name.clone();
    game_setup::put_last(&mut app.settings.game_mut(&name).definition_files, path.clone());
    app.save_settings();
    app.say(format!("Loading {} classes from {}", own.classes().len(), path.display()));
    reloading::reload_game(app);
    Ok(())
}

fn choose_game_folder(app: &mut App, _: &mut Arguments) -> Outcome {
    app.choose_path("Choose a game folder, such as baseq3", Wanted::Folder, |app, folder| {
        let game = app.editor.game();
        let installed = install_for_game(&game.profile, game.files.game_dirs(), &folder);
        app.dialogs.push(match installed {
            Ok(installed) => dialog::message("Assets installed", installed.to_string()),
            Err(error) => dialog::message("The assets were not installed", error.to_string()),
        });
        Ok(())
    })
}
