//! Runs the [`App`] in one window with one graphics device. If the device is lost, as it can be
//! after a suspend or a driver's reset, the window closes and the app waits whole for the next.

use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, OnceLock};

use eframe::wgpu::DeviceLostReason;
use egui::{Pos2, Vec2, ViewportBuilder, ViewportCommand};

use crate::app::{App, Start};

pub(crate) const FIRST_SIZE: Vec2 = Vec2::new(1440.0, 900.0);
/// One or two come from resizing the window while a thumbnail is drawn, and do no harm.
const FAULTS_BEFORE_TELLING: usize = 8;

pub(crate) enum Stage {
    Starting(Box<Start>),
    Running(Box<App>),
    Lost(Box<App>, Loss),
    Over,
}

#[derive(Clone, Copy)]
pub(crate) struct Loss {
    /// The mapper asked for it.
    pub is_deliberate: bool,
    /// Where the window was, in the desktop's own points. Wayland does not tell.
    corner: Option<Pos2>,
    size: Vec2,
}

impl Stage {
    pub fn place(&self, viewport: ViewportBuilder) -> ViewportBuilder {
        match self {
            Self::Starting(start) => viewport.with_maximized(start.settings.is_maximised),
            Self::Lost(app, Loss { corner, size, .. }) => ViewportBuilder {
                position: *corner,
                ..viewport.with_inner_size(*size).with_maximized(app.settings.is_maximised)
            },
            Self::Running(_) | Self::Over => viewport,
        }
    }
}

pub(crate) struct Host<'a> {
    stage: &'a mut Stage,
    lost_because: Arc<OnceLock<DeviceLostReason>>,
    faults: Receiver<String>,
    fault_count: usize,
    is_new_on_wayland: bool,
}

impl<'a> Host<'a> {
    pub fn new(creation: &eframe::CreationContext<'_>, stage: &'a mut Stage) -> Self {
        let lost_because = Arc::new(OnceLock::new());
        let (fault_sender, faults) = channel();
        if let Some(state) = &creation.wgpu_render_state {
            let noted = lost_because.clone();
            let ctx = creation.egui_ctx.clone();
            state.device.set_device_lost_callback(move |reason, message| {
                log::warn!("the graphics device is lost ({reason:?}) {message}");
                noted.get_or_init(|| reason);
                ctx.request_repaint();
            });
            // wgpu's own handler panics, and every use of what a lost device made is an error.
            state.device.on_uncaptured_error(Arc::new(move |error| {
                log::error!("{error}");
                let _ = fault_sender.send(error.to_string());
            }));
        }
        let is_new_on_wayland =
            std::env::var_os("WAYLAND_DISPLAY").is_some() && matches!(stage, Stage::Starting(_));
        *stage = match std::mem::replace(stage, Stage::Over) {
            Stage::Starting(start) => {
                let mut app = Box::new(App::new(creation, *start));
                app.keep_work_when_killed();
                app.play_sound_on(Arc::new(jamb_sound::device::open));
                Stage::Running(app)
            }
            Stage::Running(mut app) | Stage::Lost(mut app, _) => {
                app.move_to(creation.egui_ctx.clone(), creation.wgpu_render_state.clone());
                Stage::Running(app)
            }
            Stage::Over => Stage::Over,
        };
        Self { stage, lost_because, faults, fault_count: 0, is_new_on_wayland }
    }

    /// Wayland rounds a screen's fractional scale up until a window is on it. So a window that
    /// eframe has shrunk to fit the screen may fill only part of it.
    fn fill_small_screen(&mut self, ctx: &egui::Context) {
        let size = ctx.viewport_rect().size() * ctx.zoom_factor();
        if std::mem::take(&mut self.is_new_on_wayland) && (FIRST_SIZE - size).max_elem() > 1.0 {
            ctx.send_viewport_cmd(ViewportCommand::Maximized(true));
        }
    }

    fn leave_if_lost(&mut self, ctx: &egui::Context) {
        let Some(&reason) = self.lost_because.get() else { return };
        // Painting anything on a lost device panics.
        ctx.graphics_mut(|graphics| *graphics = Default::default());
        ctx.send_viewport_cmd(ViewportCommand::Close);
        *self.stage = match std::mem::replace(self.stage, Stage::Over) {
            Stage::Running(app) => {
                app.services.autosaves.flush();
                let zoom = ctx.zoom_factor();
                let corner = ctx.input(|input| input.viewport().outer_rect).map(|it| it.min * zoom);
                let size = ctx.viewport_rect().size() * zoom;
                let is_deliberate = reason == DeviceLostReason::Destroyed;
                Stage::Lost(app, Loss { is_deliberate, corner, size })
            }
            other => other,
        };
    }
}

impl eframe::App for Host<'_> {
    fn logic(&mut self, ctx: &egui::Context, frame: &mut eframe::Frame) {
        self.leave_if_lost(ctx);
        if let Stage::Running(app) = self.stage {
            app.logic(ctx, frame);
            for fault in self.faults.try_iter() {
                self.fault_count += 1;
                if self.fault_count == FAULTS_BEFORE_TELLING {
                    let fault = Vec::from_iter(fault.split_whitespace()).join(" ");
                    app.map_mut().warn(format!("The views may be drawn wrongly: {fault}"));
                }
            }
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        if let Stage::Running(app) = self.stage {
            app.ui(ui, frame);
        }
        self.fill_small_screen(ui.ctx());
        self.leave_if_lost(ui.ctx());
    }

    fn on_exit(&mut self) {
        if let Stage::Running(app) = self.stage {
            app.on_exit();
            *self.stage = Stage::Over;
        }
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        match &*self.stage {
            Stage::Running(app) => app.clear_color(visuals),
            _ => [0.0, 0.0, 0.0, 1.0],
        }
    }
}
