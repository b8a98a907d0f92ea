//! The inspector's rows of keys: checking what is typed, writing it, and saying what is wrong.

use egui::{Color32, RichText, Ui};
use egui_material_icons::icons::ICON_CLOSE;
use jamb_document::{Selection, links};
use jamb_tools::action::{KeyChange, LinkAction};
use jamb_tools::features::entity::keys::check_entry;
use jamb_tools::{Outcome, Refusal};

use super::new_key::{NewKey, name_cell};
use super::subject::{KeyRow, Subject, Value};
use super::values;
use crate::action::ScriptAction;
use crate::context::Context;
use crate::widgets;

/// What the rows keep while one selection lasts.
#[derive(Default)]
pub struct Rows {
    selection: Selection,
    new: NewKey,
    wants_focus: bool,
    /// The key whose last value was not taken, and why.
    refused: Option<(String, String)>,
    renamed: Option<Renamed>,
}

/// A name that has been replaced, and may still be in use.
struct Renamed {
    old: String,
    new: String,
    /// How many entities link to it, and whether a script mentions it; counted once the edit is made.
    uses: Option<(usize, bool)>,
}

fn remark(ui: &mut Ui, colour: Color32, text: &str) {
    ui.label(RichText::new(widgets::sentence(text)).small().color(colour));
}

impl Rows {
    pub fn focus_new_key(&mut self) {
        self.wants_focus = true;
    }

    pub fn show(&mut self, cx: &Context, ui: &mut Ui, subject: &Subject) {
        if self.selection != *subject.selection() {
            let selection = subject.selection().clone();
            *self = Self { selection, wants_focus: self.wants_focus, ..Self::default() };
        }
        if !subject.documented.is_empty() {
            widgets::section(ui, "Keys");
        }
        for row in &subject.documented {
            self.key_row(cx, ui, subject, row, false);
        }
        widgets::section(ui, "Other keys");
        for row in &subject.others {
            let is_universal = ["classname", "origin", "spawnflags"]
                .contains(&row.key.name.as_str())
                || row.value() == Value::Unset;
            self.key_row(cx, ui, subject, row, !is_universal);
        }
        self.new_key_row(cx, ui, subject);
    }

    /// An empty text removes the key.
    fn write(&mut self, cx: &Context, subject: &Subject, key: &str, text: &str) -> Outcome {
        self.refused = None;
        if text.is_empty() {
            cx.commit(subject.action(KeyChange::Remove(key.into())));
            return Ok(());
        }
        let value = check_entry(cx.editor(), &subject.owners, key, text)?.value;
        if links::is_name_key(cx.map.game(), key)
            && let Some(old) = cx.document().entity(subject.owners[0]).and_then(|it| it.get(key))
        {
            // Renamed twice, the links are still at the first name.
            let old = self.renamed.take().map_or(old.to_owned(), |first| first.old);
            self.renamed = Some(Renamed { old, new: value.clone(), uses: None });
        }
        cx.commit(subject.action(KeyChange::Enter { key: key.into(), text: value }));
        Ok(())
    }

    fn key_row(
        &mut self,
        cx: &Context,
        ui: &mut Ui,
        subject: &Subject,
        row: &KeyRow,
        can_rename: bool,
    ) {
        let key = &row.key;
        let name = &key.name;
        let value = row.value();
        let theme = cx.theme;
        ui.push_id(name, |ui| {
            let line = ui.horizontal(|ui| {
                let width = name_cell(ui, |ui| name_of(cx, ui, subject, row, can_rename));
                let entered = values::show(cx, ui, key, value, subject.model.as_deref(), width);
                let can_go = value != Value::Unset && name != "classname";
                let is_removed = can_go
                    && widgets::icon_button(ui, ICON_CLOSE, &format!("Remove {name}")).clicked();
                (if is_removed { Some(String::new()) } else { entered }, values::typing(ui, key))
            });
            let (entered, typing) = line.inner;
            if let Some(text) = entered
                && let Err(Refusal(reason)) = self.write(cx, subject, name, &text)
            {
                self.refused = Some((name.clone(), format!("Not changed: {reason}")));
                cx.actions.refuse_typed(format!("{name} was not changed: {reason}"));
            }
            let is_typed_in = typing.is_some() && ui.input(|input| !input.keys_down.is_empty());
            let refused = self.refused.as_ref().filter(|(refused, _)| refused == name);
            let doubt = |ui: &mut Ui, doubt: Option<&str>| {
                if let Some(text) = doubt {
                    remark(ui, theme.warning, text);
                }
            };
            match (
                typing.map(|text| check_entry(cx.editor(), &subject.owners, name, &text)),
                refused,
            ) {
                (Some(Err(Refusal(reason))), _) => remark(ui, theme.error, &reason),
                (Some(Ok(checked)), _) => doubt(ui, checked.doubt.as_deref()),
                (None, Some((_, reason))) => remark(ui, theme.error, reason),
                (None, None) => doubt(ui, row.doubt.as_deref()),
            }
            for repeat in &row.ignored {
                ignored_repeat(cx, ui, subject, name, repeat);
            }
            self.offer_to_follow(cx, ui, row);
            if is_typed_in {
                // The remark may be below the panel's edge.
                ui.scroll_to_rect(ui.min_rect(), None);
            }
        });
    }

