//! The vertex, edge and face tools: pick parts of the selected brushes, and drag them.
//!
//! A part is known by where its middle is, so parts that brushes share are one handle.

use glam::DVec3;
use jamb_document::{FaceId, edit};
use jamb_geometry::tolerance::tidy_point;
use jamb_geometry::{Axis, Brush, TextureLock};
use jamb_view::overlay::{Ink, Overlay};

use super::moving::{DragPlane, draw_trace};
use super::{has_primitives, selected_brushes, selecting};
use crate::handles::{self, Lasso, PointSet, Spot};
use crate::input::{Modifiers, Pointer};
use crate::tool::{Gesture, Hint, Tool};
use crate::{Editor, Outcome};

pub(super) const NAME: &str = "vertex";
/// More handles than these brushes have would hide the map, and slow every move of the pointer.
const MOST_BRUSHES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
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
    fn handles(self, editor: &Editor) -> impl Iterator<Item = (DVec3, Vec<DVec3>)> {
        let parts = selected_brushes(editor).take(MOST_BRUSHES).flat_map(move |it| self.of(it.1));
        parts.map(|corners| (corners.iter().sum::<DVec3>() / corners.len() as f64, corners))
    }

    fn under(self, editor: &Editor, pointer: &Pointer) -> Vec<DVec3> {
        handles::under(pointer, self.handles(editor).map(|(middle, _)| (middle, middle)))
    }

    pub(super) fn move_label(self) -> &'static str {
        ["Move vertices", "Move edges", "Move faces"][self as usize]
    }
}

pub struct VertexTool {
    pub part: Part,
    pub(super) picked: PointSet,
    /// Where they were before they last moved, which is where an undo puts them.
    earlier: PointSet,
    /// How far the drag in progress has taken the picked parts.
    dragged_by: DVec3,
    hovered: Option<DVec3>,
}

impl VertexTool {
    pub fn new(part: Part) -> Self {
        Self {
            part,
            picked: PointSet::default(),
            earlier: PointSet::default(),
            dragged_by: DVec3::ZERO,
            hovered: None,
        }
    }

    /// The vertices of the picked parts.
    pub(super) fn corners(&self, editor: &Editor) -> PointSet {
        let picked = self.part.handles(editor).filter(|(middle, _)| self.picked.contains(*middle));
        picked.flat_map(|(_, corners)| corners).collect()
    }

    /// The low corner of the box around what is picked.
    pub fn picked_corner(&self) -> Option<DVec3> {
        self.picked.iter().reduce(DVec3::min)
    }

    pub(super) fn shift_picks(&mut self, offset: DVec3) {
        let shifted = self.picked.iter().map(|point| point + offset).collect();
        self.earlier = std::mem::replace(&mut self.picked, shifted);
    }

    /// Keeps the picks on their parts through an undo or a redo, and drops those that are gone.
    fn follow_map(&mut self, editor: &Editor) {
        let present = |places: &PointSet| -> PointSet {
            let middles = self.part.handles(editor).map(|(middle, _)| middle);
            middles.filter(|&middle| places.contains(middle)).collect()
        };
        let (picked, earlier) = (present(&self.picked), present(&self.earlier));
        if earlier.iter().count() > picked.iter().count()
            && picked.iter().count() < self.picked.iter().count()
        {
            self.earlier = std::mem::replace(&mut self.picked, earlier);
        } else {
            self.picked = picked;
        }
    }

    /// Where Shift would add a vertex.
    fn new_vertex_under(&self, editor: &mut Editor, pointer: &Pointer) -> Option<Spot> {
        let wants_one = self.part == Part::Vertex && pointer.modifiers.shift;
        let spot = (wants_one && !pointer.modifiers.alt).then(|| Spot::under(editor, pointer))?;
        selected_brushes(editor).any(|(_, brush)| brush.contains_point(spot.point)).then_some(spot)
    }
}

/// Moves these vertices of the selected brushes.
pub(super) fn move_corners(
    edit: &mut edit::Edit<'_>,
    corners: &PointSet,
    offset: DVec3,
    uv_lock: TextureLock,
) -> Outcome {
    let moves = |vertex| offset != DVec3::ZERO && corners.contains(vertex);
    edit::reshape(edit, |it| Some(if moves(it) { tidy_point(it + offset) } else { it }), uv_lock)
}

