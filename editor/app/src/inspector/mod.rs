//! The inspector: the selected entities' keys and flags, laid out by their definition.

mod door_card;
mod group_bar;
mod keys;
mod picker;
mod subject;
mod values;

use egui::{RichText, Ui};
use jamb_document::edit;

use self::keys::Rows;
use self::subject::{Subject, Value};
use crate::features::{Feature, Panel, Place, panel_command};
use crate::{App, widgets};

const TITLE: &str = "Entity";

pub const FEATURE: Feature = Feature {
    commands: &[panel_command!("panel entity", TITLE).keys(&["Ctrl+2"])],
    panels: &[Panel { title: TITLE, place: Place::Right, is_open_at_first: true, ui: panel }],
    ..Feature::NONE
};

#[derive(Default)]
struct Inspector {
    subject: Option<Subject>,
    rows: Rows,
}

fn panel(app: &mut App, ui: &mut Ui) {
    app.with_state(|Inspector { subject, rows }, app| {
        subject.take_if(|subject| !subject.is_current(&app.editor));
        let subject = subject.get_or_insert_with(|| Subject::of(&app.editor));
        let game = app.editor.game().clone();
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            group_bar::show(app, ui);
            ui.horizontal(|ui| {
                ui.label(RichText::new(&subject.title).heading().strong());
                ui.weak(&subject.subtitle);
            });
            door_card::show(app, ui);
            match subject.class.as_ref().map(|class| game.definitions.class(class)) {
                Some(Some(class)) => help(ui, &class.help),
                Some(None) => {
                    drop(ui.weak("No definition describes this class. Its keys are kept."))
                }
                None => drop(ui.weak("A change here is made in each of them, to that key alone.")),
            }
            flags(app, ui, subject);
            rows.show(app, ui, subject);
        });
        if !subject.is_current(&app.editor) {
            ui.ctx().request_repaint();
        }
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

fn flags(app: &mut App, ui: &mut Ui, subject: &Subject) {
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
                let label = format!("Set {}", flag.name);
                let outcome = app.editor.edit(&label, |it| edit::set_flags(it, flag.mask, is_on));
                app.editor.report(outcome);
            }
        }
    });
}
