//! What every dialog is, and the frame around it.

use std::path::PathBuf;

use egui::{Id, Modal, Ui};

use crate::action::Action;
use crate::context::Context;
use crate::theme::GAP;
use crate::widgets;

pub enum Flow {
    Stay,
    Close,
    /// Closes, and has the action carried out.
    Run(Action),
    /// As `Run`, but if the action is refused the dialog stays, and is told why.
    Submit(Action),
}

impl Flow {
    pub fn close_if(is_done: bool) -> Self {
        if is_done { Self::Close } else { Self::Stay }
    }
}

pub trait Dialog {
    fn title(&self) -> String;

    fn ui(&mut self, cx: &mut Context, ui: &mut Ui) -> Flow;

    fn width(&self) -> f32 {
        420.0
    }

    /// Whether it waits for a job.
    fn is_work(&self) -> bool {
        false
    }

    /// While one that Esc cannot close is open, queued actions wait.
    fn can_be_escaped(&self) -> bool {
        true
    }

    /// Runs before it is drawn, and may spare it that.
    fn poll(&mut self) -> Flow {
        Flow::Stay
    }

    /// Whether it hangs from the top, has no heading, and closes on a click beside it.
    fn is_palette(&self) -> bool {
        false
    }

    /// After a [`Flow::Submit`] that failed.
    fn refused(&mut self, _reason: String) {}

    /// After a path request that ends in [`crate::action::WindowAction::PathChosen`].
    fn path_chosen(&mut self, _path: PathBuf) {}
}

pub fn show(dialog: &mut dyn Dialog, cx: &mut Context, ctx: &egui::Context) -> Flow {
    match dialog.poll() {
        Flow::Stay => draw(dialog, cx, ctx),
        done => done,
    }
}

fn draw(dialog: &mut dyn Dialog, cx: &mut Context, ctx: &egui::Context) -> Flow {
    let title = dialog.title();
    let id = Id::unique(("dialog", &title));
    let mut area = Modal::default_area(id).accessible_name(&title).fade_in(false);
    if dialog.is_palette() {
        area = area.anchor(egui::Align2::CENTER_TOP, [0.0, 72.0]);
    }
    let margin = if dialog.is_palette() { GAP } else { GAP * 2.0 };
    let frame = egui::Frame::window(&ctx.global_style()).inner_margin(margin);
    let shown = Modal::new(id).area(area).frame(frame).show(ctx, |ui| {
        ui.set_width(dialog.width().min(ctx.content_rect().width() - GAP * 8.0));
        if !dialog.is_palette() {
            ui.label(egui::RichText::new(title).heading().strong());
            ui.add_space(GAP);
        }
        dialog.ui(cx, ui)
    });
    let is_escaped = dialog.can_be_escaped()
        && !shown.any_popup_open
        && widgets::take_key(ctx, egui::Key::Escape);
    let is_left = dialog.is_palette() && shown.backdrop_response.clicked();
    match shown.inner {
        Flow::Stay => Flow::close_if(is_escaped || is_left),
        done => done,
    }
}
