//! New boxes, rooms, stairs and round shapes, dragged out or typed.

use glam::DVec3;
use jamb_document::Selection;
use jamb_document::edit::{self, Edit, Outcome};
use jamb_geometry::shapes::{SIDES, ShapeKind};
use jamb_geometry::{Aabb, Axis, MaterialName};

use crate::command::{Arguments, FeatureCommand};
use crate::core::{DrawnShape, Editor, Grid, HEADINGS, ShapeOptions};
use crate::input::Pointer;
use crate::tool::drag::DragPlane;
use crate::tool::{Gesture, Hint};

#[derive(Clone, Copy, Debug)]
pub enum ShapeOption {
    Sides(usize),
    Axis(Axis),
    Thickness(f64),
    StepHeight(f64),
    Height(f64),
    /// `None` follows the drag.
    Heading(Option<DVec3>),
}

#[derive(Clone, Debug)]
pub enum ShapeAction {
    /// Makes it what a drag draws, and clears the selection so that the next drag does.
    Choose { kind: ShapeKind, options: Vec<ShapeOption> },
    /// Without a kind or a material, the chosen one.
    Add { kind: Option<ShapeKind>, corners: [DVec3; 2], material: Option<MaterialName> },
    /// Makes the shape that was just drawn again, in the same undo step. Later ones get the options too.
    Remake { kind: Option<ShapeKind>, options: Vec<ShapeOption> },
}

type Command = FeatureCommand<ShapeAction>;

macro_rules! shape {
    ($kind:ident, $name:literal, $keys:expr, $help:literal) => {
        Command::new(concat!("shape ", $name), concat!("Draw ", $name), |words| {
            Ok(ShapeAction::Choose { kind: ShapeKind::$kind, options: read_options(words)? })
        })
        .help($help)
        .usage("[sides N] [axis A] [thickness T] [step S] [height H] [towards +x|-x|+y|-y|drag]")
        .menu("Brush/Shape")
        .keys($keys)
        .checked_when(|editor| editor.preferences.get().shape == ShapeKind::$kind)
    };
}

pub(crate) const SHAPES: &[Command] = &[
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

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("box", "Add a box by its corners", |words| read_add(words, Some(ShapeKind::Box)))
        .help("Adds a world brush between two corners, and selects it.")
        .usage("X0 Y0 Z0 X1 Y1 Z1 [MATERIAL]")
        .menu("Brush"),
    Command::new("room", "Add a room by its corners", |words| {
        read_add(words, Some(ShapeKind::Room))
    })
    .help("Builds a floor, walls and a ceiling around the space between two corners.")
    .usage("X0 Y0 Z0 X1 Y1 Z1 [MATERIAL]"),
    Command::new("draw", "Add the chosen shape by its corners", |words| read_add(words, None))
        .help("Adds the chosen shape as a drag from the first corner to the second would.")
        .usage("X0 Y0 Z0 X1 Y1 Z1 [MATERIAL]")
        .menu("Brush/Shape"),
    Command::new("remake", "Remake the shape just drawn", |words| {
        let kind = words.choice(ShapeKind::ALL.map(|kind| (kind.name(), kind)));
        Ok(ShapeAction::Remake { kind, options: read_options(words)? })
    })
    .help("Makes it again as another shape or with other options, while it is selected and unchanged.")
    .usage("[SHAPE] [sides N] [axis A] [thickness T] [step S] [height H] [towards +x|-x|+y|-y|drag]")
    .enabled_when(|editor| editor.drawn_shape().is_some()),
];

impl ShapeAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        match self {
            Self::Choose { kind, options } => choose_shape(editor, kind, &options),
            Self::Add { kind, corners: [from, to], material } => {
                let preferences = editor.preferences.get();
                let shape = DrawnShape {
                    kind: kind.unwrap_or(preferences.shape),
                    bounds: Aabb::new(from, to),
                    travel: to - from,
                    material: material.unwrap_or(editor.material),
                    hangs: false,
                };
                editor
                    .edit(label(shape.kind), |edit| add(edit, shape, preferences.shape_options))?;
                remember(editor, shape);
                Ok(())
            }
            Self::Remake { kind, options } => remake(editor, kind, &options),
        }
    }
}

