//! What Jamb has told the mapper: the latest in the status bar, and all of it in a panel.

use std::collections::VecDeque;
use std::time::Duration;

use egui::{Color32, Label, RichText, Sense, Ui};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::{ICON_BLOCK, ICON_CHECK, ICON_WARNING};
use jamb_tools::Notice;

use super::{Feature, Panel, Place, panel_command};
use crate::{App, widgets};

const TITLE: &str = "Messages";
const MAX_KEPT: usize = 500;

pub(super) const FEATURE: Feature = Feature {
    commands: &[panel_command!("panel messages", TITLE)],
    panels: &[Panel { title: TITLE, place: Place::Bottom, is_open_at_first: false, ui: panel }],
    frame_done: collect,
    ..Feature::NONE
};

#[derive(Default)]
pub struct Messages {
    /// The latest last.
    pub all: VecDeque<Notice>,
    /// How many came with the latest.
    batch: usize,
    shown_until: f64,
}

fn collect(app: &mut App) {
    let (notices, now) = (app.editor.take_notices(), app.editor.now.unwrap_or_default());
    let Some(latest) = notices.last() else { return };
    let messages = app.state_mut::<Messages>();
    messages.shown_until = now + if matches!(latest, Notice::Done(_)) { 3.0 } else { 7.0 };
    messages.batch = notices.iter().filter(|it| !matches!(it, Notice::Done(_))).count();
    for notice in notices {
        if messages.all.back() != Some(&notice) {
            messages.all.push_back(notice);
        }
    }
    messages.all.drain(..messages.all.len().saturating_sub(MAX_KEPT));
    app.ctx.request_repaint();
}

fn parts(app: &App, notice: &Notice) -> (MaterialIcon, Color32, String) {
    let theme = app.theme();
    let (icon, colour, text) = match notice {
        Notice::Done(text) => (ICON_CHECK, theme.good, text),
        Notice::Warning(text) => (ICON_WARNING, theme.warning, text),
        Notice::Refused(text) => (ICON_BLOCK, theme.error, text),
    };
    (icon, colour, widgets::sentence(text))
}

/// Returns whether there is one fresh enough to show.
pub(crate) fn show_latest(app: &mut App, ui: &mut Ui) -> bool {
    let Some(messages) = app.state::<Messages>() else { return false };
    let seconds_left = messages.shown_until - app.editor.now.unwrap_or_default();
    let Some(latest) = messages.all.back().filter(|_| seconds_left > 0.0) else { return false };
    ui.ctx().request_repaint_after(Duration::from_secs_f64(seconds_left));
    let (icon, colour, mut text) = parts(app, latest);
    if messages.batch > 1 {
        text = format!("{} warnings; click to see them. {text}", messages.batch);
    }
    ui.label(icon.rich_text().color(colour));
    let text = RichText::new(text.replace('\n', " ")).color(colour);
    if ui.add(Label::new(text).truncate().sense(Sense::CLICK)).clicked() {
        app.dock.show(TITLE);
    }
    true
}

fn panel(app: &mut App, ui: &mut Ui) {
    let Some(messages) = app.state::<Messages>().filter(|messages| !messages.all.is_empty()) else {
        ui.weak("Warnings and refusals are kept here.");
        return;
    };
    egui::ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        for (icon, colour, text) in messages.all.iter().map(|notice| parts(app, notice)) {
            ui.horizontal_top(|ui| {
                ui.label(icon.rich_text().color(colour));
                ui.add(Label::new(text).wrap().selectable(true));
            });
        }
    });
}
