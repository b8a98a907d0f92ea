//! Picking up a face's picture, and painting it onto other faces and patches.

use jamb_document::FaceId;
use jamb_document::edit::{self, Swatch, Transfer};
use jamb_document::surfaces::{self, SurfaceId};

use super::has_surfaces;
use crate::command::{Arguments, Command};
use crate::input::{Button, Modifiers, Pointer};
use crate::tool::{Gesture, Hint};
use crate::{Editor, Notice, Outcome};

macro_rules! paste {
    ($name:literal, $label:literal, $help:literal, $transfer:expr) => {
        Command::new($name, $label, |editor, _| paste_on_selection(editor, $transfer))
            .help($help)
            .menu("Texture")
            .enabled_when(|editor| editor.pasting.swatch.is_some() && has_surfaces(editor))
    };
}

pub(super) const COMMANDS: &[Command] = &[
    Command::new("texture copy", "Pick up texture", pick_up_selected)
        .help("Picks up the selected face's material and alignment, as a middle click does.")
        .menu("Texture")
        .enabled_when(|editor| only_selected_face(editor).is_some()),
    paste!(
        "texture paste",
        "Paste texture projected",
        "Shines the picture that was picked up onto the selection.",
        Transfer::Projected
    ),
    paste!(
        "texture paste wrapped",
        "Paste texture wrapped",
        "Folds the picture that was picked up round the edge onto the selection.",
        Transfer::Wrapped
    ),
];

const LABEL: &str = "Paste texture";

#[derive(Default)]
pub struct Pasting {
    swatch: Option<Swatch>,
    /// What the last click pasted on, in case a second click follows.
    clicked: Option<SurfaceId>,
}

fn only_selected_face(editor: &Editor) -> Option<FaceId> {
    let faces = editor.selection().faces();
    faces.first().copied().filter(|_| faces.len() == 1)
}

fn pick_up_selected(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    let face = only_selected_face(editor).ok_or("select one face first")?;
    pick_up(editor, SurfaceId::Face(face));
    Ok(())
}

/// Its material also becomes the one that new brushes get. A patch gives only that.
fn pick_up(editor: &mut Editor, id: SurfaceId) {
    editor.material = id.material(editor.document()).unwrap_or(editor.material);
    editor.pasting.swatch =
        id.face().and_then(|id| Swatch::of(editor.document(), editor.game(), id));
}

/// Call it after a click that may have selected a face.
pub(super) fn pick_up_clicked_face(editor: &mut Editor) {
    if let Some(face) = only_selected_face(editor) {
        pick_up(editor, SurfaceId::Face(face));
    }
}

/// The selected face as it now is, or else what was last picked up.
fn source(editor: &Editor, button: Button) -> Option<Swatch> {
    let selected = only_selected_face(editor).filter(|_| button == Button::Left);
    match selected {
        Some(id) => Swatch::of(editor.document(), editor.game(), id),
        None => editor.pasting.swatch.clone().filter(|_| button == Button::Middle),
    }
}

fn transfer(button: Button, Modifiers { ctrl, alt, shift }: Modifiers) -> Option<Transfer> {
    match (button, ctrl, alt, shift) {
        (Button::Left, false, true, false) | (Button::Middle, true, false, true) => {
            Some(Transfer::Projected)
        }
        (Button::Left, false, true, true) | (Button::Middle, true, false, false) => {
            Some(Transfer::Wrapped)
        }
        (Button::Left, true, true, false) | (Button::Middle, false, true, false) => {
            Some(Transfer::NameOnly)
        }
        _ => None,
    }
}

fn paste_on_selection(editor: &mut Editor, transfer: Transfer) -> Outcome {
    let swatch = editor.pasting.swatch.clone().ok_or("pick up a face's texture first")?;
    editor.edit(LABEL, |edit| {
        let mut targets = edit::selected_surfaces(edit)?.into_iter();
        targets.try_for_each(|id| edit::paste_texture(edit, &swatch, id, transfer))
    })
}

