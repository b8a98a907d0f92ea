//! The control point tool: pick a patch's points, and drag or nudge them.

use std::collections::BTreeSet;

use glam::DVec3;
use jamb_document::edit::{self, Outcome};
use jamb_document::{Document, PrimitiveId};
use jamb_geometry::Patch;
use jamb_geometry::tolerance::tidy_point;
use jamb_view::overlay::{Ink, Overlay};

use crate::command::{FeatureCommand, Scope, ToolCommand, tool_command};
use crate::core::Editor;
use crate::input::Pointer;
use crate::tool::drag::DragPlane;
use crate::tool::handles::{self, Lasso, PointSet, Rectangle};
use crate::tool::marks::draw_trace;
use crate::tool::selection::select_clicked;
use crate::tool::view_direction::ViewDirection;
use crate::tool::{Gesture, Hint, Tool, ToolKind};

const LABEL: &str = "Move control points";

#[derive(Clone, Copy, Debug)]
pub enum PatchPointAction {
    /// Moves the point at this column and row of each selected patch.
    Move { place: [usize; 2], offset: DVec3 },
    /// Moves the tool's picked points one grid step.
    Nudge(ViewDirection),
}

type Command = FeatureCommand<PatchPointAction>;

pub(crate) const TOOL: ToolCommand = tool_command!(Patch, "tool patch", "Control point tool")
    .help("Shows the selected patches' control points, to pick and drag.")
    .keys(&["P"]);

macro_rules! nudge {
    ($word:literal, $key:literal, $direction:expr) => {
        Command::new(
            concat!("patch nudge ", $word),
            concat!("Nudge control points ", $word),
            |_| Ok(PatchPointAction::Nudge($direction)),
        )
        .help(concat!("Moves the picked control points one grid step ", $word, "."))
        .keys(&[$key])
        .scope(Scope::Tool(ToolKind::Patch.name()))
    };
}

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("patch point", "Move a control point by", |words| {
        Ok(PatchPointAction::Move {
            place: [words.count()?, words.count()?],
            offset: words.vector()?,
        })
    })
    .help("Moves one control point of each selected patch, and those that lie on it.")
    .usage("COLUMN ROW X Y Z"),
    nudge!("left", "Left", ViewDirection::Left),
    nudge!("right", "Right", ViewDirection::Right),
    nudge!("forward", "Up", ViewDirection::Forward),
    nudge!("back", "Down", ViewDirection::Back),
    nudge!("up", "PageUp", ViewDirection::Up),
    nudge!("down", "PageDown", ViewDirection::Down),
];

impl PatchPointAction {
    pub(crate) fn apply(self, editor: &mut Editor, tool: &PatchTool) -> Outcome {
        match self {
            Self::Move { place, offset } => {
                let moved = with_coincident(editor, |id| id.place() == place);
                if moved.is_empty() {
                    return Err("no selected patch has that column and row, counted from 0".into());
                }
                editor.edit(LABEL, |edit| move_points(edit, &moved, offset))
            }
            Self::Nudge(direction) => {
                let moved = with_coincident(editor, |id| tool.picked.contains(&id));
                if moved.is_empty() {
                    return Err("pick a control point first".into());
                }
                let offset = direction.in_world(editor) * editor.grid().step;
                editor.edit_in_run(LABEL, |edit| move_points(edit, &moved, offset))
            }
        }
    }
}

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
    if offset == DVec3::ZERO {
        return Ok(());
    }
    for of_patch in Vec::from_iter(moved).chunk_by(|a, b| a.patch == b.patch) {
        edit::update_patch(edit, of_patch[0].patch, |patch| {
            let mut patch = patch.clone();
            for id in of_patch {
                let point = &mut patch.points_mut()[id.index];
                point.position = tidy_point(point.position + offset);
            }
            Ok(patch)
        })?;
    }
    Ok(())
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

fn take_lasso(tool: &mut PatchTool, editor: &mut Editor, rectangle: &Rectangle) {
    let is_inside = |id| position(editor.document(), id).is_some_and(|it| rectangle.contains(it));
    tool.pick(editor, rectangle.modifiers.ctrl, is_inside);
}

impl Tool for PatchTool {
    fn hover(&mut self, editor: &mut Editor, pointer: Option<&Pointer>) {
        let under = pointer.and_then(|it| handles::under(it, points(editor)).first().copied());
        self.hovered = under.and_then(|id| position(editor.document(), id));
    }

    fn click(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let under = handles::under(pointer, points(editor));
        if under.is_empty() {
            if !self.escape() {
                select_clicked(editor, pointer);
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
        let under = handles::under(pointer, points(editor));
        let shared = usize::from(!pointer.modifiers.shift);
        let is_in_line = |id: PointId| {
            under
                .first()
                .is_some_and(|it| it.patch == id.patch && it.place()[shared] == id.place()[shared])
        };
        self.pick(editor, pointer.modifiers.ctrl, is_in_line);
        Ok(())
    }

    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) -> Option<Box<dyn Gesture<Self>>> {
        self.hovered = None;
        let under = handles::under(pointer, points(editor));
        let Some(&grabbed) = under.first() else {
            return Some(Box::new(Lasso::new(
                pointer,
                &[Hint::Fixed("Ctrl", "add to the picked points")],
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
        if let Some(point) = self.hovered {
            overlay.hovered_point(point);
        }
    }

    fn hints(&self, editor: &Editor) -> Vec<Hint> {
        if patches(editor).next().is_none() {
            return vec![
                Hint::Fixed("Click", "select a patch"),
                Hint::Fixed("Esc", "leave the tool"),
            ];
        }
        vec![
            Hint::Fixed("Drag", "move a point, or lasso"),
            Hint::Fixed("Ctrl+click", "add a point"),
            Hint::Fixed("Double click", "its row; with Shift its column"),
            Hint::Fixed("Esc", "leave the tool"),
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

impl<T> Gesture<T> for DragPoints {
    fn label(&self) -> &'static str {
        LABEL
    }

    fn update(&mut self, _: &mut T, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        self.is_locked = pointer.modifiers.shift;
        let travel = self.plane.travel(self.start, pointer, pointer.modifiers.alt, self.is_locked);
        self.offset = editor.grid().snap_point(travel);
        editor.draft(|edit| move_points(edit, &self.moved, self.offset))
    }

    fn draw(&self, _: &Editor, overlay: &mut Overlay) {
        draw_trace(self.start, self.offset, self.is_locked, overlay);
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            Hint::Fixed("Alt", "up and down"),
            Hint::Fixed("Shift", "along one axis"),
            Hint::Fixed("Esc", "cancel"),
        ]
    }
}
