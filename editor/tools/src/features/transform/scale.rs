//! Scaling and shearing the selection: by its bounding box, and by typed numbers.

use glam::{DMat3, DVec3};
use jamb_document::edit::Outcome;
use jamb_geometry::{Aabb, Axis, Transform};
use jamb_view::camera::View;
use jamb_view::overlay::{Ink, Line, Overlay};

use super::repeat;
use super::translate::Move;
use crate::command::{FeatureCommand, ToolCommand, tool_command};
use crate::core::{Editor, Step};
use crate::input::Pointer;
use crate::tool::drag::{DragPlane, NormalDrag};
use crate::tool::marks::{draw_sizes, draw_trace};
use crate::tool::selection::{
    has_objects, select_clicked, selected_box, selected_point_under, selection_center,
};
use crate::tool::{Gesture, Hint, Tool, handles};

#[derive(Clone, Copy, Debug)]
pub enum ScaleAction {
    /// Without a point, about the selection's centre.
    By {
        factors: DVec3,
        about: Option<DVec3>,
    },
    ToSize(DVec3),
    /// Slides the high side on this axis.
    Shear {
        side: Axis,
        offset: DVec3,
    },
}

type Command = FeatureCommand<ScaleAction>;

pub(crate) const SCALE_TOOL: ToolCommand = tool_command!(Scale, "tool scale", "Scale tool")
    .help("Stretches the selection by a side, an edge or a corner of its box.")
    .keys(&["T"]);

pub(crate) const SHEAR_TOOL: ToolCommand = tool_command!(Shear, "tool shear", "Shear tool")
    .help("Leans the selection by sliding a side of its box.")
    .keys(&["G"]);

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("scale", "Scale by", |words| {
        Ok(ScaleAction::By { factors: words.vector()?, about: words.about()? })
    })
    .help("Multiplies the selection's size along each axis.")
    .usage("X Y Z [about X Y Z]")
    .menu("Edit/Scale and shear")
    .enabled_when(has_objects),
    Command::new("resize", "Scale to a size", |words| Ok(ScaleAction::ToSize(words.vector()?)))
        .help("Scales the selection to this size. Its lowest corner stays.")
        .usage("X Y Z")
        .menu("Edit/Scale and shear")
        .enabled_when(has_objects),
    Command::new("shear", "Shear by", |words| {
        Ok(ScaleAction::Shear { side: words.axis()?, offset: words.vector()? })
    })
    .help("Slides the selection's high side on an axis by an offset. The low side stays.")
    .usage("AXIS X Y Z")
    .menu("Edit/Scale and shear")
    .enabled_when(has_objects),
];

impl ScaleAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        let (label, transform) = match self {
            Self::By { factors, about } => (
                "Scale",
                Transform::scale(factors, about.map_or_else(|| selection_center(editor), Ok)?),
            ),
            Self::ToSize(size) => {
                let bounds = selected_box(editor)?;
                ("Scale", Transform::scale(factors(bounds.size(), size)?, bounds.min))
            }
            Self::Shear { side, offset } if offset[side.index()] != 0.0 => {
                return Err("a side slides in its own plane, so its own axis must get 0".into());
            }
            Self::Shear { side, offset } => {
                ("Shear", shear(selected_box(editor)?, side.unit(), offset)?)
            }
        };
        repeat::perform(editor, label, &[Step::Transform(transform)])
    }
}

/// In points. Less than a dot's, or a small box's sides could not be taken between its edges.
const LINE_REACH: f64 = 6.0;

/// What has no thickness keeps none.
fn factors(from: DVec3, to: DVec3) -> Outcome<DVec3> {
    let factors = DVec3::select(from.cmpgt(DVec3::ZERO), to / from, DVec3::ONE);
    Some(factors).filter(|it| it.min_element() > 0.0).ok_or("a size must stay above 0".into())
}

fn shear(bounds: Aabb, side: DVec3, offset: DVec3) -> Outcome<Transform> {
    let depth = Some(bounds.size().dot(side.abs())).filter(|&depth| depth > 0.0);
    let lean = offset / depth.ok_or("the selection is flat that way")?;
    let matrix = DMat3::IDENTITY + DMat3::from_cols(lean * side.x, lean * side.y, lean * side.z);
    Ok(Transform::linear(matrix, place(bounds, -side)))
}

