//! The rotate tool: three rings about a centre that can be moved.

use glam::DVec3;
use jamb_document::edit::Outcome;
use jamb_document::format_number;
use jamb_geometry::{Aabb, Axis, Transform};
use jamb_view::camera::View;
use jamb_view::overlay::{Ink, Line, Overlay, ring};

use super::repeat;
use super::translate::Move;
use crate::command::{ToolCommand, tool_command};
use crate::core::{Editor, Step};
use crate::input::{GRAB_RADIUS, Pointer};
use crate::tool::drag::{DragPlane, on_turning_plane, wound_on};
use crate::tool::selection::{
    has_objects, select_clicked, selected_box, selected_point_under, selection_center,
};
use crate::tool::{Gesture, Hint, Tool};

/// In points.
const RING_RADIUS: f64 = 84.0;

const DEGREES_A_STEP: f64 = 15.0;

pub(crate) const TOOL: ToolCommand = tool_command!(Rotate, "tool rotate", "Rotate tool")
    .help("Turns the selection by dragging a ring.")
    .keys(&["R"]);

#[derive(Clone, Copy, PartialEq)]
enum Grip {
    Center,
    /// With the point of it that is under the pointer.
    Ring(Axis, DVec3),
}

#[derive(Default)]
pub struct RotateTool {
    /// A centre that was used or placed, and the bounds that the selection has had since. It
    /// holds through turns and their undoing, and not once the selection is elsewhere.
    pinned: Option<(DVec3, Vec<Aabb>)>,
    hovered: Option<Grip>,
}

impl RotateTool {
    pub fn center(&self, editor: &Editor) -> Option<DVec3> {
        let bounds = selected_box(editor).ok()?;
        match &self.pinned {
            Some((center, known)) if known.contains(&bounds) => Some(*center),
            _ => Some(editor.grid().snap_point(selection_center(editor).ok()? * 2.0) / 2.0),
        }
    }

    /// Makes this the centre for the selection as it now stands.
    pub(super) fn pin(&mut self, editor: &Editor, center: DVec3) {
        let known = self.pinned.take().filter(|(old, _)| *old == center);
        let mut known = known.map_or_else(Vec::new, |(_, known)| known);
        known.extend(editor.selection_bounds().filter(|bounds| !known.contains(bounds)));
        self.pinned = Some((center, known));
    }

    fn grip_under(&self, editor: &Editor, pointer: &Pointer) -> Option<Grip> {
        let center = self.center(editor)?;
        if pointer.distance_to(center) < GRAB_RADIUS {
            return Some(Grip::Center);
        }
        let segments = rings(&pointer.view, center).flat_map(|(axis, points)| {
            let segments = points.array_windows().map(|&ends| {
                (pointer.distance_to_segment(ends), Grip::Ring(axis, ends[0].midpoint(ends[1])))
            });
            segments.collect::<Vec<_>>()
        });
        let nearest = segments.min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.filter(|&(distance, _)| distance < GRAB_RADIUS).map(|(_, grip)| grip)
    }
}

/// A 2D view has only the ring that faces it.
fn rings(view: &View, center: DVec3) -> impl Iterator<Item = (Axis, Vec<DVec3>)> {
    let radius = RING_RADIUS * view.units_per_point(center);
    let flat = view.camera.flat_axis();
    Axis::ALL
        .into_iter()
        .filter(move |&axis| flat.is_none_or(|it| it == axis))
        .map(move |axis| (axis, ring(center, axis, radius)))
}

impl Tool for RotateTool {
    fn hover(&mut self, editor: &mut Editor, pointer: Option<&Pointer>) {
        self.hovered = pointer.and_then(|pointer| self.grip_under(editor, pointer));
    }

