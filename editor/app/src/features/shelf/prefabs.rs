//! The prefab browser, and saving the selection as a prefab.

use std::path::PathBuf;
use std::sync::Arc;

use egui::Ui;
use egui_material_icons::icons::{ICON_FOLDER_OPEN, ICON_REFRESH, ICON_SAVE};
use jamb_assets::Game;
use jamb_document::search::mentions;
use jamb_tools::Outcome;
use jamb_tools::command::Arguments;
use jamb_tools::features::prefabs::Prefab;
use jamb_workspace::prefabs;

use super::{Load, Thumbnails, Ware};
use crate::features::{Feature, Panel, Place, panel_command};
use crate::shell::dialog::Question;
use crate::shell::file_dialog::Wanted;
use crate::{App, Command, widgets};

const TITLE: &str = "Prefabs";

pub const FEATURE: Feature = Feature {
    commands: &[
        Command::new("prefab save", "Save the selection as a prefab", save)
            .help("Writes the selection as a .map in your prefab folder.")
            .usage("NAME")
            .menu("File/Prefab")
            .enabled_when(|app| !app.editor.selection().objects().is_empty()),
        Command::new("prefab import", "Place a prefab from a file…", |app, _| {
            app.choose_path("Place a prefab", Wanted::File(&["map"]), |app, path| {
                let prefab = Prefab::open(&path, app.editor.game())?;
                super::place_mid_view(&mut app.editor, &Load::Prefab(prefab));
                Ok(())
            })
        })
        .help("Adds any .map to this one, as a group in the middle of the view.")
        .menu("File/Prefab"),
        panel_command!("panel prefabs", TITLE),
    ],
    panels: &[Panel { title: TITLE, place: Place::LowerRight, is_open_at_first: false, ui: panel }],
    map_saved: |app| app.state_mut::<Browser>().listed_for = None,
    ..Feature::NONE
};

#[derive(Default)]
struct Browser {
    search: String,
    wares: Vec<Ware>,
    listed_for: Option<Arc<Game>>,
}

fn save(app: &mut App, arguments: &mut Arguments) -> Outcome {
    let path =
        prefabs::path_for(&app.home, &arguments.rest()?).map_err(|error| error.to_string())?;
    let (prefab, is_there) = (app.editor.copy_as_map()?, path.exists());
    let text = format!("{} is already there.", path.display());
    let write = move |app: &mut App, path: PathBuf| -> Outcome {
        prefabs::save(&path, &prefab, &app.output_guard().overwriting(is_there))
            .map_err(|error| error.to_string())?;
        app.say(format!("Saved {}", path.display()));
        app.state_mut::<Browser>().listed_for = None;
        app.dock.show(TITLE);
        Ok(())
    };
    if !is_there {
        return write(app, path);
    }
    let question = Question::new("Replace the prefab?", text);
    app.open_dialog(question.answer("Replace", move |app| write(app, path)).or_cancel())
}

fn panel(app: &mut App, ui: &mut Ui) {
    app.with_state(|browser: &mut Browser, app| {
        widgets::bar_with_search(ui, &mut browser.search, "Search prefabs", |ui| {
            if widgets::icon_button(ui, ICON_REFRESH, "Look for new prefabs").clicked() {
                browser.listed_for = None;
            }
            widgets::command_button(app, ui, "prefab import", ICON_FOLDER_OPEN, 15.0);
            widgets::command_button(app, ui, "prefab save", ICON_SAVE, 15.0);
        });
        let game = app.editor.game().clone();
        if browser.listed_for.as_ref().is_none_or(|listed| !Arc::ptr_eq(listed, &game)) {
            let own = prefabs::list(&app.home, app.map.path()).into_iter().map(Ware::File);
            browser.wares =
                own.chain(Prefab::built_in(&game).into_iter().map(Ware::BuiltIn)).collect();
            browser.listed_for = Some(game);
            app.state_mut::<Thumbnails>().forget();
        }
        let matching =
            browser.wares.iter().filter(|it| mentions(&it.name(), browser.search.trim()));
        super::grid(app, ui, &Vec::from_iter(matching.cloned()), |app, ware, tile| {
            let tile = tile.on_hover_ui(|ui| {
                ui.strong(ware.key());
                ui.weak("Drag it into a view, or click to place it mid-view.");
            });
            super::offer(app, ware, &tile);
        });
    });
}
