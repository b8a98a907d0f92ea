//! The tool in use when no other is: it selects, draws, moves and pushes faces.

use jamb_document::FaceId;
use jamb_document::edit::{Outcome, Transfer};
use jamb_document::surfaces::SurfaceId;
use jamb_geometry::shapes::ShapeKind;
use jamb_geometry::{Aabb, Axis};
use jamb_view::camera::View;
use jamb_view::overlay::{Ink, Overlay};

use super::choose::{self, Paint};
use super::regions;
use crate::command::{ToolCommand, tool_command};
use crate::core::Editor;
use crate::features::brush::draw::Draw;
use crate::features::brush::push::{self, Push, PushKind};
use crate::features::brush::vertex_tool;
use crate::features::entity::{handles, model_handles};
use crate::features::texture::paste::{self, Stroke};
use crate::features::transform::translate::Move;
use crate::input::{Modifiers, MouseAction, Pointer};
use crate::tool::marks::draw_sizes;
use crate::tool::selection::{SelectMode, select_under, selected_point_under};
use crate::tool::{Gesture, Hint, Tool};

pub(crate) const TOOL: ToolCommand = tool_command!(Select, "tool select", "Select tool")
    .help("Leaves any other tool: click to select, drag to draw or move.")
    .keys(&["Shift+Escape"]);

const FACE_DRAGS: [MouseAction; 4] =
    [MouseAction::Push, MouseAction::Extrude, MouseAction::MoveFace, MouseAction::Stamp];

#[derive(Default)]
pub struct SelectTool {
    hover: Hover,
    /// What the last click pasted on, in case a second click follows.
    pasted_on: Option<SurfaceId>,
}

#[derive(Default)]
struct Hover {
    /// Whether the modifiers that are held would add to the selection.
    extends: bool,
    is_over_selection: bool,
    /// The faces that a drag with the modifiers that are held would push.
    pushable: Vec<FaceId>,
    handle: Option<handles::Handle>,
    model_handle: Option<model_handles::ScaleHandle>,
}

impl SelectTool {
    pub(crate) fn is_over_something_to_drag(&self) -> bool {
        let Hover { is_over_selection, handle, model_handle, .. } = &self.hover;
        *is_over_selection || handle.is_some() || model_handle.is_some()
    }

    /// A click that is bound to `action`. `None` where that does not apply.
    pub(crate) fn click_as(
        &mut self,
        action: MouseAction,
        is_double: bool,
        editor: &mut Editor,
        pointer: &Pointer,
    ) -> Option<Outcome> {
        let mode = match action {
            MouseAction::UseTool => SelectMode::default(),
            MouseAction::ToggleObject => SelectMode { extends: true, takes_faces: false },
            MouseAction::SelectFace => SelectMode { extends: false, takes_faces: true },
            MouseAction::ToggleFace => SelectMode { extends: true, takes_faces: true },
            _ => return self.paste(action, is_double, editor, pointer),
        };
        self.pasted_on = None;
        if is_double {
            choose::double_click(editor, pointer, mode);
        } else {
            select_under(editor, pointer, mode);
            paste::pick_up_clicked_face(editor);
        }
        Some(Ok(()))
    }

    fn paste(
        &mut self,
        action: MouseAction,
        is_double: bool,
        editor: &mut Editor,
        pointer: &Pointer,
    ) -> Option<Outcome> {
        if let Some(stroke) = Stroke::of_picked(editor, action, pointer) {
            return Some(stroke.click(editor).map(drop));
        }
        let transfer = paste::transfer_from_selected(action)?;
        if is_double {
            return paste::spread_over_brush(editor, self.pasted_on.take()?, transfer);
        }
        let pasted = Stroke::of_selected(editor, action, pointer)?.click(editor);
        // Wrapping shares its binding with the double click that selects a face's whole surface.
        let is_on_source = |id: &SurfaceId| {
            transfer == Transfer::Wrapped && id.face() == paste::only_selected_face(editor)
        };
        self.pasted_on = pasted.clone().ok().flatten().filter(|id| !is_on_source(id));
        Some(pasted.map(drop))
    }

    /// A drag that is bound to `action`. `None` where that does not apply.
    pub(crate) fn drag_as(
        &mut self,
        action: MouseAction,
        editor: &mut Editor,
        pointer: &Pointer,
    ) -> Option<Box<dyn Gesture<Self>>> {
        *self = Self::default();
        if action != MouseAction::Marquee
            && let Some(handle) = handles::under(editor, pointer)
        {
            return Some(Box::new(handle));
        }
        if action != MouseAction::Marquee
            && let Some(handle) = model_handles::under(editor, pointer)
        {
            return Some(Box::new(handle));
        }
        let push = |editor: &mut Editor, kind, faces| -> Option<Box<dyn Gesture<Self>>> {
            Some(Box::new(Push::new(editor, kind, faces, pointer)?))
        };
        match action {
            MouseAction::UseTool => match selected_point_under(editor, pointer) {
                Some(grabbed) => Some(Box::new(Move::new(grabbed, pointer, false))),
                None if editor.selection_bounds().is_none() => {
                    Some(Box::new(Draw::new(editor, pointer)))
                }
                None => None,
            },
            MouseAction::Duplicate => {
                Some(Box::new(Move::new(selected_point_under(editor, pointer)?, pointer, true)))
            }
            MouseAction::Push | MouseAction::Extrude | MouseAction::Stamp => {
                let kind = match action {
                    MouseAction::Push => PushKind::Push,
                    MouseAction::Extrude => PushKind::Extrude,
                    _ => PushKind::Stamp,
                };
                let faces = push::faces_under(editor, pointer)?;
                push(editor, kind, faces)
            }
            MouseAction::MoveFace => {
                let (faces, grabbed) = push::faces_under(editor, pointer)?;
                Some(vertex_tool::drag_faces(editor, &faces, grabbed, pointer))
            }
            MouseAction::Resize if selected_point_under(editor, pointer).is_some() => None,
            MouseAction::Resize | MouseAction::ExtrudeNearest => {
                let kind =
                    if action == MouseAction::Resize { PushKind::Push } else { PushKind::Extrude };
                let faces = push::faces_within(editor, pointer, f64::INFINITY)?;
                push(editor, kind, faces)
            }
            MouseAction::PaintObjects => Some(Box::new(Paint::new(editor, pointer, false))),
            MouseAction::PaintFaces => Some(Box::new(Paint::new(editor, pointer, true))),
            MouseAction::Marquee => Some(Box::new(regions::add_touching(pointer))),
            _ => {
                let stroke = Stroke::of_selected(editor, action, pointer);
                Some(Box::new(stroke.or_else(|| Stroke::of_picked(editor, action, pointer))?))
            }
        }
    }
}

