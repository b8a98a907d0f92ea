//! How messages name things, and how many problems of one cause become one line.

use glam::DVec3;
use jamb_document::{EntityId, format_vector, links};

use crate::{Context, Problem};

/// More problems than this with one cause are listed under a single line.
const MOST_OF_ONE_CAUSE: usize = 8;

/// Rounded to whole units.
pub(crate) fn point(point: DVec3) -> String {
    format_vector(point.round())
}

/// `func_door "gate"`, or `light at 0 0 64`.
pub(crate) fn describe(context: &Context<'_>, id: EntityId) -> String {
    links::describe(context.document, context.game, id)
}

/// `1 brush`, `2 brushes`.
pub(crate) fn count(number: usize, [one, many]: [&str; 2]) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// The problems as they are if there are few, or else one that lists their subjects.
pub(crate) fn folded(found: Vec<Problem>, summary: impl FnOnce(usize) -> String) -> Vec<Problem> {
    if found.len() <= MOST_OF_ONE_CAUSE {
        return found;
    }
    let subjects: Vec<_> = found.iter().filter_map(|problem| problem.subject.as_deref()).collect();
    let problem = Problem::new(found[0].code, found[0].severity, summary(found.len()));
    vec![problem.with_detail(subjects.join(", ")).about("many")]
}
