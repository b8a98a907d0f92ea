//! Subtracting, merging, intersecting and hollowing, and what brushes are to the compiler.

use jamb_document::edit;

use super::has_primitives;
use crate::command::{Arguments, Command};
use crate::{Editor, Notice, Outcome};

pub(super) const COMMANDS: &[Command] = &[
    Command::new("subtract", "Subtract", |editor, _| editor.edit("Subtract", edit::subtract))
        .help("Carves the selection out of the brushes that it cuts into, and removes it.")
        .menu("Brush")
        .keys(&["Ctrl+K"])
        .enabled_when(has_primitives),
    Command::new("merge", "Merge", |editor, _| {
        let material = editor.material;
        editor.edit("Merge", |edit| edit::merge(edit, material))
    })
    .help("Replaces the selected brushes with one around them all, or bridges the selected faces.")
    .menu("Brush")
    .keys(&["Ctrl+J"])
    .enabled_when(|editor| !editor.selection().is_empty()),
    Command::new("intersect", "Intersect", |editor, _| editor.edit("Intersect", edit::intersect))
        .help("Replaces the selected brushes with the space that they all share.")
        .menu("Brush")
        .keys(&["Ctrl+L"])
        .enabled_when(has_primitives),
    Command::new("hollow", "Hollow", hollow)
        .help(
            "Turns each selected brush into walls built inward, one grid step thick unless given.",
        )
        .usage("[THICKNESS]")
        .menu("Brush")
        .keys(&["Ctrl+Shift+K"])
        .enabled_when(has_primitives),
    Command::new("detail", "Make detail", |editor, _| set_detail(editor, true))
        .help("Marks the selected brushes as detail, which neither seals the map nor blocks sight.")
        .menu("Brush")
        .keys(&["Alt+D"])
        .enabled_when(has_primitives),
    Command::new("structural", "Make structural", |editor, _| set_detail(editor, false))
        .help("Takes the detail mark off the selected brushes.")
        .menu("Brush")
        .keys(&["Alt+S"])
        .enabled_when(has_primitives),
];

fn set_detail(editor: &mut Editor, is_detail: bool) -> Outcome {
    let kind = if is_detail { "detail" } else { "structural" };
    editor.edit(&format!("Make {kind}"), |edit| edit::set_detail(edit, is_detail))?;
    // Nothing else on screen shows that it happened.
    editor.notify(Notice::Done(format!("The selected brushes are {kind}")));
    Ok(())
}

fn hollow(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let thickness = if arguments.is_empty() { editor.grid.step } else { arguments.number()? };
    arguments.end()?;
    editor.edit("Hollow", |edit| edit::hollow(edit, thickness))
}
