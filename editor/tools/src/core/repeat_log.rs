//! The latest run of copies, moves and turns, which `repeat` does again.

use jamb_document::State;
use jamb_geometry::Transform;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    Duplicate,
    Transform(Transform),
}

/// Steps that followed each other with nothing in between.
#[derive(Default)]
pub(crate) struct RepeatLog {
    pub steps: Vec<Step>,
    /// What they led to. A step that starts from anything else starts a new run.
    end: Option<State>,
}

impl RepeatLog {
    pub fn record(&mut self, before: &State, after: State, steps: &[Step]) {
        if after.document.is_same_revision(&before.document) {
            return;
        }
        let goes_on = self.end.replace(after).is_some_and(|end| {
            end.selection == before.selection && end.document.is_same_revision(&before.document)
        });
        if !goes_on {
            self.steps.clear();
        }
        for &step in steps {
            // A long run of nudges is one move.
            match (self.steps.last_mut(), step) {
                (Some(Step::Transform(last)), Step::Transform(next))
                    if last.is_translation() && next.is_translation() =>
                {
                    *last = Transform::translation(next.point(last.affine().translation));
                }
                _ => self.steps.push(step),
            }
        }
    }
}
