//! A run's entries, sorted as they come for the event log and the timeline's tracks.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use jamb_sim::{LogEntry, LogKind, Timeline};

/// How much a log entry matters to a mapper who reads the log.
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
    pub fn of(entry: &LogEntry) -> Self {
        match entry.kind {
            LogKind::State(_) | LogKind::Sound(_) | LogKind::AreaPortal { .. } => Self::Detail,
            LogKind::Blocked
            | LogKind::Refused(_)
            | LogKind::Hurt(_)
            | LogKind::Respawned { .. } => Self::Hindrance,
            LogKind::Warning(_) | LogKind::Error(_) => Self::Fault,
            _ => Self::Plain,
        }
    }
}

/// Indices into the timeline's entries.
#[derive(Default)]
pub(super) struct Log {
    pub all: Vec<usize>,
    pub without_details: Vec<usize>,
    pub by_entity: BTreeMap<Option<usize>, Vec<usize>>,
    /// The entities to which something happened after time 0, in the order that it first did.
    pub active: Vec<usize>,
    pub unsimulated: OnceCell<Vec<(String, Vec<usize>)>>,
}

impl Log {
    /// Takes in what has happened since the last call.
    pub fn follow(&mut self, timeline: &Timeline) {
        let entries = timeline.log();
        for (index, entry) in entries.iter().enumerate().skip(self.all.len()) {
            self.all.push(index);
            if Weight::of(entry) != Weight::Detail {
                self.without_details.push(index);
            }
            let own = self.by_entity.entry(entry.entity).or_default();
            if entry.time_ms >= 0 && own.last().is_none_or(|&it| entries[it].time_ms < 0) {
                self.active.extend(entry.entity);
            }
            own.push(index);
        }
    }
}
