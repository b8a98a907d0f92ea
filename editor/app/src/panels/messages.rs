//! What Jamb has told the mapper: the latest in the status bar, and all of it in a panel.

use std::time::Duration;

use egui::{Color32, Label, RichText, Sense, Ui};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::{ICON_BLOCK, ICON_CHECK, ICON_WARNING};
use jamb_tools::Notice;

use crate::action::WindowAction;
use crate::context::Context;
use crate::panel_id::PanelId;
use crate::widgets;

fn parts(cx: &Context, notice: &Notice) -> (MaterialIcon, Color32, String) {
    let theme = cx.theme;
    let (icon, colour, text) = match notice {
        Notice::Done(text) => (ICON_CHECK, theme.good, text),
        Notice::Warning(text) => (ICON_WARNING, theme.warning, text),
        Notice::Refused(text) => (ICON_BLOCK, theme.error, text),
    };
    (icon, colour, widgets::sentence(text))
}

/// Returns whether there is one fresh enough to show.
pub fn show_latest(cx: &Context, ui: &mut Ui) -> bool {
    let messages = &cx.map.messages;
    let seconds_left = messages.shown_until - cx.editor().now.unwrap_or_default();
    if seconds_left <= 0.0 {
        return false;
    }
    let Some(latest) = messages.all.back() else { return false };
    ui.ctx().request_repaint_after(Duration::from_secs_f64(seconds_left));
    let (icon, colour, mut text) = parts(cx, latest);
    if messages.batch_warnings > 1 {
        text = format!("{} warnings; click to see them. {text}", messages.batch_warnings);
    }
    ui.label(icon.rich_text().color(colour));
    let text = RichText::new(text.replace('\n', " ")).color(colour);
    if ui.add(Label::new(text).truncate().sense(Sense::CLICK)).clicked() {
        cx.queue(WindowAction::ShowPanel(PanelId::Messages));
    }
    true
}

pub fn show(cx: &Context, ui: &mut Ui) {
    let messages = &cx.map.messages;
    if messages.all.is_empty() {
        ui.weak("Warnings and refusals are kept here.");
        return;
    }
    egui::ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        for (icon, colour, text) in messages.all.iter().map(|notice| parts(cx, notice)) {
            ui.horizontal_top(|ui| {
                ui.label(icon.rich_text().color(colour));
                ui.add(Label::new(text).wrap().selectable(true));
            });
        }
    });
}
