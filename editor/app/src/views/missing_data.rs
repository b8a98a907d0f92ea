//! The card that says when a map needs game data, and none was found.

use egui::{Align2, Rect, Ui};
use egui_material_icons::icons::ICON_CLOSE;
use jamb_tools::Editor;

use crate::action::{GameAction, GameFor};
use crate::context::Context;
use crate::theme::GAP;
use crate::widgets;

/// Enough to tell whether a map needs game data.
const SAMPLED_PRIMITIVES: usize = 200;

pub struct MissingDataCard {
    /// Whether the map seemed to need game data when it was opened, until that is dismissed.
    needs_data: bool,
}

impl MissingDataCard {
    pub fn new(editor: &Editor) -> Self {
        let sample = editor.document().primitives().take(SAMPLED_PRIMITIVES);
        let mut materials = sample.flat_map(|(_, primitive)| primitive.shape().materials());
        Self { needs_data: materials.any(|name| editor.game().materials.get(&name).is_missing()) }
    }

    pub fn show(&mut self, cx: &Context, ui: &mut Ui, view: Rect) {
        let game = cx.map.game();
        let has_data = !game.files.game_dirs().is_empty();
        if has_data || !self.needs_data || cx.workbench().preview.is_in_walk() {
            return;
        }
        let area = egui::Area::new(egui::Id::unique("missing data"))
            .pivot(Align2::CENTER_TOP)
            .fade_in(false);
        area.fixed_pos(view.center_top() + egui::vec2(0.0, GAP * 2.0)).show(ui.ctx(), |ui| {
            cx.theme.card().show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.label(format!("No data of {} was found.", game.profile.title));
                    if widgets::primary_button(ui, "Set up the game…").clicked() {
                        cx.queue(GameAction::SetUp(GameFor::ThisMap));
                    }
                    if widgets::icon_button(ui, ICON_CLOSE, "Go on without game data").clicked() {
                        self.needs_data = false;
                    }
                });
            });
        });
    }
}
