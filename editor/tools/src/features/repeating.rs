//! Doing the last run of copies, moves and turns again, as for a stair or a row of columns.

use jamb_document::State;
use jamb_document::edit::{self, Edit};
use jamb_geometry::Transform;

use super::has_objects;
use crate::command::{Arguments, Command};
use crate::{Editor, Outcome};

pub(super) const COMMANDS: &[Command] = &[Command::new("repeat", "Repeat", repeat)
    .help("Does again the copies, moves and turns made since the selection was last chosen.")
    .usage("[TIMES]")
    .menu("Edit")
    .keys(&["Ctrl+R"])
    .enabled_when(|editor| has_objects(editor) && !editor.shaping.run.steps.is_empty())];

const MOST_TIMES: usize = 256;
/// Rebuilding and meshing this many takes a few milliseconds.
const MOST_LIVE_OBJECTS: usize = 1000;

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Duplicate,
    Transform(Transform),
}

impl Step {
    pub fn apply(&self, edit: &mut Edit<'_>) -> Outcome {
        match self {
            Self::Duplicate => edit::duplicate(edit),
            Self::Transform(transform) => edit::transform(edit, transform),
        }
    }
}

pub fn apply_all(steps: &[Step], edit: &mut Edit<'_>) -> Outcome {
    steps.iter().try_for_each(|step| step.apply(edit))
}

/// Steps that followed each other with nothing in between.
#[derive(Clone, Debug, Default)]
pub(crate) struct Run {
    steps: Vec<Step>,
    /// What they led to. A step that starts from anything else starts a new run.
    end: Option<State>,
}

/// One undo step that [`repeat`] will know.
pub fn perform(editor: &mut Editor, label: &str, steps: &[Step]) -> Outcome {
    editor.draft(|edit| apply_all(steps, edit))?;
    finish_draft(editor, steps)?;
    editor.commit_draft(label);
    Ok(())
}

/// Shows a drag's steps so far. A large selection is only drawn moved until [`finish_draft`].
pub fn draft(editor: &mut Editor, steps: &[Step]) -> Outcome {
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
pub fn finish_draft(editor: &mut Editor, steps: &[Step]) -> Outcome {
    if editor.sketched().is_some() {
        editor.draft(|edit| apply_all(steps, edit))?;
    }
    remember(editor, &editor.history().current().clone(), steps);
    Ok(())
}

/// For steps that led from `before` to what the editor shows.
pub fn remember(editor: &mut Editor, before: &State, steps: &[Step]) {
    let (after, run) = (editor.state().clone(), &mut editor.shaping.run);
    if after.document.is_same_revision(&before.document) {
        return;
    }
    let goes_on = run.end.replace(after).is_some_and(|end| {
        end.selection == before.selection && end.document.is_same_revision(&before.document)
    });
    if !goes_on {
        run.steps.clear();
    }
    for &step in steps {
        // A long run of nudges is one move.
        match (run.steps.last_mut(), step) {
            (Some(Step::Transform(last)), Step::Transform(next))
                if last.is_translation() && next.is_translation() =>
            {
                *last = Transform::translation(next.point(last.affine().translation));
            }
            _ => run.steps.push(step),
        }
    }
}

fn repeat(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let times = if arguments.is_empty() { 1 } else { arguments.count()? };
    arguments.end()?;
    let steps = editor.shaping.run.steps.clone();
    if steps.is_empty() {
        return Err("there is nothing to repeat: copy, move or turn something first".into());
    } else if times > MOST_TIMES {
        return Err(format!("repeat at most {MOST_TIMES} times at once").into());
    }
    editor.edit("Repeat", |edit| (0..times).try_for_each(|_| apply_all(&steps, edit)))
}
