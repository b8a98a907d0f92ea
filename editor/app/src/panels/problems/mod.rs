//! The Problems panel, and the checks' verdict in the status bar.

mod list;
mod panel;
mod status;

use egui::Ui;

use self::list::List;
use crate::context::Context;

#[derive(Default)]
pub struct ProblemsPanel {
    list: List,
}

impl ProblemsPanel {
    pub fn show(&mut self, cx: &Context, ui: &mut Ui) {
        panel::show(cx, ui, &mut self.list);
    }

    pub fn status(&mut self, cx: &Context, ui: &mut Ui) {
        self.list.follow(cx);
        status::show(cx, ui, self.list.counts);
    }
}
