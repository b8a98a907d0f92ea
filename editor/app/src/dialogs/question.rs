//! A question or a message, with a button for each answer.

use egui::Ui;

use super::dialog::{Dialog, Flow};
use crate::action::Question;
use crate::context::Context;
use crate::widgets;

impl Dialog for Question {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn ui(&mut self, _: &mut Context, ui: &mut Ui) -> Flow {
        ui.add(egui::Label::new(widgets::sentence(&self.text)).selectable(true));
        let mut chosen = None;
        widgets::dialog_buttons(ui, |ui| {
            for (index, (label, _)) in self.answers.iter().enumerate() {
                let button =
                    if index == 0 { widgets::primary_button(ui, label) } else { ui.button(*label) };
                if button.clicked() {
                    chosen = Some(index);
                }
            }
        });
        if chosen.is_none() && widgets::take_key(ui.ctx(), egui::Key::Enter) {
            chosen = Some(0);
        }
        let Some(index) = chosen else { return Flow::Stay };
        self.answers[index].1.take().map_or(Flow::Close, Flow::Run)
    }
}
