//! The dialog that picks a game and says where its data is, for this map or for a new one.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use egui::{Align, Label, Layout, RichText, Ui, vec2};
use egui_material_icons::icons::{ICON_ARROW_DOWNWARD, ICON_CLOSE, ICON_FOLDER, ICON_REMOVE};
use jamb_assets::definitions::Definitions;
use jamb_assets::profile::Profile;
use jamb_assets::trenchbroom;
use jamb_document::Document;
use jamb_formats::map::Dialect;
use jamb_tools::Outcome;
use jamb_workspace::{GameRequest, GameSettings, Settings};

use super::dialog::{Dialog, Flow};
use crate::action::{GameAction, GameFor, PathRequest, Wanted, WindowAction};
use crate::context::Context;
use crate::map::OpenMap;
use crate::theme::GAP;
use crate::widgets;

pub const DEFINITION_FILE: Wanted = Wanted::File(&["def", "ent", "fgd"]);
const LIST_WIDTH: f32 = 230.0;
const HEIGHT: f32 = 460.0;

/// Takes in a path that was picked.
type AddPath = fn(&mut GameSetup, PathBuf) -> Outcome;

/// Its choices take effect only when they are accepted.
pub struct GameSetup {
    purpose: GameFor,
    /// What to do with the path that a file dialog is asking for.
    picking: Option<AddPath>,
    /// The user's own come before the built-in ones.
    games: Vec<Choice>,
    /// What is wrong with those of TrenchBroom's games that cannot be listed.
    faults: Vec<String>,
    chosen: usize,
    /// The game that the list was last scrolled to.
    in_view: Option<usize>,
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

impl GameSetup {
    pub fn new(
        purpose: GameFor,
        map: &OpenMap,
        settings: &Settings,
        request: &GameRequest,
    ) -> Self {
        let mut setup = Self {
            purpose,
            picking: None,
            games: Vec::new(),
            faults: Vec::new(),
            chosen: 0,
            in_view: None,
            settings: settings.games.clone(),
            refusal: None,
        };
        let names = Profile::built_in_names().iter().copied().chain(settings.last_game.as_deref());
        let path = if purpose == GameFor::ThisMap { map.path() } else { None };
        for file in trenchbroom::set_up_games() {
            match Profile::load(file) {
                Ok(profile) => setup.choose(profile, path),
                Err(error) => setup.faults.push(error.to_string()),
            }
        }
        for profile in names.flat_map(Profile::load).chain([map.game().profile.clone()]) {
            setup.choose(profile, path);
        }
        // What the command line asked for is shown as the set-up, and replaced by what is accepted.
        let (_, game) = setup.current();
        if !request.game_dirs.is_empty() {
            game.game_dirs = request.game_dirs.iter().flat_map(std::path::absolute).collect();
        }
        for file in request.definition_files.iter().flat_map(std::path::absolute) {
            put_last(&mut game.definition_files, file);
        }
        setup
    }

    /// Asks for a path and hands it to `add`, whose refusal the dialog shows.
    fn pick(&mut self, cx: &Context, title: &str, wanted: Wanted, add: AddPath) {
        self.picking = Some(add);
        cx.queue(PathRequest::new(title, wanted, WindowAction::PathChosen));
    }

    fn choose(&mut self, profile: Profile, map: Option<&Path>) {
        let profile = profile.project_profile(map).ok().flatten().unwrap_or(profile);
        let known =
            self.games.iter().position(|it| it.profile.name_or_path() == profile.name_or_path());
        self.chosen = known.unwrap_or_else(|| {
            let mut installed = profile.game_dirs_for(None);
            let around_map = map.map(|map| profile.game_dirs_for(Some(map))).unwrap_or_default();
            if installed.is_empty() {
                installed = profile.assets.installed_game_dirs();
            }
            let own_count = self.games.partition_point(|it| it.profile.file.is_some());
            let index = if profile.file.is_some() { own_count } else { self.games.len() };
            self.games.insert(index, Choice { installed, around_map, profile });
            index
        });
    }

    fn current(&mut self) -> (&Choice, &mut GameSettings) {
        let game = &self.games[self.chosen];
        (game, self.settings.entry(game.profile.name.clone()).or_default())
    }
}

pub fn put_last(paths: &mut Vec<PathBuf>, path: PathBuf) {
    paths.retain(|other| *other != path);
    paths.push(path);
}

impl Dialog for GameSetup {
    fn title(&self) -> String {
        if self.purpose == GameFor::NewMap { "New map" } else { "Game set-up" }.into()
    }

    fn width(&self) -> f32 {
        740.0
    }