fn surface_under(editor: &mut Editor, pointer: &Pointer) -> Option<SurfaceId> {
    SurfaceId::of_hit(&editor.hit(pointer)?)
}

/// `None` when the click is not about textures.
pub(crate) fn click(editor: &mut Editor, button: Button, pointer: &Pointer) -> Option<Outcome> {
    editor.pasting.clicked = None;
    if button == Button::Middle && pointer.modifiers == Modifiers::NONE {
        let id = surface_under(editor, pointer)?;
        pick_up(editor, id);
        editor.notify(Notice::Done(format!("Picked up {}", editor.material)));
        return Some(Ok(()));
    }
    let (transfer, swatch) = (transfer(button, pointer.modifiers)?, source(editor, button)?);
    let Some(target) = surface_under(editor, pointer) else { return Some(Ok(())) };
    // With Shift, a double click on the source face itself selects its coplanar neighbours.
    if !pointer.modifiers.shift || target.face() != only_selected_face(editor) {
        editor.pasting.clicked = Some(target);
    }
    let paste = |edit: &mut edit::Edit<'_>| edit::paste_texture(edit, &swatch, target, transfer);
    // Each click is its own undo step, which only a double click extends.
    editor.end_quick_run();
    Some(editor.edit_in_run(LABEL, paste))
}

/// Carries the first click's picture on over the rest of that brush.
pub(super) fn double_click(editor: &mut Editor, pointer: &Pointer) -> Option<Outcome> {
    let (clicked, transfer) =
        (editor.pasting.clicked.take()?, transfer(Button::Left, pointer.modifiers)?);
    let swatch = Swatch::of(editor.document(), editor.game(), clicked.face()?)?;
    let rest: Vec<_> = surfaces::of_primitive(editor.document(), clicked.primitive()).collect();
    Some(editor.edit_in_run(LABEL, |edit| {
        rest.into_iter().try_for_each(|id| edit::paste_texture(edit, &swatch, id, transfer))
    }))
}

pub(super) fn hints(editor: &Editor) -> Option<Vec<Hint>> {
    let keys = [("Arrows", "shift"), ("PgUp PgDn", "turn"), ("Shift+F", "fit")];
    let pastes =
        [("Alt+click", "paste its texture"), ("Alt+Shift", "wrapped"), ("Ctrl+Alt", "name only")];
    match editor.selection().faces().len() {
        0 => None,
        1 => Some([pastes, keys].concat()),
        _ => Some([&keys[..], &[("Ctrl+3", "face inspector")]].concat()),
    }
}

/// Pastes on whatever the pointer passes over, each from the one before.
pub(crate) struct PasteAlong {
    swatch: Swatch,
    transfer: Transfer,
    run: Vec<SurfaceId>,
    last: Pointer,
}

impl PasteAlong {
    pub fn start(editor: &Editor, button: Button, pointer: &Pointer) -> Option<Box<dyn Gesture>> {
        let (transfer, swatch) = (transfer(button, pointer.modifiers)?, source(editor, button)?);
        Some(Box::new(Self { swatch, transfer, run: Vec::new(), last: *pointer }))
    }
}

impl Gesture for PasteAlong {
    fn label(&self) -> &'static str {
        LABEL
    }

    fn update(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let before = self.run.len();
        for sample in pointer.stroke_from(self.last.position) {
            let new = surface_under(editor, &sample).filter(|id| !self.run.contains(id));
            self.run.extend(new);
        }
        self.last = *pointer;
        if self.run.len() == before {
            return Ok(());
        }
        editor.draft(|edit| edit::paste_texture_along(edit, &self.swatch, &self.run, self.transfer))
    }

    fn hints(&self) -> Vec<Hint> {
        vec![("Drag", "paste on each face in turn"), ("Esc", "cancel")]
    }
}
