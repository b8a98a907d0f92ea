//! New boxes, rooms, stairs and round shapes, dragged out or typed.

use glam::DVec3;
use jamb_document::{Selection, edit};
use jamb_geometry::shapes::{SIDES, ShapeKind};
use jamb_geometry::{Aabb, Axis};

use super::moving::DragPlane;
use super::select_tool::SelectTool;
use crate::command::{Arguments, Command};
use crate::grid::Grid;
use crate::input::Pointer;
use crate::shaping::HEADINGS;
use crate::tool::{Gesture, Hint};
use crate::{Editor, Outcome};

macro_rules! shape {
    ($form:ident, $name:literal, $keys:expr, $help:literal) => {
        Command::new(concat!("shape ", $name), concat!("Draw ", $name), |editor, arguments| {
            choose_form(editor, ShapeKind::$form, arguments)
        })
        .help($help)
        .usage("[sides N] [axis A] [thickness T] [step S] [height H] [towards +x|-x|+y|-y|drag]")
        .menu("Brush/Shape")
        .keys($keys)
        .checked_when(|editor| editor.shaping.form == ShapeKind::$form)
    };
}

pub(super) const SHAPES: &[Command] = &[
    shape!(Box, "box", &["Alt+1"], "A drag with nothing selected draws a box."),
    shape!(Room, "room", &["Alt+2"], "A drag on the floor draws a whole room around it."),
    shape!(Wedge, "wedge", &["Alt+3"], "A drag draws a ramp that rises the way it went."),
    shape!(Stairs, "stairs", &["Alt+4"], "A drag draws stairs that rise the way it went."),
    shape!(Cylinder, "cylinder", &["Alt+5"], "A drag draws a cylinder."),
    shape!(Pipe, "pipe", &[], "A drag draws a hollow cylinder."),
    shape!(Cone, "cone", &["Alt+6"], "A drag draws a cone."),
    shape!(Sphere, "sphere", &["Alt+7"], "A drag draws a sphere."),
    shape!(Arch, "arch", &["Alt+8"], "A drag draws an arch across its longer side."),
    shape!(Vault, "vault", &["Alt+9"], "A drag fills the top corners of an opening with an arch."),
];

pub(super) const COMMANDS: &[Command] = &[
    Command::new("box", "Add a box by its corners", |editor, arguments| {
        add_typed(editor, ShapeKind::Box, arguments)
    })
    .help("Adds a world brush between two corners, and selects it.")
    .usage("X0 Y0 Z0 X1 Y1 Z1 [MATERIAL]")
    .menu("Brush"),
    Command::new("room", "Add a room by its corners", |editor, arguments| {
        add_typed(editor, ShapeKind::Room, arguments)
    })
    .help("Builds a floor, walls and a ceiling around the space between two corners.")
    .usage("X0 Y0 Z0 X1 Y1 Z1 [MATERIAL]"),
    Command::new("draw", "Add the chosen shape by its corners", |editor, arguments| {
        add_typed(editor, editor.shaping.form, arguments)
    })
    .help("Adds the chosen shape as a drag from the first corner to the second would.")
    .usage("X0 Y0 Z0 X1 Y1 Z1 [MATERIAL]")
    .menu("Brush/Shape"),
];

/// The depth of a brush drawn in 2D before anything has been selected.
const FIRST_DEPTH: f64 = 64.0;

fn choose_form(editor: &mut Editor, form: ShapeKind, arguments: &mut Arguments) -> Outcome {
    let mut options = editor.shaping.options;
    let length = |arguments: &mut Arguments| -> Outcome<f64> {
        Some(arguments.number()?).filter(|&it| it > 0.0).ok_or("a size must be above 0".into())
    };
    loop {
        if arguments.keyword("sides") {
            options.sides = Some(arguments.count()?)
                .filter(|it| SIDES.contains(it))
                .ok_or(format!("a shape has from {} to {} sides", SIDES.start(), SIDES.end()))?;
        } else if arguments.keyword("axis") {
            options.axis = arguments.axis()?;
        } else if arguments.keyword("thickness") {
            options.thickness = length(arguments)?;
        } else if arguments.keyword("step") {
            options.step_height = length(arguments)?;
        } else if arguments.keyword("height") {
            *options.height_mut(form) = length(arguments)?;
        } else if arguments.keyword("towards") {
            let named = HEADINGS.iter().find(|(name, _)| arguments.keyword(name));
            options.heading = named.ok_or("write `towards` and +x, -x, +y, -y or drag")?.1;
        } else {
            break;
        }
    }
    arguments.end()?;
    (editor.shaping.form, editor.shaping.options) = (form, options);
    // So that the very next drag draws.
    editor.set_tool(SelectTool::default());
    editor.select(Selection::default());
    Ok(())
}

fn add_typed(editor: &mut Editor, form: ShapeKind, arguments: &mut Arguments) -> Outcome {
    let (from, to) = (arguments.vector()?, arguments.vector()?);
    let material = arguments.optional_word().map_or(editor.material, |name| name.as_str().into());
    arguments.end()?;
    let bounds = Aabb::new(from, to);
    let measures = editor.shaping.options.measures(to - from);
    editor.edit(label(form), |edit| edit::add_shape(edit, form, bounds, measures, material))
}

