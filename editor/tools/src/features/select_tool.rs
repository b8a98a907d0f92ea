//! The tool in use when no other is: it selects, draws, moves and pushes faces.

use glam::DVec3;
use jamb_document::FaceId;
use jamb_geometry::shapes::ShapeKind;
use jamb_geometry::{Aabb, Axis};
use jamb_view::camera::View;
use jamb_view::overlay::{Ink, Overlay, format_rounded};

use super::drawing::Draw;
use super::entity_handles;
use super::moving::Move;
use super::pasting::{self, PasteAlong};
use super::pushing;
use super::radiant_mouse;
use super::selecting::{self, Paint};
use crate::command::{Arguments, Command};
use crate::input::{Button, Modifiers, Pointer};
use crate::tool::{Gesture, Hint, Tool};
use crate::{Editor, Outcome};

pub(super) const COMMANDS: &[Command] = &[
    Command::new("tool select", "Select tool", leave_tool)
        .help("Leaves any other tool: click to select, drag to draw or move.")
        .menu("Tools")
        .keys(&["Shift+Escape"])
        .checked_when(|editor| editor.tool::<SelectTool>().is_some()),
    Command::new("escape", "Back out one step", escape)
        .help(
            "Cancels the drag, or else leaves the tool, stops the swing, or clears the selection.",
        )
        .keys(&["Escape"])
        .mid_drag(),
];

fn leave_tool(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    editor.set_tool(SelectTool::default());
    Ok(())
}

fn escape(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    editor.escape();
    Ok(())
}

#[derive(Default)]
pub struct SelectTool {
    modifiers: Modifiers,
    is_over_selection: bool,
    /// The faces that a Shift drag would push.
    pushable: Vec<FaceId>,
    handle: Option<entity_handles::Handle>,
}

impl Tool for SelectTool {
    fn name(&self) -> &'static str {
        "select"
    }

    fn hover(&mut self, editor: &mut Editor, pointer: Option<&Pointer>) {
        *self = Self::default();
        if let Some(pointer) = pointer {
            self.modifiers = pointer.modifiers;
            self.handle = entity_handles::under(editor, pointer);
            self.is_over_selection = selected_point_under(editor, pointer).is_some();
            self.pushable = pointer
                .modifiers
                .shift
                .then(|| pushing::faces_under(editor, pointer))
                .flatten()
                .map_or_else(Vec::new, |(faces, _)| faces);
        }
    }

    fn click(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        if let Some(pasted) = pasting::click(editor, Button::Left, pointer) {
            return pasted;
        }
        selecting::click(editor, &radiant_mouse::for_click(editor, pointer));
        pasting::pick_up_clicked_face(editor);
        Ok(())
    }

    fn double_click(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        pasting::double_click(editor, pointer).unwrap_or_else(|| {
            selecting::double_click(editor, &radiant_mouse::for_click(editor, pointer))
        })
    }

    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) -> Option<Box<dyn Gesture>> {
        *self = Self::default();
        if let Some(handle) = entity_handles::under(editor, pointer) {
            Some(Box::new(handle))
        } else if let Some(paste) = PasteAlong::start(editor, Button::Left, pointer) {
            Some(paste)
        } else if let Some(gesture) = radiant_mouse::drag(editor, pointer) {
            Some(gesture)
        } else if let Some((faces, grabbed)) =
            pointer.modifiers.shift.then(|| pushing::faces_under(editor, pointer)).flatten()
        {
            pushing::drag(editor, faces, grabbed, pointer)
        } else if let Some(grabbed) = selected_point_under(editor, pointer) {
            Some(Box::new(Move::new(grabbed, pointer)))
        } else if pointer.modifiers.ctrl {
            Some(Box::new(Paint::new(editor, pointer)))
        } else if editor.selection_bounds().is_none() {
            Some(Box::new(Draw::new(editor, pointer)))
        } else {
            None
        }
    }

    fn draw(&self, editor: &Editor, overlay: &mut Overlay) {
        pushing::draw_faces(editor, &self.pushable, overlay);
        entity_handles::draw(editor, self.handle, overlay);
    }

    fn draw_in_view(&self, editor: &Editor, view: &View, overlay: &mut Overlay) {
        let is_in_focus = self.is_over_selection || editor.is_drafting();
        let is_flat = view.camera.flat_axis().is_some();
        if let Some(bounds) = editor.selection_bounds().filter(|_| is_in_focus || is_flat) {
            draw_sizes(view, bounds, overlay);
        }
        if let Some(bounds) = editor.selection_bounds().filter(|_| is_in_focus && !is_flat) {
            draw_guide_rays(view, bounds, overlay);
        }
    }

    fn hints(&self, editor: &Editor) -> Vec<Hint> {
        if let Some(handle) = self.handle {
            handle.hints()
        } else if let Some(hints) = radiant_mouse::hints(editor) {
            hints
        } else if !self.pushable.is_empty() {
            vec![
                ("Drag", "push or pull the face"),
                ("Ctrl", "extrude or split"),
                ("Alt", "move it freely"),
                ("Ctrl+Alt", "stamp"),
                ("Click", "select the face"),
            ]
        } else if self.modifiers.ctrl && !self.is_over_selection {
            vec![
                ("Click", "add or remove"),
                ("Drag", "paint a selection"),
                ("Wheel", "reach behind"),
            ]
        } else if let Some(hints) = pasting::hints(editor) {
            hints
        } else if editor.selection().objects().is_empty() {
            vec![
                ("Click", "select"),
                (
                    "Drag",
                    if editor.shaping.form == ShapeKind::Box {
                        "draw a brush"
                    } else {
                        "draw the shape"
                    },
                ),
                ("Right drag", "look"),
                ("W A S D Q X", "fly"),
                ("Right click", "add an entity"),
            ]
        } else {
            vec![
                ("Drag", "move"),
                ("Shift+drag", "push a face"),
                ("Ctrl+drag", "copy"),
                ("Right click", "make an entity"),
                ("Esc", "deselect"),
            ]
        }
    }
}

