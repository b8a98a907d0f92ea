//! A sliding door, lift, train or other mover that is seen to pass through something.

use jamb_assets::profile::MoverKind;
use jamb_sim::Motion;

use super::subject::Subject;
use crate::seal::Interior;
use crate::sweep::{Surroundings, describe_obstacle};
use crate::{Mark, Problem};

/// A door that is stopped before this share of its way lets nobody through, so that is no fix.
const USEFUL_SHARE: f64 = 0.6;
const SEEN_WITHIN: f64 = 0.5;

pub fn check(subject: &Subject<'_>) -> Option<Problem> {
    let context = subject.context;
    let id = subject.entity().id;
    let mover = subject.level.mover_summary(id)?;
    let map = Surroundings { document: context.document, game: context.game, index: context.index };
    let mut clashes = map.travel_clashes(&mover);
    if !clashes.is_empty() {
        // A leaf often slides out of the map, and nobody sees what it meets there.
        let interior = Interior::of_space(map.document, map.game, context.bsp.clone());
        clashes.retain(|clash| interior.contains(clash.point, SEEN_WITHIN));
    }
    let first = clashes.first()?;
    let obstacle = describe_obstacle(map.document, map.game, first.obstacle);
    let verb = if mover.kind == MoverKind::Plat { "sinks through" } else { "runs into" };
    let complaint = format!("{verb} {obstacle} {}", first.when(&mover));
    let mut problem =
        subject.warning("mover-clash", &complaint).with_mark(Mark::Point(first.point));
    problem.marks.extend(clashes.iter().flat_map(|it| &it.surfaces).cloned().map(Mark::Polygon));

    let can_stop_short =
        !matches!(mover.motion, Motion::Spin { .. }) && first.share >= USEFUL_SHARE;
    if can_stop_short && let Some(amount) = mover.motion.amount() {
        let free = (amount * first.share).trunc();
        if let Ok(changes) = subject.level.keys_for_amount(id, free) {
            return Some(problem.with_fix("Stop it short", move |edit| {
                Ok(edit.document.update_entity(id, |entity| entity.apply(&changes))?)
            }));
        }
    }
    Some(problem)
}
