//! The inspector: the selected entities' keys and flags, laid out by their definition.

mod door_card;
mod values;

use egui::{Align, Layout, RichText, Ui, vec2};
use egui_material_icons::icons::{ICON_ADD, ICON_CLOSE};
use jamb_assets::definitions::{EntityClass, Key};
use jamb_document::{Entity, edit};

use crate::features::{Feature, Panel, Place, panel_command};
use crate::theme::ROW_HEIGHT;
use crate::{App, widgets};

const TITLE: &str = "Entity";
/// Of a row's width.
const NAME_SHARE: f32 = 0.34;

pub const FEATURE: Feature = Feature {
    commands: &[panel_command!("panel entity", TITLE).keys(&["Ctrl+2"])],
    panels: &[Panel { title: TITLE, place: Place::Right, is_open_at_first: true, ui: panel }],
    ..Feature::NONE
};

/// The row for a key that is not there yet.
#[derive(Default)]
struct NewKey {
    key: String,
    value: String,
}

/// What the selected entities hold for a key.
#[derive(Clone, Copy, PartialEq)]
enum Value<'a> {
    Unset,
    Same(&'a str),
    Mixed,
}

impl<'a> Value<'a> {
    fn of(entities: &[&'a Entity], key: &str) -> Self {
        let first = entities[0].get(key);
        match first {
            _ if entities.iter().any(|entity| entity.get(key) != first) => Self::Mixed,
            Some(text) => Self::Same(text),
            None => Self::Unset,
        }
    }

    fn text(self) -> &'a str {
        if let Self::Same(text) = self { text } else { "" }
    }
}

fn panel(app: &mut App, ui: &mut Ui) {
    let (document, game) = (app.editor.document().clone(), app.editor.game().clone());
    let owners = app.editor.selection().owners(&document);
    let entities: Vec<_> = owners.iter().map(|&id| &document[id]).collect();
    let class_name = Value::of(&entities, "classname");
    let class = game.definitions.class(class_name.text());
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.horizontal(|ui| {
            let title =
                if class_name == Value::Mixed { "Mixed classes" } else { class_name.text() };
            ui.label(RichText::new(title).heading().strong());
            match owners[..] {
                [id] => ui.weak(format!("entity {}", document.entity_number(id).unwrap_or(0))),
                _ => ui.weak(format!("{} entities", owners.len())),
            }
        });
        door_card::show(app, ui);
        match class {
            Some(class) => help(ui, &class.help),
            None if class_name == Value::Mixed => {}
            None => drop(ui.weak("No definition describes this class. Its keys are kept.")),
        }
        if let Some(class) = class {
            flags(app, ui, class, &entities);
        }
        keys(app, ui, class, &entities);
    });
}

/// The first sentence, with the rest a click away.
fn help(ui: &mut Ui, help: &str) {
    let end = [". ", ".\n", "\n\n"].iter().filter_map(|end| help.find(end)).min();
    let (summary, rest) = help.split_at(end.map_or(help.len(), |end| end + 1));
    ui.weak(summary.trim().replace('\n', " "));
    if !rest.trim().is_empty() {
        ui.collapsing("More about this class", |ui| ui.weak(rest.trim()));
    }
}

fn flags(app: &mut App, ui: &mut Ui, class: &EntityClass, entities: &[&Entity]) {
    if class.flags.is_empty() {
        return;
    }
    widgets::section(ui, "Flags");
    let count = ((ui.available_width() / 130.0) as usize).max(1);
    ui.columns(count, |columns| {
        for (index, flag) in class.flags.iter().enumerate() {
            let set = entities.iter().filter(|entity| entity.spawnflags() & flag.mask != 0).count();
            let mut is_on = set == entities.len();
            let is_mixed = set > 0 && !is_on;
            let check_box = egui::Checkbox::new(&mut is_on, &flag.name).indeterminate(is_mixed);
            let help = format!("{} (spawnflags {})", flag.help, flag.mask);
            if columns[index % count].add(check_box).on_hover_text(help.trim()).changed() {
                let label = format!("Set {}", flag.name);
                let outcome = app.editor.edit(&label, |it| edit::set_flags(it, flag.mask, is_on));
                app.editor.report(outcome);
            }
        }
    });
}