impl Tool for VertexTool {
    fn name(&self) -> &'static str {
        NAME
    }

    fn title(&self) -> &'static str {
        ["vertex", "edge", "face"][self.part as usize]
    }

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
        let (under, held) = (self.part.under(editor, pointer), pointer.modifiers);
        match under.first() {
            Some(&target) if held.alt && held.shift && self.part == Part::Vertex => {
                return super::vertices::weld(self, editor, target);
            }
            Some(&first) if held.ctrl && self.picked.contains(first) => {
                under.into_iter().for_each(|middle| self.picked.remove(middle));
            }
            Some(_) if held.ctrl => self.picked.extend(under),
            Some(_) => self.picked = under.into_iter().collect(),
            None if !held.ctrl && self.escape() => {}
            None => selecting::click(editor, pointer),
        }
        Ok(())
    }

    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) -> Option<Box<dyn Gesture>> {
        (self.hovered, self.dragged_by) = (None, DVec3::ZERO);
        let under = self.part.under(editor, pointer);
        if let Some(&grabbed) = under.first() {
            if !pointer.modifiers.ctrl && !self.picked.contains(grabbed) {
                self.picked = PointSet::default();
            }
            if !self.picked.contains(grabbed) {
                self.picked.extend(under);
            }
            let moved = Moved::Corners(self.corners(editor));
            return Some(Box::new(Drag::new(self.part, moved, grabbed, pointer)));
        }
        if let Some(Spot { point, normal }) = self.new_vertex_under(editor, pointer) {
            self.picked = [point].into_iter().collect();
            let moved = Moved::NewVertex { rises: Axis::nearest(normal) == Axis::Z };
            return Some(Box::new(Drag::new(self.part, moved, point, pointer)));
        }
        Some(Box::new(Lasso::new(pointer, &[("Ctrl", "add to those picked")], |editor, area| {
            editor.with_tool(|tool: &mut Self, editor| {
                if !area.modifiers.ctrl {
                    tool.picked = PointSet::default();
                }
                let middles = tool.part.handles(editor).map(|(middle, _)| middle);
                tool.picked.extend(middles.filter(|&middle| area.contains(middle)));
            });
        })))
    }

    fn escape(&mut self) -> bool {
        !std::mem::take(&mut self.picked).is_empty()
    }

    fn draw(&self, editor: &Editor, overlay: &mut Overlay) {
        let offset = if editor.is_drafting() { self.dragged_by } else { DVec3::ZERO };
        let (picked, others): (Vec<_>, Vec<_>) =
            self.part.handles(editor).partition(|(it, _)| self.picked.contains(it - offset));
        others.iter().for_each(|&(middle, _)| overlay.handle(middle, Ink::Handle));
        for (middle, corners) in picked {
            match corners[..] {
                [_] => {}
                [from, to] => overlay.line([from, to], Ink::Handle, 4.0),
                _ => overlay.polygon(corners, Ink::Handle),
            }
            overlay.handle(middle, Ink::Selected);
        }
        self.hovered.into_iter().for_each(|point| overlay.hovered_point(point));
    }

    fn hints(&self, editor: &Editor) -> Vec<Hint> {
        if !has_primitives(editor) {
            return vec![("Click", "select a brush to reshape"), ("Esc", "leave the tool")];
        }
        let mut hints = vec![("Drag", "move a handle, or lasso"), ("Ctrl+click", "pick more")];
        if self.part == Part::Vertex {
            hints.push(("Shift+drag", "add a vertex"));
            hints.extend((!self.picked.is_empty()).then_some(("Alt+Shift+click", "weld onto")));
        }
        hints.extend((!self.picked.is_empty()).then_some(("Delete", "remove")));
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
pub(super) fn drag_faces(
    editor: &Editor,
    faces: &[FaceId],
    grabbed: DVec3,
    pointer: &Pointer,
) -> Box<dyn Gesture> {
    let corners =
        faces.iter().filter_map(|id| Some(editor.document()[id.brush].brush()?.corners(id.face)));
    let moved = Moved::Faces { corners: corners.flatten().collect(), ignored: pointer.modifiers };
    Box::new(Drag::new(Part::Face, moved, grabbed, pointer))
}

struct Drag {
    part: Part,
    moved: Moved,
    start: DVec3,
    plane: DragPlane,
    /// The last that gave valid brushes, and the last that was tried.
    offset: DVec3,
    tried: DVec3,
    is_locked: bool,
}

impl Drag {
    fn new(part: Part, moved: Moved, start: DVec3, pointer: &Pointer) -> Self {
        let (plane, offset) = (DragPlane::new(start, pointer), DVec3::ZERO);
        Self { part, moved, start, plane, offset, tried: offset, is_locked: false }
    }
}

impl Gesture for Drag {
    fn label(&self) -> &'static str {
        match self.moved {
            Moved::NewVertex { .. } => "Add vertex",
            _ => self.part.move_label(),
        }
    }

    fn update(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let (mut held, uv_lock) = (pointer.modifiers, editor.shaping.uv_lock);
        match &mut self.moved {
            Moved::Corners(_) => {}
            Moved::Faces { ignored, .. } => {
                (ignored.alt, ignored.shift) =
                    (ignored.alt && held.alt, ignored.shift && held.shift);
                (held.alt, held.shift) = (held.alt && !ignored.alt, held.shift && !ignored.shift);
            }
            Moved::NewVertex { rises } => (held.alt, held.shift) = (held.alt != *rises, false),
        }
        self.is_locked = held.shift;
        let travel = self.plane.travel(self.start, pointer, held.alt, self.is_locked);
        let offset = if held.ctrl {
            let onto_grid = editor.grid.snap_point(self.start + travel) - self.start;
            DVec3::select(travel.cmpeq(DVec3::ZERO), DVec3::ZERO, onto_grid)
        } else {
            editor.grid.snap_point(travel)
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
        editor.with_tool(|tool: &mut VertexTool, _| tool.dragged_by = offset);
        Ok(())
    }

    fn finish(&mut self, editor: &mut Editor) -> Outcome {
        editor.with_tool(|tool: &mut VertexTool, _| tool.shift_picks(self.offset));
        Ok(())
    }

    fn draw(&self, _: &Editor, overlay: &mut Overlay) {
        draw_trace(self.start, self.offset, self.is_locked, overlay);
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            ("Alt", "up and down"),
            ("Shift", "along one axis"),
            ("Ctrl", "onto the grid"),
            ("Esc", "cancel"),
        ]
    }
}
