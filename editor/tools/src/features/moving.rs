//! Moving, nudging, duplicating and deleting the selection.

use glam::DVec3;
use jamb_document::{edit, format_vector};
use jamb_geometry::{Axis, Plane, Transform};
use jamb_view::camera::Camera;
use jamb_view::overlay::{Ink, Overlay};

use super::repeating::{self, Step};
use super::{has_objects, vertices};
use crate::command::{Arguments, Command};
use crate::input::Pointer;
use crate::tool::{Gesture, Hint};
use crate::{Editor, Outcome};

macro_rules! nudges {
    ($word:literal, $key:literal, $direction:expr) => {
        [
            Command::new(concat!("nudge ", $word), concat!("Nudge ", $word), |editor, _| {
                nudge(editor, $direction, false)
            })
            .help(concat!("Moves the selection one grid step ", $word, ", as the view sees it."))
            .menu("Edit/Nudge")
            .keys(&[$key])
            .enabled_when(has_objects),
            Command::new(
                concat!("duplicate ", $word),
                concat!("Duplicate ", $word),
                |editor, _| nudge(editor, $direction, true),
            )
            .help(concat!("Copies the selection one grid step ", $word, "."))
            .keys(&[concat!("Ctrl+", $key)])
            .enabled_when(has_objects),
        ]
    };
}

pub(super) const COMMANDS: &[Command] = &[
    Command::new("duplicate", "Duplicate", |editor, _| {
        repeating::perform(editor, "Duplicate", &[Step::Duplicate])
    })
    .help("Copies the selection in place. Copies get fresh names and teams.")
    .menu("Edit")
    .keys(&["Ctrl+D"])
    .enabled_when(has_objects),
    Command::new("delete", "Delete", |editor, _| editor.edit("Delete", edit::delete))
        .help("Removes the selection.")
        .menu("Edit")
        .keys(&["Delete", "Backspace"])
        .enabled_when(has_objects),
    Command::new("translate", "Move by", translate)
        .help("Moves the selection. A door takes its hinge along.")
        .usage("X Y Z")
        .menu("Edit")
        .enabled_when(has_objects),
];

pub(super) const NUDGES: &[Command] = [
    nudges!("left", "Left", |axes| -axes.right),
    nudges!("right", "Right", |axes| axes.right),
    nudges!("forward", "Up", |axes| axes.ahead),
    nudges!("back", "Down", |axes| -axes.ahead),
    nudges!("up", "PageUp", |axes| axes.out),
    nudges!("down", "PageDown", |axes| -axes.out),
]
.as_flattened();

/// The world axes nearest to a view's own, for keys that follow the view.
#[derive(Clone, Copy)]
pub struct ViewAxes {
    pub right: DVec3,
    /// Into a 3D view, level; up the screen in 2D.
    pub ahead: DVec3,
    /// Up in 3D; towards the viewer in 2D.
    pub out: DVec3,
}

impl ViewAxes {
    pub fn of(camera: &Camera) -> Self {
        let snapped = |direction: DVec3| Axis::nearest(direction).unit() * direction.signum() + 0.0;
        let out = if camera.flat_axis().is_some() { snapped(-camera.forward()) } else { DVec3::Z };
        let right = snapped(camera.right());
        Self { right, ahead: out.cross(right), out }
    }
}

fn translate(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let offset = arguments.vector()?;
    arguments.end()?;
    repeating::perform(editor, "Move", &move_or_copy(offset, false))
}

fn nudge(editor: &mut Editor, direction: fn(ViewAxes) -> DVec3, copies: bool) -> Outcome {
    let offset = direction(ViewAxes::of(&editor.view().camera)) * editor.grid.step;
    let (steps, before) = (move_or_copy(offset, copies), editor.state().clone());
    if copies {
        return repeating::perform(editor, "Duplicate", &steps);
    } else if vertices::has_picks(editor) {
        return vertices::move_picked(editor, offset);
    }
    editor.edit_in_run("Nudge", |edit| repeating::apply_all(&steps, edit))?;
    repeating::remember(editor, &before, &steps);
    Ok(())
}

fn move_or_copy(offset: DVec3, copies: bool) -> Vec<Step> {
    let copy = (copies && offset != DVec3::ZERO).then_some(Step::Duplicate);
    copy.into_iter().chain([Step::Transform(Transform::translation(offset))]).collect()
}

