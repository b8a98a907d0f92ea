//! The timeline panel: a run's controls, a track for each entity, and the event log.

mod event_log;
mod lane;
mod ruler;
mod selecting;
mod tracks;
mod transport;

use egui::{Frame, Margin, Ui};

use crate::context::Context;
use crate::controls;
use crate::theme::GAP;

/// In a narrower panel the log goes under the tracks.
const SIDE_BY_SIDE_WIDTH: f32 = 620.0;

#[derive(Default)]
pub struct TimelinePanel {
    is_log_hidden: bool,
    tracks: tracks::Tracks,
    log: event_log::EventLog,
}

impl TimelinePanel {
    pub fn show(&mut self, cx: &mut Context, ui: &mut Ui) {
        if cx.map.workbench.run().is_none() {
            return invitation(cx, ui);
        }

        transport::show(cx, ui, &mut self.is_log_hidden);
        let room = ui.available_size();
        let (log, margin) = if room.x < SIDE_BY_SIDE_WIDTH {
            (
                egui::Panel::bottom("log below").default_size(room.y * 0.4),
                Margin { top: GAP as i8, ..Margin::ZERO },
            )
        } else {
            let log = egui::Panel::right("log beside").default_size(room.x * 0.4);
            (log.size_range(160.0..=room.x * 0.7), Margin { left: GAP as i8, ..Margin::ZERO })
        };
        if !self.is_log_hidden {
            let log = log.resizable(true).frame(Frame::new().inner_margin(margin));
            log.show(ui, |ui| self.log.show(cx, ui));
        }
        self.tracks.show(cx, ui);
    }
}

fn invitation(cx: &Context, ui: &mut Ui) {
    ui.weak(
        "Every swing and every walk is recorded here, to scrub and to replay against your edits.",
    );
    ui.add_space(GAP / 2.0);
    ui.horizontal_wrapped(|ui| {
        for command in ["play", "play from start", "swing", "preview run", "run load"] {
            controls::command_text_button(cx, ui, command);
        }
    });
}
