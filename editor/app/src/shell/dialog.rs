//! Modal dialogs. All are drawn in the window, since a desktop may have none of its own.

use std::time::Duration;

use egui::{Align, Id, Layout, Modal, Ui};
use jamb_tools::Outcome;

use crate::theme::GAP;
use crate::{App, widgets};

/// How often a dialog that waits for another thread looks again.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Stay,
    Close,
}

impl Flow {
    pub fn close_if(is_done: bool) -> Self {
        if is_done { Self::Close } else { Self::Stay }
    }
}

/// Push one on [`App::dialogs`]. Esc closes it.
pub trait Dialog {
    fn title(&self) -> String;

    fn ui(&mut self, app: &mut App, ui: &mut Ui) -> Flow;

    fn width(&self) -> f32 {
        420.0
    }

    /// Whether it waits for another thread, and so must be polled without any input.
    fn is_work(&self) -> bool {
        false
    }

    fn can_be_escaped(&self) -> bool {
        true
    }

    /// Runs before it is drawn, and may spare it that.
    fn poll(&mut self, _app: &mut App) -> Flow {
        Flow::Stay
    }

    /// Whether it hangs from the top, has no heading, and closes on a click beside it.
    fn is_palette(&self) -> bool {
        false
    }
}

impl App {
    pub(crate) fn open_dialog(&mut self, dialog: impl Dialog + 'static) -> Outcome {
        self.dialogs.push(Box::new(dialog));
        Ok(())
    }

    pub fn dialog_title(&self) -> Option<String> {
        self.dialogs.last().map(|dialog| dialog.title())
    }

    /// Whether a dialog is waiting for work on another thread.
    pub fn is_busy(&self) -> bool {
        self.dialogs.last().is_some_and(|dialog| dialog.is_work())
    }
}

pub fn show_top(app: &mut App) {
    let Some(mut dialog) = app.dialogs.pop() else { return };
    let depth = app.dialogs.len();
    if dialog.poll(app) == Flow::Close || draw(app, dialog.as_mut()) == Flow::Close {
        return app.ctx.request_repaint();
    }
    if dialog.is_work() {
        app.ctx.request_repaint_after(POLL_INTERVAL);
    }
    // Under any that it has opened.
    app.dialogs.insert(depth.min(app.dialogs.len()), dialog);
}

fn draw(app: &mut App, dialog: &mut dyn Dialog) -> Flow {
    let (ctx, title) = (app.ctx.clone(), dialog.title());
    let id = Id::unique(("dialog", &title));
    let mut area = Modal::default_area(id).accessible_name(&title).fade_in(false);
    if dialog.is_palette() {
        area = area.anchor(egui::Align2::CENTER_TOP, [0.0, 72.0]);
    }
    let margin = if dialog.is_palette() { GAP } else { GAP * 2.0 };
    let frame = egui::Frame::window(&ctx.global_style()).inner_margin(margin);
    let shown = Modal::new(id).area(area).frame(frame).show(&ctx, |ui| {
        ui.set_width(dialog.width().min(ctx.content_rect().width() - GAP * 8.0));
        if !dialog.is_palette() {
            ui.label(egui::RichText::new(title).heading().strong());
            ui.add_space(GAP);
        }
        dialog.ui(app, ui)
    });
    let is_escaped = dialog.can_be_escaped()
        && !shown.any_popup_open
        && widgets::take_key(&ctx, egui::Key::Escape);
    let is_left = dialog.is_palette() && shown.backdrop_response.clicked();
    Flow::close_if(shown.inner == Flow::Close || is_escaped || is_left)
}

/// The row at a dialog's foot, from right to left.
pub fn buttons<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(GAP * 1.5);
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), add).inner).inner
}

type Answer = Box<dyn FnOnce(&mut App) -> Outcome>;

/// Some text and a row of buttons.
pub struct Question {
    title: String,
    text: String,
    answers: Vec<(&'static str, Answer)>,
}

impl Question {
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self { title: title.into(), text: text.into(), answers: Vec::new() }
    }

    /// The first answer is the one that Enter gives.
    pub fn answer(
        mut self,
        label: &'static str,
        action: impl FnOnce(&mut App) -> Outcome + 'static,
    ) -> Self {
        self.answers.push((label, Box::new(action)));
        self
    }

    pub fn or_cancel(self) -> Self {
        self.answer("Cancel", |_| Ok(()))
    }
}

pub fn message(title: impl Into<String>, text: impl Into<String>) -> Box<dyn Dialog> {
    Box::new(Question::new(title, text).answer("OK", |_| Ok(())))
}

impl Dialog for Question {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn ui(&mut self, app: &mut App, ui: &mut Ui) -> Flow {
        ui.add(egui::Label::new(widgets::sentence(&self.text)).selectable(true));
        let mut chosen = None;
        buttons(ui, |ui| {
            for (index, (label, _)) in self.answers.iter().enumerate() {
                let button =
                    if index == 0 { widgets::primary_button(ui, label) } else { ui.button(*label) };
                chosen = chosen.or(button.clicked().then_some(index));
            }
        });
        let entered = || widgets::take_key(ui.ctx(), egui::Key::Enter).then_some(0);
        let Some(index) = chosen.or_else(entered) else { return Flow::Stay };
        let outcome = self.answers.swap_remove(index).1(app);
        app.editor.report(outcome);
        Flow::Close
    }
}