    fn ui(&mut self, cx: &mut Context, ui: &mut Ui) -> Flow {
        let height = HEIGHT.min(ui.ctx().content_rect().height() - 150.0);
        let column = |ui: &mut Ui, name: &str, width: f32, draw: &mut dyn FnMut(&mut Ui)| {
            ui.allocate_ui_with_layout(vec2(width, height), Layout::top_down(Align::Min), |ui| {
                let scroll = egui::ScrollArea::vertical().id_salt(name).auto_shrink(false);
                scroll.min_scrolled_height(height).max_height(height).show(ui, draw);
            });
        };
        ui.horizontal_top(|ui| {
            column(ui, "games", LIST_WIDTH, &mut |ui| game_list(self, ui));
            ui.add_space(GAP * 2.0);
            column(ui, "data", ui.available_width(), &mut |ui| details(self, cx, ui));
        });
        let (is_accepted, is_cancelled) = widgets::dialog_buttons(ui, |ui| {
            let accept = widgets::primary_button(
                ui,
                if self.purpose == GameFor::NewMap { "Create" } else { "Apply" },
            );
            let is_cancelled = ui.button("Cancel").clicked();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                if ui.button("Load a GameConfig.cfg or a profile…").clicked() {
                    self.pick(cx, "Load a game", Wanted::File(&["cfg", "toml"]), add_profile);
                }
            });
            (accept.clicked() || widgets::take_key(ui.ctx(), egui::Key::Enter), is_cancelled)
        });
        if !is_accepted {
            return Flow::close_if(is_cancelled);
        }
        let profile = self.games[self.chosen].profile.clone();
        cx.settings.games = self.settings.clone();
        cx.settings.games.retain(|_, settings| *settings != GameSettings::default());
        Flow::Run(GameAction::AcceptSetUp(self.purpose, Box::new(profile)).into())
    }

    fn path_chosen(&mut self, path: PathBuf) {
        if let Some(add) = self.picking.take() {
            let added = add(self, std::path::absolute(&path).unwrap_or(path));
            self.refusal = added.err().map(|refusal| refusal.0);
        }
    }
}

fn game_list(setup: &mut GameSetup, ui: &mut Ui) {
    let count = setup.games.len();
    for (key, step) in [(egui::Key::ArrowDown, 1), (egui::Key::ArrowUp, count - 1)] {
        if widgets::take_key(ui.ctx(), key) {
            setup.chosen = (setup.chosen + step) % count;
        }
    }
    let own_count = setup.games.partition_point(|it| it.profile.file.is_some());
    for fault in &setup.faults {
        ui.colored_label(ui.visuals().error_fg_color, fault);
    }
    for (index, Choice { profile, installed, .. }) in setup.games.iter().enumerate() {
        if own_count > 0 && [0, own_count].contains(&index) {
            widgets::section(ui, if index == 0 { "Yours, and TrenchBroom's" } else { "Built in" });
        }
        let is_set_up =
            setup.settings.get(&profile.name).is_some_and(|it| !it.game_dirs.is_empty());
        let (icon, state) = match is_set_up || !installed.is_empty() {
            true => (ICON_FOLDER, "Its data is on this computer"),
            false => (ICON_REMOVE, "Its data was not found"),
        };
        let row = widgets::list_row(ui, icon, &profile.title, index == setup.chosen);
        if index == setup.chosen && setup.in_view.replace(index) != Some(index) {
            row.scroll_to_me_animation(None, egui::style::ScrollAnimation::none());
        }
        if row.on_hover_text(state).clicked() {
            setup.chosen = index;
            setup.refusal = None;
        }
    }
}

