//! One open map and the state of working on it. Every change to the map passes through here.

use std::cell::OnceCell;
use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3};
use jamb_assets::Game;
use jamb_document::edit::{Edit, Outcome, Refusal, Swatch};
use jamb_document::models::PlacedModel;
use jamb_document::{Document, History, ObjectId, ObjectIndex, Selection, State, objects};
use jamb_geometry::{Aabb, Axis, MaterialName};
use jamb_view::camera::{Camera, View};
use jamb_view::moment::Moment;

use super::grid::Grid;
use super::preferences::SharedPreferences;
use super::repeat_log::RepeatLog;
use super::shape_options::DrawnShape;
use super::visibility_state::VisibilityState;
use crate::input::Pointer;

/// Edits of one kind that follow each other within this time can be one undo step.
const QUICK_RUN_SECONDS: f64 = 0.8;

/// The camera stops this short of its box, so that it can still see the wall.
const WALL_CLEARANCE: f64 = 32.0;

/// Something to tell the mapper.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Done(String),
    /// It was done, but not quite as asked.
    Warning(String),
    Refused(String),
}

pub struct Editor {
    pub preferences: SharedPreferences,
    /// What new faces get.
    pub material: MaterialName,

    /// The 3D view, then top, front and side.
    pub views: [View; 4],
    /// The one that the pointer was last in, and that keys act in.
    pub active_view: usize,

    /// Keeps the 3D camera in less than the whole world.
    pub camera_box: Option<Aabb>,
    /// Whether the preview reverses a door in place where its game would snap it.
    pub has_smooth_reversal: bool,
    /// The window's clock in seconds. Without one, no edits or clicks count as quick.
    pub now: Option<f64>,
    /// Where the pointer last was in a view, for commands from a menu that covers it.
    pub(crate) last_pointer: Option<Pointer>,
    /// Where the preview shows movers, so that they are picked there.
    pub(crate) moment: Moment,
    /// The texture that was last picked up from a face.
    pub(crate) swatch: Option<Swatch>,
    /// The outside and the inside of the room that was drawn last.
    pub(crate) last_room: Option<(Aabb, Aabb)>,
    /// The shape that was drawn last, and the map and selection that this left.
    pub(crate) last_shape: Option<(DrawnShape, State)>,
    pub(crate) repeats: RepeatLog,
    pub(super) visibility_state: VisibilityState,
    game: Arc<Game>,
    history: History,
    /// A drag's result so far, with its notes. It is no undo step until it is committed.
    draft: Option<(State, Vec<String>)>,
    /// Where a drag shows a selection that is too large to change at every step.
    sketch: Option<DAffine3>,
    /// Made when something is first picked, which the command line never does.
    pub(super) index: Option<ObjectIndex>,
    selection_bounds: Option<Aabb>,
    /// The latest committed selection that takes up room, and its bounds once they are asked for.
    last_selection: Option<(State, OnceCell<Option<Aabb>>)>,
    quick_run: Option<(String, f64)>,
    notices: Vec<Notice>,
}

impl Editor {
    pub fn new(document: Document, game: Arc<Game>, preferences: SharedPreferences) -> Self {
        let view = |camera| View { camera, size: DVec2::new(1280.0, 720.0) };
        let flat = |axis| view(Camera::along(axis, DVec3::ZERO));
        Self {
            preferences,
            material: game.default_material().into(),

            views: [
                view(Camera::perspective(DVec3::new(-160.0, -256.0, 192.0), 58.0, 28.0)),
                flat(Axis::Z),
                flat(Axis::Y),
                flat(Axis::X),
            ],
            active_view: 0,

            camera_box: None,
            has_smooth_reversal: false,
            now: None,
            last_pointer: None,
            moment: Moment::default(),
            swatch: None,
            last_room: None,
            last_shape: None,
            repeats: RepeatLog::default(),
            visibility_state: VisibilityState::new(&document),
            game,
            history: History::new(document),
            draft: None,
            sketch: None,
            index: None,
            selection_bounds: None,
            last_selection: None,
            quick_run: None,
            notices: Vec::new(),
        }
    }

    pub fn game(&self) -> &Arc<Game> {
        &self.game
    }

    /// For another game, or the same one with its data read again.
    pub fn set_game(&mut self, game: Arc<Game>) {
        if game.profile.name != self.game.profile.name {
            self.material = game.default_material().into();
        }
        self.game = game;
        self.index = None;
        self.state_changed();
    }

