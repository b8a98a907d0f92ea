//! The dialog that picks a game and says where its data is, for this map or for a new one.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use egui::{Align, Label, Layout, RichText, Ui, vec2};
use egui_material_icons::icons::{ICON_ARROW_DOWNWARD, ICON_CLOSE, ICON_FOLDER, ICON_REMOVE};
use jamb_assets::definitions::Definitions;
use jamb_assets::profile::Profile;
use jamb_document::Document;
use jamb_tools::Outcome;
use jamb_tools::command::Arguments;
use jamb_workspace::{GameRequest, GameSettings, OpenedMap, load_game};

use super::{Feature, reloading};
use crate::open_map::Loading;
use crate::shell::dialog::{self, Dialog, Flow};
use crate::shell::file_dialog::Wanted;
use crate::theme::GAP;
use crate::{App, Command, widgets};

pub(super) const DEFINITION_FILE: Wanted = Wanted::File(&["def", "ent", "fgd"]);
const LIST_WIDTH: f32 = 230.0;
const HEIGHT: f32 = 340.0;

pub(super) const FEATURE: Feature = Feature {
    commands: &[Command::new("game", "Game set-up…", choose_game)
        .help("Chooses this map's game, and says where the game's textures and definitions are.")
        .usage("[GAME]")
        .menu("File")],
    map_opened,
    ..Feature::NONE
};

pub(super) const NEW_MAP: Command =
    Command::new("new for game", "New map for a game…", |app, arguments| {
        let name = arguments.optional_word();
        arguments.end()?;
        match name {
            Some(name) => new_map(app, &load_profile(&name)?),
            None => open(app, Purpose::NewMap),
        }
    })
    .help("Starts an empty map for a game of your choice, which New map then uses too.")
    .usage("[GAME]")
    .menu("File")
    .keys(&["Ctrl+Shift+N"]);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    ThisMap,
    NewMap,
}

/// The dialog's choices until they are accepted. They outlast a visit to a file dialog.
#[derive(Default)]
struct Draft {
    games: Vec<Choice>,
    chosen: usize,
    /// By profile name.
    settings: BTreeMap<String, GameSettings>,
    /// Why the last file that was picked could not be used.
    refusal: Option<String>,
}

struct Choice {
    profile: Profile,
    /// The usual installs that are on this computer.
    installed: Vec<PathBuf>,
    /// What the map's own path implies.
    around_map: Vec<PathBuf>,
}

impl Draft {
    fn choose(&mut self, profile: Profile, map: Option<&Path>) {
        let known =
            self.games.iter().position(|it| it.profile.name_or_path() == profile.name_or_path());
        self.chosen = known.unwrap_or_else(|| {
            let around_map =
                map.map(|map| profile.assets.game_dirs_for_map(map)).unwrap_or_default();
            self.games.push(Choice {
                installed: profile.assets.installed_game_dirs(),
                around_map,
                profile,
            });
            self.games.len() - 1
        });
    }

    fn current(&mut self) -> (&Choice, &mut GameSettings) {
        let game = &self.games[self.chosen];
        (game, self.settings.entry(game.profile.name.clone()).or_default())
    }
}

fn map_opened(app: &mut App) {
    if app.map.file.is_none() {
        app.map.side_file.note_game(app.editor.document(), None, &app.editor.game().profile);
    }
}

fn load_profile(name_or_path: impl AsRef<Path>) -> Outcome<Profile> {
    Ok(Profile::load(name_or_path).map_err(|error| error.to_string())?)
}

fn choose_game(app: &mut App, arguments: &mut Arguments) -> Outcome {
    let name = arguments.optional_word();
    arguments.end()?;
    match name {
        Some(name) => use_for_map(app, load_profile(name)?),
        None => open(app, Purpose::ThisMap),
    }
}

