//! The vertex, edge and face tools: pick parts of the selected brushes, and drag them.
//!
//! A part is known by where its middle is, so parts that brushes share are one handle.

use glam::DVec3;
use jamb_document::FaceId;
use jamb_document::edit::{self, Outcome};
use jamb_geometry::tolerance::tidy_point;
use jamb_geometry::{Axis, Brush, TextureLock};
use jamb_view::overlay::{Ink, Overlay};

use crate::command::{ToolCommand, tool_command};
use crate::core::Editor;
use crate::input::{Modifiers, Pointer};
use crate::tool::drag::DragPlane;
use crate::tool::handles::{self, Lasso, PointSet, SurfacePoint};
use crate::tool::marks::draw_trace;
use crate::tool::selection::{has_primitives, select_clicked, selected_brushes};
use crate::tool::{Gesture, Hint, Tool};

pub(crate) const TOOLS: &[ToolCommand] = &[
    tool_command!(Vertex, "tool vertex", "Vertex tool")
        .help("Moves, adds, removes and welds vertices.")
        .keys(&["V"]),
    tool_command!(Edge, "tool edge", "Edge tool")
        .help("Moves the edges of the selected brushes.")
        .keys(&["E"]),
    tool_command!(Face, "tool face", "Face tool")
        .help("Moves faces freely; their neighbours lean along.")
        .keys(&["F"]),
];

/// More handles than these brushes have would hide the map, and slow every move of the pointer.
const MOST_BRUSHES: usize = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Part {
    #[default]
    Vertex,
    Edge,
    Face,
}

impl Part {
    /// Each as its corners.
    fn of(self, brush: &Brush) -> Vec<Vec<DVec3>> {
        match self {
            Self::Vertex => brush.vertices().iter().map(|&vertex| vec![vertex]).collect(),
            Self::Edge => brush.edges().map(Vec::from).collect(),
            Self::Face => {
                brush.visible_faces().map(|(it, _)| brush.corners(it).collect()).collect()
            }
        }
    }

    /// Those of the selected brushes, each as its middle and its corners.
    pub(super) fn handles(self, editor: &Editor) -> impl Iterator<Item = (DVec3, Vec<DVec3>)> {
        let parts = selected_brushes(editor).take(MOST_BRUSHES).flat_map(move |it| self.of(it.1));
        parts.map(|corners| (corners.iter().sum::<DVec3>() / corners.len() as f64, corners))
    }

    fn under(self, editor: &Editor, pointer: &Pointer) -> Vec<DVec3> {
        handles::under(pointer, self.handles(editor).map(|(middle, _)| (middle, middle)))
    }

    pub(crate) fn move_label(self) -> &'static str {
        ["Move vertices", "Move edges", "Move faces"][self as usize]
    }
}

#[derive(Default)]
pub struct VertexTool {
    pub(crate) part: Part,
    pub(crate) picked: PointSet,
    /// Where they were before they last moved, which is where an undo puts them.
    earlier: PointSet,
    /// How far the drag in progress has taken the picked parts.
    dragged_by: DVec3,
    hovered: Option<DVec3>,
}

impl VertexTool {
    pub fn has_picks(&self) -> bool {
        !self.picked.is_empty()
    }

    /// Moves every picked vertex onto `target`.
    pub(super) fn weld(&mut self, editor: &mut Editor, target: DVec3) -> Outcome {
        let corners = self.corners(editor);
        let uv_lock = editor.preferences.get().uv_lock;
        let welded = |vertex| Some(if corners.contains(vertex) { target } else { vertex });
        editor.edit("Weld vertices", |edit| edit::reshape(edit, welded, uv_lock))?;
        self.picked = [target].into_iter().collect();
        Ok(())
    }

    /// The vertices of the picked parts.
    pub(crate) fn corners(&self, editor: &Editor) -> PointSet {
        let picked = self.part.handles(editor).filter(|(middle, _)| self.picked.contains(*middle));
        picked.flat_map(|(_, corners)| corners).collect()
    }

    /// The low corner of the box around what is picked.
    pub fn picked_corner(&self) -> Option<DVec3> {
        self.picked.iter().reduce(DVec3::min)
    }

    pub(crate) fn shift_picks(&mut self, offset: DVec3) {
        let shifted = self.picked.iter().map(|point| point + offset).collect();
        self.earlier = std::mem::replace(&mut self.picked, shifted);
    }

    /// Keeps the picks on their parts through an undo or a redo, and drops those that are gone.
    fn follow_map(&mut self, editor: &Editor) {
        let present = |places: &PointSet| -> PointSet {
            let middles = self.part.handles(editor).map(|(middle, _)| middle);
            middles.filter(|&middle| places.contains(middle)).collect()
        };
        let picked = present(&self.picked);
        let earlier = present(&self.earlier);
        if earlier.iter().count() > picked.iter().count()
            && picked.iter().count() < self.picked.iter().count()
        {
            self.earlier = std::mem::replace(&mut self.picked, earlier);
        } else {
            self.picked = picked;
        }
    }

