//! A run's happenings, sorted as they come for the event log and the timeline's tracks.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use jamb_sim::{Happening, Timeline, What};

use super::Run;

/// How much a happening matters to a mapper who reads the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// States, sounds and area portals.
    Detail,
    Plain,
    /// Something did not go as a player would expect.
    Hindrance,
    Fault,
}

impl Weight {
    pub fn of(happening: &Happening) -> Self {
        match happening.what {
            What::State(_) | What::Sound(_) | What::AreaPortal { .. } => Self::Detail,
            What::Blocked | What::Refused(_) | What::Hurt(_) | What::Respawned { .. } => {
                Self::Hindrance
            }
            What::Warning(_) | What::Error(_) => Self::Fault,
            _ => Self::Plain,
        }
    }
}

/// Indices into the timeline's happenings.
#[derive(Default)]
pub(super) struct Log {
    all: Vec<usize>,
    without_details: Vec<usize>,
    pub by_entity: BTreeMap<Option<usize>, Vec<usize>>,
    /// The entities to which something happened after time 0, in the order that it first did.
    pub active: Vec<usize>,
    unsimulated: OnceCell<Vec<(String, Vec<usize>)>>,
}

impl Log {
    /// Takes in what has happened since the last call.
    pub fn follow(&mut self, timeline: &Timeline) {
        let happenings = timeline.happenings();
        for (index, happening) in happenings.iter().enumerate().skip(self.all.len()) {
            self.all.push(index);
            if Weight::of(happening) != Weight::Detail {
                self.without_details.push(index);
            }
            let own = self.by_entity.entry(happening.entity).or_default();
            if happening.time_ms >= 0 && own.last().is_none_or(|&it| happenings[it].time_ms < 0) {
                self.active.extend(happening.entity);
            }
            own.push(index);
        }
    }
}

impl Run {
    /// The event log's lines, as indices into the timeline's happenings.
    pub fn log_lines(&self, has_details: bool) -> &[usize] {
        let lines = if has_details { &self.log.all } else { &self.log.without_details };
        let is_in_run = |&it: &usize| self.timeline.happenings()[it].time_ms <= self.length_ms;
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
    pub fn happenings_of(&self, entity: Option<usize>) -> impl Iterator<Item = &Happening> {
        let indices = self.log.by_entity.get(&entity).into_iter().flatten();
        indices.map(|&index| &self.timeline.happenings()[index])
    }
}
