//! New boxes, dragged out or typed.

use glam::DVec3;
use jamb_document::edit;
use jamb_geometry::{Aabb, Axis};

use super::moving::DragPlane;
use crate::command::{Arguments, Command};
use crate::input::Pointer;
use crate::tool::{Gesture, Hint};
use crate::{Editor, Outcome};

pub(super) const COMMANDS: &[Command] = &[Command::new("box", "Add a box by its corners", add_box)
    .help("Adds a world brush between two corners, and selects it.")
    .usage("X0 Y0 Z0 X1 Y1 Z1 [MATERIAL]")
    .menu("Brush")];

/// The depth of a brush drawn in 2D before anything has been selected.
const FIRST_DEPTH: f64 = 64.0;

fn add_box(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let bounds = Aabb::new(arguments.vector()?, arguments.vector()?);
    let material = arguments.optional_word().map_or(editor.material, |name| name.as_str().into());
    arguments.end()?;
    editor.edit("Add brush", |edit| edit::add_box(edit, bounds, material).map(drop))
}

/// The box that a drag spans: on the surface where it began, and on the grid.
pub struct DraggedBounds {
    start: DVec3,
    /// Of the surface where it began. A box with no thickness yet grows this way.
    normal: DVec3,
    plane: DragPlane,
    /// In 2D, the hidden axis with the box's ends on it.
    depth: Option<(usize, [f64; 2])>,
}

impl DraggedBounds {
    pub fn new(editor: &mut Editor, pointer: &Pointer) -> Self {
        let (start, normal) = editor.surface_under(pointer);
        let depth = pointer.view.camera.flat_axis().map(Axis::index).map(|axis| {
            let last = editor.last_selection_bounds().filter(|bounds| bounds.size()[axis] > 0.0);
            (axis, last.map_or([0.0, FIRST_DEPTH], |bounds| [bounds.min[axis], bounds.max[axis]]))
        });
        Self { start, normal, plane: DragPlane::new(start, pointer), depth }
    }

    /// Shift makes it square, and with Alt a cube. Alt alone changes only the height.
    pub fn update(&mut self, editor: &Editor, pointer: &Pointer) -> Aabb {
        let is_cube = pointer.modifiers.shift && pointer.modifiers.alt;
        let end = self.plane.follow(pointer, pointer.modifiers.alt && !is_cube);
        let mut bounds = editor.grid.enclose(Aabb::new(self.start, end));
        let grows_down = |axis: usize| {
            if end[axis] == self.start[axis] {
                self.normal[axis] < 0.0
            } else {
                end[axis] < self.start[axis]
            }
        };
        let hidden_axis = self.depth.map_or(2, |(axis, _)| axis);
        let side = (0..3)
            .filter(|&axis| axis != hidden_axis)
            .map(|axis| bounds.size()[axis])
            .fold(editor.grid.step, f64::max);
        if let Some((axis, [from, to])) = self.depth {
            (bounds.min[axis], bounds.max[axis]) = (from, to);
        }
        for axis in 0..3 {
            let is_squared = is_cube || (pointer.modifiers.shift && axis != hidden_axis);
            let size = match bounds.size()[axis] {
                _ if is_squared => side,
                size if size > 0.0 => size,
                _ => editor.grid.step,
            };
            if grows_down(axis) {
                bounds.min[axis] = bounds.max[axis] - size
            } else {
                bounds.max[axis] = bounds.min[axis] + size
            }
        }
        bounds
    }

    pub fn hints() -> Vec<Hint> {
        vec![("Alt", "height"), ("Shift", "square"), ("Shift+Alt", "cube"), ("Esc", "cancel")]
    }
}

pub struct DrawBox(DraggedBounds);

impl DrawBox {
    pub fn new(editor: &mut Editor, pointer: &Pointer) -> Self {
        Self(DraggedBounds::new(editor, pointer))
    }
}

impl Gesture for DrawBox {
    fn label(&self) -> &'static str {
        "Draw brush"
    }

    fn update(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let (bounds, material) = (self.0.update(editor, pointer), editor.material);
        editor.draft(|edit| edit::add_box(edit, bounds, material).map(drop))
    }

    fn hints(&self) -> Vec<Hint> {
        DraggedBounds::hints()
    }
}
