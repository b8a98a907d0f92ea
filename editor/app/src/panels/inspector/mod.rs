//! The inspector: the selected entities' keys and flags, laid out by their definition.

mod card;
mod door_card;
mod door_class;
mod group_bar;
mod keys;
mod mover_card;
mod new_key;
mod subject;
mod values;

use egui::{RichText, Ui};
use jamb_tools::action::KeyChange;

use self::keys::Rows;
use self::subject::Subject;
use crate::context::Context;
use crate::widgets;

#[derive(Default)]
pub struct Inspector {
    subject: Option<Subject>,
    rows: Rows,
}

impl Inspector {
    pub fn focus_new_key(&mut self) {
        self.rows.focus_new_key();
    }

    pub fn show(&mut self, cx: &Context, ui: &mut Ui) {
        let Self { subject, rows } = self;

        subject.take_if(|subject| !subject.is_current(cx.editor()));
        let subject = subject.get_or_insert_with(|| Subject::of(cx.editor()));
        let game = cx.map.game();
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            group_bar::show(cx, ui);
            ui.horizontal(|ui| {
                ui.label(RichText::new(&subject.title).heading().strong());
                ui.weak(&subject.subtitle);
            });
            door_card::show(cx, ui);
            mover_card::show(cx, ui);
            if let Some(class) = &subject.class {
                door_class::show(cx, ui, class);
            }
            match subject.class.as_ref().map(|class| game.definitions.class(class)) {
                Some(Some(class)) => help(ui, &class.help),
                Some(None) => {
                    ui.weak("No definition describes this class. Its keys are kept.");
                }
                None => {
                    ui.weak("A change here is made in each of them, to that key alone.");
                }
            }
            flags(cx, ui, subject);
            rows.show(cx, ui, subject);
        });
    }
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

fn flags(cx: &Context, ui: &mut Ui, subject: &Subject) {
    if subject.flags.is_empty() {
        return;
    }
    widgets::section(ui, "Flags");
    let count = ((ui.available_width() / 130.0) as usize).max(1);
    ui.columns(count, |columns| {
        for (index, (flag, set)) in subject.flags.iter().enumerate() {
            let mut is_on = *set == subject.owners.len();
            let is_mixed = *set > 0 && !is_on;
            let check_box = egui::Checkbox::new(&mut is_on, &flag.name).indeterminate(is_mixed);
            let help = format!("{} (spawnflags {})", flag.help, flag.mask);
            if columns[index % count].add(check_box).on_hover_text(help.trim()).changed() {
                cx.queue(subject.action(KeyChange::SetFlag { flag: flag.name.clone(), is_on }));
            }
        }
    });
}
