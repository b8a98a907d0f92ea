//! The list of undo steps. A click goes back or forward to one.

use egui::Ui;
use egui_material_icons::icons::{ICON_EDIT, ICON_FLAG, ICON_REDO};
use jamb_tools::action::HistoryAction;

use crate::context::Context;
use crate::theme::ROW_HEIGHT;
use crate::widgets;

#[derive(Default)]
pub struct HistoryPanel {
    /// The step that the list last scrolled to.
    followed: usize,
}

impl HistoryPanel {
    pub fn show(&mut self, cx: &Context, ui: &mut Ui) {
        let applied = cx.editor().history().applied();
        let count = cx.editor().history().labels().len();
        let has_moved = std::mem::replace(&mut self.followed, applied) != applied;
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            count + 1,
            |ui, rows| {
                if has_moved {
                    let top =
                        ui.max_rect().top() + (applied as f32 - rows.start as f32) * ROW_HEIGHT;
                    let row = egui::Rect::from_x_y_ranges(
                        ui.max_rect().x_range(),
                        top..=top + ROW_HEIGHT,
                    );
                    ui.scroll_to_rect(row, None);
                }
                let labels = ["Start"].into_iter().chain(cx.editor().history().labels());
                for (step, label) in labels.enumerate().skip(rows.start).take(rows.len()) {
                    let icon = if step == 0 {
                        ICON_FLAG
                    } else if step > applied {
                        ICON_REDO
                    } else {
                        ICON_EDIT
                    };
                    ui.set_opacity(if step > applied { 0.5 } else { 1.0 });
                    if widgets::list_row(ui, icon, label, step == applied).clicked() {
                        cx.queue(HistoryAction::GoTo(step));
                    }
                }
            },
        );
    }
}