fn open(app: &mut App, purpose: Purpose) -> Outcome {
    let mut draft = Draft { settings: app.settings.games.clone(), ..Draft::default() };
    let names = Profile::built_in_names().iter().copied().chain(app.settings.last_game.as_deref());
    let map = app.map.path().filter(|_| purpose == Purpose::ThisMap);
    for profile in names.flat_map(Profile::load).chain([app.editor.game().profile.clone()]) {
        draft.choose(profile, map);
    }
    // What the command line asked for is shown as the set-up, and replaced by what is accepted.
    let absolute = |paths: &[PathBuf]| Vec::from_iter(paths.iter().flat_map(std::path::absolute));
    let (_, settings) = draft.current();
    if !app.request.game_dirs.is_empty() {
        settings.game_dirs = absolute(&app.request.game_dirs);
    }
    absolute(&app.request.definition_files)
        .into_iter()
        .for_each(|it| put_last(&mut settings.definition_files, it));
    *app.state_mut() = draft;
    app.open_dialog(GameSetup(purpose))
}

pub(super) fn put_last(paths: &mut Vec<PathBuf>, path: PathBuf) {
    paths.retain(|other| *other != path);
    paths.push(path);
}

fn new_map(app: &mut App, profile: &Profile) -> Outcome {
    (app.settings.last_game, app.request.game) = (Some(profile.name_or_path()), None);
    app.save_settings();
    app.run_now("new")
}

fn use_for_map(app: &mut App, profile: Profile) -> Outcome {
    let document = app.editor.document().clone();
    let is_other_game = profile.name_or_path() != app.editor.game().profile.name_or_path();
    let is_blank =
        app.map.file.is_none() && !app.has_unsaved_work() && document.primitive_count() == 0;
    if is_other_game && is_blank {
        return new_map(app, &profile);
    }
    if is_other_game {
        app.request.game = None;
        let path = app.map.file.as_ref().map(|file| file.path());
        app.map.side_file.note_game(&document, path, &profile);
        app.save_side_file();
    }
    if document.dialect().in_family_of(profile.dialect) == document.dialect() {
        reloading::switch_game(app, profile.name_or_path());
        return Ok(());
    }
    read_again_as(app, &document, profile)
}

/// Quake II and Quake III give the same text different meanings, so the map is read anew.
fn read_again_as(app: &mut App, document: &Document, profile: Profile) -> Outcome {
    let (bytes, file, side_file) =
        (document.to_bytes(), app.map.file.clone(), app.map.side_file.clone());
    let (request, settings) = (app.request.clone(), app.settings.clone());
    let loading = Loading::new(app.map.name(), move || {
        let mut document = Document::from_bytes(bytes).map_err(|error| error.to_string())?;
        document.adopt_game_dialect(profile.dialect);
        let (path, mut warnings) = (file.as_ref().map(|file| file.path()), Vec::new());
        let game = load_game(profile, path, &request, Some(&settings), &mut warnings)
            .map_err(|it| it.to_string())?;
        Ok((OpenedMap { document, side_file, game, warnings }, file))
    });
    let (views, is_modified) = (app.editor.views, app.editor.history().is_modified());
    app.open_dialog(loading.then(move |app| {
        app.editor.views = views;
        if is_modified {
            app.editor.set_saved(None);
        }
    }))
}

struct GameSetup(Purpose);

impl Dialog for GameSetup {
    fn title(&self) -> String {
        if self.0 == Purpose::NewMap { "New map" } else { "Game set-up" }.into()
    }

    fn width(&self) -> f32 {
        740.0
    }

