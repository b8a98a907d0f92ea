//! The window's state, and the order of work in a frame.

use std::any::{Any, TypeId};
use std::borrow::{Borrow, BorrowMut};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use eframe::egui_wgpu::RenderState;
use jamb_job::Wake;
use jamb_scene::Scene;
use jamb_tools::command::{CommandTable, HostCommand};
use jamb_tools::keymap::Keymap;
use jamb_tools::{Editor, Notice, Outcome};
use jamb_workspace::{GameRequest, Home, Settings};

use crate::features::{self, FEATURES, first_frame};
use crate::open_map::{self, OpenMap, Start};
use crate::shell::dialog::Dialog;
use crate::shell::dock::Dock;
use crate::shell::{dialog, dock, keys, menus, status_bar, tool_bar};
use crate::theme::Theme;
use crate::views::{self, Views};

/// A command that needs the window.
pub type Command = HostCommand<App>;

pub struct App {
    pub editor: Editor,
    pub map: OpenMap,
    /// Written to disk when the window closes, and by [`Self::save_settings`].
    pub settings: Settings,
    pub home: Home,
    /// What the command line asked for, which holds for every map of this run.
    pub request: GameRequest,
    pub(crate) ctx: egui::Context,
    pub(crate) commands: Rc<CommandTable<App>>,
    pub(crate) keymap: Keymap,
    pub(crate) dock: Dock,
    pub(crate) views: Views,
    /// Only the last is shown.
    pub(crate) dialogs: Vec<Box<dyn Dialog>>,
    queued_lines: Vec<String>,
    /// What each feature keeps between frames. An entry is `None` while it is lent out.
    states: HashMap<TypeId, Option<Box<dyn Any>>>,
}

impl App {
    pub fn new(creation: &eframe::CreationContext<'_>, start: Start) -> Self {
        Self::on(creation.egui_ctx.clone(), creation.wgpu_render_state.clone(), start)
    }

    /// Without a render state, as in most tests, the views take input but stay blank.
    pub fn on(ctx: egui::Context, render_state: Option<RenderState>, start: Start) -> Self {
        let Start { home, settings, request, warning, loading } = start;
        Theme::install(&ctx, &settings.theme);
        let commands = Rc::new(features::command_table());
        let mut app = Self {
            editor: open_map::blank_editor(),
            map: OpenMap::default(),
            dock: Dock::restore(settings.layout.as_deref()),
            views: Views::new(render_state, &ctx),
            dialogs: vec![Box::new(loading)],
            queued_lines: Vec::new(),
            states: HashMap::new(),
            settings,
            home,
            request,
            ctx,
            commands,
            keymap: Keymap::default(),
        };
        app.editor.navigation.fly_speed = app.settings.fly_speed;
        if let Some(warning) = warning {
            app.dialogs.insert(0, dialog::message("Settings", warning));
        }
        FEATURES.iter().for_each(|feature| (feature.started)(&mut app));
        app
    }

    /// Runs a command line once the panels are drawn, and shows any refusal.
    pub fn run(&mut self, line: impl Into<String>) {
        self.queued_lines.push(line.into());
        self.ctx.request_repaint();
    }

    pub fn run_now(&mut self, line: &str) -> Outcome {
        self.commands.clone().run(self, line)
    }

    fn run_queued(&mut self) {
        let mut lines = std::mem::take(&mut self.queued_lines).into_iter();
        while let Some(line) = lines.next() {
            if let Some(label) = self.slow_command(&line) {
                // The rest wait too, and so keep their order.
                return self.behind_a_bar(label, move |app| {
                    app.queued_lines.splice(..0, lines);
                    app.run_now(&line)
                });
            }
            let outcome = self.run_now(&line);
            self.editor.report(outcome);
        }
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.editor.notify(Notice::Done(text.into()));
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.editor.notify(Notice::Warning(text.into()));
    }

    pub fn theme(&self) -> &'static Theme {
        Theme::of(&self.ctx)
    }

    /// For another thread to call when it has something to show.
    pub fn waker(&self) -> Wake {
        let ctx = self.ctx.clone();
        Arc::new(move || ctx.request_repaint())
    }

    /// A feature's state, unless it was never made or [`Self::with_state`] has it.
    pub fn state<T: Any>(&self) -> Option<&T> {
        self.states.get(&TypeId::of::<T>())?.as_ref()?.downcast_ref()
    }

    /// Makes it on first use. Inside [`Self::with_state`], use the one that was lent.
    pub fn state_mut<T: Any + Default>(&mut self) -> &mut T {
        let slot =
            self.states.entry(TypeId::of::<T>()).or_insert_with(|| Some(Box::<T>::default()));
        debug_assert!(slot.is_some(), "{} is lent out", std::any::type_name::<T>());
        let state = slot.get_or_insert_with(|| Box::<T>::default());
        state.downcast_mut().expect("states are filed by their type")
    }

    /// Lends a feature its state and the window together.
    pub fn with_state<T: Any + Default, R>(
        &mut self,
        action: impl FnOnce(&mut T, &mut Self) -> R,
    ) -> R {
        self.state_mut::<T>();
        let lent = self.states.insert(TypeId::of::<T>(), None).flatten();
        let mut state: Box<T> = lent.and_then(|state| state.downcast().ok()).unwrap_or_default();
        let result = action(&mut state, self);
        self.states.insert(TypeId::of::<T>(), Some(state));
        result
    }

    pub fn save_settings(&mut self) {
        self.settings.layout = self.dock.to_text();
        self.settings.fly_speed = self.editor.navigation.fly_speed;
        if let Err(error) = self.settings.save(&self.home) {
            self.warn(error.to_string());
        }
    }

    /// `None` without a render state.
    pub fn scene(&self) -> Option<&Scene> {
        Some(&self.views.graphics.as_ref()?.scene)
    }

    /// Panels come before the views, so that a field commits before a click selects something
    /// else, and the views show in this frame whatever the panels changed.
    pub fn frame(&mut self, ui: &mut egui::Ui) {
        self.editor.now = Some(ui.input(|input| input.time));
        if first_frame::is_starting(self) {
            dialog::show_top(self);
            if first_frame::is_starting(self) {
                return;
            }
        }
        keys::handle(self);
        FEATURES.iter().for_each(|feature| (feature.update)(self));

        egui::Panel::top("top").frame(self.theme().bar_frame()).show(ui, |ui| {
            menus::show(self, ui);
            tool_bar::show(self, ui);
        });
        let status = egui::Panel::bottom("status").frame(self.theme().bar_frame());
        status.show(ui, |ui| status_bar::show(self, ui));
        egui::CentralPanel::no_frame().show(ui, |ui| {
            let views_rect = dock::show(self, ui);
            self.run_queued();
            if let Some(rect) = views_rect {
                views::show(self, ui, rect);
            }
        });

        dialog::show_top(self);
        self.run_queued();
        FEATURES.iter().for_each(|feature| (feature.frame_done)(self));
        keys::note_focus(self);
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.frame(ui);
    }

    fn on_exit(&mut self) {
        self.save_settings();
        FEATURES.iter().for_each(|feature| (feature.closing)(self));
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        self.theme().window.to_normalized_gamma_f32()
    }
}

impl Borrow<Editor> for App {
    fn borrow(&self) -> &Editor {
        &self.editor
    }
}

impl BorrowMut<Editor> for App {
    fn borrow_mut(&mut self) -> &mut Editor {
        &mut self.editor
    }
}
