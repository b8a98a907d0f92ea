//! Undo and redo.

use crate::command::{Arguments, Command};
use crate::{Editor, Notice, Outcome};

pub(super) const COMMANDS: &[Command] = &[
    Command::new("undo", "Undo", undo)
        .help("Takes back the last edit, and restores the selection that it had.")
        .menu("Edit")
        .keys(&["Ctrl+Z"])
        .enabled_when(|editor| editor.history().applied() > 0),
    Command::new("redo", "Redo", redo)
        .help("Does again what was undone.")
        .menu("Edit")
        .keys(&["Ctrl+Shift+Z", "Ctrl+Y"])
        .enabled_when(|editor| editor.history().applied() < editor.history().labels().len()),
];

fn undo(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    let label = editor.undo()?;
    editor.notify(Notice::Done(format!("Undone: {label}")));
    Ok(())
}

fn redo(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    let label = editor.redo()?;
    editor.notify(Notice::Done(format!("Redone: {label}")));
    Ok(())
}
