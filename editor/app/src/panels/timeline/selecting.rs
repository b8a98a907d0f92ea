//! Selecting in the map what a run knows by number.

use jamb_document::Selection;
use jamb_tools::action::SelectAction;

use crate::context::Context;

/// Selects entities by their numbers in the run's level.
pub(super) fn select(cx: &Context, numbers: &[usize]) {
    let Some(run) = cx.workbench().preview.run() else { return };
    let level = run.timeline().level();
    let document = cx.document();
    let ids = numbers.iter().filter_map(|&number| level.id_of(number));
    let mut selection = Selection::default();
    for id in ids.filter(|&id| document.entity(id).is_some() && !document.is_world_or_group(id)) {
        selection.extend(Selection::of_entity(document, id).objects().iter().copied());
    }
    cx.queue(SelectAction::Set(selection));
}
