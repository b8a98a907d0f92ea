//! Small controls that panels and dialogs share, each with a name for screen readers.

mod fields;

use egui::{Button, Key, Response, RichText, Ui, vec2};
use egui_material_icons::MaterialIcon;
pub use fields::{
    bar_with_search, field_id, focus_and_select, number_field, search_field, text_field,
    to_thousandths, typed_text,
};

use crate::App;
use crate::features::palette;
use crate::shell::keys;
use crate::theme::{GAP, ROW_HEIGHT, Theme};

/// A flat button whose name is also its tooltip.
pub fn icon_button(ui: &mut Ui, icon: MaterialIcon, name: &str) -> Response {
    square_button(ui, icon, 15.0, false).accessible_name(name).on_hover_text(name)
}

fn square_button(ui: &mut Ui, icon: MaterialIcon, size: f32, is_on: bool) -> Response {
    let side = (size * 1.5).round();
    let padding = std::mem::take(&mut ui.spacing_mut().button_padding);
    let button = Button::selectable(is_on, icon.rich_text().size(size));
    let response = ui.add_sized([side, side], button);
    ui.spacing_mut().button_padding = padding;
    response
}

/// An icon of this size that runs a command, shows whether it is on, and tells its key.
pub fn command_button(app: &mut App, ui: &mut Ui, command: &str, icon: MaterialIcon, size: f32) {
    let Some(entry) = app.commands.find(command) else {
        return debug_assert!(false, "there is no command `{command}`");
    };
    let (about, is_on) = (entry.about(), entry.is_checked(app) == Some(true));
    let tooltip = |ui: &mut Ui| {
        ui.horizontal(|ui| {
            ui.strong(about.label);
            ui.label(RichText::new(keys::shortcut(app, command)).color(app.theme().accent));
        });
        if !about.help.is_empty() {
            ui.weak(about.help);
        }
    };
    // A scope would not wrap onto the next line by itself.
    let button = ui.allocate_ui(vec2(size, size) * 1.5, |ui| {
        ui.add_enabled_ui(entry.is_enabled(app), |ui| square_button(ui, icon, size, is_on)).inner
    });
    let button = button.inner.accessible_name(about.label);
    if button.on_hover_ui(tooltip).on_disabled_hover_ui(tooltip).clicked() {
        palette::invoke(app, about);
    }
}

/// A check box for a command that is a switch, under a shorter label.
pub fn command_check_box(app: &mut App, ui: &mut Ui, command: &str, label: &str) {
    let Some(entry) = app.commands.find(command) else {
        return debug_assert!(false, "there is no command `{command}`");
    };
    let mut is_on = entry.is_checked(app) == Some(true);
    if ui.checkbox(&mut is_on, label).on_hover_text(entry.about().help).changed() {
        app.run(command);
    }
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

/// Whether a key was pressed in this frame. No one else will then see it.
pub fn take_key(ctx: &egui::Context, key: Key) -> bool {
    ctx.input_mut(|input| input.consume_key(egui::Modifiers::NONE, key))
}

/// Refusals are written to follow a colon; on their own they start with a capital, unless their
/// first word is a name such as `func_door` or `hall.map`.
pub fn sentence(text: &str) -> String {
    let first_word = text.split([' ', ',']).next().unwrap_or_default();
    let mut sentence = text.to_owned();
    if !first_word.is_empty() && first_word.bytes().all(|byte| byte.is_ascii_lowercase()) {
        sentence[..1].make_ascii_uppercase();
    }
    sentence
}
