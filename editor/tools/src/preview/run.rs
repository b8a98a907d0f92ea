//! One run: its events, how long it lasts, and what is worked out from it for the panels.

use std::collections::BTreeMap;
use std::sync::Arc;

use jamb_document::EntityId;
use jamb_document::edit::Outcome;
use jamb_sim::{
    Action, Event, Level, LogKind, MoverState, Timeline, parse_events, stated_length_ms,
    write_events,
};

use super::log::Log;
use super::plots::Plots;

/// A run whose movers or scripts go on for ever is cut here.
const LONGEST_MS: i32 = 120_000;
/// A loaded run is replayed whole after each edit, so it is kept to an hour.
const LONGEST_LOADED_MS: i32 = 3_600_000;
/// How long something that never stops, such as a fan, is shown.
const ENDLESS_MOVER_MS: i32 = 10_000;
/// Covers the frames by which a game is late in starting and in noticing an arrival.
const SLACK_MS: i32 = 350;
/// How long a walk goes on after an event that was added at its end.
const AFTERMATH_MS: i32 = 5000;
/// Entities times milliseconds that can be replayed at each step of a drag.
const QUICK_REPLAY_LOAD: usize = 10_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Some movers are used, and it lasts until they rest.
    Swing,
    /// The level is left to itself.
    Unattended,
    /// It was played or loaded, and lasts as long as it did.
    Walk,
}

pub struct Run {
    pub(super) kind: Kind,
    /// The movers that a swing is about.
    pub(super) subjects: Vec<EntityId>,
    pub(super) timeline: Timeline,
    pub(super) length_ms: i32,
    pub(super) is_recording: bool,
    pub(super) log: Log,
    pub(super) plots: Option<Plots>,
    title: String,
}

impl Run {
    pub(super) fn new(kind: Kind, title: String, timeline: Timeline, length_ms: i32) -> Self {
        let mut run = Self {
            kind,
            subjects: Vec::new(),
            timeline,
            length_ms,
            is_recording: false,
            log: Log::default(),
            plots: None,
            title,
        };
        run.refresh();
        run
    }

    pub(super) fn swing(level: Arc<Level>, subjects: Vec<EntityId>) -> Self {
        let first = subjects.first().and_then(|&id| level.number_of(id));
        let title = format!("Swing {}", first.map(|it| level.short_label(it)).unwrap_or_default());
        let events = level.use_events(subjects.iter().copied(), 0);
        Self { subjects, ..Self::new(Kind::Swing, title, Timeline::new(level, events), 0) }
    }

    pub(super) fn unattended(level: Arc<Level>) -> Self {
        let title = "The level by itself".to_owned();
        Self::new(Kind::Unattended, title, Timeline::new(level, Vec::new()), 0)
    }

    /// From an events file, which messages call `name`.
    pub(super) fn read(level: Arc<Level>, name: &str, text: &str) -> Outcome<Self> {
        let events =
            parse_events(text, level.entities.len()).map_err(|fault| format!("{name}:{fault}"))?;
        let last_ms = events.last().map_or(0, |event| event.time_ms);
        let length_ms = stated_length_ms(text).unwrap_or(last_ms + AFTERMATH_MS).max(last_ms);
        if length_ms > LONGEST_LOADED_MS {
            return Err(format!("{name} lasts over an hour; use `jamb simulate` for it").into());
        }
        Ok(Self::new(Kind::Walk, name.to_owned(), Timeline::new(level, events), length_ms))
    }