fn details(setup: &mut GameSetup, cx: &Context, ui: &mut Ui) {
    let purpose = setup.purpose;
    let refusal = setup.refusal.clone();
    let style = setup.games[setup.chosen].profile.assets.style;
    let is_project = |it: &Choice| it.profile.body.is_some();
    let kin = setup.games.iter().filter(|it| {
        it.profile.assets.style == style && !it.installed.is_empty() && !is_project(it)
    });
    let kin: Vec<_> = kin.map(|it| (it.profile.title.clone(), it.installed.clone())).collect();
    let (Choice { profile, installed, around_map }, settings) = setup.current();
    ui.label(RichText::new(&profile.title).size(15.0).strong());
    let door = match profile.hinged_class() {
        Ok((class, _)) if profile.hinged_door_needs_mod => {
            format!("Hinged doors are {class}, which needs a mod: the stock game has none")
        }
        Ok((class, _)) => format!("Hinged doors are {class}"),
        Err(_) if profile.body.is_some() => "None of its classes is a hinged door yet".into(),
        Err(_) => "It has no hinged door".into(),
    };
    match &profile.config {
        Some(config) => {
            let compiler = if profile.has_compiler { "" } else { "It has no compiler. " };
            ui.weak(format!("{compiler}{door}."));
            for file in profile.file.iter().filter(|it| **it != config.file).chain([&config.file]) {
                path_row(ui, file, |_| {});
            }
            format_choice(ui, profile, &config.formats, settings);
        }
        None => {
            ui.weak(format!("New maps are written as {}. {door}.", profile.dialect));
        }
    }
    let dialect = cx.document().dialect();
    if purpose == GameFor::ThisMap
        && dialect.is_idtech4() != profile.dialect.is_idtech4()
        && cx.document().primitive_count() > 0
    {
        let text = format!(
            "This map is written as {dialect}, which that game cannot read. Export converts it."
        );
        ui.colored_label(cx.theme.warning, text);
    } else if purpose == GameFor::ThisMap && !keeps_dialect(cx.document(), profile) {
        ui.colored_label(
            cx.theme.warning,
            "The map will be read anew for this game, which clears the undo history.",
        );
    }

    widgets::section(ui, "Game folders (lower ones win)");
    path_list(ui, &mut settings.game_dirs);
    let used = if settings.game_dirs.is_empty() { installed } else { &settings.game_dirs };
    let found = if settings.game_dirs.is_empty() { &installed[..] } else { &[] };
    let found = found.iter().map(|dir| (dir, "found"));
    let implied =
        around_map.iter().filter(|dir| !used.contains(dir)).map(|dir| (dir, "from the map's path"));
    for (dir, source) in found.chain(implied) {
        path_row(ui, dir, |ui| {
            ui.colored_label(cx.theme.good, source);
        });
    }
    let has_no_data = used.is_empty();
    if has_no_data && around_map.is_empty() && !profile.has_compiler {
        ui.weak("Its project was not found. Add the project's folder, or save the map in it.");
    } else if has_no_data && around_map.is_empty() {
        let base = profile.assets.base_folders.first().map_or("its data", String::as_str);
        ui.weak(format!("The game was not found, so only Jamb's built-in textures serve. Add its “{base}” folder, a mod's folder, or the whole install."));
    }
    let mut adds_folder = false;
    ui.horizontal_wrapped(|ui| {
        adds_folder = ui.button("Add a folder…").clicked();
        for (title, dirs) in kin {
            if has_no_data && ui.button(format!("Use the data of {title}")).clicked() {
                settings.game_dirs = dirs;
            }
        }
    });

    widgets::section(ui, "Entity definitions");
    ui.weak(match profile.config {
        Some(_) => "Those that the GameConfig.cfg names are always loaded. These go on top.",
        None => {
            "Jamb's own classes and those in the game's folders are always loaded. These go on top."
        }
    });
    path_list(ui, &mut settings.definition_files);
    if ui.button("Add a .def, .ent or .fgd…").clicked() {
        setup.pick(cx, "Load entity definitions", DEFINITION_FILE, add_definitions);
    }
    if adds_folder {
        setup.pick(cx, "Choose the game's folder", Wanted::Folder, add_folder);
    }
    if let Some(refusal) = refusal {
        ui.add_space(GAP);
        ui.colored_label(cx.theme.error, widgets::sentence(&refusal));
    }
}

/// Whether the map's text means in that game what it means now.
pub fn keeps_dialect(document: &Document, profile: &Profile) -> bool {
    let dialect = document.dialect();
    if profile.config.is_none() {
        return dialect.in_family_of(profile.dialect) == dialect;
    }
    let mut adopted = document.clone();
    adopted.adopt_game(profile);
    adopted.dialect() == dialect
}

fn format_choice(
    ui: &mut Ui,
    profile: &Profile,
    formats: &[(String, Dialect)],
    settings: &mut GameSettings,
) {
    widgets::section(ui, "Format of new maps");
    let chosen = settings.dialect_of_new_map(profile);
    ui.horizontal_wrapped(|ui| {
        for (index, (name, dialect)) in formats.iter().enumerate() {
            let is_first = formats[..index].iter().all(|earlier| earlier.1 != *dialect);
            if is_first && ui.radio(*dialect == chosen, name).clicked() {
                settings.new_map_dialect = Some(dialect.name().to_owned());
            }
        }
    });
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
    let mut removed = None;
    let mut lowered = None;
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
    if let Some(index) = lowered {
        paths.swap(index, index + 1);
    }
    if let Some(index) = removed {
        paths.remove(index);
    }
}

fn add_folder(setup: &mut GameSetup, folder: PathBuf) -> Outcome {
    let (game, settings) = setup.current();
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

fn add_definitions(setup: &mut GameSetup, path: PathBuf) -> Outcome {
    Definitions::from_files(std::slice::from_ref(&path)).map_err(|error| error.to_string())?;
    put_last(&mut setup.current().1.definition_files, path);
    Ok(())
}

fn add_profile(setup: &mut GameSetup, path: PathBuf) -> Outcome {
    setup.choose(Profile::load(path).map_err(|error| error.to_string())?, None);
    Ok(())
}