/// The depth of a brush drawn in 2D before anything has been selected.
const FIRST_DEPTH: f64 = 64.0;

fn read_options(words: &mut Arguments) -> Outcome<Vec<ShapeOption>> {
    let mut options = Vec::new();
    loop {
        options.push(if words.keyword("sides") {
            ShapeOption::Sides(words.count()?)
        } else if words.keyword("axis") {
            ShapeOption::Axis(words.axis()?)
        } else if words.keyword("thickness") {
            ShapeOption::Thickness(words.number()?)
        } else if words.keyword("step") {
            ShapeOption::StepHeight(words.number()?)
        } else if words.keyword("height") {
            ShapeOption::Height(words.number()?)
        } else if words.keyword("towards") {
            ShapeOption::Heading(
                words.choice(HEADINGS).ok_or("write `towards` and +x, -x, +y, -y or drag")?,
            )
        } else {
            return Ok(options);
        });
    }
}

fn changed_options(
    editor: &Editor,
    kind: ShapeKind,
    changes: &[ShapeOption],
) -> Outcome<ShapeOptions> {
    let mut options = editor.preferences.get().shape_options;
    let length = |size: f64| if size > 0.0 { Ok(size) } else { Err("a size must be above 0") };
    for &change in changes {
        match change {
            ShapeOption::Sides(sides) if SIDES.contains(&sides) => options.sides = sides,
            ShapeOption::Sides(_) => {
                return Err(
                    format!("a shape has from {} to {} sides", SIDES.start(), SIDES.end()).into()
                );
            }
            ShapeOption::Axis(axis) => options.axis = axis,
            ShapeOption::Thickness(size) => options.thickness = length(size)?,
            ShapeOption::StepHeight(size) => options.step_height = length(size)?,
            ShapeOption::Height(size) => *options.height_mut(kind) = length(size)?,
            ShapeOption::Heading(heading) => options.heading = heading,
        }
    }
    Ok(options)
}

fn add(edit: &mut Edit<'_>, shape: DrawnShape, options: ShapeOptions) -> Outcome {
    edit::add_shape(edit, shape.kind, shape.bounds, options.params(shape.travel), shape.material)
}

/// Call it while the new shape is what is selected.
fn remember(editor: &mut Editor, shape: DrawnShape) {
    editor.last_shape = Some((shape, editor.state().clone()));
    if shape.kind == ShapeKind::Room {
        editor.last_room = editor.selection_bounds().map(|outside| (outside, shape.bounds));
    }
}

fn remake(editor: &mut Editor, kind: Option<ShapeKind>, changes: &[ShapeOption]) -> Outcome {
    let drawn = editor.drawn_shape();
    let mut shape =
        drawn.ok_or("only a shape that was just drawn, and is still selected, can be remade")?;
    shape.kind = kind.unwrap_or(shape.kind);
    let options = changed_options(editor, shape.kind, changes)?;
    for &change in changes {
        let ShapeOption::Height(size) = change else { continue };
        if shape.hangs {
            shape.bounds.min.z = shape.bounds.max.z - size;
        } else {
            shape.bounds.max.z = shape.bounds.min.z + size;
        }
    }
    editor.amend(label(shape.kind), |edit| {
        edit::delete(edit)?;
        add(edit, shape, options)
    })?;
    editor.preferences.update(|it| it.shape_options = options);
    remember(editor, shape);
    Ok(())
}

fn choose_shape(editor: &mut Editor, kind: ShapeKind, changes: &[ShapeOption]) -> Outcome {
    let options = changed_options(editor, kind, changes)?;
    editor.preferences.update(|it| {
        it.shape = kind;
        it.shape_options = options;
    });
    editor.select(Selection::default());
    Ok(())
}

fn read_add(words: &mut Arguments, kind: Option<ShapeKind>) -> Outcome<ShapeAction> {
    let corners = [words.vector()?, words.vector()?];
    let material = words.optional_word().map(|name| name.as_str().into());
    Ok(ShapeAction::Add { kind, corners, material })
}