    /// As an events file.
    pub fn text(&self) -> String {
        write_events(&self.title, self.length_ms, self.timeline.events())
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn length_ms(&self) -> i32 {
        self.length_ms
    }

    pub(super) fn is_over(&self) -> bool {
        self.timeline.time_ms() >= f64::from(self.length_ms)
    }

    pub fn has_player(&self) -> bool {
        let enters =
            |event: &Event| matches!(event.action, Action::Place { .. } | Action::Spawn { .. });
        self.timeline.events().iter().any(enters)
    }

    pub(super) fn seek(&mut self, time_ms: f64) {
        self.timeline.seek(time_ms.min(f64::from(self.length_ms)));
    }

    pub(super) fn is_quick_to_replay(&self, level: &Level) -> bool {
        level.entities.len() * self.length_ms as usize <= QUICK_REPLAY_LOAD
            && (level.world_shape.is_built() || !self.has_player())
    }

    pub(super) fn set_level(&mut self, level: Arc<Level>) {
        self.timeline.set_level(level);
        self.refresh();
    }

    pub(super) fn insert(&mut self, events: impl IntoIterator<Item = Event>) {
        let events = Vec::from_iter(events);
        if self.kind == Kind::Walk {
            let ends = events.iter().map(|event| event.time_ms + AFTERMATH_MS);
            self.length_ms = ends.fold(self.length_ms, i32::max);
        }
        self.timeline.insert_all(events);
        self.refresh();
    }

    pub(super) fn remove(&mut self, index: usize) -> Option<Event> {
        let event = self.timeline.remove(index)?;
        self.refresh();
        Some(event)
    }

    /// Takes the run to its end and back, after any change to it.
    pub(super) fn refresh(&mut self) {
        self.log = Log::default();
        self.plots = None;
        match self.kind {
            Kind::Walk => self.timeline.look_ahead(f64::from(self.length_ms)),
            _ if self.timeline.simulation().scripts().is_some() => self.measure_scripts(),
            _ => self.measure_movers(),
        }
        self.log.follow(&self.timeline);
        if self.timeline.time_ms() > f64::from(self.length_ms) {
            self.timeline.seek(f64::from(self.length_ms));
        }
    }

    fn shortest_ms(&self) -> i32 {
        match self.timeline.events().last().map(|event| event.time_ms + SLACK_MS) {
            Some(last_ms) if self.kind == Kind::Swing => last_ms,
            last_ms => last_ms.unwrap_or(0).max(ENDLESS_MOVER_MS),
        }
    }

    /// A script may do anything at any time, so this looks ahead until it has long been quiet.
    fn measure_scripts(&mut self) {
        self.length_ms = self.shortest_ms();
        loop {
            let horizon_ms = (self.length_ms + ENDLESS_MOVER_MS).min(LONGEST_MS);
            self.timeline.look_ahead(f64::from(horizon_ms));
            let last_ms = self.timeline.log().last().map_or(0, |it| it.time_ms);
            let end_ms = (last_ms + SLACK_MS).min(LONGEST_MS);
            if end_ms <= self.length_ms {
                return;
            }
            self.length_ms = end_ms;
        }
    }

    /// Looks ahead until no mover has anything left to do.
    fn measure_movers(&mut self) {
        let level = self.timeline.level().clone();
        let shortest_ms = self.shortest_ms();
        self.length_ms = shortest_ms;
        loop {
            self.timeline.look_ahead(f64::from(self.length_ms));
            let mut busy_until = BTreeMap::new();
            for entry in self.timeline.log().iter().filter(|it| it.time_ms >= 0) {
                let Some(entity) = entry.entity else { continue };
                let Some(mover) = level.mover_of(entity).filter(|it| it.has_two_ends()) else {
                    // The leaf of a door that takes several entities is no mover itself.
                    if let LogKind::State(MoverState::ToPos1 | MoverState::ToPos2) = entry.kind
                        && let Some(door) = level.hinged_door(level.entities[entity].id)
                    {
                        let end_ms = (entry.time_ms + SLACK_MS).saturating_add(door.duration_ms);
                        busy_until.insert(entity, end_ms.min(LONGEST_MS));
                    }
                    continue;
                };
                let busy_ms = match entry.kind {
                    LogKind::State(MoverState::ToPos1 | MoverState::ToPos2) => {
                        mover.duration_ms.saturating_add(SLACK_MS)
                    }
                    LogKind::State(MoverState::Pos2) | LogKind::Used(_) if mover.returns() => {
                        ((mover.wait_seconds.max(0.0) * 1000.0) as i32)
                            .max(mover.duration_ms)
                            .saturating_add(SLACK_MS)
                    }
                    LogKind::State(_) => SLACK_MS,
                    _ => continue,
                };
                let end_ms = entry.time_ms.saturating_add(busy_ms).min(LONGEST_MS);
                busy_until.insert(mover.entity, end_ms);
            }
            let end_ms = busy_until.into_values().fold(shortest_ms, i32::max);
            if end_ms <= std::mem::replace(&mut self.length_ms, end_ms) {
                return;
            }
        }
    }

    /// Whether a swing has left nothing to look at.
    pub(super) fn is_as_drawn(&self) -> bool {
        let is_away = |mover: &jamb_sim::MoverView| mover.state == Some(MoverState::Pos2);
        self.kind == Kind::Swing && !self.timeline.movers().iter().any(is_away)
    }

    /// False when the game has no way to bring the movers back.
    pub(super) fn swing_back(&mut self) -> bool {
        let now_ms = self.timeline.simulation().time_ms();
        let uses = self.timeline.level().use_events(self.subjects.iter().copied(), now_ms);
        let Some(&Event { action: Action::Use(leader), .. }) = uses.first() else { return false };
        let next_change_ms = |timeline: &Timeline| {
            let mut changes = timeline.log().iter().filter(|it| {
                it.entity == Some(leader)
                    && matches!(it.kind, LogKind::State(MoverState::ToPos1 | MoverState::ToPos2))
            });
            changes.rfind(|it| it.time_ms >= now_ms).map(|it| it.time_ms)
        };
        let is_open = self
            .timeline
            .movers()
            .iter()
            .any(|it| it.entity == leader && it.state == Some(MoverState::Pos2));
        // Using a door that is waiting to close would only make it wait longer.
        match next_change_ms(&self.timeline).filter(|_| is_open) {
            Some(closes_ms) => self.timeline.seek(f64::from(closes_ms)),
            None => self.insert(uses),
        }
        !is_open || next_change_ms(&self.timeline).is_some()
    }
}