/// A grip is -1, 0 or 1 on each axis: the middle of a side or an edge, or a corner.
fn place(bounds: Aabb, grip: DVec3) -> DVec3 {
    bounds.center() + grip * bounds.size() / 2.0
}

/// The line that a grip is in this view: an edge in 3D, or a side in 2D.
fn line_of(bounds: Aabb, grip: DVec3, view: &View) -> Option<[DVec3; 2]> {
    let free = 1.0 - grip.abs() - view.camera.flat_axis().map_or(DVec3::ZERO, Axis::unit);
    DVec3::AXES.contains(&free).then(|| [-free, free].map(|end| place(bounds, grip + end)))
}

#[derive(Default)]
pub struct BoxTool {
    pub(crate) shears: bool,
    hovered: Option<DVec3>,
}

impl BoxTool {
    fn grips(&self, view: &View) -> impl Iterator<Item = DVec3> {
        let hidden = view.camera.flat_axis().map_or(DVec3::ZERO, Axis::unit);
        let most = if self.shears { 1.0 } else { 3.0 };
        let all = (0..27).map(|it| DVec3::from([it % 3, it / 3 % 3, it / 9].map(f64::from)) - 1.0);
        all.filter(move |it| it.dot(hidden) == 0.0 && (1.0..=most).contains(&it.length_squared()))
    }

    /// Those shown as dots. All 26 would hide a small selection in 3D.
    fn dots(&self, view: &View) -> impl Iterator<Item = DVec3> {
        let shows_all = self.shears || view.camera.flat_axis().is_some();
        self.grips(view).filter(move |grip| shows_all || grip.length_squared() == 3.0)
    }

    /// With the point that a drag would hold. Corners come first, then edges, then sides.
    fn grip_under(&self, editor: &Editor, pointer: &Pointer) -> Option<(DVec3, DVec3)> {
        let bounds = selected_box(editor).ok()?;
        let ray = pointer.ray();
        let view = &pointer.view;
        let dots = self.dots(view).map(|grip| (place(bounds, grip), grip));
        let lines = self.grips(view).filter_map(|grip| {
            Some((pointer.distance_to_segment(line_of(bounds, grip, view)?), grip))
        });
        let line =
            lines.filter(|(distance, _)| *distance < LINE_REACH).min_by(|a, b| a.0.total_cmp(&b.0));
        if let Some(grip) = handles::under(pointer, dots).first().copied() {
            return Some((grip, place(bounds, grip)));
        } else if let Some((_, grip)) = line {
            let [from, to] = line_of(bounds, grip, view)?;
            let along = (to - from).try_normalize().and_then(|it| ray.nearest_on_line(from, it));
            return Some((grip, from.move_towards(to, along.unwrap_or(0.0).max(0.0))));
        }
        let is_3d = pointer.view.camera.flat_axis().is_none();
        let point = ray.at(ray.hit_box(bounds).filter(|&distance| is_3d && distance > 0.0)?);
        let outward = (point - bounds.center()) / bounds.size().max(DVec3::splat(f64::EPSILON));
        Some((Axis::nearest(outward).unit() * outward.signum() + 0.0, point))
    }
}

impl Tool for BoxTool {
    fn hover(&mut self, editor: &mut Editor, pointer: Option<&Pointer>) {
        self.hovered = pointer.and_then(|pointer| Some(self.grip_under(editor, pointer)?.0));
    }

