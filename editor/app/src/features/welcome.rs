//! The sample map, and the hint that greets a newcomer in it.

use egui::{Align2, Rect, RichText, Ui};
use egui_material_icons::icons::ICON_CLOSE;
use jamb_document::Selection;

use super::Feature;
use crate::open_map::Loading;
use crate::shell::keys;
use crate::theme::GAP;
use crate::{App, Command, widgets};

pub const FEATURE: Feature = Feature {
    commands: &[Command::new("sample manor", "Open the manor sample", |app, _| {
        app.leave_map(|app| app.open_dialog(Loading::manor(&app.request, &app.settings)))
    })
    .help("Opens the Quake III sample, with its double doors, trapdoor and drawbridge.")
    .menu("Help")],
    map_opened: |app| app.state_mut::<Hint>().is_shown = false,
    over_view: hint,
    ..Feature::NONE
};

#[derive(Default)]
struct Hint {
    is_shown: bool,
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
    app.state_mut::<Hint>().is_shown = true;
}

fn hint(app: &mut App, ui: &mut Ui, view: usize, rect: Rect) {
    if view != 0 || !app.state_mut::<Hint>().is_shown || app.editor.history().is_modified() {
        return;
    }
    if app.editor.preview.viewpoint().is_some() {
        return;
    }
    let steps = [
        (keys::shortcut(app, "swing"), "swings the doors"),
        (keys::shortcut(app, "play"), "plays"),
        ("Right-drag".into(), "looks"),
        ("W A S D".into(), "flies"),
        (keys::shortcut(app, "palette"), "finds any command"),
    ];
    let area =
        egui::Area::new(egui::Id::unique("hint")).pivot(Align2::CENTER_BOTTOM).fade_in(false);
    area.fixed_pos(rect.center_bottom() - egui::vec2(0.0, GAP * 2.0)).show(ui.ctx(), |ui| {
        app.theme().card().show(ui, |ui| {
            ui.horizontal(|ui| {
                for (keys, effect) in steps {
                    ui.add_space(GAP / 2.0);
                    ui.label(RichText::new(keys).color(app.theme().accent));
                    ui.label(effect);
                }
                if widgets::icon_button(ui, ICON_CLOSE, "Close the hint").clicked() {
                    app.state_mut::<Hint>().is_shown = false;
                }
            });
        });
    });
}
