//! The parts of a menu that are no commands.

use egui::{Button, RichText, Ui};
use egui_material_icons::icons::ICON_CHECK;

/// Lets a menu that is taller than the window scroll.
pub fn scrolled(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let height = ui.ctx().content_rect().height() - 56.0;
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    let area = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    area.show(ui, contents);
}

/// Keeps its room when it is off, so that labels line up.
pub fn tick(is_on: bool) -> egui::Atom<'static> {
    use egui::AtomExt;
    let mark: egui::Atom<'_> =
        if is_on { RichText::from(ICON_CHECK).into() } else { egui::Atom::default() };
    mark.atom_size(egui::vec2(14.0, 14.0))
}

/// A menu item that is no command, lined up with those that are.
pub fn button(ui: &mut Ui, label: &str) -> egui::Response {
    ui.add(Button::new((tick(false), label))).accessible_name(label)
}

/// A submenu whose label lines up with those of commands.
pub fn submenu(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    ui.menu_button((tick(false), label), contents).response.accessible_name(label);
}
