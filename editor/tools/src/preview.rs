//! The run that the editor is showing: the one simulation, replayed against every edit.

use std::collections::BTreeMap;
use std::sync::Arc;

use jamb_assets::Game;
use jamb_document::{Document, EntityId};
use jamb_sim::{Action, Event, Level, MoverState, MoverView, Timeline, What};

use crate::Outcome;

/// A run whose movers set each other off for ever is cut here.
const LONGEST_MS: i32 = 120_000;
/// How long something that never stops, such as a fan, is shown.
const ENDLESS_MOVER_MS: i32 = 10_000;
/// Covers the frames by which a game is late in starting and in noticing an arrival.
const SLACK_MS: i32 = 350;

#[derive(Default)]
pub struct Preview {
    /// Whether a door used in mid-swing reverses in place, where its game would snap.
    pub has_smooth_reversal: bool,
    compiled: Option<Compiled>,
    run: Option<Run>,
}

struct Compiled {
    document: Document,
    game: Arc<Game>,
    has_smooth_reversal: bool,
    level: Arc<Level>,
}

struct Run {
    timeline: Timeline,
    /// The movers that it is about.
    subjects: Vec<EntityId>,
    /// When everything has come to rest.
    length_ms: i32,
    is_playing: bool,
}

impl Preview {
    /// The map as the game would spawn it. It is compiled again only after a change.
    pub fn level(&mut self, document: &Document, game: &Arc<Game>) -> Arc<Level> {
        let has_smooth_reversal = self.has_smooth_reversal;
        self.compiled.take_if(|old| {
            !old.document.is_same_revision(document)
                || !Arc::ptr_eq(&old.game, game)
                || old.has_smooth_reversal != has_smooth_reversal
        });
        let compiled = self.compiled.get_or_insert_with(|| {
            let level =
                Arc::new(Level::compile(document, game).with_smooth_reversal(has_smooth_reversal));
            Compiled { document: document.clone(), game: game.clone(), has_smooth_reversal, level }
        });
        compiled.level.clone()
    }

    /// Whether movers are shown where the run has them, rather than as drawn.
    pub fn is_showing(&self) -> bool {
        self.run.is_some()
    }

    /// Whether time is passing, so that more frames are needed.
    pub fn is_playing(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.is_playing)
    }

    pub fn movers(&self) -> Vec<MoverView> {
        self.run.as_ref().map_or_else(Vec::new, |run| run.timeline.movers())
    }

    pub fn stop(&mut self) {
        self.run = None;
    }

    /// Opens these movers with their teams, or shuts them if this run has opened them.
    pub fn swing(
        &mut self,
        document: &Document,
        game: &Arc<Game>,
        subjects: Vec<EntityId>,
    ) -> Outcome {
        if subjects.is_empty() {
            return Err("select a door first".into());
        }
        let level = self.level(document, game);
        match self.run.as_mut().filter(|run| run.subjects == subjects) {
            Some(run) => {
                if !run.swing_back() {
                    self.stop();
                }
            }
            None => {
                let events = level.use_events(subjects.iter().copied(), 0);
                let mut run = Run {
                    timeline: Timeline::new(level, events),
                    subjects,
                    length_ms: 0,
                    is_playing: true,
                };
                run.measure();
                self.run = Some(run);
            }
        }
        Ok(())
    }

    /// Takes in any edit, even in mid-swing, and lets time pass.
    pub fn advance(&mut self, document: &Document, game: &Arc<Game>, seconds: f64) {
        let Some(mut run) = self.run.take() else { return };
        let level = self.level(document, game);
        if !Arc::ptr_eq(&level, run.timeline.level()) {
            run.timeline.set_level(level);
            run.measure();
            run.is_playing = true;
        }
        if run.is_playing {
            let time_ms = run.timeline.time_ms() + seconds * 1000.0;
            run.is_playing = time_ms < f64::from(run.length_ms);
            run.timeline.seek(time_ms.min(f64::from(run.length_ms)));
        }
        // A door that stays open is left showing; once all is as it began there is nothing to show.
        let is_away = |mover: &MoverView| mover.state == Some(MoverState::Pos2);
        self.run = (run.is_playing || run.timeline.movers().iter().any(is_away)).then_some(run);
    }
}

impl Run {
    /// Looks ahead until no mover has anything left to do.
    fn measure(&mut self) {
        let level = self.timeline.level().clone();
        let last_event_ms = self.timeline.events().last().map(|event| event.time_ms + SLACK_MS);
        self.length_ms = last_event_ms.unwrap_or(ENDLESS_MOVER_MS);
        loop {
            self.timeline.look_ahead(f64::from(self.length_ms));
            let mut busy_until = BTreeMap::new();
            for happening in self.timeline.happenings().iter().filter(|it| it.time_ms >= 0) {
                let Some(mover) = happening
                    .entity
                    .and_then(|entity| level.mover_of(entity))
                    .filter(|it| it.has_two_ends())
                else {
                    continue;
                };
                let busy_ms = match happening.what {
                    What::State(MoverState::ToPos1 | MoverState::ToPos2) => {
                        mover.duration_ms.saturating_add(SLACK_MS)
                    }
                    What::State(MoverState::Pos1) => 0,
                    What::State(MoverState::Pos2) | What::Used(_) if mover.returns() => {
                        ((mover.wait_seconds.max(0.0) * 1000.0) as i32)
                            .max(mover.duration_ms)
                            .saturating_add(SLACK_MS)
                    }
                    What::State(_) => 0,
                    _ => continue,
                };
                busy_until.insert(
                    mover.entity,
                    happening.time_ms.saturating_add(busy_ms).min(LONGEST_MS),
                );
            }
            match busy_until.into_values().max() {
                Some(end_ms) if end_ms > self.length_ms => self.length_ms = end_ms,
                Some(end_ms) => {
                    return self.length_ms = end_ms.max(last_event_ms.unwrap_or(self.length_ms));
                }
                None => return,
            }
        }
    }

    /// False when the game has no way to bring the movers back.
    fn swing_back(&mut self) -> bool {
        let now_ms = self.timeline.simulation().time_ms();
        let uses = self.timeline.level().use_events(self.subjects.iter().copied(), now_ms);
        let Some(&Event { action: Action::Use(leader), .. }) = uses.first() else { return false };
        let next_change_ms = |timeline: &Timeline| {
            let mut changes = timeline.happenings().iter().filter(|it| {
                it.entity == Some(leader)
                    && matches!(it.what, What::State(MoverState::ToPos1 | MoverState::ToPos2))
            });
            changes.rfind(|it| it.time_ms >= now_ms).map(|it| it.time_ms)
        };
        let is_open = self
            .timeline
            .movers()
            .iter()
            .any(|it| it.entity == leader && it.state == Some(MoverState::Pos2));
        // Using a door that is waiting to close would only make it wait longer.
        if let Some(closes_ms) = next_change_ms(&self.timeline).filter(|_| is_open) {
            self.timeline.seek(f64::from(closes_ms));
        } else {
            uses.into_iter().for_each(|event| self.timeline.insert(event));
            self.measure();
        }
        self.is_playing = true;
        !is_open || next_change_ms(&self.timeline).is_some()
    }
}
