//! Which run is showing, and keeping it in step with the map.

use std::sync::Arc;

use glam::DVec2;
use jamb_assets::Game;
use jamb_document::edit::Outcome;
use jamb_document::{EntityId, hierarchy};
use jamb_script::Compilation;
use jamb_sim::{Level, MoverView, Timeline};
use jamb_view::moment::{Moment, Viewpoint};

use super::run::{Kind, Run};
use crate::core::Editor;

/// Older walks than this many are forgotten.
const MOST_WALKS: usize = 12;

pub struct Preview {
    pub is_looping: bool,
    /// The share of real time at which a run plays. Walking is always at full speed.
    pub speed: f64,
    scripts: Option<Compilation>,
    compiled: Option<Compiled>,
    /// Oldest first.
    pub(super) runs: Vec<Run>,
    pub(super) current: usize,
    pub(super) walks_started: usize,
    pub(super) mode: Mode,
    /// Whether the 3D view is given to the player's eyes or a script's camera, when there is one.
    pub(super) is_first_person: bool,
    pub(super) controls: Controls,
    /// Degrees of yaw and pitch that the mouse has turned since input was last recorded.
    pub(super) turn: DVec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    /// The map is shown as drawn.
    Hidden,
    Paused,
    Playing,
    /// Keys and mouse work the player, and are recorded.
    Walking,
    /// A walk that a click in the view takes up again.
    Resting,
}

/// The movement keys that are held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Controls {
    pub forward: bool,
    pub back: bool,
    pub left: bool,
    pub right: bool,
    pub jump: bool,
    pub crouch: bool,
    /// Go at half speed.
    pub walk: bool,
}

struct Compiled {
    game: Arc<Game>,
    has_smooth_reversal: bool,
    level: Arc<Level>,
}

impl Default for Preview {
    fn default() -> Self {
        Self {
            is_looping: false,
            speed: 1.0,
            scripts: None,
            compiled: None,
            runs: Vec::new(),
            current: 0,
            walks_started: 0,
            mode: Mode::Hidden,
            is_first_person: false,
            controls: Controls::default(),
            turn: DVec2::ZERO,
        }
    }
}

impl Preview {
    /// The map as the game would spawn it. It is compiled again only after a change.
    pub fn level(&mut self, editor: &Editor) -> Arc<Level> {
        let document = editor.document();
        let game = editor.game();
        let has_smooth_reversal = editor.has_smooth_reversal;
        let level = match self.compiled.as_ref().filter(|old| Arc::ptr_eq(&old.game, game)) {
            Some(old)
                if old.level.document().is_same_revision(document)
                    && old.has_smooth_reversal == has_smooth_reversal =>
            {
                return old.level.clone();
            }
            Some(old) => old.level.recompile(document, game),
            None => Level::compile(document, game),
        };
        let level = level.with_smooth_reversal(has_smooth_reversal);
        let level = Arc::new(self.scripts.iter().cloned().fold(level, Level::with_scripts));
        self.compiled =
            Some(Compiled { game: game.clone(), has_smooth_reversal, level: level.clone() });
        level
    }

    /// Hands over the map's compiled scripts. A run that is showing replays with them: up to the
    /// same moment, or from the start if it was over.
    pub fn set_scripts(&mut self, scripts: Option<Compilation>) {
        self.scripts = scripts;
        self.compiled = None;
        if self.mode == Mode::Paused && self.run().is_some_and(Run::is_over) {
            self.play();
        }
    }

    /// Oldest first.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// The index among [`Self::runs`] of the one on the timeline.
    pub fn current(&self) -> usize {
        self.current
    }

    /// The run on the timeline. Unless it is showing, it may be behind the map: see
    /// [`Self::updated_run`].
    pub fn run(&self) -> Option<&Run> {
        self.runs.get(self.current)
    }

    /// The current run, up to date even when it is not showing.
    pub fn updated_run(&mut self, editor: &Editor) -> Option<&mut Run> {
        if !self.runs.is_empty() && !editor.is_drafting() {
            self.catch_up(editor);
        }
        self.run_mut()
    }

