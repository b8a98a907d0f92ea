//! Undo: a list of revisions, capped by the memory that they hold.
//!
//! A step remembers the selection on both its sides, but selecting is no step and keeps redo.

use std::collections::VecDeque;

use crate::{Document, Selection};

/// Several whole-map edits of the largest maps, or about 100,000 small ones.
const MAX_BYTES: usize = 1 << 30;
/// The table chunks that a step copies, whatever it changed in them.
const BYTES_PER_STEP: usize = 8 << 10;
const BYTES_PER_OBJECT: usize = 256;

#[derive(Clone, Debug)]
pub struct State {
    pub document: Document,
    pub selection: Selection,
}

#[derive(Debug)]
struct Step {
    label: String,
    before: State,
    after: State,
    bytes: usize,
}

#[derive(Debug)]
pub struct History {
    current: State,
    steps: VecDeque<Step>,
    /// How many of the steps are applied; the rest can be redone.
    applied: usize,
    bytes: usize,
    saved: Option<Document>,
}

impl History {
    /// The document counts as saved.
    pub fn new(document: Document) -> Self {
        let current = State { document: document.clone(), selection: Selection::default() };
        Self { current, steps: VecDeque::new(), applied: 0, bytes: 0, saved: Some(document) }
    }

    pub fn current(&self) -> &State {
        &self.current
    }

    pub fn select(&mut self, selection: Selection) {
        self.current.selection = selection;
    }

    /// Returns false, and only takes the selection, when the document did not change.
    pub fn commit(&mut self, label: &str, state: State) -> bool {
        if state.document.is_same_revision(&self.current.document) {
            self.current.selection = state.selection;
            return false;
        }
        self.bytes -= self.steps.drain(self.applied..).map(|step| step.bytes).sum::<usize>();
        let before = std::mem::replace(&mut self.current, state.clone());
        let bytes = bytes_between(&before.document, &state.document);
        self.steps.push_back(Step { label: label.to_owned(), before, after: state, bytes });
        self.bytes += bytes;
        while self.bytes > MAX_BYTES && self.steps.len() > 1 {
            self.bytes -= self.steps.pop_front().map_or(0, |oldest| oldest.bytes);
        }
        self.applied = self.steps.len();
        true
    }

    /// Folds the last step into the one before it, as for a quick run of nudges. The two stay
    /// apart if the map was saved between them.
    pub fn merge_last_steps(&mut self) {
        let is_saved = |state: &State| {
            self.saved.as_ref().is_some_and(|it| it.is_same_revision(&state.document))
        };
        if self.applied < 2
            || self.applied < self.steps.len()
            || is_saved(&self.steps[self.applied - 1].before)
        {
            return;
        }
        let (Some(last), Some(earlier)) = (self.steps.pop_back(), self.steps.pop_back()) else {
            return;
        };
        self.bytes -= last.bytes + earlier.bytes;
        self.applied = self.steps.len();
        self.current = earlier.before;
        self.commit(&last.label, last.after);
    }

    /// Replaces each revision for which `change` gives another. This is no step, so it cannot be undone.
    pub fn rewrite(&mut self, mut change: impl FnMut(&Document) -> Option<Document>) {
        let mut changed =
            |document: &Document| change(document).unwrap_or_else(|| document.clone());
        // A step ends on the revision that the next starts from, and they must stay one revision.
        let mut revision =
            changed(&self.steps.front().map_or(&self.current, |it| &it.before).document);
        self.current.document = revision.clone();
        for (index, step) in self.steps.iter_mut().enumerate() {
            step.before.document = revision;
            revision = changed(&step.after.document);
            step.after.document = revision.clone();
            if index < self.applied {
                self.current.document = revision.clone();
            }
        }
    }

    /// Returns the label of the step that was undone.
    pub fn undo(&mut self) -> Option<&str> {
        self.applied = self.applied.checked_sub(1)?;
        let step = &self.steps[self.applied];
        self.current = step.before.clone();
        Some(&step.label)
    }

    pub fn redo(&mut self) -> Option<&str> {
        let step = self.steps.get(self.applied)?;
        self.applied += 1;
        self.current = step.after.clone();
        Some(&step.label)
    }

    /// Oldest first. The first [`Self::applied`] can be undone, the rest redone.
    pub fn labels(&self) -> impl ExactSizeIterator<Item = &str> {
        self.steps.iter().map(|step| step.label.as_str())
    }

    pub fn applied(&self) -> usize {
        self.applied
    }

    /// The most objects that were selected around the step that undo or redo would take.
    pub fn objects_in_nearest_steps(&self) -> usize {
        let nearest = self.steps.iter().skip(self.applied.saturating_sub(1)).take(2);
        let states = nearest.flat_map(|step| [&step.before, &step.after]);
        states.map(|state| state.selection.objects().len()).max().unwrap_or(0)
    }

    /// Says what the file on disk holds; `None` when no file holds any revision.
    pub fn set_saved(&mut self, document: Option<Document>) {
        self.saved = document;
    }

    pub fn is_modified(&self) -> bool {
        self.saved.as_ref().is_none_or(|saved| !saved.is_same_revision(&self.current.document))
    }
}

fn bytes_between(before: &Document, after: &Document) -> usize {
    let changes = after.changes_since(before);
    let shapes =
        changes.primitives.iter().filter_map(|&id| after.primitive(id).or(before.primitive(id)));
    let shape_bytes: usize = shapes.map(|primitive| primitive.shape().heap_bytes()).sum();
    BYTES_PER_STEP
        + shape_bytes
        + BYTES_PER_OBJECT * (changes.entities.len() + changes.primitives.len())
}