    fn drag_picks(&self, moved: Moved, start: DVec3, pointer: &Pointer) -> Drag<Self> {
        Drag {
            on_update: |tool, offset| tool.dragged_by = offset,
            on_finish: Self::shift_picks,
            ..Drag::new(self.part, moved, start, pointer)
        }
    }

    /// Where Shift would add a vertex.
    fn new_vertex_under(&self, editor: &mut Editor, pointer: &Pointer) -> Option<SurfacePoint> {
        let wants_one = self.part == Part::Vertex && pointer.modifiers.shift;
        let spot =
            (wants_one && !pointer.modifiers.alt).then(|| SurfacePoint::under(editor, pointer))?;
        selected_brushes(editor).any(|(_, brush)| brush.contains_point(spot.point)).then_some(spot)
    }
}

/// Moves these vertices of the selected brushes.
pub(crate) fn move_corners(
    edit: &mut edit::Edit<'_>,
    corners: &PointSet,
    offset: DVec3,
    uv_lock: TextureLock,
) -> Outcome {
    let moves = |vertex| offset != DVec3::ZERO && corners.contains(vertex);
    edit::reshape(edit, |it| Some(if moves(it) { tidy_point(it + offset) } else { it }), uv_lock)
}

impl Tool for VertexTool {
    fn hover(&mut self, editor: &mut Editor, pointer: Option<&Pointer>) {
        if !self.picked.is_empty() {
            self.follow_map(editor);
        }
        self.hovered = pointer.and_then(|pointer| {
            let handle = self.part.under(editor, pointer).first().copied();
            handle.or_else(|| Some(self.new_vertex_under(editor, pointer)?.point))
        });
    }

    fn click(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let under = self.part.under(editor, pointer);
        let held = pointer.modifiers;
        match under.first() {
            Some(&target) if held.alt && held.shift && self.part == Part::Vertex => {
                return self.weld(editor, target);
            }
            Some(&first) if held.ctrl && self.picked.contains(first) => {
                for middle in under {
                    self.picked.remove(middle);
                }
            }
            Some(_) if held.ctrl => self.picked.extend(under),
            Some(_) => self.picked = under.into_iter().collect(),
            None if !held.ctrl && self.has_picks() => self.picked = PointSet::default(),
            None => select_clicked(editor, pointer),
        }
        Ok(())
    }

    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) -> Option<Box<dyn Gesture<Self>>> {
        self.hovered = None;
        self.dragged_by = DVec3::ZERO;
        let under = self.part.under(editor, pointer);
        if let Some(&grabbed) = under.first() {
            if !pointer.modifiers.ctrl && !self.picked.contains(grabbed) {
                self.picked = PointSet::default();
            }
            if !self.picked.contains(grabbed) {
                self.picked.extend(under);
            }
            let moved = Moved::Corners(self.corners(editor));
            return Some(Box::new(self.drag_picks(moved, grabbed, pointer)));
        }
        if let Some(SurfacePoint { point, normal }) = self.new_vertex_under(editor, pointer) {
            self.picked = [point].into_iter().collect();
            let moved = Moved::NewVertex { rises: Axis::nearest(normal) == Axis::Z };
            return Some(Box::new(self.drag_picks(moved, point, pointer)));
        }
        Some(Box::new(Lasso::new(
            pointer,
            &[Hint::Fixed("Ctrl", "add to those picked")],
            |tool: &mut Self, editor, area| {
                if !area.modifiers.ctrl {
                    tool.picked = PointSet::default();
                }
                let middles = tool.part.handles(editor).map(|(middle, _)| middle);
                tool.picked.extend(middles.filter(|&middle| area.contains(middle)));
            },
        )))
    }

    fn escape(&mut self) -> bool {
        !std::mem::take(&mut self.picked).is_empty()
    }

    fn draw(&self, editor: &Editor, overlay: &mut Overlay) {
        let offset = if editor.is_drafting() { self.dragged_by } else { DVec3::ZERO };
        let (picked, others): (Vec<_>, Vec<_>) =
            self.part.handles(editor).partition(|(it, _)| self.picked.contains(it - offset));
        for &(middle, _) in &others {
            overlay.handle(middle, Ink::Handle);
        }
        for (middle, corners) in picked {
            match corners[..] {
                [_] => {}
                [from, to] => overlay.line([from, to], Ink::Handle, 4.0),
                _ => overlay.polygon(corners, Ink::Handle),
            }
            overlay.handle(middle, Ink::Selected);
        }
        if let Some(point) = self.hovered {
            overlay.hovered_point(point);
        }
    }

    fn hints(&self, editor: &Editor) -> Vec<Hint> {
        if !has_primitives(editor) {
            return vec![
                Hint::Fixed("Click", "select a brush to reshape"),
                Hint::Fixed("Esc", "leave the tool"),
            ];
        }
        let mut hints = vec![
            Hint::Fixed("Drag", "move a handle, or lasso"),
            Hint::Fixed("Ctrl+click", "pick more"),
        ];
        if self.part == Part::Vertex {
            hints.push(Hint::Fixed("Shift+drag", "add a vertex"));
            hints.extend(
                (!self.picked.is_empty()).then_some(Hint::Fixed("Alt+Shift+click", "weld onto")),
            );
        }
        hints.extend((!self.picked.is_empty()).then_some(Hint::Fixed("Delete", "remove")));
        hints
    }
}

