//! Playing, pausing and scrubbing the current run, and changing its events.

use std::sync::Arc;

use jamb_document::edit::Outcome;
use jamb_sim::{Event, Level};

use super::run::Run;
use super::state::{Mode, Preview};

/// The shares of real time that the timeline offers.
pub const SPEEDS: [f64; 5] = [2.0, 1.0, 0.5, 0.25, 0.1];

impl Preview {
    /// Goes on from the present moment, or from the start of a run that is over.
    pub fn play(&mut self) {
        self.show(Mode::Playing);
        if let Some(run) = self.run_mut().filter(|run| run.is_over()) {
            run.seek(0.0);
        }
    }

    pub fn pause(&mut self) {
        self.show(Mode::Paused);
    }

    /// Shows the run at that moment, paused.
    pub fn seek(&mut self, time_ms: f64) {
        self.pause();
        if let Some(run) = self.run_mut() {
            run.seek(time_ms);
        }
    }

    /// Goes to the game frame that is this many after the present, or before it.
    pub fn step(&mut self, frames: i32) {
        let Some(timeline) = self.run().map(Run::timeline) else { return };
        let frame_ms = f64::from(timeline.simulation().frame_ms());
        let frame = timeline.time_ms() / frame_ms;
        let from = if frames < 0 { frame.ceil() } else { frame.floor() };
        self.seek((from + f64::from(frames)) * frame_ms);
    }

    /// Puts another of [`Self::runs`] on the timeline.
    pub fn choose(&mut self, index: usize) {
        if index < self.runs.len() {
            self.stop();
            self.current = index;
            self.is_first_person = false;
        }
    }

    pub fn set_first_person(&mut self, is_first_person: bool) {
        if !self.is_showing() || self.is_in_walk() {
            self.pause();
        }
        self.is_first_person = is_first_person;
    }

    /// Puts an events file on the timeline and plays it. Messages call the file `name`.
    pub fn load(&mut self, level: Arc<Level>, name: &str, text: &str) -> Outcome {
        self.begin(Run::read(level, name, text)?, Mode::Playing, false);
        Ok(())
    }

    pub fn add_events(&mut self, events: impl IntoIterator<Item = Event>) {
        if self.mode != Mode::Playing {
            self.pause();
        }
        if let Some(run) = self.run_mut() {
            run.insert(events);
        }
    }

    /// By its index among the timeline's events.
    pub fn remove_event(&mut self, index: usize) -> Option<Event> {
        self.stop_recording();
        self.run_mut()?.remove(index)
    }

    /// Gives an event another time, and returns its new index.
    pub fn move_event(&mut self, index: usize, time_ms: i32) -> Option<usize> {
        self.stop_recording();
        let run = self.run_mut()?;
        let event = Event { time_ms: time_ms.max(0), ..run.timeline.remove(index)? };
        let index = run.timeline.events().partition_point(|it| it.time_ms <= event.time_ms);
        run.insert([event]);
        Some(index)
    }

    fn show(&mut self, mode: Mode) {
        self.stop_recording();
        if !self.runs.is_empty() {
            self.mode = mode;
        }
    }

    pub(super) fn play_on(&mut self, seconds: f64) {
        let Some(run) = self.runs.get_mut(self.current) else { return };
        let time_ms = run.timeline.time_ms() + seconds * 1000.0 * self.speed;
        let wraps = self.is_looping && run.length_ms > 0;
        run.seek(if wraps { time_ms % f64::from(run.length_ms) } else { time_ms });
        if run.is_over() {
            self.mode = if run.is_as_drawn() { Mode::Hidden } else { Mode::Paused };
        }
    }
}