fn label(kind: ShapeKind) -> &'static str {
    match kind {
        ShapeKind::Box => "Draw brush",
        _ => SHAPES[kind as usize].about.label,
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
    fn new(editor: &mut Editor, pointer: &Pointer, kind: ShapeKind) -> Self {
        let (start, normal) = editor.surface_under(pointer);
        let depth = pointer.view.camera.flat_axis().map(Axis::index).map(|axis| {
            let last = editor.last_selection_bounds().filter(|bounds| bounds.size()[axis] > 0.0);
            // A turned brush must not pass its odd numbers on.
            let last = last.map(|bounds| Grid { snaps: false, ..editor.grid() }.enclose(bounds));
            (axis, last.map_or([0.0, FIRST_DEPTH], |bounds| [bounds.min[axis], bounds.max[axis]]))
        });
        let is_on_wall = kind == ShapeKind::Box && normal.z.abs() < 0.5;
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
        let mut bounds = editor.grid().enclose(Aabb::new(self.start, end));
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
            .fold(editor.grid().step, f64::max);
        if let Some((axis, [from, to])) = self.depth {
            bounds.min[axis] = from;
            bounds.max[axis] = to;
        }
        for axis in 0..3 {
            let is_squared = is_cube || (pointer.modifiers.shift && axis != hidden_axis);
            let size = match bounds.size()[axis] {
                _ if is_squared => side,
                size if size > 0.0 => size,
                _ => editor.grid().step,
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

pub(crate) struct Draw {
    kind: ShapeKind,
    dragged: DraggedBounds,
    /// The bounds that were tried last, and the last shape that could be made.
    tried: Option<Aabb>,
    drawn: Option<DrawnShape>,
}

impl Draw {
    pub fn new(editor: &mut Editor, pointer: &Pointer) -> Self {
        let kind = editor.preferences.get().shape;
        let mut options = editor.preferences.get().shape_options;
        let mut dragged = DraggedBounds::new(editor, pointer, kind);
        let height = *options.height_mut(kind);
        let has_depth = editor.last_selection_bounds().is_some();
        match &mut dragged.depth {
            Some((axis, ends)) if kind != ShapeKind::Room => {
                // What is drawn after a room goes inside it, and not through its walls.
                let inside = editor
                    .last_room
                    .filter(|(outside, _)| Some(*outside) == editor.last_selection_bounds());
                if let Some((_, inside)) = inside {
                    *ends = [inside.min[*axis], inside.max[*axis]];
                } else if !has_depth && kind != ShapeKind::Box {
                    *ends = [0.0, height];
                }
            }
            None => {
                if kind != ShapeKind::Box {
                    dragged.raise(height);
                }
            }
            Some((_, ends)) if has_depth => *ends = room_depth(*ends, options.thickness, height),
            Some((_, ends)) => *ends = [0.0, height],
        }
        Self { kind, dragged, tried: None, drawn: None }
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

impl<T> Gesture<T> for Draw {
    fn label(&self) -> &'static str {
        label(self.kind)
    }

    fn update(&mut self, _: &mut T, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let mut bounds = self.dragged.update(editor, pointer);
        if self.kind == ShapeKind::Sphere && self.dragged.depth.is_none() {
            bounds.max.z = bounds.min.z + bounds.size().truncate().min_element();
        }
        if self.tried.replace(bounds) == Some(bounds) {
            return Ok(());
        }
        let shape = DrawnShape {
            kind: self.kind,
            bounds,
            travel: self.dragged.travel,
            material: editor.material,
            hangs: self.dragged.lift < 0.0,
        };
        let options = editor.preferences.get().shape_options;
        editor.draft(|edit| add(edit, shape, options))?;
        self.drawn = Some(shape);
        Ok(())
    }

    fn finish(&mut self, _: &mut T, editor: &mut Editor) -> Outcome {
        if let Some(shape) = self.drawn {
            remember(editor, shape);
        }
        Ok(())
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            Hint::Fixed("Alt", "height"),
            Hint::Fixed("Shift", "square"),
            Hint::Fixed("Shift+Alt", "cube"),
            Hint::Fixed("Esc", "cancel"),
        ]
    }
}
