//! The control point tool: pick a patch's points, and drag or nudge them.

use std::collections::BTreeSet;

use glam::DVec3;
use jamb_document::{Document, PrimitiveId, edit};
use jamb_geometry::Patch;
use jamb_geometry::tolerance::tidy_point;
use jamb_view::overlay::{Ink, Overlay};

use super::moving::{DragPlane, ViewAxes, draw_trace};
use super::selecting;
use crate::command::{Arguments, Command, Scope};
use crate::handles::{self, Lasso, PointSet, Rectangle};
use crate::input::Pointer;
use crate::tool::{Gesture, Hint, Tool};
use crate::{Editor, Outcome};

const PATCH_TOOL: &str = "patch";
const LABEL: &str = "Move control points";

macro_rules! nudge {
    ($word:literal, $key:literal, $direction:expr) => {
        Command::new(
            concat!("patch nudge ", $word),
            concat!("Nudge control points ", $word),
            |editor, _| nudge(editor, $direction),
        )
        .help(concat!("Moves the picked control points one grid step ", $word, "."))
        .keys(&[$key])
        .scope(Scope::Tool(PATCH_TOOL))
    };
}

pub(super) const COMMANDS: &[Command] = &[
    Command::new("tool patch", "Control point tool", |editor, _| {
        editor.toggle_tool(PatchTool::default())
    })
    .help("Shows the selected patches' control points, to pick and drag.")
    .menu("Tools")
    .keys(&["P"])
    .checked_when(|editor| editor.tool_name() == PATCH_TOOL),
    Command::new("patch point", "Move a control point by", move_typed)
        .help("Moves one control point of each selected patch, and those that lie on it.")
        .usage("COLUMN ROW X Y Z"),
    nudge!("left", "Left", |axes| -axes.right),
    nudge!("right", "Right", |axes| axes.right),
    nudge!("forward", "Up", |axes| axes.ahead),
    nudge!("back", "Down", |axes| -axes.ahead),
    nudge!("up", "PageUp", |axes| axes.out),
    nudge!("down", "PageDown", |axes| -axes.out),
];

/// It holds its patch's grid size, so that it names nothing once rows or columns change.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct PointId {
    patch: PrimitiveId,
    sides: [usize; 2],
    index: usize,
}

#[derive(Default)]
pub struct PatchTool {
    picked: BTreeSet<PointId>,
    hovered: Option<DVec3>,
}

fn patches(editor: &Editor) -> impl Iterator<Item = (PrimitiveId, &Patch)> {
    editor.selection().primitives().filter_map(|id| Some((id, editor.document()[id].patch()?)))
}

fn points(editor: &Editor) -> impl Iterator<Item = (DVec3, PointId)> {
    patches(editor).flat_map(|(id, patch)| {
        let sides = [patch.width(), patch.height()];
        let numbered = patch.points().iter().enumerate();
        numbered.map(move |(index, point)| (point.position, PointId { patch: id, sides, index }))
    })
}

fn position(document: &Document, id: PointId) -> Option<DVec3> {
    Some(document.primitive(id.patch)?.patch()?.points().get(id.index)?.position)
}

/// Those points, and any of the selected patches' that lie on them, so that seams stay shut.
fn with_coincident(editor: &Editor, is_wanted: impl Fn(PointId) -> bool) -> BTreeSet<PointId> {
    let wanted: PointSet = points(editor).filter(|it| is_wanted(it.1)).map(|it| it.0).collect();
    points(editor).filter(|it| wanted.contains(it.0)).map(|it| it.1).collect()
}

fn move_points(edit: &mut edit::Edit<'_>, moved: &BTreeSet<PointId>, offset: DVec3) -> Outcome {
    for of_patch in Vec::from_iter(moved).chunk_by(|a, b| a.patch == b.patch) {
        edit::update_patch(edit, of_patch[0].patch, |patch| {
            let mut patch = patch.clone();
            for id in of_patch.iter().filter(|_| offset != DVec3::ZERO) {
                let point = &mut patch.points_mut()[id.index];
                point.position = tidy_point(point.position + offset);
            }
            Ok(patch)
        })?;
    }
    Ok(())
}

fn move_typed(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let (place, offset) = ([arguments.count()?, arguments.count()?], arguments.vector()?);
    arguments.end()?;
    let moved = with_coincident(editor, |id| id.place() == place);
    if moved.is_empty() {
        return Err("no selected patch has that column and row, counted from 0".into());
    }
    editor.edit(LABEL, |edit| move_points(edit, &moved, offset))
}

fn nudge(editor: &mut Editor, direction: fn(ViewAxes) -> DVec3) -> Outcome {
    let tool = editor.tool::<PatchTool>();
    let moved = with_coincident(editor, |id| tool.is_some_and(|it| it.picked.contains(&id)));
    if moved.is_empty() {
        return Err("pick a control point first".into());
    }
    let offset = direction(ViewAxes::of(&editor.view().camera)) * editor.grid.step;
    editor.edit_in_run(LABEL, |edit| move_points(edit, &moved, offset))
}

