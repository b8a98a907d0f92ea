//! Asks before anything that came with a map is run.

use egui::{Label, RichText, ScrollArea, Ui};
use jamb_workspace::build::{Action, TrustRequest};

use super::dialog::{Dialog, Flow};
use crate::action::BuildAction;
use crate::context::Context;
use crate::theme::GAP;
use crate::widgets;

const LIST_HEIGHT: f32 = 320.0;

pub struct TrustQuestion {
    request: Box<TrustRequest>,
    /// What was refused, to be done once the user has agreed.
    then: Option<BuildAction>,
}

impl TrustQuestion {
    pub fn new(request: Box<TrustRequest>, then: BuildAction) -> Self {
        Self { request, then: Some(then) }
    }

    /// Whether nothing foreign would run, and only a game's folder would be written.
    fn only_copies(&self) -> bool {
        self.request.actions().all(|action| matches!(action, Action::CopyInto(_)))
    }
}

impl Dialog for TrustQuestion {
    fn title(&self) -> String {
        if self.only_copies() { "Copy the map into the game?" } else { "Trust these programs?" }
            .into()
    }

    fn width(&self) -> f32 {
        680.0
    }

    fn ui(&mut self, cx: &mut Context, ui: &mut Ui) -> Flow {
        ui.label(if self.only_copies() {
            "This engine loads maps only from its own folders."
        } else {
            "These are neither built in nor in your settings. They can do anything that you can \
             on this computer, so go on only if you trust where they came from."
        });
        if let Some(profile) = self.request.profile() {
            ui.weak(format!("Profile: {}", profile.display()));
        }
        ui.add_space(GAP);
        cx.theme.card().fill(cx.theme.sunken).show(ui, |ui| {
            ui.set_width(ui.available_width());
            // The bar always shows, so that a long list cannot pass for a short one.
            ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
            ScrollArea::vertical().max_height(LIST_HEIGHT).auto_shrink([false, true]).show(
                ui,
                |ui| {
                    for action in self.request.actions() {
                        let (verb, subject) = action.words();
                        ui.weak(widgets::sentence(verb));
                        ui.add(
                            Label::new(RichText::new(subject).monospace()).wrap().selectable(true),
                        );
                    }
                },
            );
        });
        ui.weak("The answer holds for the maps in this folder, until any of this changes.");
        // Enter answers nothing here: a key that was meant for the map must not give consent.
        widgets::dialog_buttons(ui, |ui| {
            let is_cancelled = widgets::primary_button(ui, "Cancel").clicked();
            let label = if self.only_copies() { "Copy and play" } else { "Trust and run" };
            if ui.button(label).clicked()
                && let Some(then) = self.then.take()
            {
                return Flow::Run(BuildAction::Trust(self.request.clone(), Box::new(then)).into());
            }
            Flow::close_if(is_cancelled)
        })
    }
}
