//! A level and a run of events that can be looked at from any moment, and changed.
//!
//! Going back is replaying from a keyframe, so what is shown never depends on how it was reached.

use std::sync::Arc;

use glam::Vec3;

use crate::events::{Action, Event, LONGEST_RUN_MS};
use crate::level::Level;
use crate::log::LogEntry;
use crate::simulation::Simulation;
use crate::view::{Eye, MoverView, views_at};

const FIRST_KEYFRAME_INTERVAL_MS: i32 = 1000;
/// Beyond this many, every other keyframe is dropped.
const MOST_KEYFRAMES: usize = 128;
const TRAIL_INTERVAL_MS: i32 = 50;

pub struct Timeline {
    events: Vec<Event>,
    /// In order. The first is the level before any event.
    keyframes: Vec<Cursor>,
    keyframe_interval_ms: i32,
    present: Cursor,
    time_ms: f64,
    /// Both reach as far as the run has ever been taken.
    log: Vec<LogEntry>,
    trail: Vec<(i32, Vec3)>,
}

/// A moment of the run.
#[derive(Clone)]
struct Cursor {
    simulation: Simulation,
    events_done: usize,
    entries_done: usize,
}

/// How far a plot has read a run.
pub struct Sampler {
    cursor: Cursor,
    bodies: Vec<usize>,
    next_ms: i32,
}

impl Timeline {
    /// At time 0.
    pub fn new(level: Arc<Level>, mut events: Vec<Event>) -> Self {
        events.sort_by_key(|event| event.time_ms);
        let start = Cursor { simulation: Simulation::new(level), events_done: 0, entries_done: 0 };
        let mut timeline = Self {
            events,
            keyframes: vec![start.clone()],
            keyframe_interval_ms: FIRST_KEYFRAME_INTERVAL_MS,
            present: start,
            time_ms: 0.0,
            log: Vec::new(),
            trail: Vec::new(),
        };
        timeline.seek(0.0);
        timeline
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.simulation().world().level
    }