    fn click(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        select_clicked(editor, pointer);
        Ok(())
    }

    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) -> Option<Box<dyn Gesture<Self>>> {
        let Some((grip, grabbed)) = self.grip_under(editor, pointer) else {
            return Some(Box::new(Move::new(
                selected_point_under(editor, pointer)?,
                pointer,
                pointer.modifiers.ctrl,
            )));
        };
        let bounds = selected_box(editor).ok()?;
        let outward = (grip * bounds.size()).try_normalize().unwrap_or(grip.normalize());
        Some(Box::new(Stretch {
            shears: self.shears,
            bounds,
            grip,
            line: NormalDrag::along(grabbed, outward, vec![place(bounds, grip)], pointer),
            plane: DragPlane::new(grabbed, pointer),
            offset: DVec3::ZERO,
            transform: Transform::translation(DVec3::ZERO),
        }))
    }

    fn draw_in_view(&self, editor: &Editor, view: &View, overlay: &mut Overlay) {
        let Ok(bounds) = selected_box(editor) else { return };
        draw_sizes(view, bounds, overlay);
        overlay.outline(bounds, Ink::Guide, 1.0);
        let line = self.hovered.and_then(|grip| line_of(bounds, grip, view));
        overlay.gizmo.extend(line.map(|ends| Line { ends, ink: Ink::Handle, width: 3.0 }));
        for grip in self.dots(view) {
            let ink = if self.hovered == Some(grip) { Ink::Hovered } else { Ink::Handle };
            overlay.handle(place(bounds, grip), ink);
        }
        let side = self.hovered.filter(|it| it.length_squared() == 1.0 && !editor.is_drafting());
        if let Some(side) = side {
            let [u, v] = Axis::nearest(side).others().map(Axis::unit);
            let corners = [u + v, v - u, -u - v, u - v].map(|it| place(bounds, side + it));
            overlay.polygon(corners, Ink::Handle);
        }
    }

    fn hints(&self, editor: &Editor) -> Vec<Hint> {
        match (has_objects(editor), self.shears) {
            (false, _) => {
                vec![Hint::Fixed("Click", "select something"), Hint::Fixed("Esc", "leave the tool")]
            }
            (true, true) => {
                vec![Hint::Fixed("Drag a side", "slide it"), Hint::Fixed("Esc", "leave the tool")]
            }
            (true, false) => {
                vec![
                    Hint::Fixed("Drag a side, an edge or a corner", "scale"),
                    Hint::Fixed("Esc", "leave the tool"),
                ]
            }
        }
    }
}

struct Stretch {
    shears: bool,
    bounds: Aabb,
    grip: DVec3,
    line: NormalDrag,
    plane: DragPlane,
    /// How far the grip has gone.
    offset: DVec3,
    transform: Transform,
}

impl Stretch {
    fn offset(&mut self, editor: &Editor, pointer: &Pointer) -> Option<DVec3> {
        let grid = editor.grid();
        let taken = self.grip.abs();
        let travel = self.plane.travel(self.line.grabbed, pointer, pointer.modifiers.alt, false);
        Some(if self.shears {
            grid.snap_point(travel * (1.0 - taken))
        } else if taken.element_sum() == 1.0 {
            self.line.normal * self.line.distance(grid, pointer)?
        } else if pointer.view.camera.flat_axis().is_some() {
            grid.snap_point(travel * taken)
        } else {
            grid.snap_point(self.line.normal * self.line.unsnapped(pointer)?)
        })
    }

    fn scale(&self, offset: DVec3, pointer: &Pointer) -> Outcome<Transform> {
        let size = self.bounds.size();
        let held = pointer.modifiers;
        let growth = offset * self.grip * if held.alt { 2.0 } else { 1.0 };
        let mut factors = factors(size, size + growth)?;
        if held.shift {
            factors = DVec3::splat(factors[(factors - 1.0).abs().max_position()]);
            if let Some(axis) = pointer.view.camera.flat_axis() {
                factors[axis.index()] = 1.0;
            }
        }
        let anchor = place(self.bounds, if held.alt { DVec3::ZERO } else { -self.grip });
        Ok(Transform::scale(factors, anchor))
    }
}

impl<T> Gesture<T> for Stretch {
    fn label(&self) -> &'static str {
        if self.shears { "Shear" } else { "Scale" }
    }

    fn update(&mut self, _: &mut T, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let Some(offset) = self.offset(editor, pointer) else { return Ok(()) };
        let transform = if self.shears {
            shear(self.bounds, self.grip, offset)?
        } else {
            self.scale(offset, pointer)?
        };
        if transform != self.transform {
            repeat::draft(editor, &[Step::Transform(transform)])?;
            self.offset = offset;
            self.transform = transform;
        }
        Ok(())
    }

    fn finish(&mut self, _: &mut T, editor: &mut Editor) -> Outcome {
        repeat::finish_draft(editor, &[Step::Transform(self.transform)])
    }

    fn draw(&self, _: &Editor, overlay: &mut Overlay) {
        if self.shears {
            draw_trace(self.line.grabbed, self.offset, false, overlay);
        }
    }

    fn hints(&self) -> Vec<Hint> {
        if self.shears {
            vec![Hint::Fixed("Alt", "up and down"), Hint::Fixed("Esc", "cancel")]
        } else {
            vec![
                Hint::Fixed("Shift", "in proportion"),
                Hint::Fixed("Alt", "about the centre"),
                Hint::Fixed("Esc", "cancel"),
            ]
        }
    }
}
