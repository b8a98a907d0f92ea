//! Moving, nudging, duplicating and deleting the selection.

use glam::DVec3;
use jamb_document::edit::{self, Outcome};
use jamb_geometry::Transform;
use jamb_view::overlay::Overlay;

use super::repeat;
use crate::command::FeatureCommand;
use crate::core::{Editor, Step};
use crate::features::brush::vertex_tool::VertexTool;
use crate::features::brush::vertices::VertexAction;
use crate::input::Pointer;
use crate::tool::drag::DragPlane;
use crate::tool::marks::draw_trace;
use crate::tool::selection::has_objects;
use crate::tool::view_direction::ViewDirection;
use crate::tool::{Gesture, Hint};

#[derive(Clone, Copy, Debug)]
pub enum MoveAction {
    By(DVec3),
    /// One grid step. Picked vertices move in place of the selection.
    Nudge(ViewDirection),
    Duplicate,
    DuplicateTowards(ViewDirection),
    Delete,
}

type Command = FeatureCommand<MoveAction>;

macro_rules! nudges {
    ($word:literal, $key:literal, $direction:expr) => {
        [
            Command::new(concat!("nudge ", $word), concat!("Nudge ", $word), |_| {
                Ok(MoveAction::Nudge($direction))
            })
            .help(concat!("Moves the selection one grid step ", $word, ", as the view sees it."))
            .menu("Edit/Nudge")
            .keys(&[$key])
            .enabled_when(has_objects),
            Command::new(concat!("duplicate ", $word), concat!("Duplicate ", $word), |_| {
                Ok(MoveAction::DuplicateTowards($direction))
            })
            .help(concat!("Copies the selection one grid step ", $word, "."))
            .keys(&[concat!("Ctrl+", $key)])
            .enabled_when(has_objects),
        ]
    };
}

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("duplicate", "Duplicate", |_| Ok(MoveAction::Duplicate))
        .help("Copies the selection in place. Copies get fresh names and teams.")
        .menu("Edit")
        .keys(&["Ctrl+D"])
        .enabled_when(has_objects),
    Command::new("delete", "Delete", |_| Ok(MoveAction::Delete))
        .help("Removes the selection.")
        .menu("Edit")
        .keys(&["Delete", "Backspace"])
        .enabled_when(has_objects),
    Command::new("translate", "Move by", |words| Ok(MoveAction::By(words.vector()?)))
        .help("Moves the selection. A door takes its hinge along.")
        .usage("X Y Z")
        .menu("Edit")
        .enabled_when(has_objects),
];

pub(crate) const NUDGES: &[Command] = [
    nudges!("left", "Left", ViewDirection::Left),
    nudges!("right", "Right", ViewDirection::Right),
    nudges!("forward", "Up", ViewDirection::Forward),
    nudges!("back", "Down", ViewDirection::Back),
    nudges!("up", "PageUp", ViewDirection::Up),
    nudges!("down", "PageDown", ViewDirection::Down),
]
.as_flattened();

impl MoveAction {
    pub(crate) fn apply(self, editor: &mut Editor, vertices: &mut VertexTool) -> Outcome {
        let one_step = |direction: ViewDirection| direction.in_world(editor) * editor.grid().step;
        match self {
            Self::By(offset) => repeat::perform(editor, "Move", &move_or_copy(offset, false)),
            Self::Nudge(direction) if vertices.has_picks() => {
                VertexAction::Move(one_step(direction)).apply(editor, vertices)
            }
            Self::Nudge(direction) => {
                let steps = move_or_copy(one_step(direction), false);
                let before = editor.state().clone();
                editor.edit_in_run("Nudge", |edit| repeat::apply_all(&steps, edit))?;
                repeat::remember(editor, &before, &steps);
                Ok(())
            }
            Self::Duplicate => repeat::perform(editor, "Duplicate", &[Step::Duplicate]),
            Self::DuplicateTowards(direction) => {
                let steps = move_or_copy(one_step(direction), true);
                repeat::perform(editor, "Duplicate", &steps)
            }
            Self::Delete => editor.edit("Delete", edit::delete),
        }
    }
}

fn move_or_copy(offset: DVec3, copies: bool) -> Vec<Step> {
    let copy = (copies && offset != DVec3::ZERO).then_some(Step::Duplicate);
    copy.into_iter().chain([Step::Transform(Transform::translation(offset))]).collect()
}

/// The distance snaps, not the place, so what is off the grid keeps its offset.
pub(crate) struct Move {
    start: DVec3,
    plane: DragPlane,
    copies: bool,
    offset: DVec3,
    is_locked: bool,
}

impl Move {
    pub fn new(grabbed: DVec3, pointer: &Pointer, copies: bool) -> Self {
        Self {
            start: grabbed,
            plane: DragPlane::new(grabbed, pointer),
            copies,
            offset: DVec3::ZERO,
            is_locked: false,
        }
    }
}

impl<T> Gesture<T> for Move {
    fn label(&self) -> &'static str {
        if self.copies { "Duplicate" } else { "Move" }
    }

    fn update(&mut self, _: &mut T, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        self.is_locked = pointer.modifiers.shift;
        let travel = self.plane.travel(self.start, pointer, pointer.modifiers.alt, self.is_locked);
        let offset = editor.grid().snap_point(travel);
        if offset != self.offset || !editor.is_drafting() {
            repeat::draft(editor, &move_or_copy(offset, self.copies))?;
            self.offset = offset;
        }
        Ok(())
    }

    fn finish(&mut self, _: &mut T, editor: &mut Editor) -> Outcome {
        repeat::finish_draft(editor, &move_or_copy(self.offset, self.copies))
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
