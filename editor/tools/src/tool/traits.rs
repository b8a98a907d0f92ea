//! A tool decides what a click does and which gesture a drag starts. A gesture is one drag.

use jamb_document::edit::Outcome;
use jamb_view::camera::View;
use jamb_view::overlay::Overlay;

use crate::core::Editor;
use crate::input::{MouseAction, Pointer};

/// One line of "what the mouse will do" for the status bar: the input, then its effect.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Hint {
    Fixed(&'static str, &'static str),
    /// Shown with the binding in force, and left out when there is none.
    Mouse(MouseAction, &'static str),
}

/// Its state lasts from when it is taken up until another tool is.
pub(crate) trait Tool {
    /// The pointer has moved, or the map has changed under it. `None` when it is outside the views.
    fn hover(&mut self, _editor: &mut Editor, _pointer: Option<&Pointer>) {}

    fn click(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome;

    /// The second click of a pair, in place of [`Self::click`].
    fn double_click(&mut self, _editor: &mut Editor, _pointer: &Pointer) -> Outcome {
        Ok(())
    }

    /// `pointer` is where the button went down.
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) -> Option<Box<dyn Gesture<Self>>>
    where
        Self: Sized;

    /// Whether the last click finished its work, so that it is put down.
    fn is_done(&self) -> bool {
        false
    }

    /// Drops whatever the tool has gathered. False when there was nothing, so Esc leaves the tool.
    fn escape(&mut self) -> bool {
        false
    }

    fn draw(&self, _editor: &Editor, _overlay: &mut Overlay) {}

    /// For marks that differ between views, such as a gizmo of fixed size on screen.
    fn draw_in_view(&self, _editor: &Editor, _view: &View, _overlay: &mut Overlay) {}

    fn hints(&self, editor: &Editor) -> Vec<Hint>;
}

/// One that edits calls [`Editor::draft`] on every update; the draft is committed under its label
/// when the button comes up, and dropped on Esc. `T` is the tool that started it.
pub(crate) trait Gesture<T> {
    fn label(&self) -> &'static str;

    /// Also called when only a modifier changed. A refusal is shown, and the drag goes on.
    fn update(&mut self, tool: &mut T, editor: &mut Editor, pointer: &Pointer) -> Outcome;

    /// Runs before the draft is committed.
    fn finish(&mut self, _tool: &mut T, _editor: &mut Editor) -> Outcome {
        Ok(())
    }

    /// Puts back whatever it changed outside the draft.
    fn cancel(&mut self, _tool: &mut T, _editor: &mut Editor) {}

    fn draw(&self, _editor: &Editor, _overlay: &mut Overlay) {}

    fn hints(&self) -> Vec<Hint> {
        Vec::new()
    }
}
