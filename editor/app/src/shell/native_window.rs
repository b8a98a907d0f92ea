//! The desktop's window: its title, its size, and requests to close it.

use std::sync::mpsc::Sender;

use egui::ViewportCommand;
use jamb_workspace::Settings;

use crate::map::OpenMap;

const DESKTOP_BARS_HEIGHT: f32 = 64.0;

#[derive(Default)]
pub struct NativeWindow {
    title: String,
    has_fitted_screen: bool,
    /// The desktop has asked to close it, and the next frame will ask about unsaved work.
    is_close_requested: bool,
    /// Any unsaved work was saved or given up.
    has_quit: bool,
    /// Dropped at the end of the next frame, which lets the program end.
    termination: Option<Sender<()>>,
}

impl NativeWindow {
    /// Only a frame can commit typed text and so tell whether work is unsaved, so every request to
    /// close is first refused.
    pub fn hold_up_closing(&mut self, ctx: &egui::Context) {
        if ctx.input(|input| input.viewport().close_requested()) && !self.has_quit {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.is_close_requested = true;
            request_frame(ctx);
        }
    }

    pub fn note_termination(&mut self, ctx: &egui::Context, request: Sender<()>) {
        self.termination = Some(request);
        request_frame(ctx);
    }

    /// Whether this frame may be the last, so that typed text must be committed in it.
    pub fn is_ending(&self) -> bool {
        self.is_close_requested || self.termination.is_some()
    }

    pub fn take_close_request(&mut self) -> bool {
        std::mem::take(&mut self.is_close_requested)
    }

    /// For a question that must be seen.
    pub fn bring_to_front(&self, ctx: &egui::Context) {
        ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
        ctx.send_viewport_cmd(ViewportCommand::Focus);
    }

    pub fn quit(&mut self, ctx: &egui::Context) {
        self.has_quit = true;
        ctx.send_viewport_cmd(ViewportCommand::Close);
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub fn finish_frame(&mut self, ctx: &egui::Context, map: &OpenMap, settings: &mut Settings) {
        self.termination = None;
        let mark = if map.has_unsaved_work() { "*" } else { "" };
        let title = format!("{}{mark} - Jamb", map.name());
        if title != self.title {
            self.title.clone_from(&title);
            ctx.send_viewport_cmd(ViewportCommand::Title(title));
        }
        if self.has_fitted_screen {
            let is_maximised = ctx.input(|input| input.viewport().maximized);
            settings.is_maximised = is_maximised.unwrap_or(settings.is_maximised);
        } else {
            self.has_fitted_screen = true;
            fit_screen(ctx);
        }
    }
}

/// Even while the window is minimised.
fn request_frame(ctx: &egui::Context) {
    ctx.send_viewport_cmd(ViewportCommand::RequestPaintWhileHidden);
    ctx.request_repaint();
}

/// A window that opens as large as the screen would reach under its title bar and the desktop's panels.
fn fit_screen(ctx: &egui::Context) {
    let screen = ctx.input(|input| input.viewport().monitor_size);
    if screen.is_some_and(|screen| ctx.content_rect().height() + DESKTOP_BARS_HEIGHT > screen.y) {
        ctx.send_viewport_cmd(ViewportCommand::Maximized(true));
    }
}