impl PointId {
    /// Its column and row.
    fn place(self) -> [usize; 2] {
        [self.index / self.sides[1], self.index % self.sides[1]]
    }
}

impl PatchTool {
    fn pick(&mut self, editor: &Editor, adds: bool, is_wanted: impl Fn(PointId) -> bool) {
        self.picked =
            with_coincident(editor, |id| is_wanted(id) || (adds && self.picked.contains(&id)));
    }
}

fn take_lasso(editor: &mut Editor, rectangle: &Rectangle) {
    editor.with_tool(|tool: &mut PatchTool, editor| {
        let is_inside =
            |id| position(editor.document(), id).is_some_and(|it| rectangle.contains(it));
        tool.pick(editor, rectangle.modifiers.ctrl, is_inside);
    });
}

impl Tool for PatchTool {
    fn name(&self) -> &'static str {
        PATCH_TOOL
    }

    fn hover(&mut self, editor: &mut Editor, pointer: Option<&Pointer>) {
        let under = pointer.and_then(|it| handles::under(it, points(editor)).first().copied());
        self.hovered = under.and_then(|id| position(editor.document(), id));
    }

    fn click(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let under = handles::under(pointer, points(editor));
        if under.is_empty() {
            if !self.escape() {
                selecting::click(editor, pointer);
            }
        } else if pointer.modifiers.ctrl && under.iter().all(|id| self.picked.contains(id)) {
            self.picked.retain(|id| !under.contains(id));
        } else {
            self.pick(editor, pointer.modifiers.ctrl, |id| under.contains(&id));
        }
        Ok(())
    }

    /// Picks the point's whole row, or with Shift its column.
    fn double_click(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let (under, shared) =
            (handles::under(pointer, points(editor)), usize::from(!pointer.modifiers.shift));
        let is_in_line = |id: PointId| {
            under
                .first()
                .is_some_and(|it| it.patch == id.patch && it.place()[shared] == id.place()[shared])
        };
        self.pick(editor, pointer.modifiers.ctrl, is_in_line);
        Ok(())
    }

    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) -> Option<Box<dyn Gesture>> {
        self.hovered = None;
        let under = handles::under(pointer, points(editor));
        let Some(&grabbed) = under.first() else {
            return Some(Box::new(Lasso::new(
                pointer,
                &[("Ctrl", "add to the picked points")],
                take_lasso,
            )));
        };
        let was_picked = self.picked.contains(&grabbed);
        self.pick(editor, was_picked, |id| !was_picked && under.contains(&id));
        let start = position(editor.document(), grabbed)?;
        let plane = DragPlane::new(start, pointer);
        Some(Box::new(DragPoints {
            moved: self.picked.clone(),
            start,
            plane,
            offset: DVec3::ZERO,
            is_locked: false,
        }))
    }

    fn escape(&mut self) -> bool {
        !std::mem::take(&mut self.picked).is_empty()
    }

    fn draw(&self, editor: &Editor, overlay: &mut Overlay) {
        for (_, patch) in patches(editor) {
            for ends in patch.net() {
                overlay.line(ends.map(|index| patch.points()[index].position), Ink::Guide, 1.0);
            }
        }
        for (position, id) in points(editor) {
            overlay.handle(
                position,
                if self.picked.contains(&id) { Ink::Selected } else { Ink::Handle },
            );
        }
        self.hovered.into_iter().for_each(|point| overlay.hovered_point(point));
    }

    fn hints(&self, editor: &Editor) -> Vec<Hint> {
        if patches(editor).next().is_none() {
            return vec![("Click", "select a patch"), ("Esc", "leave the tool")];
        }
        vec![
            ("Drag", "move a point, or lasso"),
            ("Ctrl+click", "add a point"),
            ("Double click", "its row; with Shift its column"),
            ("Esc", "leave the tool"),
        ]
    }
}

struct DragPoints {
    moved: BTreeSet<PointId>,
    start: DVec3,
    plane: DragPlane,
    offset: DVec3,
    is_locked: bool,
}

impl Gesture for DragPoints {
    fn label(&self) -> &'static str {
        LABEL
    }

    fn update(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        self.is_locked = pointer.modifiers.shift;
        let travel = self.plane.travel(self.start, pointer, pointer.modifiers.alt, self.is_locked);
        self.offset = editor.grid.snap_point(travel);
        editor.draft(|edit| move_points(edit, &self.moved, self.offset))
    }

    fn draw(&self, _: &Editor, overlay: &mut Overlay) {
        draw_trace(self.start, self.offset, self.is_locked, overlay);
    }

    fn hints(&self) -> Vec<Hint> {
        vec![("Alt", "up and down"), ("Shift", "along one axis"), ("Esc", "cancel")]
    }
}
