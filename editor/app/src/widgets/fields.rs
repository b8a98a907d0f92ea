//! Text fields.

use egui::text::{CCursor, CCursorRange};
use egui::{Key, Response, TextEdit, Ui};
use egui_material_icons::icons::ICON_SEARCH;

/// Shows `value` until it is typed in, and returns the new text on Enter or on leaving it.
/// Esc gives up. `name` must be unique in this `ui`.
pub fn text_field(ui: &mut Ui, name: &str, value: &str, hint: &str, width: f32) -> Option<String> {
    let id = field_id(ui, name);
    let typed = ui.data_mut(|data| data.remove_temp::<String>(id));
    let mut text = typed.clone().unwrap_or_else(|| value.to_owned());
    let field = TextEdit::singleline(&mut text).id(id).hint_text(hint.to_owned());
    let response =
        ui.add_sized([width, crate::theme::ROW_HEIGHT], field.align(egui::Align2::LEFT_CENTER));
    let response = response.accessible_name(name);
    if response.gained_focus() {
        focus_and_select(&response, &text);
    }
    if typed.is_none() && !response.changed() {
        return None;
    }
    if ui.memory(|memory| memory.has_focus(id)) {
        ui.data_mut(|data| data.insert_temp(id, text));
        return None;
    }
    let is_given_up = ui.input(|input| input.key_pressed(Key::Escape));
    (response.lost_focus() && !is_given_up && text != value).then_some(text)
}

/// Takes the keyboard from the field that has it, which then commits when it is next drawn.
pub fn leave_field(ctx: &egui::Context) {
    ctx.memory_mut(|memory| {
        memory.move_focus(egui::FocusDirection::None);
        memory.stop_text_input();
    });
}

/// For a number that was worked out, whose last digits are noise.
pub fn to_thousandths(value: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (value * 1000.0).round() / 1000.0 + 0.0
}

pub fn field_id(ui: &Ui, name: &str) -> egui::Id {
    ui.scope_id().with(("field", name))
}

/// What a [`text_field`] in this `ui` holds while it is typed in.
pub fn typed_text(ui: &Ui, name: &str) -> Option<String> {
    ui.data(|data| data.get_temp(field_id(ui, name)))
}

/// A search field, with controls at its right that are added from right to left.
pub fn bar_with_search(
    ui: &mut Ui,
    text: &mut String,
    name: &str,
    controls: impl FnOnce(&mut Ui),
) -> Response {
    let from_the_right = egui::Layout::right_to_left(egui::Align::Center);
    let bar = ui.horizontal(|ui| {
        ui.with_layout(from_the_right, |ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            controls(ui);
            let from_the_left = egui::Layout::left_to_right(egui::Align::Center);
            ui.with_layout(from_the_left, |ui| search_field(ui, text, name)).inner
        })
    });
    bar.inner.inner
}

/// So that typing replaces what the field holds.
pub fn focus_and_select(field: &Response, text: &str) {
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    state.cursor.set_char_range(Some(all));
    state.store(&field.ctx, field.id);
    field.request_focus();
}

/// Fills the width that is left. `name` is also its hint.
pub fn search_field(ui: &mut Ui, text: &mut String, name: &str) -> Response {
    let field = TextEdit::singleline(text).hint_text(name.to_owned());
    let field = field.prefix(ICON_SEARCH.rich_text().weak()).desired_width(f32::INFINITY);
    ui.add(field).accessible_name(name)
}