    pub fn grid(&self) -> Grid {
        self.preferences.get().grid
    }

    /// The map's own box for the camera, or else the game's world.
    pub fn camera_bounds(&self) -> Aabb {
        let half_size = DVec3::splat(self.game().profile.world_half_size);
        self.camera_box.unwrap_or(Aabb::around(DVec3::ZERO, half_size))
    }

    /// Each axis is held on its own, so the camera slides along a wall.
    pub fn confine_camera(&mut self) {
        let bounds = self.camera_bounds();
        let half_size = (bounds.size() / 2.0 - WALL_CLEARANCE).max(DVec3::ZERO);
        let Aabb { min, max } = Aabb::around(bounds.center(), half_size);
        let position = &mut self.views[0].camera.position;
        *position = position.clamp(min, max);
    }

    pub fn view(&self) -> &View {
        &self.views[self.active_view]
    }

    /// As it is shown, so with a drag in progress applied.
    pub fn state(&self) -> &State {
        self.draft.as_ref().map_or(self.history.current(), |(state, _)| state)
    }

    pub fn document(&self) -> &Document {
        &self.state().document
    }

    pub fn selection(&self) -> &Selection {
        &self.state().selection
    }

    pub fn selection_bounds(&self) -> Option<Aabb> {
        let bounds = self.selection_bounds?;
        Some(self.sketch.map_or(bounds, |moved| bounds.transformed(&moved)))
    }

    /// Those of the selection, or else of the one before it. An origin brush, which often sticks
    /// out of its door, counts only by itself.
    pub fn last_selection_bounds(&self) -> Option<Aabb> {
        let (State { document, selection }, bounds) = self.last_selection.as_ref()?;
        let is_pivot = |id: ObjectId| match id {
            ObjectId::Primitive(id) if document[id].owner() != document.world() => {
                document[id].brush().is_some_and(|it| objects::is_origin_brush(&self.game, it))
            }
            _ => false,
        };
        *bounds.get_or_init(|| {
            let others = selection.objects().iter().filter(|&&id| !is_pivot(id));
            Aabb::enclosing(others.filter_map(|&id| objects::bounds(document, &self.game, id)))
                .or_else(|| objects::selection_bounds(document, &self.game, selection))
        })
    }

