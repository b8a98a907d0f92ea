//! The timeline's rows: which entities get one, their states over time, and their plots.

use std::collections::BTreeSet;
use std::ops::Range;

use jamb_assets::profile::MoverKind;
use jamb_sim::{Action, Event, LogEntry, LogKind, Mover, MoverState};

use super::plots::{Curve, Plot, Plots, Unit};
use super::run::Run;

/// A row of the timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Track {
    /// The player and the script.
    Level,
    Entity(usize),
}

impl Track {
    pub fn entity(self) -> Option<usize> {
        match self {
            Self::Level => None,
            Self::Entity(entity) => Some(entity),
        }
    }
}

impl Run {
    /// The event log's lines, as indices into the timeline's entries.
    pub fn log_lines(&self, has_details: bool) -> &[usize] {
        let lines = if has_details { &self.log.all } else { &self.log.without_details };
        let is_in_run = |&it: &usize| self.timeline.log()[it].time_ms <= self.length_ms;
        &lines[..lines.partition_point(is_in_run)]
    }

    /// Classes that would do something in the game and do nothing here, with their entities.
    pub fn unsimulated_classes(&self) -> &[(String, Vec<usize>)] {
        self.log.unsimulated.get_or_init(|| {
            let classes = self.timeline.simulation().unsimulated_classes().into_iter();
            classes.map(|(class, entities)| (class.to_owned(), entities)).collect()
        })
    }

    /// What happened to one entity, or with `None` to the player and the script.
    pub fn log_of(&self, entity: Option<usize>) -> impl Iterator<Item = &LogEntry> {
        let indices = self.log.by_entity.get(&entity).into_iter().flatten();
        indices.map(|&index| &self.timeline.log()[index])
    }

    /// The player and script if they do anything, what was set off, and then every other mover.
    /// Also returns the rows of the movers that were set off, whose plots deserve room.
    pub fn tracks(&self) -> (Vec<Track>, Range<usize>) {
        let level = self.timeline.level();
        let subjects = self.subjects.iter().filter_map(|&id| level.number_of(id));
        let addressed = self.timeline.events().iter().filter_map(|event| track_of(event)?.entity());
        let has_level_track = self.log.by_entity.contains_key(&None)
            || self.timeline.events().iter().any(|event| track_of(event) == Some(Track::Level));
        let mut tracks = Vec::from_iter(has_level_track.then_some(Track::Level));
        let mut seen = BTreeSet::new();
        let busy = subjects.chain(self.log.active.iter().copied()).chain(addressed);
        let (moving, others): (Vec<_>, Vec<_>) =
            busy.filter(|&it| seen.insert(it)).partition(|&it| level.mover_of(it).is_some());
        let plotted = tracks.len()..tracks.len() + moving.len();
        tracks.extend(moving.into_iter().chain(others).map(Track::Entity));
        let movers = level.movers.iter().map(|mover| mover.entity);
        tracks.extend(movers.filter(|it| !seen.contains(it)).map(Track::Entity));
        (tracks, plotted)
    }

    /// The events to show on a track, with their indices among the timeline's.
    pub fn events_of(&self, track: Track) -> impl Iterator<Item = (usize, &Event)> {
        let events = self.timeline.events().iter().enumerate();
        events.filter(move |(_, event)| track_of(event) == Some(track))
    }

    /// The stretches of time that an entity spends in each state, from time 0 to the end.
    pub fn spans(&self, entity: usize) -> Vec<(Range<i32>, MoverState)> {
        let first = self.timeline.level().mover_of(entity).filter(|mover| mover.has_two_ends());
        let mut starts = Vec::from_iter(first.map(|_| (0, MoverState::Pos1)));
        starts.extend(self.log_of(Some(entity)).filter_map(|it| match it.kind {
            LogKind::State(state) => Some((it.time_ms.clamp(0, self.length_ms), state)),
            _ => None,
        }));
        let ends = starts.iter().skip(1).map(|(time_ms, _)| *time_ms).chain([self.length_ms]);
        let spans =
            starts.iter().zip(ends).map(|(&(from_ms, state), to_ms)| (from_ms..to_ms, state));
        spans.filter(|(span, _)| !span.is_empty()).collect()
    }

    /// What a mapper calls this state of this entity.
    pub fn state_name(&self, entity: usize, state: MoverState) -> &'static str {
        let mover = self.timeline.level().mover_of(entity);
        let [rest, leaving, away, returning] = match mover.map(|it| (it.kind(), it.starts_open)) {
            Some((MoverKind::Button, _)) => ["out", "going in", "in", "coming out"],
            Some((MoverKind::Plat, _)) => ["down", "rising", "up", "sinking"],
            Some((_, true)) => ["open", "closing", "closed", "opening"],
            _ => ["closed", "opening", "open", "closing"],
        };
        match state {
            MoverState::Pos1 => rest,
            MoverState::ToPos2 => leaving,
            MoverState::Pos2 => away,
            MoverState::ToPos1 => returning,
            MoverState::Moving => "moving",
            MoverState::Rest => "at rest",
        }
    }

    /// Brings the plots of these entities up to date. Others may be dropped.
    pub fn plot(&mut self, entities: &[usize]) {
        self.plots.take_if(|plots| !entities.iter().all(|it| plots.by_entity.contains_key(it)));
        let Plots { sampler, by_entity } = self.plots.get_or_insert_with(|| Plots {
            sampler: self.timeline.sampler(entities),
            by_entity: entities.iter().map(|&entity| (entity, Plot::default())).collect(),
        });
        // Live play may still add events to the present millisecond.
        let now_ms = self.timeline.simulation().time_ms();
        let until_ms = if self.is_recording { now_ms - 1 } else { self.length_ms };
        // Engines that keep poses as matrices report angles within one turn.
        let wraps = self.timeline.simulation().scripts().is_some();
        self.timeline.sample(sampler, until_ms, |time_ms, view| {
            by_entity.entry(view.entity).or_default().push(time_ms, view, wraps);
        });
    }

    /// The angle that an entity turns most in, or else its distance. See [`Self::plot`].
    pub fn curve(&self, entity: usize) -> Option<(&Curve, Unit)> {
        let plot = self.plots.as_ref()?.by_entity.get(&entity).filter(|it| it.first.is_some())?;
        let range = |curve: &Curve| curve.highest - curve.lowest;
        let turn = plot.degrees.iter().max_by(|a, b| range(a).total_cmp(&range(b)))?;
        let is_hinged = |mover: &Mover| mover.ends[0].angles != mover.ends[1].angles;
        let turns =
            !turn.is_flat() || self.timeline.level().mover_of(entity).is_some_and(is_hinged);
        Some(if turns { (turn, Unit::Degrees) } else { (&plot.distance, Unit::Distance) })
    }
}

/// Held input changes too often to mark.
fn track_of(event: &Event) -> Option<Track> {
    match event.action {
        Action::Use(entity) | Action::UseFacing { entity, .. } | Action::Shoot(entity) => {
            Some(Track::Entity(entity))
        }
        Action::Move(_) | Action::Input(_) => None,
        _ => Some(Track::Level),
    }
}
