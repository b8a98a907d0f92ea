//! The runs that the editor shows: the one simulation, replayed against every edit.
//!
//! A run is a swing, a walk, or the level left to itself. [`Preview`] keeps the recent ones, and
//! says which is showing and how its time passes. Nothing here changes the map.

mod log;
mod marks;

mod run;
mod tracks;
mod transport;
mod travel;
mod walking;

use std::sync::Arc;

use glam::DVec2;
use jamb_assets::Game;
use jamb_document::{Document, EntityId, hierarchy};
use jamb_script::Compilation;
use jamb_sim::{Level, MoverView, Timeline};
use jamb_view::moment::{Moment, Viewpoint};

pub use self::log::Weight;
pub use self::marks::draw_run;
use self::run::Kind;
pub use self::run::Run;
pub use self::tracks::{Curve, Track, Unit};
pub use self::transport::SPEEDS;
use self::travel::TravelMarks;
pub use self::walking::Controls;
use crate::{Editor, Outcome};

/// Older walks than this many are forgotten.
const MOST_WALKS: usize = 12;

pub struct Preview {
    /// Whether a door used in mid-swing reverses in place, where its game would snap.
    pub has_smooth_reversal: bool,
    pub is_looping: bool,
    /// The share of real time at which a run plays. Walking is always at full speed.
    pub speed: f64,
    scripts: Option<Compilation>,
    compiled: Option<Compiled>,
    /// Oldest first.
    runs: Vec<Run>,
    current: usize,
    walks_started: usize,
    mode: Mode,
    /// Whether the 3D view is given to the player's eyes or a script's camera, when there is one.
    is_first_person: bool,
    controls: Controls,
    /// Degrees of yaw and pitch that the mouse has turned since input was last recorded.
    turn: DVec2,
    /// Whether the map is in the middle of a drag, when slow replays wait.
    is_dragging: bool,
    travel: TravelMarks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    /// The map is shown as drawn.
    Hidden,
    Paused,
    Playing,
    /// Keys and mouse work the player, and are recorded.
    Walking,
    /// A walk that a click in the view takes up again.
    Resting,
}

struct Compiled {
    game: Arc<Game>,
    has_smooth_reversal: bool,
    level: Arc<Level>,
}

impl Default for Preview {
    fn default() -> Self {
        Self {
            has_smooth_reversal: false,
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
            is_dragging: false,
            travel: TravelMarks::default(),
        }
    }
}

impl Editor {
    /// Call it once a frame: the preview takes in edits and the selection, and lets time pass.
    pub fn advance_preview(&mut self, seconds: f64) {
        let (state, game) = (self.state().clone(), self.game().clone());
        self.preview.is_dragging = self.is_drafting();
        self.preview.advance(&state.document, &game, seconds);
        self.preview.follow_selection(&state, &game);
    }

    /// The map as the game would spawn it.
    pub fn level(&mut self) -> Arc<Level> {
        let (document, game) = (self.document().clone(), self.game().clone());
        self.preview.level(&document, &game)
    }

    /// The current run, up to date even when it is not showing.
    pub fn run(&mut self) -> Option<&mut Run> {
        if !self.preview.runs.is_empty() && !self.is_drafting() {
            let level = self.level();
            self.preview.catch_up(level);
        }
        self.preview.run_mut()
    }
}

impl Preview {
    /// The map as the game would spawn it. It is compiled again only after a change.
    pub fn level(&mut self, document: &Document, game: &Arc<Game>) -> Arc<Level> {
        let has_smooth_reversal = self.has_smooth_reversal;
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
        (self.scripts, self.compiled) = (scripts, None);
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

    /// The run on the timeline. Unless it is showing, it may be behind the map: see [`Editor::run`].
    pub fn run(&self) -> Option<&Run> {
        self.runs.get(self.current)
    }

    fn run_mut(&mut self) -> Option<&mut Run> {
        self.runs.get_mut(self.current)
    }

    /// The run that is showing.
    pub fn timeline(&self) -> Option<&Timeline> {
        self.run().filter(|_| self.is_showing()).map(Run::timeline)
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
        Viewpoint::of(self.timeline().filter(|_| self.is_first_person)?)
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
    pub fn swing(
        &mut self,
        document: &Document,
        game: &Arc<Game>,
        subjects: Vec<EntityId>,
    ) -> Outcome {
        if subjects.is_empty() {
            return Err("select a door first".into());
        } else if subjects.iter().all(|&id| hierarchy::is_omitted(document, id.into())) {
            return Err("its layer is omitted from export, so the game will not have it".into());
        }
        let (level, is_showing) = (self.level(document, game), self.is_showing());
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
    fn begin(&mut self, run: Run, mode: Mode, is_first_person: bool) {
        self.stop_recording();
        self.runs.retain(|run| run.kind == Kind::Walk);
        self.runs.drain(..self.runs.len().saturating_sub(MOST_WALKS));
        self.runs.push(run);
        (self.current, self.mode, self.is_first_person) =
            (self.runs.len() - 1, mode, is_first_person);
    }

    /// Takes in any edit, even in mid-swing, and lets time pass.
    fn advance(&mut self, document: &Document, game: &Arc<Game>, seconds: f64) {
        if self.is_showing() {
            let level = self.level(document, game);
            self.catch_up(level);
        }
        match self.mode {
            Mode::Walking => self.walk_on(seconds),
            Mode::Playing => self.play_on(seconds),
            _ => {}
        }
    }

    fn catch_up(&mut self, level: Arc<Level>) {
        let Some(run) = self.runs.get_mut(self.current) else { return };
        if Arc::ptr_eq(&level, run.timeline().level())
            || self.is_dragging && !run.is_quick_to_replay(&level)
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
