//! Doing the last run of copies, moves and turns again, as for a stair or a row of columns.

use jamb_document::State;
use jamb_document::edit::{self, Edit, Outcome};

use crate::command::{Arguments, FeatureCommand};
use crate::core::{Editor, Step};
use crate::tool::selection::has_objects;

#[derive(Clone, Copy, Debug)]
pub struct RepeatAction {
    pub times: usize,
}

type Command = FeatureCommand<RepeatAction>;

pub(crate) const COMMANDS: &[Command] = &[Command::new("repeat", "Repeat", |words| {
    Ok(RepeatAction { times: words.optional(Arguments::count)?.unwrap_or(1) })
})
.help("Does again the copies, moves and turns made since the selection was last chosen.")
.usage("[TIMES]")
.menu("Edit")
.keys(&["Ctrl+R"])
.enabled_when(|editor| has_objects(editor) && !editor.repeats.steps.is_empty())];

impl RepeatAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        let steps = editor.repeats.steps.clone();
        if steps.is_empty() {
            return Err("there is nothing to repeat: copy, move or turn something first".into());
        } else if self.times > MOST_TIMES {
            return Err(format!("repeat at most {MOST_TIMES} times at once").into());
        }
        editor.edit("Repeat", |edit| (0..self.times).try_for_each(|_| apply_all(&steps, edit)))
    }
}

const MOST_TIMES: usize = 256;
/// Rebuilding and meshing this many takes a few milliseconds.
const MOST_LIVE_OBJECTS: usize = 1000;

pub(crate) fn apply_all(steps: &[Step], edit: &mut Edit<'_>) -> Outcome {
    steps.iter().try_for_each(|step| match step {
        Step::Duplicate => edit::duplicate(edit),
        Step::Transform(transform) => edit::transform(edit, transform),
    })
}

/// One undo step that `repeat` will know.
pub(crate) fn perform(editor: &mut Editor, label: &str, steps: &[Step]) -> Outcome {
    editor.draft(|edit| apply_all(steps, edit))?;
    finish_draft(editor, steps)?;
    editor.commit_draft(label);
    Ok(())
}

/// Shows a drag's steps so far. A large selection is only drawn moved until [`finish_draft`].
pub(crate) fn draft(editor: &mut Editor, steps: &[Step]) -> Outcome {
    match steps.last() {
        Some(Step::Transform(transform))
            if editor.selection().objects().len() > MOST_LIVE_OBJECTS =>
        {
            editor.sketch(*transform.affine());
            Ok(())
        }
        _ => editor.draft(|edit| apply_all(steps, edit)),
    }
}

/// For steps that are drafted, and about to be committed.
pub(crate) fn finish_draft(editor: &mut Editor, steps: &[Step]) -> Outcome {
    if editor.sketched().is_some() {
        editor.draft(|edit| apply_all(steps, edit))?;
    }
    remember(editor, &editor.history().current().clone(), steps);
    Ok(())
}

/// For steps that led from `before` to what the editor shows.
pub(crate) fn remember(editor: &mut Editor, before: &State, steps: &[Step]) {
    let after = editor.state().clone();
    editor.repeats.record(before, after, steps);
}
