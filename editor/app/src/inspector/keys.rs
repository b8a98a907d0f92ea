//! The inspector's rows of keys: checking what is typed, writing it, and saying what is wrong.

use egui::{Align, Color32, Layout, RichText, Ui, vec2};
use egui_material_icons::icons::{ICON_ADD, ICON_CLOSE};
use jamb_document::{Selection, edit, links};
use jamb_tools::command::quote;
use jamb_tools::{Editor, Outcome, Refusal};

use super::subject::{KeyRow, Subject};
use super::{Value, values};
use crate::features::scripts;
use crate::theme::ROW_HEIGHT;
use crate::{App, widgets};

/// Of a row's width.
const NAME_SHARE: f32 = 0.34;

/// What the rows keep while one selection lasts.
#[derive(Default)]
pub struct Rows {
    selection: Selection,
    new_key: String,
    new_value: String,
    /// The key whose last value was not taken, and why.
    refused: Option<(String, String)>,
    renamed: Option<Renamed>,
}

/// A name that has been replaced, and is still in use.
#[derive(Clone)]
struct Renamed {
    old: String,
    new: String,
    /// Of the entities that link to it.
    count: usize,
    is_in_script: bool,
}

/// The first selected entity stands for all, since only the keys that they share have a type.
fn check(
    editor: &Editor,
    subject: &Subject,
    key: &str,
    text: &str,
) -> Outcome<jamb_document::values::Checked> {
    let (document, game) = (&editor.history().current().document, editor.game());
    let is_name = links::is_name_key(game, key) && game.profile.links.unique_names;
    if is_name && subject.owners.len() > 1 {
        return Err("each entity needs a name of its own in this game".into());
    }
    jamb_document::values::check(document, game, subject.owners[0], key, text)
}

