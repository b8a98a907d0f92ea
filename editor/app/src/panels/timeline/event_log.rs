//! The event log: what fired what, what refused and why, and which classes are not simulated.

use egui::{Atom, Button, RichText, ScrollArea, Ui, vec2};

use jamb_tools::action::TimelineAction;

use super::selecting::select;
use crate::context::Context;
use crate::controls::log_style::{colour_of, icon_of};

const LINE_HEIGHT: f32 = 19.0;

#[derive(Default)]
pub(super) struct EventLog {
    has_details: bool,
    /// How many lines were past when the list last scrolled to the present.
    followed: usize,
}

impl EventLog {
    pub fn show(&mut self, cx: &Context, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let details = ui.checkbox(&mut self.has_details, "Details");
            details.on_hover_text("Also lists states, sounds and area portals.");
            unsimulated_classes(cx, ui);
        });
        let Some(run) = cx.workbench().preview.run() else { return };
        let timeline = run.timeline();
        let lines = run.log_lines(self.has_details);
        let theme = cx.theme;
        let entry = |line: usize| &timeline.log()[lines[line]];
        if lines.is_empty() {
            ui.weak("Nothing has been set off yet.");
        }
        let is_past =
            |&index: &usize| f64::from(timeline.log()[index].time_ms) <= timeline.time_ms();
        let past = lines.partition_point(is_past);
        let mut list =
            ScrollArea::vertical().id_salt("log").auto_shrink(false).min_scrolled_height(0.0);
        // A list under the pointer is being read or clicked, and must hold still.
        if std::mem::replace(&mut self.followed, past) != past
            && !ui.rect_contains_pointer(ui.max_rect())
        {
            let offset = (past + 1).min(lines.len()) as f32 * LINE_HEIGHT - ui.available_height();
            list = list.vertical_scroll_offset(offset.max(0.0));
        }
        let mut clicked = None;
        let spacing = ui.spacing_mut();
        spacing.item_spacing.y = 0.0;
        spacing.interact_size.y = LINE_HEIGHT;
        spacing.button_padding = vec2(4.0, 0.0);
        list.show_rows(ui, LINE_HEIGHT, lines.len(), |ui, shown| {
            for line in shown {
                let entry = entry(line);
                let opacity = if line < past { 1.0 } else { 0.5 };
                let text = entry.describe_briefly(timeline.level()).replace('\n', " ");
                let colour = colour_of(theme, entry).gamma_multiply(opacity);
                let time = format!("{:5.2}", f64::from(entry.time_ms) / 1000.0);
                let atoms = (
                    RichText::new(time)
                        .monospace()
                        .size(11.5)
                        .color(theme.weak_text.gamma_multiply(opacity)),
                    icon_of(entry).rich_text().size(13.0).color(colour),
                    egui::AtomExt::atom_shrink(RichText::new(&text).size(12.5).color(colour), true),
                    Atom::grow(),
                );
                let row = Button::selectable(false, atoms)
                    .truncate()
                    .min_size(vec2(ui.available_width(), LINE_HEIGHT));
                let in_full = |ui: &mut Ui| {
                    ui.label(entry.describe(timeline.level()));
                };
                if ui.add(row).accessible_name(&text).on_hover_ui(in_full).clicked() {
                    clicked = Some((entry.entity, entry.time_ms));
                }
            }
        });
        let Some((entity, time_ms)) = clicked else { return };
        if let Some(entity) = entity {
            select(cx, &[entity]);
        }
        if !cx.workbench().preview.is_in_walk() {
            cx.queue(TimelineAction::Seek { time_ms: time_ms.into() });
        }
    }
}

fn unsimulated_classes(cx: &Context, ui: &mut Ui) {
    let Some(classes) = cx.workbench().preview.run().map(|run| run.unsimulated_classes()) else {
        return;
    };
    if classes.is_empty() {
        return;
    }
    let menu = ui.menu_button(format!("Not simulated: {}", classes.len()), |ui| {
        ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
            for (class, entities) in classes {
                if ui.add(Button::new(class).right_text(entities.len().to_string())).clicked() {
                    select(cx, entities);
                }
            }
        });
    });
    menu.response.on_hover_text(
        "These classes work in the game and do nothing here. Choose one to select its entities.",
    );
}