    fn offer_to_follow(&mut self, cx: &Context, ui: &mut Ui, row: &KeyRow) {
        let is_name = links::is_name_key(cx.map.game(), &row.key.name);
        let renamed = self.renamed.as_mut().filter(|it| is_name && it.new == row.value().text());
        let Some(Renamed { old, new, uses }) = renamed else { return };
        let (count, is_in_script) = *uses.get_or_insert_with(|| {
            let count = links::stranded(cx.document(), cx.map.game(), old);
            (count, !cx.map.scripts_mentioning(old).is_empty())
        });
        if old == new || (count == 0 && !is_in_script) {
            self.renamed = None;
            return;
        }
        let old = old.clone();
        let new = new.clone();
        cx.theme.card().show(ui, |ui| {
            ui.set_width(ui.available_width());
            match count {
                0 => {}
                1 => {
                    ui.label(format!("1 entity still fires {old}."));
                }
                _ => {
                    ui.label(format!("{count} entities still fire {old}."));
                }
            }
            if is_in_script {
                ui.label(format!("The script still says ${old}."));
            }
            ui.horizontal(|ui| {
                let follows = widgets::primary_button(ui, "Follow the new name").clicked();
                if follows && count > 0 {
                    cx.queue(LinkAction::Retarget { old: old.clone(), new: new.clone() });
                }
                if follows && is_in_script {
                    cx.queue(ScriptAction::RenameMentions { old, new });
                }
                if ui.button("Leave").clicked() || follows {
                    self.renamed = None;
                }
            });
        });
    }

    fn new_key_row(&mut self, cx: &Context, ui: &mut Ui, subject: &Subject) {
        let wants_focus = std::mem::take(&mut self.wants_focus);
        // A remark above must not change the fields' ids while they are typed in.
        let row = ui.push_id("new key", |ui| self.new.show(ui, subject, wants_focus));
        let key = self.new.key.trim().to_owned();
        let value = self.new.value.clone();
        if key.is_empty() || value.is_empty() {
            return;
        }
        if row.inner {
            match self.write(cx, subject, &key, &value) {
                Ok(()) => self.new = NewKey::default(),
                Err(Refusal(reason)) => cx.actions.refuse_typed(reason),
            }
        } else if let Err(Refusal(reason)) = check_entry(cx.editor(), &subject.owners, &key, &value)
        {
            remark(ui, cx.theme.error, &reason);
        }
    }
}

/// A key that no definition names has its name in a field, since it may be misspelt.
fn name_of(cx: &Context, ui: &mut Ui, subject: &Subject, row: &KeyRow, can_rename: bool) {
    let name = &row.key.name;
    if can_rename {
        ui.visuals_mut().extreme_bg_color = Color32::TRANSPARENT;
        ui.visuals_mut().widgets.inactive.bg_stroke.color = Color32::TRANSPARENT;
        let typed =
            widgets::text_field(ui, &format!("Name of {name}"), name, "", ui.available_width());
        if let Some(new) = typed {
            cx.commit(
                subject.action(KeyChange::Rename { old: name.clone(), new: new.trim().into() }),
            );
        }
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
    cx: &Context,
    ui: &mut Ui,
    subject: &Subject,
    name: &str,
    (index, value): &(usize, String),
) {
    ui.horizontal(|ui| {
        if widgets::icon_button(ui, ICON_CLOSE, &format!("Remove the ignored {name}")).clicked() {
            cx.queue(subject.action(KeyChange::RemoveRepeat {
                key: name.into(),
                index: *index,
                value: value.clone(),
            }));
        }
        let text = format!("Also there as {value}; the game reads the one above");
        ui.add(egui::Label::new(RichText::new(text).small().color(cx.theme.warning)).wrap());
    });
}