fn remark(ui: &mut Ui, colour: Color32, text: &str) {
    ui.label(RichText::new(widgets::sentence(text)).small().color(colour));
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

impl Rows {
    pub fn show(&mut self, app: &mut App, ui: &mut Ui, subject: &Subject) {
        if self.selection != *subject.selection() {
            *self = Self { selection: subject.selection().clone(), ..Self::default() };
        }
        if !subject.documented.is_empty() {
            widgets::section(ui, "Keys");
        }
        subject.documented.iter().for_each(|row| self.key_row(app, ui, subject, row, false));
        widgets::section(ui, "Other keys");
        for row in &subject.others {
            let is_universal =
                ["classname", "origin", "spawnflags"].contains(&row.key.name.as_str());
            self.key_row(app, ui, subject, row, !is_universal);
        }
        self.new_key_row(app, ui, subject);
    }

    /// An empty text removes the key.
    fn write(&mut self, app: &mut App, subject: &Subject, key: &str, text: &str) -> Outcome {
        let editor = &mut app.editor;
        self.refused = None;
        if text.is_empty() {
            return editor.edit(&format!("Remove {key}"), |edit| edit::remove_key(edit, key));
        }
        let value = check(editor, subject, key, text)?.value;
        let old = editor.document().entity(subject.owners[0]).and_then(|it| it.get(key));
        let old_name = old.filter(|_| links::is_name_key(editor.game(), key)).map(str::to_owned);
        editor.edit_in_run(&format!("Set {key}"), |edit| edit::set_key(edit, key, &value))?;
        if let Some(old) = old_name {
            // Renamed twice, the links are still at the first name.
            let old = self.renamed.take().map_or(old, |first| first.old);
            let count = links::stranded(editor.document(), editor.game(), &old);
            let is_in_script = !scripts::files_mentioning(app, &old).is_empty();
            let is_used = (count > 0 || is_in_script) && old != value;
            self.renamed = is_used.then_some(Renamed { old, new: value, count, is_in_script });
        }
        Ok(())
    }

    fn key_row(
        &mut self,
        app: &mut App,
        ui: &mut Ui,
        subject: &Subject,
        row: &KeyRow,
        can_rename: bool,
    ) {
        let (key, name, value, theme) = (&row.key, &row.key.name, row.value(), app.theme());
        ui.push_id(name, |ui| {
            let line = ui.horizontal(|ui| {
                let width = name_cell(ui, |ui| name_of(app, ui, row, can_rename));
                let entered = values::show(app, ui, key, value, width);
                let can_go = value != Value::Unset && name != "classname";
                let is_removed = can_go
                    && widgets::icon_button(ui, ICON_CLOSE, &format!("Remove {name}")).clicked();
                (if is_removed { Some(String::new()) } else { entered }, values::typing(ui, key))
            });
            let (entered, typing) = line.inner;
            if let Some(text) = entered
                && let Err(Refusal(reason)) = self.write(app, subject, name, &text)
            {
                self.refused = Some((name.clone(), format!("Not changed: {reason}")));
                app.editor.report::<()>(Err(format!("{name} was not changed: {reason}").into()));
            }
            let is_typed_in = typing.is_some() && ui.input(|input| !input.keys_down.is_empty());
            let refused = self.refused.as_ref().filter(|(refused, _)| refused == name);
            match (typing.map(|text| check(&app.editor, subject, name, &text)), refused) {
                (Some(Err(Refusal(reason))), _) => remark(ui, theme.error, &reason),
                (Some(Ok(checked)), _) => {
                    checked.doubt.iter().for_each(|it| remark(ui, theme.warning, it))
                }
                (None, Some((_, reason))) => remark(ui, theme.error, reason),
                (None, None) => row.doubt.iter().for_each(|it| remark(ui, theme.warning, it)),
            }
            row.ignored.iter().for_each(|it| ignored_repeat(app, ui, subject, name, it));
            self.offer_to_follow(app, ui, row);
            if is_typed_in {
                // The remark may be below the panel's edge.
                ui.scroll_to_rect(ui.min_rect(), None);
            }
        });
    }

    fn offer_to_follow(&mut self, app: &mut App, ui: &mut Ui, row: &KeyRow) {
        let is_name = links::is_name_key(app.editor.game(), &row.key.name);
        let renamed = self.renamed.as_ref().filter(|it| is_name && it.new == row.value().text());
        let Some(Renamed { old, new, count, is_in_script }) = renamed.cloned() else { return };
        app.theme().card().show(ui, |ui| {
            ui.set_width(ui.available_width());
            match count {
                0 => {}
                1 => drop(ui.label(format!("1 entity still fires {old}."))),
                _ => drop(ui.label(format!("{count} entities still fire {old}."))),
            }
            if is_in_script {
                ui.label(format!("The script still says ${old}."));
            }
            ui.horizontal(|ui| {
                let follows = widgets::primary_button(ui, "Follow the new name").clicked();
                if follows && count > 0 {
                    app.run(format!("retarget {} {}", quote(&old), quote(&new)));
                }
                if follows {
                    let outcome = scripts::rename_mentions(app, &old, &new);
                    app.editor.report(outcome);
                }
                if ui.button("Leave").clicked() || follows {
                    self.renamed = None;
                }
            });
        });
    }

    fn new_key_row(&mut self, app: &mut App, ui: &mut Ui, subject: &Subject) {
        let field = |ui: &mut Ui, text: &mut String, name: &str, width: f32| {
            let field = egui::TextEdit::singleline(text).hint_text(name.to_owned());
            ui.add_sized([width, ROW_HEIGHT], field.align(egui::Align2::LEFT_CENTER))
                .accessible_name(name)
        };
        // A remark above must not change the fields' ids while they are typed in.
        let row = ui.push_id("new key", |ui| {
            ui.horizontal(|ui| {
                let width = name_cell(ui, |ui| {
                    drop(field(ui, &mut self.new_key, "New key", ui.available_width()))
                });
                let is_entered = field(ui, &mut self.new_value, "Value", width).lost_focus()
                    && ui.input(|input| input.key_pressed(egui::Key::Enter));
                widgets::icon_button(ui, ICON_ADD, "Add the key").clicked() || is_entered
            })
        });
        let (key, value) = (self.new_key.trim().to_owned(), self.new_value.clone());
        if key.is_empty() || value.is_empty() {
            return;
        }
        if row.inner.inner {
            let outcome = self.write(app, subject, &key, &value);
            if app.editor.report(outcome).is_some() {
                (self.new_key, self.new_value) = Default::default();
            }
        } else if let Err(Refusal(reason)) = check(&app.editor, subject, &key, &value) {
            remark(ui, app.theme().error, &reason);
        }
    }
}

/// A key that no definition names has its name in a field, since it may be misspelt.
fn name_of(app: &mut App, ui: &mut Ui, row: &KeyRow, can_rename: bool) {
    let name = &row.key.name;
    if can_rename {
        ui.visuals_mut().extreme_bg_color = Color32::TRANSPARENT;
        ui.visuals_mut().widgets.inactive.bg_stroke.color = Color32::TRANSPARENT;
        let typed =
            widgets::text_field(ui, &format!("Name of {name}"), name, "", ui.available_width());
        let outcome = typed.map(|new| {
            app.editor.edit("Rename key", |edit| edit::rename_key(edit, name, new.trim()))
        });
        app.editor.report(outcome.unwrap_or(Ok(())));
        return;
    }
    let text = RichText::new(name);
    let text = if row.value() == Value::Unset { text.weak() } else { text.strong() };
    let label = ui.add(egui::Label::new(text).truncate());
    if !row.key.help.is_empty() {
        label.on_hover_text(&row.key.help);
    }
}

fn ignored_repeat(
    app: &mut App,
    ui: &mut Ui,
    subject: &Subject,
    name: &str,
    (index, value): &(usize, String),
) {
    ui.horizontal(|ui| {
        if widgets::icon_button(ui, ICON_CLOSE, &format!("Remove the ignored {name}")).clicked() {
            let outcome = app.editor.edit(&format!("Remove {name}"), |edit| {
                edit.document.update_entity(subject.owners[0], |entity| {
                    // An edit earlier in this frame may have taken it already.
                    if entity.properties().get(*index).is_some_and(|it| it.value() == value) {
                        entity.remove_at(*index);
                    }
                    Ok(())
                })
            });
            app.editor.report(outcome);
        }
        let text = format!("Also there as {value}; the game reads the one above");
        ui.add(egui::Label::new(RichText::new(text).small().color(app.theme().warning)).wrap());
    });
}