    fn click(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        if self.grip_under(editor, pointer).is_none() {
            select_clicked(editor, pointer);
        }
        Ok(())
    }

    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) -> Option<Box<dyn Gesture<Self>>> {
        let center = self.center(editor)?;
        Some(match self.grip_under(editor, pointer) {
            Some(Grip::Center) => {
                Box::new(DragCenter { start: center, plane: DragPlane::new(center, pointer) })
            }
            Some(Grip::Ring(axis, near)) => {
                self.pin(editor, center);
                let spoke = on_turning_plane(pointer, near, axis.unit())? - center;
                Box::new(Turn { axis, center, spoke, pointed: 0.0, degrees: 0.0 })
            }
            None => Box::new(Move::new(
                selected_point_under(editor, pointer)?,
                pointer,
                pointer.modifiers.ctrl,
            )),
        })
    }

    fn draw_in_view(&self, editor: &Editor, view: &View, overlay: &mut Overlay) {
        let Some(center) = self.center(editor) else { return };
        for (axis, points) in rings(view, center) {
            let is_hovered = matches!(self.hovered, Some(Grip::Ring(it, _)) if it == axis);
            let (ink, width) = if is_hovered { (Ink::Handle, 4.0) } else { (Ink::Axis(axis), 2.5) };
            overlay.gizmo.extend(points.array_windows().map(|&ends| Line { ends, ink, width }));
        }
        match self.hovered {
            Some(Grip::Center) => overlay.hovered_point(center),
            _ => overlay.handle(center, Ink::Handle),
        }
    }

    fn hints(&self, editor: &Editor) -> Vec<Hint> {
        if has_objects(editor) {
            vec![
                Hint::Fixed("Drag a ring", "turn"),
                Hint::Fixed("Drag the dot", "move the centre"),
                Hint::Fixed("Esc", "leave"),
            ]
        } else {
            vec![
                Hint::Fixed("Click", "select something to turn"),
                Hint::Fixed("Esc", "leave the tool"),
            ]
        }
    }
}

struct DragCenter {
    start: DVec3,
    plane: DragPlane,
}

impl Gesture<RotateTool> for DragCenter {
    fn label(&self) -> &'static str {
        "Move centre"
    }

    fn update(&mut self, tool: &mut RotateTool, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let travel =
            self.plane.travel(self.start, pointer, pointer.modifiers.alt, pointer.modifiers.shift);
        let snapped = editor.grid().snap_point(self.start + travel);
        let center = DVec3::select(travel.cmpeq(DVec3::ZERO), self.start, snapped);
        tool.pin(editor, center);
        Ok(())
    }

    fn cancel(&mut self, tool: &mut RotateTool, editor: &mut Editor) {
        tool.pin(editor, self.start);
    }

    fn hints(&self) -> Vec<Hint> {
        vec![Hint::Fixed("Alt", "up and down"), Hint::Fixed("Shift", "along one axis")]
    }
}

struct Turn {
    axis: Axis,
    center: DVec3,
    /// From the centre to where the ring was grabbed.
    spoke: DVec3,
    /// Unsnapped, and counted on past half a turn.
    pointed: f64,
    degrees: f64,
}

impl Turn {
    fn transform(&self, degrees: f64) -> Transform {
        Transform::rotation(self.axis, degrees, self.center)
    }
}

impl Gesture<RotateTool> for Turn {
    fn label(&self) -> &'static str {
        "Rotate"
    }

    fn update(&mut self, tool: &mut RotateTool, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let axis = self.axis.unit();
        let spoke = self.spoke;
        let Some(point) = on_turning_plane(pointer, self.center + spoke, axis) else {
            return Ok(());
        };
        self.pointed = wound_on(self.pointed, axis, spoke, point - self.center);
        let step =
            if pointer.modifiers.ctrl || !editor.grid().snaps { 1.0 } else { DEGREES_A_STEP };
        let degrees = (self.pointed / step).round() * step % 360.0 + 0.0;
        if degrees != self.degrees {
            repeat::draft(editor, &[Step::Transform(self.transform(degrees))])?;
            self.degrees = degrees;
            tool.pin(editor, self.center);
        }
        Ok(())
    }

    fn finish(&mut self, _: &mut RotateTool, editor: &mut Editor) -> Outcome {
        repeat::finish_draft(editor, &[Step::Transform(self.transform(self.degrees))])
    }

    fn draw(&self, _: &Editor, overlay: &mut Overlay) {
        let slices = (self.degrees.abs() / 5.0).ceil().max(1.0);
        let rim = (0..=slices as u32).map(|slice| {
            self.transform(self.degrees * f64::from(slice) / slices).point(self.center + self.spoke)
        });
        let fan: Vec<_> = [self.center].into_iter().chain(rim).collect();
        overlay.label(fan[fan.len() - 1], format!("{}°", format_number(self.degrees)), Ink::Handle);
        let spokes = [fan[1], fan[fan.len() - 1]].map(|end| [self.center, end]);
        overlay.gizmo.extend(spokes.map(|ends| Line { ends, ink: Ink::Handle, width: 2.0 }));
        overlay.polygon(fan, Ink::Handle);
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            Hint::Fixed("Drag", "15° steps"),
            Hint::Fixed("Ctrl", "1° steps"),
            Hint::Fixed("Esc", "cancel"),
        ]
    }
}