    /// The shape that was just drawn, for as long as it is selected and nothing has been changed.
    pub fn drawn_shape(&self) -> Option<DrawnShape> {
        let (shape, State { document, selection }) = self.last_shape.as_ref()?;
        let is_untouched =
            selection == self.selection() && document.is_same_revision(self.document());
        is_untouched.then_some(*shape)
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// Says what the file on disk now holds; `None` when it holds no revision of this map.
    pub fn set_saved(&mut self, document: Option<Document>) {
        self.history.set_saved(document);
    }

    /// See [`History::rewrite`].
    pub fn rewrite_history(&mut self, change: impl FnMut(&Document) -> Option<Document>) {
        self.history.rewrite(change);
        self.state_changed();
    }

    /// Objects by place, as they are without any drag in progress.
    pub fn index(&mut self) -> &ObjectIndex {
        let document = &self.history.current().document;
        let game = &self.game;
        let index = self.index.get_or_insert_with(|| ObjectIndex::new(document, game));
        index.follow(document, game);
        index
    }

    pub fn select(&mut self, selection: Selection) {
        self.history.select(selection);
        self.quick_run = None;
        self.state_changed();
    }

    /// One undo step, or no change at all.
    pub fn edit<T>(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut Edit<'_>) -> Outcome<T>,
    ) -> Outcome<T> {
        let result = self.draft(change)?;
        self.commit_draft(label);
        Ok(result)
    }

    /// Like [`Self::edit`], but a quick run of these with one label is one undo step.
    pub fn edit_in_run(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut Edit<'_>) -> Outcome,
    ) -> Outcome {
        let is_quick = |(last, at): &(String, f64)| {
            last == label && self.now.is_some_and(|now| now - at < QUICK_RUN_SECONDS)
        };
        let continues = self.quick_run.as_ref().is_some_and(is_quick);
        self.draft(change)?;
        if self.commit_draft(label) {
            if continues {
                self.history.merge_last_steps();
            }
            self.quick_run = self.now.map(|now| (label.to_owned(), now));
        }
        Ok(())
    }

    /// Like [`Self::edit`], but it joins the last undo step.
    pub(crate) fn amend(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut Edit<'_>) -> Outcome,
    ) -> Outcome {
        self.draft(change)?;
        if self.commit_draft(label) {
            self.history.merge_last_steps();
        }
        Ok(())
    }

    /// Keeps the next [`Self::edit_in_run`] from joining the last.
    pub(crate) fn end_quick_run(&mut self) {
        self.quick_run = None;
    }

    /// Shows an edit without committing it. Each call starts again from the committed map, and
    /// one that is refused leaves the last good one showing.
    pub fn draft<T>(&mut self, change: impl FnOnce(&mut Edit<'_>) -> Outcome<T>) -> Outcome<T> {
        let mut edit = Edit::new(&self.game, self.history.current());
        edit.texture_lock = self.preferences.get().texture_lock;
        edit.container = self.container();
        edit.document.current_radiant_layer = self.current_radiant_layer();
        edit.visibility = self.visibility().clone();
        let result = change(&mut edit)?;
        self.draft = Some(edit.finish()?);
        self.state_changed();
        Ok(result)
    }

    /// Starts or goes on with a draft that changes nothing, and has the selection drawn moved.
    pub(crate) fn sketch(&mut self, world_from_selection: DAffine3) {
        self.draft = Some((self.history.current().clone(), Vec::new()));
        self.sketch = Some(world_from_selection);
    }

    /// The transform to draw the selection with, while a large one is dragged.
    pub fn sketched(&self) -> Option<DAffine3> {
        self.sketch
    }

    pub fn is_drafting(&self) -> bool {
        self.draft.is_some()
    }

    /// Returns whether that made an undo step.
    pub fn commit_draft(&mut self, label: &str) -> bool {
        let Some((state, notes)) = self.draft.take() else { return false };
        self.sketch = None;
        self.notices.extend(notes.into_iter().map(Notice::Warning));
        self.quick_run = None;
        let is_step = self.history.commit(label, state);
        self.remember_selection();
        is_step
    }

    pub fn cancel_draft(&mut self) {
        if self.draft.take().is_some() {
            self.state_changed();
        }
    }

    /// Returns the label of the step.
    pub fn undo(&mut self) -> Outcome<String> {
        self.travel(|history| history.undo().map(str::to_owned))
            .ok_or_else(|| "there is nothing to undo".into())
    }

    pub fn redo(&mut self) -> Outcome<String> {
        self.travel(|history| history.redo().map(str::to_owned))
            .ok_or_else(|| "there is nothing to redo".into())
    }

    fn travel(&mut self, step: impl FnOnce(&mut History) -> Option<String>) -> Option<String> {
        self.draft = None;
        self.quick_run = None;
        let label = step(&mut self.history);
        self.state_changed();
        label
    }

    fn state_changed(&mut self) {
        self.sketch = None;
        self.visibility_state.follow(&self.document().clone());
        self.measure_marked_groups();
        self.selection_bounds = self.measure_selection();
        self.remember_selection();
    }

    /// A prop counts by its mesh, so that framing and scaling go by what is seen.
    fn measure_selection(&self) -> Option<Aabb> {
        let State { document, selection } = self.state();
        if selection.objects().is_empty() {
            return objects::selection_bounds(document, &self.game, selection);
        }
        let of_prop = |id| match id {
            ObjectId::Entity(id) => Some(PlacedModel::of_prop(document, &self.game, id)?.bounds()),
            ObjectId::Primitive(_) => None,
        };
        let bounds =
            |&id: &ObjectId| of_prop(id).or_else(|| objects::bounds(document, &self.game, id));
        Aabb::enclosing(selection.objects().iter().filter_map(bounds))
    }

    fn remember_selection(&mut self) {
        if self.selection_bounds.is_some() && !self.is_drafting() {
            self.last_selection = Some((self.state().clone(), OnceCell::new()));
        }
    }

    pub fn notify(&mut self, notice: Notice) {
        if self.notices.last() != Some(&notice) {
            self.notices.push(notice);
        }
    }

    /// Tells the mapper of a refusal that no caller is waiting for.
    pub fn report<T>(&mut self, outcome: Outcome<T>) -> Option<T> {
        outcome.map_err(|Refusal(reason)| self.notify(Notice::Refused(reason))).ok()
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }
}
