//! The menu bar.

use egui::Ui;

use crate::context::Context;
use crate::controls::menus;

pub fn show(cx: &Context, ui: &mut Ui) {
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        ui.spacing_mut().item_spacing.x = 0.0;
        for title in menus::titles(cx.commands) {
            ui.menu_button(title, |ui| menus::contents(cx, ui, title));
        }
    });
}
