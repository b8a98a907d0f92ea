//! Pushing and pulling faces along their normals, and growing or splitting off brushes that way.

use glam::DVec3;
use jamb_document::FaceId;
use jamb_document::edit::{self, Outcome};
use jamb_geometry::tolerance::SAME_DIRECTION;
use jamb_view::overlay::{Ink, Overlay};

use crate::command::FeatureCommand;
use crate::core::Editor;
use crate::input::Pointer;
use crate::tool::drag::NormalDrag;
use crate::tool::selection::{has_faces, selected_brushes};
use crate::tool::{Gesture, Hint};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PushKind {
    Push,
    Extrude,
    Stamp,
}

/// Acts on the selected faces, outward along their normals.
#[derive(Clone, Copy, Debug)]
pub struct PushAction {
    pub kind: PushKind,
    pub distance: f64,
}

type Command = FeatureCommand<PushAction>;

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("push", "Push faces by", |words| {
        Ok(PushAction { kind: PushKind::Push, distance: words.number()? })
    })
    .help("Moves the selected faces outward along their normals; inward if negative.")
    .usage("DISTANCE")
    .menu("Brush")
    .enabled_when(has_faces),
    Command::new("extrude", "Extrude faces by", |words| {
        Ok(PushAction { kind: PushKind::Extrude, distance: words.number()? })
    })
    .help("Grows a new brush from each selected face; if negative, splits a slice off.")
    .usage("DISTANCE")
    .menu("Brush")
    .enabled_when(has_faces),
    Command::new("stamp", "Stamp faces by", |words| {
        Ok(PushAction { kind: PushKind::Stamp, distance: words.number()? })
    })
    .help("Grows a straight prism from each selected face.")
    .usage("DISTANCE")
    .menu("Brush")
    .enabled_when(has_faces),
];

impl PushAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        let faces = Vec::from_iter(editor.selection().faces().iter().copied());
        if faces.is_empty() {
            return Err("select a face first".into());
        }
        editor.edit(self.kind.label(), |edit| self.kind.edit(edit, &faces, self.distance))
    }
}

impl PushKind {
    fn label(self) -> &'static str {
        match self {
            Self::Push => "Push face",
            Self::Extrude => "Extrude",
            Self::Stamp => "Stamp",
        }
    }

    fn edit(self, edit: &mut edit::Edit<'_>, faces: &[FaceId], distance: f64) -> Outcome {
        match self {
            Self::Push => edit::push_faces(edit, faces, distance),
            Self::Extrude => edit::extrude(edit, faces, distance),
            Self::Stamp => edit::stamp(edit, faces, distance),
        }
    }
}

/// How near a brush's outline, in points, picks the hidden face behind it.
const SILHOUETTE_REACH: f64 = 24.0;
/// The outline is searched on every move of the pointer, so a huge selection is cut short.
const MOST_BRUSHES_SEARCHED: usize = 512;

/// The selected brushes' faces that a drag from here would push together, the grabbed one first,
/// and the point that it would hold.
pub(crate) fn faces_under(editor: &mut Editor, pointer: &Pointer) -> Option<(Vec<FaceId>, DVec3)> {
    faces_within(editor, pointer, SILHOUETTE_REACH)
}

/// Like [`faces_under`], from up to `reach` points outside the outline.
pub(crate) fn faces_within(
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
    let camera = pointer.view.camera;
    let mut best = None::<(f64, FaceId, [DVec3; 2])>;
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

pub(crate) fn draw_faces(editor: &Editor, faces: &[FaceId], overlay: &mut Overlay) {
    for id in faces {
        let brush = editor.document().primitive(id.brush).and_then(|primitive| primitive.brush());
        if let Some(brush) = brush.filter(|brush| id.face < brush.faces().len()) {
            overlay.polygon(brush.corners(id.face), Ink::Handle);
        }
    }
}

pub(crate) struct Push {
    kind: PushKind,
    faces: Vec<FaceId>,
    drag: NormalDrag,
    distance: f64,
}

impl Push {
    /// `faces` and `grabbed` are as [`faces_under`] gives them.
    pub fn new(
        editor: &Editor,
        kind: PushKind,
        (faces, grabbed): (Vec<FaceId>, DVec3),
        pointer: &Pointer,
    ) -> Option<Self> {
        let drag = NormalDrag::new(editor, *faces.first()?, grabbed, pointer)?;
        Some(Self { kind, faces, drag, distance: 0.0 })
    }
}

impl<T> Gesture<T> for Push {
    fn label(&self) -> &'static str {
        self.kind.label()
    }

    fn update(&mut self, _: &mut T, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let Some(distance) = self.drag.distance(editor.grid(), pointer) else { return Ok(()) };
        if distance != self.distance || !editor.is_drafting() {
            editor.draft(|edit| {
                if distance == 0.0 { Ok(()) } else { self.kind.edit(edit, &self.faces, distance) }
            })?;
            self.distance = distance;
        }
        Ok(())
    }

    fn draw(&self, editor: &Editor, overlay: &mut Overlay) {
        if self.kind == PushKind::Push {
            draw_faces(editor, &self.faces, overlay);
        }
        self.drag.draw(self.distance, overlay);
    }

    fn hints(&self) -> Vec<Hint> {
        let effect = match self.kind {
            PushKind::Extrude => "out for a new brush, in to split",
            _ => "along the normal",
        };
        vec![Hint::Fixed("Drag", effect), Hint::Fixed("Esc", "cancel")]
    }
}
