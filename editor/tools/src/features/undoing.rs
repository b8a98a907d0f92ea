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
    Command::new("history", "Go to a step", go_to_step)
        .help("Undoes or redoes until this many steps are applied.")
        .usage("STEPS"),
];

fn go_to_step(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let (wanted, count) = (arguments.count()?, editor.history().labels().len());
    arguments.end()?;
    if wanted > count {
        return Err(format!("there is no step {wanted}: the history has {count}").into());
    }
    while editor.history().applied() != wanted {
        if editor.history().applied() > wanted {
            editor.undo()?
        } else {
            editor.redo()?
        };
    }
    Ok(())
}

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
