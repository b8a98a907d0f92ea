//! Trains that put their lowest corner on each stop. After a turn another corner is the lowest.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use glam::DVec3;
use jamb_assets::Game;
use jamb_assets::profile::{MoverKind, TrainAnchor};
use jamb_geometry::Transform;
use jamb_geometry::tolerance::{SAME_VERTEX, tidy_point};

use crate::edit::{Edit, Outcome};
use crate::objects::Extent;
use crate::{Document, Entity, EntityId, links};

pub(super) const OFF_ITS_TRACK: &str =
    "its lowest corner is another one now, and not all of its stops could shift to match";

fn is_anchored_by_corner(game: &Game, entity: &Entity) -> bool {
    game.profile.mover(entity.class()).is_some_and(|mover| {
        mover.kind == MoverKind::Train && mover.rules.train_anchor == TrainAnchor::LowestCorner
    })
}

/// Places a linked copy's stops for its own train, where this edit changed the train or the stop.
/// `counterparts` leads from the members of the edited group to those of the copy.
pub(in crate::edit) fn place_linked_stops(
    edit: &mut Edit<'_>,
    counterparts: &BTreeMap<EntityId, EntityId>,
    by: &Transform,
) -> Outcome {
    let (game, before) = (edit.game, edit.before);
    let rules = &game.profile.links;
    let mut stops = HashMap::new();
    let mut trains = Vec::new();
    for &id in counterparts.keys() {
        let Some(entity) = edit.document.entity(id) else { continue };
        if is_anchored_by_corner(game, entity) {
            trains.push(id);
        } else if let Some(name) = links::name(game, entity)
            && edit.document.is_point_entity(id)
        {
            stops.entry(rules.folded(name).into_owned()).or_insert(id);
        }
    }
    let is_edited = |document: &Document, id: EntityId| {
        before.entity(id).is_none_or(|old| !old.has_same_keys(&document[id]))
            || before.primitive_bounds(id) != document.primitive_bounds(id)
    };
    for train in trains {
        let own = edit.document.primitive_bounds(train);
        let theirs = edit.document.primitive_bounds(counterparts[&train]);
        let (Some(own), Some(theirs)) = (own, theirs) else { continue };
        let shift = theirs.min - by.point(own.min);
        let mut is_stale = is_edited(&edit.document, train);
        let mut last = train;
        // Taking each stop out ends a loop, and leaves a shared stop to the first train.
        while let Some(target) = edit.document[last].get(&rules.target_key)
            && let Some(stop) = stops.remove(&*rules.folded(target))
        {
            // An edited stop may be what joins those after it to this train.
            is_stale |= is_edited(&edit.document, stop);
            let origin = tidy_point(by.point(edit.document[stop].origin()) + shift);
            let copy = counterparts[&stop];
            if is_stale && !origin.abs_diff_eq(edit.document[copy].origin(), SAME_VERTEX) {
                edit.document.update_entity(copy, |stop| stop.set_vector("origin", origin))?;
            }
            last = stop;
        }
    }
    Ok(())
}

/// Shifts the stops of the trains in `extent`. Returns the trains for which that was not possible.
pub(super) fn shift_corners(
    edit: &mut Edit<'_>,
    before: &Document,
    extent: &Extent,
    transform: &Transform,
) -> Outcome<BTreeSet<EntityId>> {
    let game = edit.game;
    let rules = &edit.game.profile.links;
    let is_such_a_train = |id: &EntityId| is_anchored_by_corner(game, &before[*id]);
    if !extent.entities.iter().any(is_such_a_train) {
        return Ok(BTreeSet::new());
    }
    let mut stops = HashMap::new();
    for (id, entity) in before.entities().filter(|&(id, _)| before.is_point_entity(id)) {
        if let Some(name) = links::name(game, entity) {
            stops.entry(rules.folded(name)).or_insert(id);
        }
    }
    let next = |id: EntityId| stops.get(&rules.folded(before[id].get(&rules.target_key)?)).copied();
    // The first train to reach a stop decides its shift, and that of all the stops after it.
    let mut shifts = BTreeMap::<EntityId, (EntityId, DVec3)>::new();
    let mut off_track = BTreeSet::new();
    let (moved, others): (Vec<_>, Vec<_>) = (before.entities().map(|(id, _)| id))
        .filter(is_such_a_train)
        .partition(|id| extent.entities.contains(id));
    for train in moved.into_iter().chain(others) {
        let shift = match (before.primitive_bounds(train), edit.document.primitive_bounds(train)) {
            (Some(old), Some(new)) if extent.entities.contains(&train) => {
                new.min - transform.point(old.min)
            }
            _ => DVec3::ZERO,
        };
        let mut stop = next(train);
        while let Some(id) = stop {
            if let Some(&(first, decided)) = shifts.get(&id) {
                if !decided.abs_diff_eq(shift, SAME_VERTEX) || off_track.contains(&first) {
                    off_track.insert(train);
                }
                break;
            }
            let is_moved = extent.entities.contains(&id);
            if !is_moved && !shift.abs_diff_eq(DVec3::ZERO, SAME_VERTEX) {
                off_track.insert(train);
            }
            shifts.insert(id, (train, if is_moved { shift } else { DVec3::ZERO }));
            stop = next(id);
        }
    }
    for (id, (_, shift)) in shifts {
        if !shift.abs_diff_eq(DVec3::ZERO, SAME_VERTEX) {
            let origin = tidy_point(edit.document[id].origin() + shift);
            edit.document.update_entity(id, |stop| stop.set_vector("origin", origin))?;
        }
    }
    Ok(off_track)
}
