//! The bar at the window's foot: what the mouse will do or what just happened, and each feature's items.

use egui::{Align, Layout, RichText, Ui};

use crate::App;
use crate::features::{FEATURES, messages};
use crate::theme::GAP;

pub fn show(app: &mut App, ui: &mut Ui) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            FEATURES.iter().for_each(|feature| (feature.status)(app, ui));
            ui.add_space(GAP);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                if !messages::show_latest(app, ui) {
                    hints(app, ui);
                }
            });
        });
    });
}

/// As many as fit, with the rest behind a mark that shows them all.
fn hints(app: &App, ui: &mut Ui) {
    let hints = app.editor.hints();
    let font = egui::TextStyle::Body.resolve(ui.style());
    for (input, effect) in &hints {
        let text = format!("{input} {effect}");
        let width = ui.painter().layout_no_wrap(text, font.clone(), app.theme().text).size().x;
        if width + GAP * 5.0 > ui.available_width() {
            let all = hints.iter().map(|(input, effect)| format!("{input}: {effect}"));
            ui.weak("…").on_hover_text(Vec::from_iter(all).join("\n"));
            return;
        }
        ui.label(RichText::new(*input).strong());
        ui.weak(*effect);
        ui.add_space(GAP);
    }
}