impl Tool for SelectTool {
    fn hover(&mut self, editor: &mut Editor, pointer: Option<&Pointer>) {
        self.hover = Hover::default();
        let Some(pointer) = pointer else { return };
        let mouse = editor.preferences.get().mouse;
        let is_held = |action| {
            mouse
                .of(action)
                .any(|it| it.modifiers == pointer.modifiers && it.modifiers != Modifiers::NONE)
        };
        self.hover.extends =
            [MouseAction::ToggleObject, MouseAction::PaintObjects].into_iter().any(is_held);
        self.hover.handle = handles::under(editor, pointer);
        self.hover.model_handle = model_handles::under(editor, pointer);
        self.hover.is_over_selection = selected_point_under(editor, pointer).is_some();
        if FACE_DRAGS.into_iter().any(is_held)
            && let Some((faces, _)) = push::faces_under(editor, pointer)
        {
            self.hover.pushable = faces;
        }
    }

    fn click(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        self.click_as(MouseAction::UseTool, false, editor, pointer).unwrap_or(Ok(()))
    }

    fn double_click(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        self.click_as(MouseAction::UseTool, true, editor, pointer).unwrap_or(Ok(()))
    }

    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) -> Option<Box<dyn Gesture<Self>>> {
        self.drag_as(MouseAction::UseTool, editor, pointer)
    }

    fn draw(&self, editor: &Editor, overlay: &mut Overlay) {
        push::draw_faces(editor, &self.hover.pushable, overlay);
        handles::draw(editor, self.hover.handle, overlay);
    }

    fn draw_in_view(&self, editor: &Editor, view: &View, overlay: &mut Overlay) {
        let Some(bounds) = editor.selection_bounds() else { return };
        model_handles::draw(editor, view, self.hover.model_handle, overlay);
        let is_in_focus = self.hover.is_over_selection || editor.is_drafting();
        let is_flat = view.camera.flat_axis().is_some();
        // A model has its own box, and its sizes would cover its handles.
        if model_handles::selected_model(editor).is_some() {
            return;
        }
        if is_in_focus || is_flat {
            draw_sizes(view, bounds, overlay);
        }
        if is_in_focus && !is_flat {
            draw_guide_rays(view, bounds, overlay);
        }
    }

    fn hints(&self, editor: &Editor) -> Vec<Hint> {
        use Hint::{Fixed, Mouse};
        if let Some(handle) = self.hover.handle {
            handle.hints()
        } else if let Some(handle) = self.hover.model_handle {
            handle.hints()
        } else if !self.hover.pushable.is_empty() {
            vec![
                Mouse(MouseAction::Push, "push or pull the face"),
                Mouse(MouseAction::Extrude, "extrude or split"),
                Mouse(MouseAction::MoveFace, "move it freely"),
                Mouse(MouseAction::Stamp, "stamp"),
                Mouse(MouseAction::SelectFace, "select the face"),
            ]
        } else if self.hover.extends && !self.hover.is_over_selection {
            vec![
                Mouse(MouseAction::ToggleObject, "add or remove"),
                Mouse(MouseAction::PaintObjects, "paint a selection"),
                Mouse(MouseAction::Marquee, "add a rectangle"),
                Mouse(MouseAction::Drill, "reach behind"),
            ]
        } else if let Some(hints) = paste::hints(editor) {
            hints
        } else if editor.selection().objects().is_empty() {
            let draws_boxes = editor.preferences.get().shape == ShapeKind::Box;
            let mut hints = vec![
                Fixed("Click", "select"),
                Fixed("Drag", if draws_boxes { "draw a brush" } else { "draw the shape" }),
            ];
            hints.extend(match editor.view().camera.flat_axis() {
                None => [
                    Mouse(MouseAction::Look, "look"),
                    Mouse(MouseAction::MouseLook, "mouse look"),
                    Fixed("W A S D Q X", "fly"),
                ],
                Some(_) => [
                    Mouse(MouseAction::Pan, "pan"),
                    Mouse(MouseAction::PlaceCamera, "place the camera"),
                    Mouse(MouseAction::AimCamera, "aim it"),
                ],
            });
            hints.push(Mouse(MouseAction::ContextMenu, "add an entity"));
            hints
        } else {
            vec![
                Fixed("Drag", "move"),
                Mouse(MouseAction::Resize, "from beside it, resize"),
                Mouse(MouseAction::Push, "push a face"),
                Mouse(MouseAction::ExtrudeNearest, "extrude"),
                Mouse(MouseAction::Duplicate, "copy"),
                Mouse(MouseAction::ToggleObject, "add or remove"),
                Mouse(MouseAction::ContextMenu, "make an entity"),
                Fixed("Esc", "deselect"),
            ]
        }
    }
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