/// Follows the pointer with a point in the world: in the view's plane in 2D, and in 3D either
/// level or straight up and down, switching between the two without a jump.
pub struct DragPlane {
    point: DVec3,
    /// The normal of the plane that a 3D drag stays in.
    across: Axis,
    is_vertical: bool,
    /// From where the pointer meets the present plane to the point.
    grip: DVec3,
    last: Pointer,
}

impl DragPlane {
    /// Near the horizon one pixel is a huge distance, so the point stops following there.
    const FARTHEST: f64 = 16_384.0;

    pub fn new(point: DVec3, pointer: &Pointer) -> Self {
        Self::across(Axis::Z, point, pointer)
    }

    pub fn across(across: Axis, point: DVec3, pointer: &Pointer) -> Self {
        let mut plane =
            Self { point, across, is_vertical: false, grip: DVec3::ZERO, last: *pointer };
        plane.take_grip();
        plane
    }

    pub fn follow(&mut self, pointer: &Pointer, is_vertical: bool) -> DVec3 {
        if is_vertical != self.is_vertical {
            self.is_vertical = is_vertical;
            self.take_grip();
        }
        self.last = *pointer;
        self.point = self.meet(pointer).map_or(self.point, |met| met + self.grip);
        self.point
    }

    /// How far the point has come from `start`. Locked, only along the axis that it went farthest.
    pub fn travel(
        &mut self,
        start: DVec3,
        pointer: &Pointer,
        is_vertical: bool,
        is_locked: bool,
    ) -> DVec3 {
        let travel = self.follow(pointer, is_vertical) - start;
        if is_locked { travel * Axis::nearest(travel).unit() } else { travel }
    }

    fn take_grip(&mut self) {
        self.grip = self.meet(&self.last).map_or(DVec3::ZERO, |met| self.point - met);
    }

    fn meet(&self, pointer: &Pointer) -> Option<DVec3> {
        let (camera, ray) = (pointer.view.camera, pointer.ray());
        let (normal, free) = match camera.flat_axis() {
            Some(axis) => (axis.unit(), DVec3::ONE - axis.unit()),
            None if self.is_vertical => (camera.level_forward(), DVec3::Z),
            None => (self.across.unit(), DVec3::ONE - self.across.unit()),
        };
        let is_near = |&distance: &f64| camera.flat_axis().is_some() || distance < Self::FARTHEST;
        let met = ray.at(ray.hit_plane(Plane::through(self.point, normal)).filter(is_near)?);
        Some(self.point + (met - self.point) * free)
    }
}

/// The distance snaps, not the place, so what is off the grid keeps its offset.
pub struct Move {
    start: DVec3,
    plane: DragPlane,
    copies: bool,
    offset: DVec3,
    is_locked: bool,
}

impl Move {
    pub fn new(grabbed: DVec3, pointer: &Pointer) -> Self {
        Self {
            start: grabbed,
            plane: DragPlane::new(grabbed, pointer),
            copies: pointer.modifiers.ctrl,
            offset: DVec3::ZERO,
            is_locked: false,
        }
    }
}

impl Gesture for Move {
    fn label(&self) -> &'static str {
        if self.copies { "Duplicate" } else { "Move" }
    }

    fn update(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        self.is_locked = pointer.modifiers.shift;
        let travel = self.plane.travel(self.start, pointer, pointer.modifiers.alt, self.is_locked);
        let offset = editor.grid.snap_point(travel);
        if offset != self.offset || !editor.is_drafting() {
            repeating::draft(editor, &move_or_copy(offset, self.copies))?;
            self.offset = offset;
        }
        Ok(())
    }

    fn finish(&mut self, editor: &mut Editor) -> Outcome {
        repeating::finish_draft(editor, &move_or_copy(self.offset, self.copies))
    }

    fn draw(&self, _: &Editor, overlay: &mut Overlay) {
        draw_trace(self.start, self.offset, self.is_locked, overlay);
    }

    fn hints(&self) -> Vec<Hint> {
        vec![("Alt", "up and down"), ("Shift", "along one axis"), ("Esc", "cancel")]
    }
}

/// A line for each axis of a move, in that axis's colour, and the distance at its end.
pub fn draw_trace(start: DVec3, offset: DVec3, is_locked: bool, overlay: &mut Overlay) {
    let mut from = start;
    for axis in Axis::ALL.into_iter().filter(|axis| offset[axis.index()] != 0.0) {
        let to = from + offset * axis.unit();
        overlay.line([from, to], Ink::Axis(axis), if is_locked { 4.0 } else { 2.0 });
        from = to;
    }
    if offset != DVec3::ZERO {
        overlay.label(from, format_vector(offset), Ink::Handle);
    }
}
