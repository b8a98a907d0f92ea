//! Subtracting and hollowing.

use jamb_document::edit;

use super::has_primitives;
use crate::command::{Arguments, Command};
use crate::{Editor, Outcome};

pub(super) const COMMANDS: &[Command] = &[
    Command::new("subtract", "Subtract", |editor, _| editor.edit("Subtract", edit::subtract))
        .help("Carves the selection out of the brushes that it cuts into, and removes it.")
        .menu("Brush")
        .keys(&["Ctrl+K"])
        .enabled_when(has_primitives),
    Command::new("hollow", "Hollow", hollow)
        .help(
            "Turns each selected brush into walls built inward, one grid step thick unless given.",
        )
        .usage("[THICKNESS]")
        .menu("Brush")
        .keys(&["Ctrl+Shift+K"])
        .enabled_when(has_primitives),
];

fn hollow(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let thickness = if arguments.is_empty() { editor.grid.step } else { arguments.number()? };
    arguments.end()?;
    editor.edit("Hollow", |edit| edit::hollow(edit, thickness))
}
