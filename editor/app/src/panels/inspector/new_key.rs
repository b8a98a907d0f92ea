//! The inspector's last row, where any key and its value can be typed.

use egui::{Align, Key, Layout, Response, RichText, Ui, vec2};
use egui_material_icons::icons::ICON_ADD;

use super::subject::{KeyRow, Subject};
use crate::theme::ROW_HEIGHT;
use crate::widgets;

/// Of a row's width.
const NAME_SHARE: f32 = 0.34;
const MOST_SUGGESTIONS: usize = 5;

/// Draws a row's name cell, and returns the width of its value cell.
pub fn name_cell(ui: &mut Ui, draw: impl FnOnce(&mut Ui)) -> f32 {
    let size = vec2((ui.available_width() * NAME_SHARE).round(), ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_size(size);
        draw(ui);
    });
    (ui.available_width() - ROW_HEIGHT - ui.spacing().item_spacing.x * 2.0).max(ROW_HEIGHT)
}

#[derive(Default)]
pub struct NewKey {
    pub key: String,
    pub value: String,
}

impl NewKey {
    /// Returns whether the row is to be written. As with any other field, leaving it does that, and
    /// Esc gives up.
    pub fn show(&mut self, ui: &mut Ui, subject: &Subject, wants_focus: bool) -> bool {
        let line = ui.horizontal(|ui| {
            let mut key = None;
            let width = name_cell(ui, |ui| {
                key = Some(field(ui, &mut self.key, "New key", ui.available_width()));
            });
            let value = field(ui, &mut self.value, "Value", width);
            (key, value, widgets::icon_button(ui, ICON_ADD, "Add the key").clicked())
        });
        let (Some(key), value, is_added) = line.inner else { return false };
        let is_pressed = |wanted| ui.input(|input| input.key_pressed(wanted));
        let mut goes_to_value = key.lost_focus() && is_pressed(Key::Enter) && !self.key.is_empty();
        if wants_focus {
            widgets::focus_and_select(&key, &self.key);
        }
        if let Some(row) = self.suggestions(ui, subject) {
            self.key.clone_from(&row.key.name);
            goes_to_value = true;
        }
        if goes_to_value || value.gained_focus() {
            if self.value.is_empty()
                && let Some(row) = rows(subject).find(|row| row.key.name == self.key.trim())
            {
                row.value().text().clone_into(&mut self.value);
            }
            widgets::focus_and_select(&value, &self.value);
        }
        if wants_focus || key.changed() || value.changed() {
            ui.scroll_to_rect(ui.min_rect().expand(ROW_HEIGHT), None);
        }
        let has_focus = key.has_focus() || value.has_focus();
        let is_left = (key.lost_focus() || value.lost_focus()) && !has_focus;
        if is_left && ui.input(|input| input.key_pressed(Key::Escape)) {
            *self = Self::default();
        }
        is_added || is_left
    }

    /// Lists the known keys that the typed one is a part of. Returns one that was clicked.
    fn suggestions<'a>(&self, ui: &mut Ui, subject: &'a Subject) -> Option<&'a KeyRow> {
        let typed = self.key.trim().to_lowercase();
        if typed.is_empty() || !self.value.is_empty() {
            return None;
        }
        let fits =
            |row: &&KeyRow| row.key.name != typed && row.key.name.to_lowercase().contains(&typed);
        let mut chosen = None;
        ui.horizontal_wrapped(|ui| {
            for row in rows(subject).filter(fits).take(MOST_SUGGESTIONS) {
                let button = ui.small_button(RichText::new(&row.key.name).small());
                if button.accessible_name(format!("Use the key {}", row.key.name)).clicked() {
                    chosen = Some(row);
                }
            }
        });
        chosen
    }
}

fn rows(subject: &Subject) -> impl Iterator<Item = &KeyRow> {
    subject.documented.iter().chain(&subject.others)
}

fn field(ui: &mut Ui, text: &mut String, name: &str, width: f32) -> Response {
    let field = egui::TextEdit::singleline(text).hint_text(name.to_owned());
    ui.add_sized([width, ROW_HEIGHT], field.align(egui::Align2::LEFT_CENTER)).accessible_name(name)
}