    fn ui(&mut self, app: &mut App, ui: &mut Ui) -> Flow {
        let height = HEIGHT.min(ui.ctx().content_rect().height() - 150.0);
        let column = |ui: &mut Ui, name: &str, width: f32, draw: &mut dyn FnMut(&mut Ui)| {
            ui.allocate_ui_with_layout(vec2(width, height), Layout::top_down(Align::Min), |ui| {
                let scroll = egui::ScrollArea::vertical().id_salt(name).auto_shrink(false);
                scroll.min_scrolled_height(height).max_height(height).show(ui, draw);
            });
        };
        app.with_state(|draft: &mut Draft, app| {
            ui.horizontal_top(|ui| {
                column(ui, "games", LIST_WIDTH, &mut |ui| game_list(draft, ui));
                ui.add_space(GAP * 2.0);
                column(ui, "data", ui.available_width(), &mut |ui| details(draft, app, ui, self.0));
            });
        });
        let (is_accepted, is_cancelled) = dialog::buttons(ui, |ui| {
            let accept = widgets::primary_button(
                ui,
                if self.0 == Purpose::NewMap { "Create" } else { "Apply" },
            );
            let is_cancelled = ui.button("Cancel").clicked();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                if ui.button("Load a mod's profile…").clicked() {
                    pick(app, "Load a game profile", Wanted::File(&["toml"]), add_profile);
                }
            });
            (accept.clicked() || widgets::take_key(ui.ctx(), egui::Key::Enter), is_cancelled)
        });
        if is_accepted {
            let mut draft = std::mem::take(app.state_mut::<Draft>());
            let profile = draft.games.swap_remove(draft.chosen).profile;
            draft.settings.retain(|_, settings| *settings != GameSettings::default());
            (app.settings.games, app.request) = (draft.settings, GameRequest::default());
            app.save_settings();
            let outcome = if self.0 == Purpose::NewMap {
                new_map(app, &profile)
            } else {
                use_for_map(app, profile)
            };
            app.editor.report(outcome);
        }
        Flow::close_if(is_accepted || is_cancelled)
    }
}

fn game_list(draft: &mut Draft, ui: &mut Ui) {
    let count = draft.games.len();
    for (key, step) in [(egui::Key::ArrowDown, 1), (egui::Key::ArrowUp, count - 1)] {
        if widgets::take_key(ui.ctx(), key) {
            draft.chosen = (draft.chosen + step) % count;
        }
    }
    for (index, Choice { profile, installed, .. }) in draft.games.iter().enumerate() {
        let is_set_up =
            draft.settings.get(&profile.name).is_some_and(|it| !it.game_dirs.is_empty());
        let (icon, state) = match is_set_up || !installed.is_empty() {
            true => (ICON_FOLDER, "Its data is on this computer"),
            false => (ICON_REMOVE, "Its data was not found"),
        };
        if widgets::list_row(ui, icon, &profile.title, index == draft.chosen)
            .on_hover_text(state)
            .clicked()
        {
            (draft.chosen, draft.refusal) = (index, None);
        }
    }
}

