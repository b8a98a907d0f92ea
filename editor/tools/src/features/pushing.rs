//! Pushing and pulling faces along their normals, and growing or splitting off brushes that way.

use glam::DVec3;
use jamb_document::{FaceId, edit};
use jamb_geometry::tolerance::SAME_DIRECTION;
use jamb_view::overlay::{Ink, Overlay, format_rounded};

use super::{has_faces, selected_brushes, vertex_tool};
use crate::command::{Arguments, Command};
use crate::grid::Grid;
use crate::input::Pointer;
use crate::tool::{Gesture, Hint};
use crate::{Editor, Outcome};

pub(super) const COMMANDS: &[Command] = &[
    Command::new("push", "Push faces by", |editor, arguments| typed(editor, PUSH, arguments))
        .help("Moves the selected faces outward along their normals; inward if negative.")
        .usage("DISTANCE")
        .menu("Brush")
        .enabled_when(has_faces),
    Command::new("extrude", "Extrude faces by", |editor, arguments| {
        typed(editor, EXTRUDE, arguments)
    })
    .help("Grows a new brush from each selected face; if negative, splits a slice off.")
    .usage("DISTANCE")
    .menu("Brush")
    .enabled_when(has_faces),
    Command::new("stamp", "Stamp faces by", |editor, arguments| typed(editor, STAMP, arguments))
        .help("Grows a straight prism from each selected face.")
        .usage("DISTANCE")
        .menu("Brush")
        .enabled_when(has_faces),
];

/// The label of a step, and what it does with faces and a distance.
type Action = (&'static str, fn(&mut edit::Edit<'_>, &[FaceId], f64) -> Outcome);
const PUSH: Action = ("Push face", edit::push_faces);
const EXTRUDE: Action = ("Extrude", edit::extrude);
const STAMP: Action = ("Stamp", edit::stamp);

/// How near a brush's outline, in points, picks the hidden face behind it.
const SILHOUETTE_REACH: f64 = 24.0;
/// The outline is searched on every move of the pointer, so a huge selection is cut short.
const MOST_BRUSHES_SEARCHED: usize = 512;

fn typed(editor: &mut Editor, (label, action): Action, arguments: &mut Arguments) -> Outcome {
    let (distance, faces) =
        (arguments.number()?, Vec::from_iter(editor.selection().faces().iter().copied()));
    arguments.end()?;
    if faces.is_empty() {
        return Err("select a face first".into());
    }
    editor.edit(label, |edit| action(edit, &faces, distance))
}

/// The selected brushes' faces that a drag from here would push together, the grabbed one first,
/// and the point that it would hold.
pub fn faces_under(editor: &mut Editor, pointer: &Pointer) -> Option<(Vec<FaceId>, DVec3)> {
    faces_within(editor, pointer, SILHOUETTE_REACH)
}

/// Like [`faces_under`], from up to `reach` points outside the outline.
pub fn faces_within(
    editor: &mut Editor,
    pointer: &Pointer,
    reach: f64,
) -> Option<(Vec<FaceId>, DVec3)> {
    let hits =
        if pointer.view.camera.flat_axis().is_none() { editor.hits(pointer) } else { Vec::new() };
    let direct = hits
        .iter()
        .find(|hit| editor.selection().contains(hit.object))
        .and_then(|hit| Some((hit.face?, hit.point)));
    let (grabbed, point) = direct.or_else(|| face_behind_silhouette(editor, pointer, reach))?;
    let plane = editor.document()[grabbed.brush].brush()?.faces()[grabbed.face].plane();
    let mut faces = vec![grabbed];
    for (id, brush) in selected_brushes(editor).filter(|(id, _)| *id != grabbed.brush) {
        let coplanar = brush.visible_faces().filter(|(_, face)| face.plane().coincides_with(plane));
        faces.extend(coplanar.map(|(face, _)| FaceId { brush: id, face }));
    }
    Some((faces, point))
}

fn face_behind_silhouette(
    editor: &Editor,
    pointer: &Pointer,
    reach: f64,
) -> Option<(FaceId, DVec3)> {
    let (camera, mut best) = (pointer.view.camera, None::<(f64, FaceId, [DVec3; 2])>);
    for (id, brush) in selected_brushes(editor).take(MOST_BRUSHES_SEARCHED) {
        let is_seen = |face: usize| match camera.flat_axis() {
            Some(_) => brush.faces()[face].plane().normal.dot(camera.forward()) < -SAME_DIRECTION,
            None => brush.faces()[face].plane().distance_to(camera.position) > 0.0,
        };
        for edge in brush.edge_indices() {
            let has_edge = |face: &usize| {
                edge.iter().all(|vertex| brush.corner_indices(*face).contains(vertex))
            };
            let (seen, hidden): (Vec<_>, Vec<_>) =
                (0..brush.faces().len()).filter(has_edge).partition(|&face| is_seen(face));
            let ends = edge.map(|vertex| brush.vertices()[usize::from(vertex)]);
            let distance = pointer.distance_to_segment(ends);
            if let ([_], &[face]) = (&seen[..], &hidden[..])
                && distance < best.map_or(reach, |(nearest, ..)| nearest)
            {
                best = Some((distance, FaceId { brush: id, face }, ends));
            }
        }
    }
    let (_, face, [from, to]) = best?;
    let along = pointer.ray().nearest_on_line(from, (to - from).normalize()).unwrap_or(0.0);
    Some((face, from.move_towards(to, along.max(0.0))))
}

