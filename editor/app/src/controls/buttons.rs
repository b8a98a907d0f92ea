//! Buttons that stand for a command, with its label, help, key and state; and number fields.

use egui::{Button, RichText, Ui, vec2};
use egui_material_icons::MaterialIcon;
use jamb_document::format_number;
use jamb_tools::command::parse_number;

use crate::commands::Entry;
use crate::context::Context;
use crate::widgets::{square_button, text_field};

fn find(cx: &Context, name: &str) -> Option<Entry> {
    let command = cx.commands.find(name);
    debug_assert!(command.is_some(), "there is no command `{name}`");
    command
}

/// An icon of this size that shows whether the command is on, and tells its key.
pub fn command_button(cx: &Context, ui: &mut Ui, name: &str, icon: MaterialIcon, size: f32) {
    let Some(command) = find(cx, name) else { return };
    let about = command.about();
    let is_on = cx.is_checked(command) == Some(true);
    let tooltip = |ui: &mut Ui| {
        ui.horizontal(|ui| {
            ui.strong(about.label);
            ui.label(RichText::new(cx.shortcut(name)).color(cx.theme.accent));
        });
        if !about.help.is_empty() {
            ui.weak(about.help);
        }
    };
    // A scope would not wrap onto the next line by itself.
    let button = ui.allocate_ui(vec2(size, size) * 1.5, |ui| {
        ui.add_enabled_ui(cx.is_enabled(command), |ui| square_button(ui, icon, size, is_on)).inner
    });
    let button = button.inner.accessible_name(about.label);
    if button.on_hover_ui(tooltip).on_disabled_hover_ui(tooltip).clicked() {
        cx.invoke(command);
    }
}

/// A button with the command's label and key.
pub fn command_text_button(cx: &Context, ui: &mut Ui, name: &str) {
    let Some(command) = find(cx, name) else { return };
    let about = command.about();
    let button = Button::new(about.label)
        .selected(cx.is_checked(command) == Some(true))
        .shortcut_text(cx.shortcut(name));
    let button = ui.add_enabled(cx.is_enabled(command), button).accessible_name(about.label);
    if button.on_hover_text(about.help).on_disabled_hover_text(about.help).clicked() {
        cx.invoke(command);
    }
}

/// A check box for a command that is a switch, under a shorter label.
pub fn command_check_box(cx: &Context, ui: &mut Ui, name: &str, label: &str) {
    let Some(command) = find(cx, name) else { return };
    let mut is_on = cx.is_checked(command) == Some(true);
    if ui.checkbox(&mut is_on, label).on_hover_text(command.about().help).changed() {
        cx.invoke(command);
    }
}

/// A [`text_field`] that returns a newly typed number, and refuses anything else.
pub fn number_field(
    cx: &Context,
    ui: &mut Ui,
    name: &str,
    value: Option<f64>,
    hint: &str,
    width: f32,
) -> Option<f64> {
    let typed = text_field(ui, name, &value.map(format_number).unwrap_or_default(), hint, width)?;
    let number = parse_number(&typed);
    if number.is_none() {
        cx.actions.refuse_typed(format!("{name}: `{typed}` is not a number"));
    }
    number
}
