//! Live play: keys and mouse become the events of a run, as time passes.

use std::sync::Arc;

use glam::DVec2;
use jamb_document::edit::Outcome;
use jamb_sim::{Action, Event, Input, Level, LogKind, Player, Pose, Timeline};

use super::run::{Kind, Run};
use super::state::{Controls, Mode, Preview};

/// How long a printed message stays on the player's screen.
const MESSAGE_MS: i32 = 3000;

/// Of 127, while the walk key is held.
const WALKING_PACE: i8 = 64;

impl Controls {
    fn applied_to(self, input: Input) -> Input {
        let axis = |more: bool, less: bool| i8::from(more) - i8::from(less);
        let pace = if self.walk { WALKING_PACE } else { i8::MAX };
        Input {
            forward: axis(self.forward, self.back) * pace,
            right: axis(self.right, self.left) * pace,
            up: axis(self.jump, self.crouch) * i8::MAX,
            is_walking: self.walk,
            jumps_crouched: self.jump && self.crouch,
            ..input
        }
    }
}

impl Preview {
    /// Starts a new run with a player at the nearest place to `start` that has room.
    pub fn start_walk(&mut self, level: Arc<Level>, start: Pose) {
        let origin = start.position;
        let yaw = start.angles.y;
        let input = Player::new(origin, yaw).turned_input(0.0, start.angles.x);
        let events = [Action::Spawn { origin, yaw }, Action::Input(input)]
            .map(|action| Event { time_ms: 0, action });
        self.walks_started += 1;
        let title = format!("Walk {}", self.walks_started);
        let run = Run::new(Kind::Walk, title, Timeline::new(level, events.into()), 0);
        self.begin(run, Mode::Paused, true);
        self.record();
    }

    /// Takes over the player at the present moment. The rest of the run is forgotten.
    pub fn resume_walk(&mut self) -> Outcome {
        let timeline = self.run().map(Run::timeline);
        if timeline.is_none_or(|it| it.simulation().world().player.is_none()) {
            return Err("there is no player at this moment of the timeline".into());
        }
        self.record();
        Ok(())
    }

    fn record(&mut self) {
        let Some(run) = self.run_mut() else { return };
        run.timeline.forget_future();
        run.length_ms = run.timeline.simulation().time_ms();
        run.is_recording = true;
        run.refresh();
        self.mode = Mode::Walking;
        self.is_first_person = true;
        self.controls = Controls::default();
    }

    /// Leaves a walk paused where it is.
    pub(super) fn stop_recording(&mut self) {
        if self.is_in_walk() {
            self.mode = Mode::Paused;
        }
        if let Some(run) = self.run_mut() {
            run.is_recording = false;
        }
    }

    /// Stops time and frees the pointer, until [`Self::resume_walk`].
    pub fn rest(&mut self) {
        if self.is_walking() {
            self.mode = Mode::Resting;
        }
    }

    /// Whether keys and mouse work the player.
    pub fn is_walking(&self) -> bool {
        self.mode == Mode::Walking
    }

    pub fn is_resting(&self) -> bool {
        self.mode == Mode::Resting
    }

    /// Walking or resting.
    pub fn is_in_walk(&self) -> bool {
        self.is_walking() || self.is_resting()
    }

    /// The player of the run that is showing.
    pub fn player(&self) -> Option<&Player> {
        self.timeline()?.simulation().world().player.as_ref()
    }

    /// They count from the next [`crate::Workbench::advance_preview`].
    pub fn hold(&mut self, controls: Controls) {
        self.controls = controls;
    }

    /// Turns the player's view by these degrees. Positive pitch looks down.
    pub fn look(&mut self, yaw_change: f64, pitch_change: f64) {
        self.turn += DVec2::new(yaw_change, pitch_change);
    }

    /// Has the player do something now, aiming where the mouse has got to.
    pub fn act(&mut self, action: Action) -> Outcome {
        if !self.is_walking() {
            return Err("this works only while playing the level".into());
        }
        self.record_input();
        self.runs[self.current].timeline.record(action);
        Ok(())
    }

    /// One event stands for all that the keys and the mouse did since the last.
    fn record_input(&mut self) {
        let turn = std::mem::take(&mut self.turn).as_vec2();
        let Some(player) = self.player() else { return };
        let input = self.controls.applied_to(player.turned_input(turn.x, turn.y));
        if input != player.input {
            self.runs[self.current].timeline.record(Action::Input(input));
        }
    }

    pub(super) fn walk_on(&mut self, seconds: f64) {
        self.record_input();
        let run = &mut self.runs[self.current];
        run.timeline.seek(run.timeline.time_ms() + seconds * 1000.0);
        run.length_ms = run.timeline.simulation().time_ms();
        run.log.follow(&run.timeline);
    }

    /// What the level last printed on the player's screen, while that lasts.
    pub fn message(&self) -> Option<&str> {
        let mut recent = self.timeline()?.recent_log(MESSAGE_MS).iter().rev();
        recent.find_map(|entry| match &entry.kind {
            LogKind::Print(text) if entry.entity.is_some() => Some(text.as_str()),
            _ => None,
        })
    }
}
