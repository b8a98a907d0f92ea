//! The Dark Mod's doors: pairs that are none, and classes whose definitions are missing.

use std::collections::BTreeSet;

use super::subject::Subject;
use crate::wording::{count, describe};
use crate::{Context, Problem};

pub const TRAPS: &[fn(&Subject<'_>) -> Option<Problem>] = &[misses_portal, peer_stays_shut];

/// A visportal this near a door was meant for it. One with no door near is usual.
const MEANT_REACH: f32 = 16.0;
const MOST_NAMES: usize = 8;

fn misses_portal(door: &Subject<'_>) -> Option<Problem> {
    let near = |reach| door.level.visportal_near(door.mover.entity, reach).is_some();
    let misses = door.rules().pairs_by_portal && !near(0.0) && near(MEANT_REACH);
    misses.then(|| {
        let complaint = "does not touch the visportal beside it, so shutting it does not close that portal";
        door.warning("door-misses-portal", complaint)
            .with_detail("The portal's face must lie within the closed leaf. Two doors are a pair only if both touch it.")
    })
}

fn peer_stays_shut(door: &Subject<'_>) -> Option<Problem> {
    let level = door.level;
    let peers = level.open_peers_of(door.mover.entity);
    if peers.is_empty() || level.handles_of(door.mover.entity).is_empty() {
        return None;
    }
    let peer = peers.into_iter().find(|&peer| level.handles_of(peer).is_empty())?;
    let peer = level.entities[peer].id;
    let complaint = format!(
        "opens by its handle, so its peer {}, which has none, stays shut",
        describe(door.context, peer)
    );
    let problem = door.warning("door-peer-stays-shut", &complaint);
    Some(problem.with_detail("Give each leaf a handle, or neither.").on(peer))
}

pub fn check_definitions(context: &Context<'_>, problems: &mut Vec<Problem>) {
    let profile = &context.game.profile;
    let mut missing = BTreeSet::new();
    let mut entities = Vec::new();
    for (id, entity) in context.document.entities() {
        if let Some(name) = profile.classes.missing_definition(entity.class()) {
            missing.insert(name);
            entities.push(id);
        }
    }
    if entities.is_empty() {
        return;
    }
    let mut names: Vec<_> = missing.iter().copied().take(MOST_NAMES).collect();
    if missing.len() > MOST_NAMES {
        names.push("more");
    }
    let message = format!(
        "{} as a plain door or handle, since no definition was found for {}.",
        count(entities.len(), ["entity is previewed", "entities are previewed"]),
        names.join(", ")
    );
    let detail = format!(
        "Add the folder of {} in Preferences, for their own models, turns and times.",
        profile.title
    );
    problems.push(
        Problem::warning("missing-door-definitions", message).with_detail(detail).on_all(entities),
    );
}