    /// As it is at the last whole millisecond.
    pub fn simulation(&self) -> &Simulation {
        &self.present.simulation
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn time_ms(&self) -> f64 {
        self.time_ms
    }

    /// In order, as far as the run has been taken, which may be past the present.
    pub fn log(&self) -> &[LogEntry] {
        &self.log
    }

    /// Those of the last `span_ms`, up to the present.
    pub fn recent_log(&self, span_ms: i32) -> &[LogEntry] {
        let past = &self.log[..self.present.entries_done];
        &past[past.partition_point(|it| it.time_ms <= self.simulation().time_ms() - span_ms)..]
    }

    /// Times and origins of the player, as far as the run has been taken.
    pub fn trail(&self) -> &[(i32, Vec3)] {
        &self.trail
    }

    /// Every body as a client would draw it now.
    pub fn movers(&self) -> Vec<MoverView> {
        views_at(self.simulation(), self.time_ms)
    }

    /// What the player sees now, if there is one.
    pub fn eye(&self) -> Option<Eye> {
        Eye::at(self.simulation(), self.time_ms)
    }

    /// Goes to any time, forwards or back.
    pub fn seek(&mut self, time_ms: f64) {
        self.time_ms = if time_ms > 0.0 { time_ms.min(f64::from(LONGEST_RUN_MS)) } else { 0.0 };
        let goal_ms = self.time_ms as i32;
        let time_of = |cursor: &Cursor| cursor.simulation.time_ms();
        let nearest =
            &self.keyframes[self.keyframes.partition_point(|it| time_of(it) <= goal_ms) - 1];
        if time_of(&self.present) > goal_ms || time_of(&self.present) < time_of(nearest) {
            self.present = nearest.clone();
        }
        self.run_to(time_of(&self.present));
        while time_of(&self.present) < goal_ms {
            let next_mark_ms = (time_of(&self.present) / TRAIL_INTERVAL_MS + 1) * TRAIL_INTERVAL_MS;
            self.run_to(next_mark_ms.min(goal_ms));
        }
    }

    /// Takes the run as far as `time_ms`, to fill the log and the trail, and comes back.
    pub fn look_ahead(&mut self, time_ms: f64) {
        let (present, present_ms) = (self.present.clone(), self.time_ms);
        self.seek(time_ms);
        (self.present, self.time_ms) = (present, present_ms);
    }

    /// Live play: does this now, and forgets whatever was recorded later.
    pub fn record(&mut self, action: Action) {
        let time_ms = self.simulation().time_ms();
        self.forget_future();
        self.events.push(Event { time_ms, action });
        self.run_to(time_ms);
    }

    /// Drops the events that are still to come.
    pub fn forget_future(&mut self) {
        self.events.truncate(self.present.events_done);
        self.forget_from(self.simulation().time_ms());
        self.log.truncate(self.present.entries_done);
    }

    /// Adds an event after any others of its time, and replays.
    pub fn insert(&mut self, event: Event) {
        self.insert_all(vec![event]);
    }

    /// As [`Self::insert`] for each, with one replay.
    pub fn insert_all(&mut self, events: Vec<Event>) {
        let Some(first_ms) = events.iter().map(|event| event.time_ms).min() else { return };
        self.events.extend(events);
        self.events.sort_by_key(|event| event.time_ms);
        self.replay_from(first_ms);
    }

    /// Takes out the event at this index of [`Self::events`], and replays.
    pub fn remove(&mut self, index: usize) -> Option<Event> {
        let event = (index < self.events.len()).then(|| self.events.remove(index))?;
        self.replay_from(event.time_ms);
        Some(event)
    }

    /// Replays the same run against an edited map, up to the same time. Events follow their
    /// entities to new numbers, and go with those that were deleted.
    pub fn set_level(&mut self, level: Arc<Level>) {
        let mut events = std::mem::take(&mut self.events);
        events.retain_mut(|event| match &mut event.action {
            Action::Use(entity) | Action::UseFacing { entity, .. } | Action::Shoot(entity) => {
                let renumbered = self.level().id_of(*entity).and_then(|id| level.number_of(id));
                renumbered.map(|number| *entity = number).is_some()
            }
            _ => true,
        });
        let time_ms = self.time_ms;
        *self = Self::new(level, events);
        self.seek(time_ms);
    }

    /// Starts reading these entities frame by frame, for a plot. Any change to the run but a
    /// later event calls for a new one.
    pub fn sampler(&self, entities: &[usize]) -> Sampler {
        let cursor = self.keyframes[0].clone();
        let bodies = &cursor.simulation.world().bodies;
        let is_wanted = |body: &usize| entities.contains(&bodies[*body].entity);
        Sampler { bodies: (0..bodies.len()).filter(is_wanted).collect(), cursor, next_ms: 0 }
    }

    /// Visits the sampler's entities in each frame up to `until_ms` that it has not yet read.
    /// A frame with events is read before and after them, so that a snap shows as one.
    pub fn sample(
        &self,
        sampler: &mut Sampler,
        until_ms: i32,
        mut visit: impl FnMut(i32, MoverView),
    ) {
        while sampler.next_ms <= until_ms.min(LONGEST_RUN_MS) && !sampler.bodies.is_empty() {
            let Sampler { cursor, bodies, next_ms } = sampler;
            let mut read = |cursor: &Cursor| {
                let world = cursor.simulation.world();
                for &body in bodies.iter() {
                    visit(*next_ms, MoverView::new(world, body, world.bodies[body].pose()));
                }
            };
            cursor.run_to(*next_ms - 1, &self.events);
            cursor.simulation.advance_to(*next_ms);
            read(cursor);
            if self.events.get(cursor.events_done).is_some_and(|it| it.time_ms == *next_ms) {
                cursor.run_to(*next_ms, &self.events);
                read(cursor);
            }
            cursor.simulation.take_log();
            *next_ms += cursor.simulation.frame_ms();
        }
    }

    fn run_to(&mut self, time_ms: i32) {
        self.present.run_to(time_ms, &self.events);
        for entry in self.present.simulation.take_log() {
            if self.present.entries_done == self.log.len() {
                self.log.push(entry);
            }
            self.present.entries_done += 1;
        }
        if let Some(player) = &self.present.simulation.world().player
            && time_ms % TRAIL_INTERVAL_MS == 0
            && self.trail.last().is_none_or(|(last_ms, _)| *last_ms < time_ms)
        {
            self.trail.push((time_ms, player.origin));
        }
        let latest_ms = self.keyframes.last().map_or(0, |latest| latest.simulation.time_ms());
        if time_ms >= latest_ms + self.keyframe_interval_ms {
            self.keyframes.push(self.present.clone());
            if self.keyframes.len() > MOST_KEYFRAMES {
                self.keyframes =
                    std::mem::take(&mut self.keyframes).into_iter().step_by(2).collect();
                self.keyframe_interval_ms *= 2;
            }
        }
    }

    fn forget_from(&mut self, time_ms: i32) {
        let kept = self.keyframes.partition_point(|it| it.simulation.time_ms() < time_ms);
        self.keyframes.truncate(kept.max(1));
        self.trail.truncate(self.trail.partition_point(|(at_ms, _)| *at_ms < time_ms));
    }

    fn replay_from(&mut self, time_ms: i32) {
        self.forget_from(time_ms);
        self.present = self.keyframes[self.keyframes.len() - 1].clone();
        self.log.truncate(self.present.entries_done);
        self.seek(self.time_ms);
    }
}

impl Cursor {
    fn run_to(&mut self, time_ms: i32, events: &[Event]) {
        while let Some(event) = events.get(self.events_done).filter(|it| it.time_ms <= time_ms) {
            self.simulation.advance_to(event.time_ms);
            self.simulation.apply(&event.action);
            self.events_done += 1;
        }
        self.simulation.advance_to(time_ms);
    }
}