enum Moved {
    Corners(PointSet),
    /// Alt and Shift began this drag, so they do nothing more until they have been let go.
    Faces {
        corners: PointSet,
        ignored: Modifiers,
    },
    /// One on a level face `rises` without Alt, since sliding along that face would add nothing.
    NewVertex {
        rises: bool,
    },
}

/// Moves faces freely, from outside this tool.
pub(crate) fn drag_faces<T: 'static>(
    editor: &Editor,
    faces: &[FaceId],
    grabbed: DVec3,
    pointer: &Pointer,
) -> Box<dyn Gesture<T>> {
    let corners =
        faces.iter().filter_map(|id| Some(editor.document()[id.brush].brush()?.corners(id.face)));
    let moved = Moved::Faces { corners: corners.flatten().collect(), ignored: pointer.modifiers };
    Box::new(Drag::new(Part::Face, moved, grabbed, pointer))
}

struct Drag<T> {
    part: Part,
    moved: Moved,
    start: DVec3,
    plane: DragPlane,
    /// The last that gave valid brushes, and the last that was tried.
    offset: DVec3,
    tried: DVec3,
    is_locked: bool,
    /// These tell the tool how far its picks have gone.
    on_update: fn(&mut T, DVec3),
    on_finish: fn(&mut T, DVec3),
}

impl<T> Drag<T> {
    fn new(part: Part, moved: Moved, start: DVec3, pointer: &Pointer) -> Self {
        let plane = DragPlane::new(start, pointer);
        let offset = DVec3::ZERO;
        Self {
            part,
            moved,
            start,
            plane,
            offset,
            tried: offset,
            is_locked: false,
            on_update: |_, _| {},
            on_finish: |_, _| {},
        }
    }
}

impl<T> Gesture<T> for Drag<T> {
    fn label(&self) -> &'static str {
        match self.moved {
            Moved::NewVertex { .. } => "Add vertex",
            _ => self.part.move_label(),
        }
    }

    fn update(&mut self, tool: &mut T, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let mut held = pointer.modifiers;
        let uv_lock = editor.preferences.get().uv_lock;
        match &mut self.moved {
            Moved::Corners(_) => {}
            Moved::Faces { ignored, .. } => {
                ignored.alt = ignored.alt && held.alt;
                ignored.shift = ignored.shift && held.shift;
                held.alt = held.alt && !ignored.alt;
                held.shift = held.shift && !ignored.shift;
            }
            Moved::NewVertex { rises } => (held.alt, held.shift) = (held.alt != *rises, false),
        }
        self.is_locked = held.shift;
        let travel = self.plane.travel(self.start, pointer, held.alt, self.is_locked);
        let offset = if held.ctrl {
            let onto_grid = editor.grid().snap_point(self.start + travel) - self.start;
            DVec3::select(travel.cmpeq(DVec3::ZERO), DVec3::ZERO, onto_grid)
        } else {
            editor.grid().snap_point(travel)
        };
        if std::mem::replace(&mut self.tried, offset) == offset {
            return Ok(());
        }
        editor.draft(|edit| match &self.moved {
            Moved::Corners(corners) | Moved::Faces { corners, .. } => {
                move_corners(edit, corners, offset, uv_lock)
            }
            Moved::NewVertex { .. } => edit::add_vertex(edit, self.start, self.start + offset),
        })?;
        self.offset = offset;
        (self.on_update)(tool, offset);
        Ok(())
    }

    fn finish(&mut self, tool: &mut T, _: &mut Editor) -> Outcome {
        (self.on_finish)(tool, self.offset);
        Ok(())
    }

    fn draw(&self, _: &Editor, overlay: &mut Overlay) {
        draw_trace(self.start, self.offset, self.is_locked, overlay);
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            Hint::Fixed("Alt", "up and down"),
            Hint::Fixed("Shift", "along one axis"),
            Hint::Fixed("Ctrl", "onto the grid"),
            Hint::Fixed("Esc", "cancel"),
        ]
    }
}
