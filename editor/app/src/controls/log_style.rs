//! How a run's times and log entries look, on the timeline and over the 3D view.

use egui::Color32;
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::*;
use jamb_sim::{Cue, LogEntry, LogKind};
use jamb_tools::preview::Weight;

use crate::theme::{self, Theme};

pub fn seconds(time_ms: f64) -> String {
    format!("{:.2} s", time_ms / 1000.0)
}

pub fn colour_of(theme: &Theme, entry: &LogEntry) -> Color32 {
    match (Weight::of(entry), &entry.kind) {
        (_, LogKind::Fired { .. }) => theme::colour(theme.palette.link),
        (Weight::Detail, _) => theme.weak_text,
        (Weight::Plain, _) => theme.text,
        (Weight::Hindrance, _) => theme.warning,
        (Weight::Fault, _) => theme.error,
    }
}

pub fn icon_of(entry: &LogEntry) -> MaterialIcon {
    match entry.kind {
        LogKind::Used(_) => ICON_TOUCH_APP,
        LogKind::State(_) => ICON_SYNC_ALT,
        LogKind::Sound(_) => ICON_VOLUME_UP,
        LogKind::Fired { .. } => ICON_BOLT,
        LogKind::AreaPortal { is_open: true } | LogKind::Cue(Cue::Show) => ICON_VISIBILITY,
        LogKind::AreaPortal { is_open: false } | LogKind::Cue(Cue::Hide) => ICON_VISIBILITY_OFF,
        LogKind::Blocked | LogKind::Refused(_) => ICON_BLOCK,
        LogKind::Print(_) => ICON_CHAT,
        LogKind::Hurt(_) | LogKind::Respawned { .. } => ICON_HEART_BROKEN,
        LogKind::Launched | LogKind::Teleported => ICON_NORTH_EAST,
        LogKind::Cue(Cue::LightOn) => ICON_LIGHTBULB,
        LogKind::Cue(Cue::LightOff) => ICON_LIGHT_OFF,
        LogKind::Cue(Cue::Camera | Cue::FirstPerson) => ICON_VIDEOCAM,
        LogKind::Cue(Cue::FadeIn | Cue::FadeOut) => ICON_CONTRAST,
        LogKind::Note(_) => ICON_INFO,
        LogKind::Warning(_) | LogKind::Error(_) => ICON_WARNING,
    }
}
