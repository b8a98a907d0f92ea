//! The timeline panel: a run's controls, a track for each entity, and the event log.

mod controls;
mod event_log;
mod lane;
mod ruler;
mod tracks;

use egui::{Color32, Frame, Margin, Ui};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::*;
use jamb_document::Selection;
use jamb_sim::{Cue, LogEntry, LogKind};
use jamb_tools::preview::Weight;

use super::{Feature, Panel, Place, panel_command};
use crate::App;
use crate::shell::keys;
use crate::theme::{self, GAP, Theme};

pub(super) const TITLE: &str = "Timeline";
/// In a narrower panel the log goes under the tracks.
const SIDE_BY_SIDE_WIDTH: f32 = 620.0;

pub(super) const FEATURE: Feature = Feature {
    commands: &[panel_command!("panel timeline", TITLE)],
    panels: &[Panel { title: TITLE, place: Place::Bottom, is_open_at_first: false, ui: panel }],
    map_opened: |app| app.state_mut::<State>().tracks = tracks::Tracks::default(),
    ..Feature::NONE
};

#[derive(Default)]
struct State {
    is_log_hidden: bool,
    tracks: tracks::Tracks,
    log: event_log::EventLog,
}

fn panel(app: &mut App, ui: &mut Ui) {
    if app.editor.run().is_none() {
        return invitation(app, ui);
    }
    app.with_state(|state: &mut State, app| {
        controls::show(app, ui, &mut state.is_log_hidden);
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
        if !state.is_log_hidden {
            let log = log.resizable(true).frame(Frame::new().inner_margin(margin));
            log.show(ui, |ui| state.log.show(app, ui));
        }
        state.tracks.show(app, ui);
    });
}

fn invitation(app: &mut App, ui: &mut Ui) {
    ui.weak(
        "Every swing and every walk is recorded here, to scrub and to replay against your edits.",
    );
    ui.add_space(GAP / 2.0);
    ui.horizontal_wrapped(|ui| {
        for command in ["play", "play from start", "swing", "preview run", "run load"] {
            let Some(entry) = app.commands.find(command) else { continue };
            let button =
                egui::Button::new(entry.about().label).shortcut_text(keys::shortcut(app, command));
            let button = ui.add_enabled(entry.is_enabled(app), button);
            if button.on_hover_text(entry.about().help).clicked() {
                app.run(command);
            }
        }
    });
}

pub(super) fn seconds(time_ms: f64) -> String {
    format!("{:.2} s", time_ms / 1000.0)
}

/// Selects entities by their numbers in the run's level.
fn select(app: &mut App, numbers: &[usize]) {
    let Some(run) = app.editor.preview.run() else { return };
    let (level, document) = (run.timeline().level(), app.editor.document());
    let ids = numbers.iter().filter_map(|&number| level.id_of(number));
    let mut selection = Selection::default();
    for id in ids.filter(|&id| document.entity(id).is_some() && !document.is_world_or_group(id)) {
        selection.extend(Selection::of_entity(document, id).objects().iter().copied());
    }
    app.editor.select(selection);
}

pub(super) fn colour_of(theme: &Theme, entry: &LogEntry) -> Color32 {
    match (Weight::of(entry), &entry.kind) {
        (_, LogKind::Fired { .. }) => theme::colour(theme.palette.link),
        (Weight::Detail, _) => theme.weak_text,
        (Weight::Plain, _) => theme.text,
        (Weight::Hindrance, _) => theme.warning,
        (Weight::Fault, _) => theme.error,
    }
}

fn icon_of(entry: &LogEntry) -> MaterialIcon {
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