    pub(super) fn run_mut(&mut self) -> Option<&mut Run> {
        self.runs.get_mut(self.current)
    }

    /// The run that is showing.
    pub fn timeline(&self) -> Option<&Timeline> {
        if self.is_showing() { self.run().map(Run::timeline) } else { None }
    }

    /// Whether movers are shown where the run has them, rather than as drawn.
    pub fn is_showing(&self) -> bool {
        self.mode != Mode::Hidden
    }

    /// Whether time is passing, so that more frames are needed.
    pub fn is_playing(&self) -> bool {
        matches!(self.mode, Mode::Playing | Mode::Walking)
    }

    pub fn movers(&self) -> Vec<MoverView> {
        self.timeline().map_or_else(Vec::new, Timeline::movers)
    }

    /// What the views should show in place of the map as drawn.
    pub fn moment(&self) -> Option<Moment> {
        self.timeline().map(Moment::of)
    }

    pub fn is_first_person(&self) -> bool {
        self.is_first_person && self.is_showing()
    }

    /// Where the 3D view looks from, when that is not the editor's camera.
    pub fn viewpoint(&self) -> Option<Viewpoint> {
        if self.is_first_person { Viewpoint::of(self.timeline()?) } else { None }
    }

    /// Shows the map as drawn. The run stays on the timeline.
    pub fn stop(&mut self) {
        self.stop_recording();
        if self.run().is_some_and(|run| run.kind == Kind::Walk) {
            self.is_first_person = false;
        }
        self.mode = Mode::Hidden;
    }

    /// Opens these movers with their teams, or shuts them if this run has opened them.
    pub(crate) fn swing(&mut self, editor: &Editor, subjects: Vec<EntityId>) -> Outcome {
        if subjects.is_empty() {
            return Err("select a door first".into());
        } else if subjects.iter().all(|&id| hierarchy::is_omitted(editor.document(), id.into())) {
            return Err("its layer is omitted from export, so the game will not have it".into());
        }
        let level = self.level(editor);
        let is_showing = self.is_showing();
        match self.run_mut().filter(|run| is_showing && run.subjects == subjects) {
            Some(run) => self.mode = if run.swing_back() { Mode::Playing } else { Mode::Hidden },
            None => self.begin(Run::swing(level, subjects), Mode::Playing, false),
        }
        Ok(())
    }

    /// Runs the level from its start with no player in it.
    pub fn run_level(&mut self, level: Arc<Level>) {
        self.begin(Run::unattended(level), Mode::Playing, true);
    }

    /// Puts a new run on the timeline. Only walks are worth keeping beside it.
    pub(super) fn begin(&mut self, run: Run, mode: Mode, is_first_person: bool) {
        self.stop_recording();
        self.runs.retain(|run| run.kind == Kind::Walk);
        self.runs.drain(..self.runs.len().saturating_sub(MOST_WALKS));
        self.runs.push(run);
        self.current = self.runs.len() - 1;
        self.mode = mode;
        self.is_first_person = is_first_person;
    }

    /// Takes in any edit, even in mid-swing, and lets time pass.
    pub(crate) fn advance(&mut self, editor: &Editor, seconds: f64) {
        if self.is_showing() {
            self.catch_up(editor);
        }
        match self.mode {
            Mode::Walking => self.walk_on(seconds),
            Mode::Playing => self.play_on(seconds),
            _ => {}
        }
    }

    /// A slow replay waits until the drag ends.
    fn catch_up(&mut self, editor: &Editor) {
        let level = self.level(editor);
        let Some(run) = self.runs.get_mut(self.current) else { return };
        if Arc::ptr_eq(&level, run.timeline().level())
            || editor.is_drafting() && !run.is_quick_to_replay(&level)
        {
            return;
        }
        // A door that was left open may now be one that closes.
        if self.mode == Mode::Paused && run.kind == Kind::Swing && run.is_over() {
            self.mode = Mode::Playing;
        }
        run.set_level(level);
    }
}
