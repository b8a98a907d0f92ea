//! What greets a newcomer: the sample map, a card of ways to begin, and a hint of what to press.
//! Neither covers the doors or takes any key, and both go at the first edit.

use egui::{Align2, Button, Rect, RichText, Ui, vec2};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::*;
use jamb_document::Selection;
use jamb_tools::command::quote;

use super::Feature;
use crate::open_map::Loading;
use crate::shell::keys;
use crate::theme::{GAP, ROW_HEIGHT};
use crate::{App, Command, widgets};

pub const FEATURE: Feature = Feature {
    commands: COMMANDS,
    map_opened: |app| *app.state_mut() = Greeting::default(),
    over_view,
    ..Feature::NONE
};

const COMMANDS: &[Command] = &[
    Command::new("welcome", "Welcome", |app, _| {
        let since = app.editor.history().applied();
        *app.state_mut() = Greeting { has_card: true, has_hint: false, since };
        Ok(())
    })
    .help("Shows the ways to begin: new, open, recent maps, samples and game set-up.")
    .menu("Help"),
    Command::new("sample manor", "Open the manor sample", |app, _| {
        app.leave_map(|app| app.open_dialog(Loading::manor(&app.request, &app.settings)))
    })
    .help("Opens the Quake III sample, with its double doors, trapdoor and drawbridge.")
    .menu("Help"),
    Command::new("sample vault", "Open the vault sample", super::scripts::open_vault)
        .help("Opens the Doom 3 sample: a scripted vault door with a wheel and bolts bound to it.")
        .menu("Help"),
];

const CARD_WIDTH: f32 = 216.0;
/// About what each step of the hint needs.
const HINT_STEP_WIDTH: f32 = 150.0;
const RECENT_FILES: usize = 4;

type Way = (MaterialIcon, &'static str, &'static str);

const BEGINNINGS: &[Way] = &[
    (ICON_NOTE_ADD, "Start a map…", "new for game"),
    (ICON_FOLDER_OPEN, "Open a map…", "open"),
    (ICON_SPORTS_ESPORTS, "Set up a game…", "game"),
    (ICON_KEYBOARD, "See the shortcuts", "shortcuts"),
];
const SAMPLES: &[Way] = &[
    (ICON_CASTLE, "Manor, for Quake III", "sample manor"),
    (ICON_CODE, "Scripted vault, for Doom 3", "sample vault"),
];

#[derive(Clone, Copy, Default)]
struct Greeting {
    has_card: bool,
    has_hint: bool,
    /// How many undo steps there were when it was shown.
    since: usize,
}

/// Selects the first pair of doors, which the sample's player start faces.
pub fn show_off_doors(app: &mut App) {
    let (document, game) = (app.editor.document().clone(), app.editor.game().clone());
    let level = app.editor.preview.level(&document, &game);
    let Some(door) = level.hinged_doors().find(|door| door.team.len() > 1) else { return };
    let mut selection = Selection::default();
    for &leaf in &door.team {
        selection.extend(Selection::of_entity(&document, leaf).objects().iter().copied());
    }
    app.editor.select(selection);
    *app.state_mut() = Greeting { has_card: true, has_hint: true, since: 0 };
}

fn over_view(app: &mut App, ui: &mut Ui, view: usize, rect: Rect) {
    let greeting = *app.state_mut::<Greeting>();
    if greeting.since != app.editor.history().applied() {
        *app.state_mut() = Greeting::default();
    } else if view == 0 && app.editor.preview.viewpoint().is_none() {
        if greeting.has_card {
            card(app, ui, rect);
        }
        if greeting.has_hint {
            hint(app, ui, rect);
        }
    }
}

fn card(app: &mut App, ui: &mut Ui, view: Rect) {
    let area = egui::Area::new(egui::Id::unique("welcome")).fade_in(false);
    area.fixed_pos(view.left_top() + vec2(GAP, GAP) * 2.0).show(ui.ctx(), |ui| {
        app.theme().card().show(ui, |ui| {
            ui.set_width(CARD_WIDTH);
            ui.spacing_mut().item_spacing.y = 1.0;
            let title = |ui: &mut Ui| {
                ui.add_space(GAP);
                ui.label(RichText::new("Welcome to Jamb").heading().strong());
            };
            let close = |ui: &mut Ui| widgets::icon_button(ui, ICON_CLOSE, "Close the welcome");
            if egui::Sides::new().show(ui, title, close).1.clicked() {
                app.state_mut::<Greeting>().has_card = false;
            }
            ui.add_space(GAP / 2.0);
            BEGINNINGS.iter().for_each(|&(icon, label, line)| way(app, ui, icon, label, line));
            let recent =
                Vec::from_iter(app.settings.recent_files.iter().take(RECENT_FILES).cloned());
            if !recent.is_empty() {
                widgets::section(ui, "Recent");
            }
            for path in recent {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                way(
                    app,
                    ui,
                    ICON_HISTORY,
                    &name,
                    &format!("open {}", quote(&path.to_string_lossy())),
                );
            }
            widgets::section(ui, "Samples");
            SAMPLES.iter().for_each(|&(icon, label, line)| way(app, ui, icon, label, line));
        });
    });
}

fn way(app: &mut App, ui: &mut Ui, icon: MaterialIcon, label: &str, line: &str) {
    let button = Button::selectable(
        false,
        (icon.rich_text().color(app.theme().accent), label, egui::Atom::grow()),
    );
    let button = ui.add(button.truncate().min_size(vec2(CARD_WIDTH, ROW_HEIGHT + 2.0)));
    if button.accessible_name(label).clicked() {
        app.run(line);
    }
}

fn hint(app: &mut App, ui: &mut Ui, rect: Rect) {
    let steps = [
        (keys::shortcut(app, "swing"), "swings the doors"),
        ("Right-drag".into(), "looks"),
        ("W A S D".into(), "flies"),
        (keys::shortcut(app, "play"), "walks"),
        (keys::shortcut(app, "palette"), "finds any command"),
    ];
    let area =
        egui::Area::new(egui::Id::unique("hint")).pivot(Align2::CENTER_BOTTOM).fade_in(false);
    area.fixed_pos(rect.center_bottom() - egui::vec2(0.0, GAP * 2.0)).show(ui.ctx(), |ui| {
        app.theme().card().show(ui, |ui| {
            ui.horizontal(|ui| {
                let fitting = ((rect.width() / HINT_STEP_WIDTH) as usize).max(1);
                for (keys, effect) in steps.into_iter().take(fitting) {
                    ui.add_space(GAP / 2.0);
                    ui.label(RichText::new(keys).color(app.theme().accent));
                    ui.label(effect);
                }
                if widgets::icon_button(ui, ICON_CLOSE, "Close the hint").clicked() {
                    app.state_mut::<Greeting>().has_hint = false;
                }
            });
        });
    });
}