fn label(form: ShapeKind) -> &'static str {
    match form {
        ShapeKind::Box => "Draw brush",
        _ => SHAPES[form as usize].about.label,
    }
}

/// The box that a drag spans: on the surface where it began, and on the grid.
struct DraggedBounds {
    start: DVec3,
    /// Of the surface where it began. A box with no thickness yet grows this way.
    normal: DVec3,
    plane: DragPlane,
    /// The axis that the drag does not span.
    across: Axis,
    /// In 2D, the hidden axis with the box's ends on it.
    depth: Option<(usize, [f64; 2])>,
    lift: f64,
    /// From the start to the pointer.
    travel: DVec3,
}

impl DraggedBounds {
    /// A box is drawn along a wall. The other shapes stand upright, and are drawn from above.
    fn new(editor: &mut Editor, pointer: &Pointer, form: ShapeKind) -> Self {
        let (start, normal) = editor.surface_under(pointer);
        let depth = pointer.view.camera.flat_axis().map(Axis::index).map(|axis| {
            let last = editor.last_selection_bounds().filter(|bounds| bounds.size()[axis] > 0.0);
            // A turned brush must not pass its odd numbers on.
            let last = last.map(|bounds| Grid { snaps: false, ..editor.grid }.enclose(bounds));
            (axis, last.map_or([0.0, FIRST_DEPTH], |bounds| [bounds.min[axis], bounds.max[axis]]))
        });
        let is_on_wall = form == ShapeKind::Box && normal.z.abs() < 0.5;
        let across = if is_on_wall || depth.is_some() { Axis::nearest(normal) } else { Axis::Z };
        let plane = DragPlane::across(across, start, pointer);
        Self { start, normal, plane, across, depth, lift: 0.0, travel: DVec3::ZERO }
    }

    /// Starts a 3D drag this far above the surface, or below it on a ceiling.
    fn raise(&mut self, height: f64) {
        self.lift = if self.normal.z < -0.5 { -height } else { height };
    }

    /// Shift makes it square, and with Alt a cube. Alt alone changes only the height.
    fn update(&mut self, editor: &Editor, pointer: &Pointer) -> Aabb {
        let is_cube = pointer.modifiers.shift && pointer.modifiers.alt;
        let end =
            self.plane.follow(pointer, pointer.modifiers.alt && !is_cube) + DVec3::Z * self.lift;
        self.travel = end - self.start;
        let mut bounds = editor.grid.enclose(Aabb::new(self.start, end));
        let grows_down = |axis: usize| {
            if end[axis] == self.start[axis] {
                self.normal[axis] < 0.0
            } else {
                end[axis] < self.start[axis]
            }
        };
        let hidden_axis = self.across.index();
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
}

pub struct Draw {
    form: ShapeKind,
    dragged: DraggedBounds,
    drawn: Option<Aabb>,
}

impl Draw {
    pub fn new(editor: &mut Editor, pointer: &Pointer) -> Self {
        let (form, mut options) = (editor.shaping.form, editor.shaping.options);
        let (mut dragged, height) =
            (DraggedBounds::new(editor, pointer, form), *options.height_mut(form));
        let has_depth = editor.last_selection_bounds().is_some();
        match &mut dragged.depth {
            Some((axis, ends)) if form != ShapeKind::Room => {
                // What is drawn after a room goes inside it, and not through its walls.
                let inside = editor
                    .shaping
                    .last_room
                    .filter(|(outside, _)| Some(*outside) == editor.last_selection_bounds());
                if let Some((_, inside)) = inside {
                    *ends = [inside.min[*axis], inside.max[*axis]];
                } else if !has_depth && form != ShapeKind::Box {
                    *ends = [0.0, height];
                }
            }
            None if form == ShapeKind::Box => {}
            None => dragged.raise(height),
            Some((_, ends)) if has_depth => *ends = room_depth(*ends, options.thickness, height),
            Some((_, ends)) => *ends = [0.0, height],
        }
        Self { form, dragged, drawn: None }
    }
}

/// A room drawn in 2D is as deep outside as the last selection, or stands on it if that is a slab.
fn room_depth([from, to]: [f64; 2], walls: f64, height: f64) -> [f64; 2] {
    if to - from < FIRST_DEPTH + 2.0 * walls {
        [to, to + height]
    } else {
        [from + walls, to - walls]
    }
}

impl Gesture for Draw {
    fn label(&self) -> &'static str {
        label(self.form)
    }

    fn update(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let mut bounds = self.dragged.update(editor, pointer);
        if self.form == ShapeKind::Sphere && self.dragged.depth.is_none() {
            bounds.max.z = bounds.min.z + bounds.size().truncate().min_element();
        }
        if self.drawn.replace(bounds) == Some(bounds) {
            return Ok(());
        }
        let (form, material) = (self.form, editor.material);
        let measures = editor.shaping.options.measures(self.dragged.travel);
        editor.draft(|edit| edit::add_shape(edit, form, bounds, measures, material))
    }

    fn finish(&mut self, editor: &mut Editor) -> Outcome {
        if self.form == ShapeKind::Room {
            editor.shaping.last_room = editor.selection_bounds().zip(self.drawn);
        }
        Ok(())
    }

    fn hints(&self) -> Vec<Hint> {
        vec![("Alt", "height"), ("Shift", "square"), ("Shift+Alt", "cube"), ("Esc", "cancel")]
    }
}