fn keys(app: &mut App, ui: &mut Ui, class: Option<&EntityClass>, entities: &[&Entity]) {
    let documented = class.map_or(&[][..], |class| &class.keys);
    if !documented.is_empty() {
        widgets::section(ui, "Keys");
    }
    for key in documented {
        key_row(app, ui, key, Value::of(entities, &key.name));
    }
    widgets::section(ui, "Other keys");
    let mut others: Vec<&str> = Vec::new();
    for name in entities.iter().flat_map(|entity| entity.properties()).map(|it| it.key()) {
        if !others.contains(&name) && !documented.iter().any(|key| key.name == name) {
            others.push(name);
        }
    }
    for name in others {
        key_row(app, ui, &Key { name: name.into(), ..Key::default() }, Value::of(entities, name));
    }
    new_key_row(app, ui);
}

/// Draws a row's name cell, and returns the width of its value cell.
fn name_cell(ui: &mut Ui, draw: impl FnOnce(&mut Ui)) -> f32 {
    let size = vec2((ui.available_width() * NAME_SHARE).round(), ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_size(size);
        draw(ui);
    });
    (ui.available_width() - ROW_HEIGHT - ui.spacing().item_spacing.x * 2.0).max(ROW_HEIGHT)
}

fn key_row(app: &mut App, ui: &mut Ui, key: &Key, value: Value<'_>) {
    let name = &key.name;
    let row = ui.push_id(name, |ui| {
        ui.horizontal(|ui| {
            let width = name_cell(ui, |ui| {
                let text = RichText::new(name);
                let text = if value == Value::Unset { text.weak() } else { text.strong() };
                let label = ui.add(egui::Label::new(text).truncate());
                if !key.help.is_empty() {
                    label.on_hover_text(&key.help);
                }
            });
            let typed = values::show(app, ui, key, value, width);
            let can_go = value != Value::Unset && name != "classname";
            let is_removed =
                can_go && widgets::icon_button(ui, ICON_CLOSE, &format!("Remove {name}")).clicked();
            if is_removed { Some(String::new()) } else { typed }
        })
    });
    let outcome = match row.inner.inner.as_deref() {
        None => return,
        Some("") => app.editor.edit(&format!("Remove {name}"), |it| edit::remove_key(it, name)),
        Some(text) => {
            app.editor.edit_in_run(&format!("Set {name}"), |it| edit::set_key(it, name, text))
        }
    };
    app.editor.report(outcome);
}

fn new_key_row(app: &mut App, ui: &mut Ui) {
    app.with_state(|new: &mut NewKey, app| {
        let field = |ui: &mut Ui, text: &mut String, name: &str, width: f32| {
            let field = egui::TextEdit::singleline(text).hint_text(name.to_owned());
            ui.add_sized([width, ROW_HEIGHT], field.align(egui::Align2::LEFT_CENTER))
                .accessible_name(name)
        };
        let row = ui.horizontal(|ui| {
            let width =
                name_cell(ui, |ui| drop(field(ui, &mut new.key, "New key", ui.available_width())));
            let is_entered = field(ui, &mut new.value, "Value", width).lost_focus()
                && ui.input(|input| input.key_pressed(egui::Key::Enter));
            widgets::icon_button(ui, ICON_ADD, "Add the key").clicked() || is_entered
        });
        let key = new.key.trim();
        if row.inner && !key.is_empty() {
            let outcome =
                app.editor.edit(&format!("Set {key}"), |it| edit::set_key(it, key, &new.value));
            if app.editor.report(outcome).is_some() {
                *new = NewKey::default();
            }
        }
    });
}
