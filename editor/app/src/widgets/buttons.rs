//! Buttons, rows and headings.

use egui::{Align, Button, Layout, Response, RichText, Ui, vec2};
use egui_material_icons::MaterialIcon;

use crate::theme::{GAP, ROW_HEIGHT, Theme};

/// A flat button whose name is also its tooltip.
pub fn icon_button(ui: &mut Ui, icon: MaterialIcon, name: &str) -> Response {
    square_button(ui, icon, 15.0, false).accessible_name(name).on_hover_text(name)
}

pub fn square_button(ui: &mut Ui, icon: MaterialIcon, size: f32, is_on: bool) -> Response {
    let side = (size * 1.5).round();
    let padding = std::mem::take(&mut ui.spacing_mut().button_padding);
    let button = Button::selectable(is_on, icon.rich_text().size(size));
    let response = ui.add_sized([side, side], button);
    ui.spacing_mut().button_padding = padding;
    response
}

/// The one that a dialog expects.
pub fn primary_button(ui: &mut Ui, label: &str) -> Response {
    let theme = Theme::of(ui.ctx());
    let button = Button::new(RichText::new(label).color(theme.sunken)).fill(theme.accent);
    ui.add(button.stroke(egui::Stroke::NONE).min_size(vec2(64.0, 0.0)))
}

/// A full-width row of a list.
pub fn list_row(ui: &mut Ui, icon: MaterialIcon, text: &str, is_chosen: bool) -> Response {
    let row = Button::selectable(
        is_chosen,
        (icon.rich_text().weak(), egui::AtomExt::atom_shrink(text, true), egui::Atom::grow()),
    );
    ui.add(row.truncate().min_size(vec2(ui.available_width(), ROW_HEIGHT))).accessible_name(text)
}

/// The heading of a group of rows in a panel.
pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(GAP);
    ui.label(RichText::new(title.to_uppercase()).small().weak().extra_letter_spacing(0.8));
}

/// The row at a dialog's foot, from right to left.
pub fn dialog_buttons<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(GAP * 1.5);
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), add).inner).inner
}