fn details(draft: &mut Draft, app: &mut App, ui: &mut Ui, purpose: Purpose) {
    let refusal = draft.refusal.clone();
    let style = draft.games[draft.chosen].profile.assets.style;
    let kin = draft
        .games
        .iter()
        .filter(|it| it.profile.assets.style == style && !it.installed.is_empty());
    let kin: Vec<_> = kin.map(|it| (it.profile.title.clone(), it.installed.clone())).collect();
    let (Choice { profile, installed, around_map }, settings) = draft.current();
    ui.label(RichText::new(&profile.title).size(15.0).strong());
    let door = match &profile.hinged_door {
        Some(class) if profile.hinged_door_needs_mod => {
            format!("Hinged doors are {class}, which needs a mod: the stock game has none")
        }
        Some(class) => format!("Hinged doors are {class}"),
        None => "It has no hinged door".into(),
    };
    ui.weak(format!("New maps are written as {}. {door}.", profile.dialect));
    let dialect = app.editor.document().dialect();
    if purpose == Purpose::ThisMap
        && dialect.is_idtech4() != profile.dialect.is_idtech4()
        && app.editor.document().primitive_count() > 0
    {
        let text = format!(
            "This map is written as {dialect}, which that game cannot read. Export converts it."
        );
        ui.colored_label(app.theme().warning, text);
    } else if purpose == Purpose::ThisMap && dialect.in_family_of(profile.dialect) != dialect {
        ui.colored_label(
            app.theme().warning,
            "The map will be read anew for this game, which clears the undo history.",
        );
    }

    widgets::section(ui, "Game folders (lower ones win)");
    path_list(ui, &mut settings.game_dirs);
    let used = if settings.game_dirs.is_empty() { installed } else { &settings.game_dirs };
    let found =
        installed.iter().filter(|_| settings.game_dirs.is_empty()).map(|dir| (dir, "found"));
    let implied =
        around_map.iter().filter(|dir| !used.contains(dir)).map(|dir| (dir, "from the map's path"));
    for (dir, source) in found.chain(implied) {
        path_row(ui, dir, |ui| drop(ui.colored_label(app.theme().good, source)));
    }
    let has_no_data = used.is_empty();
    if has_no_data && around_map.is_empty() {
        let base = profile.assets.base_folders.first().map_or("its data", String::as_str);
        ui.weak(format!("The game was not found, so only Jamb's built-in textures serve. Add its “{base}” folder, a mod's folder, or the whole install."));
    }
    ui.horizontal_wrapped(|ui| {
        if ui.button("Add a folder…").clicked() {
            pick(app, "Choose the game's folder", Wanted::Folder, add_folder);
        }
        for (title, dirs) in kin.into_iter().filter(|_| has_no_data) {
            if ui.button(format!("Use the data of {title}")).clicked() {
                settings.game_dirs = dirs;
            }
        }
    });

    widgets::section(ui, "Entity definitions");
    ui.weak(
        "Jamb's own classes and those in the game's folders are always loaded. These go on top.",
    );
    path_list(ui, &mut settings.definition_files);
    if ui.button("Add a .def, .ent or .fgd…").clicked() {
        pick(app, "Load entity definitions", DEFINITION_FILE, add_definitions);
    }
    if let Some(refusal) = refusal {
        ui.add_space(GAP);
        ui.colored_label(app.theme().error, widgets::sentence(&refusal));
    }
}

fn path_row(ui: &mut Ui, path: &Path, at_right: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            at_right(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(path.display().to_string()).truncate());
            });
        });
    });
}

fn path_list(ui: &mut Ui, paths: &mut Vec<PathBuf>) {
    let (mut removed, mut lowered) = (None, None);
    for (index, path) in paths.iter().enumerate() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        path_row(ui, path, |ui| {
            if widgets::icon_button(ui, ICON_CLOSE, &format!("Remove {name}")).clicked() {
                removed = Some(index);
            }
            if index + 1 < paths.len()
                && widgets::icon_button(ui, ICON_ARROW_DOWNWARD, &format!("Move {name} down"))
                    .clicked()
            {
                lowered = Some(index);
            }
            if !path.exists() {
                ui.colored_label(ui.visuals().error_fg_color, "missing");
            }
        });
    }
    lowered.into_iter().for_each(|index| paths.swap(index, index + 1));
    removed.map(|index| paths.remove(index));
}

/// Asks for a path and hands it to `add`, whose refusal the dialog shows.
fn pick(app: &mut App, title: &str, wanted: Wanted, add: fn(&mut Draft, PathBuf) -> Outcome) {
    let asked = app.choose_path(title, wanted, move |app, path| {
        let draft = app.state_mut::<Draft>();
        draft.refusal = add(draft, std::path::absolute(&path).unwrap_or(path)).err().map(|it| it.0);
        Ok(())
    });
    app.editor.report(asked);
}

fn add_folder(draft: &mut Draft, folder: PathBuf) -> Outcome {
    let (game, settings) = draft.current();
    if settings.game_dirs.is_empty() {
        settings.game_dirs.clone_from(&game.installed);
    }
    for dir in game.profile.assets.game_dirs_for_choice(&folder) {
        if !settings.game_dirs.contains(&dir) {
            settings.game_dirs.push(dir);
        }
    }
    Ok(())
}

fn add_definitions(draft: &mut Draft, path: PathBuf) -> Outcome {
    Definitions::from_files(std::slice::from_ref(&path)).map_err(|error| error.to_string())?;
    put_last(&mut draft.current().1.definition_files, path);
    Ok(())
}

fn add_profile(draft: &mut Draft, path: PathBuf) -> Outcome {
    draft.choose(load_profile(path)?, None);
    Ok(())
}
