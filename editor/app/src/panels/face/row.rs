//! A labelled row of the face inspector.

use egui::Ui;

use crate::theme::GAP;

pub const LABEL_WIDTH: f32 = 44.0;
pub const ICON_SIZE: f32 = 16.0;

pub(super) fn row(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.set_row_height(ICON_SIZE * 1.5);
        let start = ui.cursor().left();
        ui.weak(label);
        ui.add_space((start + LABEL_WIDTH + GAP - ui.cursor().left()).max(0.0));
        contents(ui);
    });
}