pub fn draw_faces(editor: &Editor, faces: &[FaceId], overlay: &mut Overlay) {
    for id in faces {
        let brush = editor.document().primitive(id.brush).and_then(|primitive| primitive.brush());
        if let Some(brush) = brush.filter(|brush| id.face < brush.faces().len()) {
            overlay.polygon(brush.corners(id.face), Ink::Handle);
        }
    }
}

/// How far a drag has taken a face along its normal.
pub struct NormalDrag {
    pub grabbed: DVec3,
    pub normal: DVec3,
    corners: Vec<DVec3>,
    start: Pointer,
}

impl NormalDrag {
    /// Within about 15° of the line of sight, the normal is too short on screen to follow.
    const HEAD_ON_COSINE: f64 = 0.965;

    pub fn new(editor: &Editor, face: FaceId, grabbed: DVec3, pointer: &Pointer) -> Option<Self> {
        let brush = editor.document()[face.brush].brush()?;
        let normal = brush.faces()[face.face].plane().normal;
        Some(Self::along(grabbed, normal, brush.corners(face.face).collect(), pointer))
    }

    pub fn along(grabbed: DVec3, normal: DVec3, corners: Vec<DVec3>, pointer: &Pointer) -> Self {
        Self { grabbed, normal, corners, start: *pointer }
    }

    pub fn unsnapped(&self, pointer: &Pointer) -> Option<f64> {
        let along = |pointer: &Pointer| pointer.ray().nearest_on_line(self.grabbed, self.normal);
        if self.start.ray().direction.dot(self.normal).abs() > Self::HEAD_ON_COSINE {
            let points = pointer.position.y - self.start.position.y;
            return Some(points * self.start.view.units_per_point(self.grabbed));
        }
        Some(along(pointer)? - along(&self.start)?)
    }

    /// Snapped to whole steps, and to wherever one of the face's corners meets a grid plane.
    pub fn distance(&self, grid: Grid, pointer: &Pointer) -> Option<f64> {
        let raw = self.unsnapped(pointer)?;
        let axes = (0..3).filter(|&axis| self.normal[axis].abs() > 0.1);
        let meetings = axes.flat_map(|axis| {
            self.corners.iter().map(move |corner| {
                (grid.snap(corner[axis] + raw * self.normal[axis]) - corner[axis])
                    / self.normal[axis]
            })
        });
        meetings.chain([grid.snap(raw)]).min_by(|a, b| (a - raw).abs().total_cmp(&(b - raw).abs()))
    }

    pub fn draw(&self, distance: f64, overlay: &mut Overlay) {
        let end = self.grabbed + self.normal * distance;
        overlay.line([self.grabbed, end], Ink::Handle, 2.0);
        overlay.label(end, format_rounded(distance, 3), Ink::Handle);
    }
}

/// The gesture for a drag on faces: Ctrl extrudes, Alt moves them freely, and both stamp.
pub fn drag(
    editor: &Editor,
    faces: Vec<FaceId>,
    grabbed: DVec3,
    pointer: &Pointer,
) -> Option<Box<dyn Gesture>> {
    let action = match (pointer.modifiers.ctrl, pointer.modifiers.alt) {
        (false, false) => PUSH,
        (true, false) => EXTRUDE,
        (true, true) => STAMP,
        (false, true) => return Some(vertex_tool::drag_faces(editor, &faces, grabbed, pointer)),
    };
    let drag = NormalDrag::new(editor, *faces.first()?, grabbed, pointer)?;
    Some(Box::new(Push { action, faces, drag, distance: 0.0 }))
}

struct Push {
    action: Action,
    faces: Vec<FaceId>,
    drag: NormalDrag,
    distance: f64,
}

impl Gesture for Push {
    fn label(&self) -> &'static str {
        self.action.0
    }

    fn update(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let Some(distance) = self.drag.distance(editor.grid, pointer) else { return Ok(()) };
        if distance != self.distance || !editor.is_drafting() {
            editor.draft(|edit| {
                if distance == 0.0 { Ok(()) } else { self.action.1(edit, &self.faces, distance) }
            })?;
            self.distance = distance;
        }
        Ok(())
    }

    fn draw(&self, editor: &Editor, overlay: &mut Overlay) {
        if self.label() == PUSH.0 {
            draw_faces(editor, &self.faces, overlay);
        }
        self.drag.draw(self.distance, overlay);
    }

    fn hints(&self) -> Vec<Hint> {
        let effect = match self.label() {
            label if label == EXTRUDE.0 => "out for a new brush, in to split",
            _ => "along the normal",
        };
        vec![("Drag", effect), ("Esc", "cancel")]
    }
}
