//! Picking up a face's texture, and painting it onto other faces and patches.

use jamb_document::FaceId;
use jamb_document::edit::{self, Outcome, Swatch, Transfer};
use jamb_document::surfaces::{self, SurfaceId};

use crate::command::FeatureCommand;
use crate::core::{Editor, Notice};
use crate::input::{MouseAction, Pointer};
use crate::tool::selection::has_surfaces;
use crate::tool::{Gesture, Hint};

#[derive(Clone, Copy, Debug)]
pub enum PasteAction {
    /// Picks up the selected face's material and alignment.
    PickUp,
    Paste(Transfer),
}

type Command = FeatureCommand<PasteAction>;

macro_rules! paste {
    ($name:literal, $label:literal, $help:literal, $transfer:expr) => {
        Command::new($name, $label, |_| Ok(PasteAction::Paste($transfer)))
            .help($help)
            .menu("Texture")
            .enabled_when(|editor| editor.swatch.is_some() && has_surfaces(editor))
    };
}

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("texture copy", "Pick up texture", |_| Ok(PasteAction::PickUp))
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

impl PasteAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        match self {
            Self::PickUp => {
                let face = only_selected_face(editor).ok_or("select one face first")?;
                pick_up(editor, SurfaceId::Face(face));
                Ok(())
            }
            Self::Paste(transfer) => paste_on_selection(editor, transfer),
        }
    }
}

const LABEL: &str = "Paste texture";

pub(crate) fn only_selected_face(editor: &Editor) -> Option<FaceId> {
    let faces = editor.selection().faces();
    if faces.len() == 1 { faces.first().copied() } else { None }
}

/// Its material also becomes the one that new brushes get. A patch gives only that.
fn pick_up(editor: &mut Editor, id: SurfaceId) {
    editor.material = id.material(editor.document()).unwrap_or(editor.material);
    editor.swatch = id.face().and_then(|id| Swatch::of(editor.document(), editor.game(), id));
}

/// Call it after a click that may have selected a face.
pub(crate) fn pick_up_clicked_face(editor: &mut Editor) {
    if let Some(face) = only_selected_face(editor) {
        pick_up(editor, SurfaceId::Face(face));
    }
}

fn paste_on_selection(editor: &mut Editor, transfer: Transfer) -> Outcome {
    let swatch = editor.swatch.clone().ok_or("pick up a face's texture first")?;
    editor.edit(LABEL, |edit| {
        let mut targets = edit::selected_surfaces(edit)?.into_iter();
        targets.try_for_each(|id| edit::paste_texture(edit, &swatch, id, transfer))
    })
}

fn surface_under(editor: &mut Editor, pointer: &Pointer) -> Option<SurfaceId> {
    SurfaceId::of_hit(&editor.surface_hit(pointer)?)
}

pub(crate) fn pick_up_under(editor: &mut Editor, pointer: &Pointer) {
    if let Some(id) = surface_under(editor, pointer) {
        pick_up(editor, id);
        editor.notify(Notice::Done(format!("Picked up {}", editor.material)));
    }
}

/// How an action that pastes from the selected face lays the texture.
pub(crate) fn transfer_from_selected(action: MouseAction) -> Option<Transfer> {
    match action {
        MouseAction::PasteProjected => Some(Transfer::Projected),
        MouseAction::PasteWrapped => Some(Transfer::Wrapped),
        MouseAction::PasteMaterial => Some(Transfer::NameOnly),
        _ => None,
    }
}

/// Carries the texture that a click has pasted on a face on over the rest of its brush.
pub(crate) fn spread_over_brush(
    editor: &mut Editor,
    clicked: SurfaceId,
    transfer: Transfer,
) -> Option<Outcome> {
    let swatch = Swatch::of(editor.document(), editor.game(), clicked.face()?)?;
    let rest: Vec<_> = surfaces::of_primitive(editor.document(), clicked.primitive()).collect();
    Some(editor.edit_in_run(LABEL, |edit| {
        rest.into_iter().try_for_each(|id| edit::paste_texture(edit, &swatch, id, transfer))
    }))
}

pub(crate) fn hints(editor: &Editor) -> Option<Vec<Hint>> {
    let keys = [
        Hint::Fixed("Arrows", "shift"),
        Hint::Fixed("PgUp PgDn", "turn"),
        Hint::Fixed("Shift+F", "fit"),
    ];
    let pastes = [
        Hint::Mouse(MouseAction::PasteProjected, "paste its texture"),
        Hint::Mouse(MouseAction::PasteWrapped, "wrapped"),
        Hint::Mouse(MouseAction::PasteMaterial, "name only"),
    ];
    match editor.selection().faces().len() {
        0 => None,
        1 => Some([pastes, keys].concat()),
        _ => Some([&keys[..], &[Hint::Fixed("Ctrl+3", "face inspector")]].concat()),
    }
}

/// Pastes on whatever the pointer passes over, each from the one before.
pub(crate) struct Stroke {
    swatch: Swatch,
    transfer: Transfer,
    run: Vec<SurfaceId>,
    last: Pointer,
}

impl Stroke {
    /// From the selected face as it now is. `None` unless the action does that, and one face is
    /// selected.
    pub fn of_selected(editor: &Editor, action: MouseAction, pointer: &Pointer) -> Option<Self> {
        let transfer = transfer_from_selected(action)?;
        let swatch = Swatch::of(editor.document(), editor.game(), only_selected_face(editor)?)?;
        Some(Self { swatch, transfer, run: Vec::new(), last: *pointer })
    }

    /// From what was last picked up. `None` unless the action does that, and something was.
    pub fn of_picked(editor: &Editor, action: MouseAction, pointer: &Pointer) -> Option<Self> {
        let transfer = match action {
            MouseAction::PaintProjected => Transfer::Projected,
            MouseAction::PaintWrapped => Transfer::Wrapped,
            MouseAction::PaintMaterial => Transfer::NameOnly,
            _ => return None,
        };
        Some(Self { swatch: editor.swatch.clone()?, transfer, run: Vec::new(), last: *pointer })
    }

    /// Pastes where it starts, and returns the surface there.
    pub fn click(self, editor: &mut Editor) -> Outcome<Option<SurfaceId>> {
        let Some(target) = surface_under(editor, &self.last) else { return Ok(None) };
        // Each click is its own undo step, which only a double click extends.
        editor.end_quick_run();
        editor.edit_in_run(LABEL, |edit| {
            edit::paste_texture(edit, &self.swatch, target, self.transfer)
        })?;
        Ok(Some(target))
    }
}

impl<T> Gesture<T> for Stroke {
    fn label(&self) -> &'static str {
        LABEL
    }

    fn update(&mut self, _: &mut T, editor: &mut Editor, pointer: &Pointer) -> Outcome {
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
        vec![Hint::Fixed("Drag", "paste on each face in turn"), Hint::Fixed("Esc", "cancel")]
    }
}
