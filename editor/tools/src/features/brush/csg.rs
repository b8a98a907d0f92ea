//! Subtracting, merging, intersecting and hollowing, and what brushes are to the compiler.

use std::slice;

use jamb_document::ObjectId;
use jamb_document::edit::{self, Outcome};
use jamb_geometry::{Brush, csg};

use crate::command::{Arguments, FeatureCommand};
use crate::core::{Editor, Notice};
use crate::tool::selection::{has_primitives, selected_brushes};

#[derive(Clone, Copy, Debug)]
pub enum CsgAction {
    Subtract,
    Merge,
    Intersect,
    /// Without a thickness, one grid step.
    Hollow(Option<f64>),
    SetDetail(bool),
}

type Command = FeatureCommand<CsgAction>;

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("subtract", "Subtract", |_| Ok(CsgAction::Subtract))
        .help("Carves the selection out of the brushes that it cuts into, and removes it.")
        .menu("Brush")
        .keys(&["Ctrl+K"])
        .enabled_when(has_primitives),
    Command::new("merge", "Merge", |_| Ok(CsgAction::Merge))
        .help(
            "Replaces the selected brushes with one around them all, or bridges the selected \
             faces.",
        )
        .menu("Brush")
        .keys(&["Ctrl+J"])
        .enabled_when(|editor| !editor.selection().is_empty()),
    Command::new("intersect", "Intersect", |_| Ok(CsgAction::Intersect))
        .help("Replaces the selected brushes with the space that they all share.")
        .menu("Brush")
        .keys(&["Ctrl+L"])
        .enabled_when(has_primitives),
    Command::new("hollow", "Hollow", |words| {
        Ok(CsgAction::Hollow(words.optional(Arguments::number)?))
    })
    .help("Turns each selected brush into walls built inward, one grid step thick unless given.")
    .usage("[THICKNESS]")
    .menu("Brush")
    .keys(&["Ctrl+Shift+K"])
    .enabled_when(has_primitives),
    Command::new("detail", "Make detail", |_| Ok(CsgAction::SetDetail(true)))
        .help("Marks the selected brushes as detail, which neither seals the map nor blocks sight.")
        .menu("Brush")
        .keys(&["Alt+D"])
        .enabled_when(has_primitives),
    Command::new("structural", "Make structural", |_| Ok(CsgAction::SetDetail(false)))
        .help("Takes the detail mark off the selected brushes.")
        .menu("Brush")
        .keys(&["Alt+S"])
        .enabled_when(has_primitives),
];

impl CsgAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        match self {
            Self::Subtract => {
                let spared = spared_by_subtract(editor);
                editor.edit("Subtract", edit::subtract)?;
                editor.warn_of_left_out(spared);
                Ok(())
            }
            Self::Merge => {
                let material = editor.material;
                editor.edit("Merge", |edit| edit::merge(edit, material))
            }
            Self::Intersect => editor.edit("Intersect", edit::intersect),
            Self::Hollow(thickness) => {
                let thickness = thickness.unwrap_or(editor.grid().step);
                editor.edit("Hollow", |edit| edit::hollow(edit, thickness))
            }
            Self::SetDetail(is_detail) => set_detail(editor, is_detail),
        }
    }
}

/// The locked and hidden brushes that the selection cuts into.
fn spared_by_subtract(editor: &Editor) -> Vec<ObjectId> {
    let Some(reach) = editor.selection_bounds() else { return Vec::new() };
    let mut out_of_reach = Vec::new();
    for (id, primitive) in editor.document().primitives() {
        if let Some(brush) = primitive.brush()
            && brush.bounds().intersects(reach)
            && !editor.selection().contains(id)
            && !editor.can_pick(id.into())
        {
            out_of_reach.push((id, brush));
        }
    }
    let is_cut = |brush: &Brush| {
        let mut near =
            selected_brushes(editor).filter(|(_, it)| it.bounds().intersects(brush.bounds()));
        near.any(|(_, cutter)| {
            matches!(csg::subtract_all(brush, slice::from_ref(cutter)), Ok(Some(_)))
        })
    };
    out_of_reach.into_iter().filter(|(_, brush)| is_cut(brush)).map(|(id, _)| id.into()).collect()
}

fn set_detail(editor: &mut Editor, is_detail: bool) -> Outcome {
    let kind = if is_detail { "detail" } else { "structural" };
    editor.edit(&format!("Make {kind}"), |edit| edit::set_detail(edit, is_detail))?;
    // Nothing else on screen shows that it happened.
    editor.notify(Notice::Done(format!("The selected brushes are {kind}")));
    Ok(())
}