/// The selection can be grabbed through whatever covers it, since it is drawn through it too.
pub fn selected_point_under(editor: &mut Editor, pointer: &Pointer) -> Option<DVec3> {
    if editor.selection().objects().is_empty() {
        return None;
    }
    let hits = editor.hits(pointer);
    hits.iter().find(|hit| editor.selection().contains(hit.object)).map(|hit| hit.point)
}

/// A box, with rays that go on from its edges, to line it up with its surroundings.
fn draw_guide_rays(view: &View, bounds: Aabb, overlay: &mut Overlay) {
    const LENGTH_IN_POINTS: f64 = 40.0;
    overlay.outline(bounds, Ink::Guide, 1.0);
    for corner in bounds.corners() {
        let outward = (corner - bounds.center()).signum();
        let reach = outward * LENGTH_IN_POINTS * view.units_per_point(corner);
        for axis in Axis::ALL {
            overlay.line([corner, corner + reach * axis.unit()], Ink::Guide, 1.0);
        }
    }
}

/// A box's size, written on three edges: those that meet nearest the camera, or in 2D
/// the top and the right one.
pub fn draw_sizes(view: &View, bounds: Aabb, overlay: &mut Overlay) {
    let camera = view.camera;
    let towards = match camera.flat_axis() {
        Some(_) => camera.up() + camera.right(),
        None => camera.position - bounds.center(),
    };
    let nearest = DVec3::select(towards.cmpgt(DVec3::ZERO), bounds.max, bounds.min);
    for axis in Axis::ALL.into_iter().filter(|&axis| Some(axis) != camera.flat_axis()) {
        let (index, mut middle) = (axis.index(), nearest);
        middle[index] = bounds.center()[index];
        let size = format_rounded(bounds.size()[index], 3);
        if size != "0" {
            overlay.label(middle, size, Ink::Axis(axis));
        }
    }
}
