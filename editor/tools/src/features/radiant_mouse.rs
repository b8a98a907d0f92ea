//! The select tool's left button, as Radiant's users expect it.

use super::pushing;
use super::select_tool::selected_point_under;
use super::selecting::Paint;
use crate::Editor;
use crate::input::{Modifiers, Pointer};
use crate::keymap::Preset;
use crate::tool::{Gesture, Hint};

fn is_chosen(editor: &Editor) -> bool {
    editor.navigation.preset == Preset::Radiant
}

fn holding(modifiers: Modifiers, pointer: &Pointer) -> Pointer {
    Pointer { modifiers, ..*pointer }
}

/// Shift toggles and Ctrl takes a face, which is the other way round from the default.
pub(super) fn for_click(editor: &Editor, pointer: &Pointer) -> Pointer {
    let held @ Modifiers { ctrl, shift, .. } = pointer.modifiers;
    holding(
        if is_chosen(editor) { Modifiers { ctrl: shift, shift: ctrl, ..held } } else { held },
        pointer,
    )
}

/// `None` where the default gesture applies.
pub(super) fn drag(editor: &mut Editor, pointer: &Pointer) -> Option<Box<dyn Gesture>> {
    let Modifiers { ctrl, alt, shift } = Some(pointer.modifiers).filter(|_| is_chosen(editor))?;
    let is_beside = selected_point_under(editor, pointer).is_none();
    let pushes_with = match (ctrl, alt, shift) {
        (true, true, false) => Modifiers::CTRL,
        (false, false, false) if is_beside => Modifiers::NONE,
        (_, false, _) if ctrl != shift => {
            return Some(Box::new(Paint::new(editor, &for_click(editor, pointer))));
        }
        _ => return None,
    };
    let (faces, grabbed) = pushing::faces_within(editor, pointer, f64::INFINITY)?;
    pushing::drag(editor, faces, grabbed, &holding(pushes_with, pointer))
}

pub(super) fn hints(editor: &Editor) -> Option<Vec<Hint>> {
    (is_chosen(editor) && !editor.selection().objects().is_empty()).then(|| {
        vec![
            ("Drag", "move, or from beside it resize"),
            ("Ctrl+Alt+drag", "extrude"),
            ("Shift+click", "add or remove"),
            ("Ctrl+click", "take a face"),
            ("Esc", "deselect"),
        ]
    })
}
