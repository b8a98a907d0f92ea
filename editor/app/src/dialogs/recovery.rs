//! Offers the work that an editor left behind when it was killed or failed.

use std::time::{Duration, SystemTime};

use egui::{Align, Layout, RichText, Ui};
use jamb_workspace::Recovered;

use super::dialog::{Dialog, Flow};
use crate::action::FileAction;
use crate::context::Context;
use crate::map::recovered_name;
use crate::theme::GAP;
use crate::widgets;

/// What is not restored or discarded is offered again the next time.
pub struct RecoveryOffers {
    offers: Vec<Recovered>,
    /// The one whose Discard button has been pressed, and waits to be confirmed.
    discarding: Option<usize>,
}

enum Choice {
    Restore,
    Discard,
}

fn age(elapsed: Duration) -> String {
    match elapsed.as_secs() / 60 {
        0 | 1 => "a moment ago".into(),
        minutes @ ..120 => format!("{minutes} minutes ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

impl RecoveryOffers {
    pub fn new(offers: Vec<Recovered>) -> Self {
        Self { offers, discarding: None }
    }

    fn row(&mut self, ui: &mut Ui, index: usize) -> Option<Choice> {
        let recovered = &self.offers[index];
        let mut choice = None;
        ui.horizontal(|ui| {
            ui.strong(recovered_name(recovered));
            ui.weak(age(SystemTime::now()
                .duration_since(recovered.written_at)
                .unwrap_or_default()));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if self.discarding == Some(index) {
                    // Keep comes under the pointer, so that a double click discards nothing.
                    if ui.add_sized([150.0, 0.0], egui::Button::new("Keep it")).clicked() {
                        self.discarding = None;
                    }
                    if ui.button("Discard for good").clicked() {
                        choice = Some(Choice::Discard);
                    }
                    return;
                }
                if widgets::primary_button(ui, "Restore").clicked() {
                    choice = Some(Choice::Restore);
                }
                if ui.button("Discard…").clicked() {
                    self.discarding = Some(index);
                }
            });
        });
        let place = recovered.file.as_ref().map(|file| file.path().display().to_string());
        let place = RichText::new(place.unwrap_or("Never saved".into())).weak();
        ui.add(egui::Label::new(place).truncate());
        choice
    }

    fn settle(&mut self, cx: &Context, index: usize, choice: Choice) {
        let recovered = self.offers.remove(index);
        self.discarding = None;
        match choice {
            Choice::Restore => cx.queue(FileAction::Recover(recovered)),
            Choice::Discard => {
                if let Err(cause) = recovered.discard() {
                    cx.warn(format!("the recovery file was not deleted: {cause}"));
                }
            }
        }
    }
}

impl Dialog for RecoveryOffers {
    fn title(&self) -> String {
        "Recover unsaved work".into()
    }

    fn width(&self) -> f32 {
        520.0
    }

    fn ui(&mut self, cx: &mut Context, ui: &mut Ui) -> Flow {
        ui.label(
            "Jamb ended before this work was saved. Restoring it changes no file until you save.",
        );
        ui.add_space(GAP);
        let mut chosen = None;
        egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for index in 0..self.offers.len() {
                if let Some(choice) = self.row(ui, index) {
                    chosen = Some((index, choice));
                }
            }
        });
        if let Some((index, choice)) = chosen {
            self.settle(cx, index, choice);
        }
        widgets::dialog_buttons(ui, |ui| {
            let restores_all =
                self.offers.len() > 1 && widgets::primary_button(ui, "Restore all").clicked();
            if restores_all || widgets::take_key(ui.ctx(), egui::Key::Enter) {
                for recovered in self.offers.drain(..) {
                    cx.queue(FileAction::Recover(recovered));
                }
            }
            let later =
                ui.button("Later").on_hover_text("It stays under File, Recover unsaved work.");
            Flow::close_if(later.clicked() || self.offers.is_empty())
        })
    }
}
