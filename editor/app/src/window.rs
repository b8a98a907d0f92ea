//! The order of work in a frame.

use egui::{Event, Ui};
use jamb_tools::Refusal;

use crate::action::FileAction;
use crate::app::{App, Parts};
use crate::dialogs::{self, Flow};
use crate::shell::{menu_bar, status_bar, tab_bar, tool_bar};
use crate::theme::Theme;
use crate::{dispatch, widgets};

impl eframe::App for App {
    /// This runs while the window is minimised too, when `ui` does not.
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        self.window.hold_up_closing(ctx);
        if let Some(request) = self.termination.take_request() {
            self.window.note_termination(ctx, request);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.frame(ui);
    }

    fn on_exit(&mut self) {
        self.save_settings();
        for session in self.sessions.all_mut() {
            session.map.builds.run = None;
            // A window can also be closed from outside, with no question asked; its work is then kept.
            if self.window.has_quit() {
                session.map.autosave().clear();
            }
        }
        self.services.autosaves.flush();
    }

    /// The panels paint no background of their own, which is slow without a graphics card.
    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        Theme::of(&self.ctx).panel.to_normalized_gamma_f32()
    }
}

impl App {
    pub fn frame(&mut self, ui: &mut Ui) {
        if self.is_starting {
            show_dialog(self);
            // If no map could be read, the blank one stays.
            self.is_starting &= self.is_busy();
            if self.is_starting {
                return;
            }
        }
        take_input(self);
        update_maps(self);
        show_bars(self, ui);
        egui::CentralPanel::no_frame().show(ui, |ui| show_panels_and_views(self, ui));
        dispatch::run_queued(self);
        show_dialog(self);
        dispatch::run_queued(self);
        finish_frame(self);
    }
}

fn take_input(app: &mut App) {
    let ctx = app.ctx.clone();
    app.map_mut().workbench.editor.now = Some(ctx.input(|input| input.time));
    // These can change the selection or the map in front, and yet take no keyboard from a field.
    let is_selecting_wheel =
        |event: &Event| matches!(event, Event::MouseWheel { modifiers, .. } if modifiers.any());
    let leaves_field = ctx.input(|input| {
        !input.raw.dropped_files.is_empty() || input.events.iter().any(is_selecting_wheel)
    });
    if leaves_field || app.window.is_ending() {
        widgets::leave_field(&ctx);
    }
    if app.window.take_close_request() {
        app.map_mut().workbench.cancel_gesture();
        app.dialogs.retain(|dialog| !dialog.can_be_escaped());
        app.actions.push(FileAction::Quit);
    }
    let Parts { cx, keys, .. } = app.parts();
    keys.handle(&cx, &ctx);
    if let Some(Some(paste)) = app.actions.report(app.clipboard.take_paste(&ctx)) {
        app.actions.push(paste);
    }
    // A dialog is about the map in front, so no other may take its place meanwhile.
    if app.dialogs.is_empty() {
        for file in ctx.input(|input| input.raw.dropped_files.clone()).iter().rev() {
            app.actions.push(FileAction::Open(Some(file.path().to_owned())));
        }
    }
}

/// Collects what jobs have finished. Of the maps in the background, only builds are followed.
fn update_maps(app: &mut App) {
    let ctx = app.ctx.clone();
    if ctx.input(|input| input.events.contains(&Event::WindowFocused(true))) {
        app.map_mut().look_at_disk();
    }
    // A log-out may leave no time to write, but it first takes the keyboard away.
    if ctx.input(|input| input.events.contains(&Event::WindowFocused(false))) {
        for session in app.sessions.all() {
            session.map.autosave().write_now();
        }
    }
    for index in 0..app.sessions.all().len() {
        dispatch::follow_build(app, index);
    }
    dispatch::follow_disk(app);
    let has_dialog = !app.dialogs.is_empty();
    let Parts { mut cx, views, keys, .. } = app.parts();
    views.update(&mut cx, &ctx, keys, has_dialog);
    if let Some(report) = cx.map.checks.take_report() {
        cx.map.workbench.findings.set_report(report);
    }
}

fn show_bars(app: &mut App, ui: &mut Ui) {
    let Parts { cx, panels, views, .. } = app.parts();
    egui::Panel::top("top").frame(cx.theme.bar_frame()).show(ui, |ui| {
        menu_bar::show(&cx, ui);
        tool_bar::show(&cx, ui);
    });
    let status = egui::Panel::bottom("status").frame(cx.theme.bar_frame());
    status.show(ui, |ui| status_bar::show(&cx, ui, panels, views));
}

/// Panels and their actions come before the views, so that a field commits before a click selects
/// something else, and the views show in this frame whatever the panels changed.
fn show_panels_and_views(app: &mut App, ui: &mut Ui) {
    app.map_mut().workbench.update_guides();
    if !app.map().game().profile.has_compiler {
        app.dock.hide(crate::panel_id::PanelId::Build);
    }
    let Parts { mut cx, panels, dock, .. } = app.parts();
    let Some(rect) = dock.show_panels(&mut cx, ui, panels) else { return };
    let rect = tab_bar::show(&app.sessions, &app.actions, ui, rect);
    let Parts { cx, views, .. } = app.parts();
    let rect = views.show_tool_strip(&cx, ui, rect);
    dispatch::run_queued(app);
    let Parts { mut cx, views, keys, pointer, .. } = app.parts();
    views.show(&mut cx, ui, rect, keys, pointer);
}

fn show_dialog(app: &mut App) {
    let Some(mut dialog) = app.dialogs.pop() else { return };
    let ctx = app.ctx.clone();
    match dialogs::show(dialog.as_mut(), &mut app.parts().cx, &ctx) {
        Flow::Stay => return app.dialogs.push(dialog),
        Flow::Close => {}
        Flow::Run(action) => dispatch::run(app, action),
        Flow::Submit(action) => {
            if let Err(Refusal(reason)) = dispatch::apply(app, action) {
                dialog.refused(reason);
                app.dialogs.push(dialog);
            }
        }
    }
    ctx.request_repaint();
}

/// After all of the frame's input has taken effect.
fn finish_frame(app: &mut App) {
    let ctx = app.ctx.clone();
    let light = crate::map::checked_light_options(app.map(), &app.settings);
    let map = app.map_mut();
    if map.is_on_screen {
        map.checks.follow(&map.workbench.editor, &map.scripts, light, &map.wake);
    }
    map.update_scripts();
    map.store_reversal();
    for session in app.sessions.all_mut() {
        session.map.update_autosave();
    }
    let map = &mut app.sessions.active_mut().map;
    for warning in app.sound.follow(&map.workbench, &app.settings, !app.dialogs.is_empty()) {
        map.warn(warning);
    }
    if map.messages.add(map.workbench.editor.take_notices(), ctx.input(|input| input.time)) {
        ctx.request_repaint();
    }
    app.window.finish_frame(&ctx, map, &mut app.settings);
    app.note_preferences();
    app.keys.note_focus(&ctx, !app.dialogs.is_empty());
}
