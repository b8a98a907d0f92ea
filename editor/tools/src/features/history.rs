//! Undo and redo.

use jamb_document::edit::Outcome;

use crate::command::FeatureCommand;
use crate::core::{Editor, Notice};

#[derive(Clone, Copy, Debug)]
pub enum HistoryAction {
    Undo,
    Redo,
    /// Undoes or redoes until this many steps are applied.
    GoTo(usize),
}

type Command = FeatureCommand<HistoryAction>;

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("undo", "Undo", |_| Ok(HistoryAction::Undo))
        .help("Takes back the last edit, and restores the selection that it had.")
        .menu("Edit")
        .keys(&["Ctrl+Z"])
        .enabled_when(|editor| editor.history().applied() > 0),
    Command::new("redo", "Redo", |_| Ok(HistoryAction::Redo))
        .help("Does again what was undone.")
        .menu("Edit")
        .keys(&["Ctrl+Shift+Z", "Ctrl+Y"])
        .enabled_when(|editor| editor.history().applied() < editor.history().labels().len()),
    Command::new("history", "Go to a step", |words| Ok(HistoryAction::GoTo(words.count()?)))
        .help("Undoes or redoes until this many steps are applied.")
        .usage("STEPS"),
];

impl HistoryAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        let done = match self {
            Self::Undo => format!("Undone: {}", editor.undo()?),
            Self::Redo => format!("Redone: {}", editor.redo()?),
            Self::GoTo(steps) => return go_to_step(editor, steps),
        };
        editor.notify(Notice::Done(done));
        Ok(())
    }
}

fn go_to_step(editor: &mut Editor, wanted: usize) -> Outcome {
    let count = editor.history().labels().len();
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
