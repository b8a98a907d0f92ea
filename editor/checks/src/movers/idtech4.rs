//! The Dark Mod's doors: pairs that are none, and classes whose definitions are missing.

use std::collections::BTreeSet;

use glam::{DMat3, DVec3};
use jamb_document::edit::{self, Edit, Outcome};
use jamb_document::{EntityId, ObjectId, Selection, links, objects};
use jamb_geometry::tolerance::tidy_point;
use jamb_geometry::{Aabb, Axis, Transform};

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
        let problem = door.warning("door-misses-portal", complaint)
            .with_detail("The portal's face must lie within the closed leaf. Two doors are a pair only if both touch it.");
        with_portal_fix(door, problem)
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
    let door_id = door.entity().id;
    let handle = level.entities[level.handles_of(door.mover.entity)[0]].id;
    let problem = problem.with_detail("Give each leaf a handle, or neither.").on(peer).on(handle);
    Some(problem.with_fix("Copy the handle to the other leaf", move |edit| {
        copy_handle(edit, handle, [door_id, peer])
    }))
}

/// A model cannot be mirrored, so its copy is turned half round in the middle of the doorway.
fn copy_handle(edit: &mut Edit<'_>, handle: EntityId, [door, peer]: [EntityId; 2]) -> Outcome {
    let [from, to] = [door, peer].map(|leaf| edit.document[leaf].origin());
    let across = (to - from).try_normalize().ok_or("the two leaves have the same hinge")?;
    let name = links::name(edit.game, &edit.document[peer])
        .ok_or("the other leaf needs a name first")?
        .to_owned();
    let by = if edit.document.is_point_entity(handle) {
        Transform::rotation(Axis::Z, 180.0, from.midpoint(to))
    } else {
        let mirrored = DVec3::AXES.map(|axis| (axis - 2.0 * across * across.dot(axis)).into());
        Transform::linear(DMat3::from_cols_array_2d(&mirrored), from.midpoint(to))
    };
    edit.selection = Selection::of_entity(&edit.document, handle);
    edit::duplicate(edit)?;
    edit::transform(edit, &by)?;
    edit::set_key(edit, "bind", &name)
}

/// Offers to close the gap, if that lies straight before or behind the portal's face. A portal
/// that another door has stays, and this door goes to it.
fn with_portal_fix(door: &Subject<'_>, problem: Problem) -> Problem {
    let Context { document, game, index, .. } = *door.context;
    let id = door.entity().id;
    let hull = objects::model_hull(document, game, id).map(|hull| hull.bounds());
    let Some(leaf) = hull.or(document.primitive_bounds(id)) else { return problem };
    let near = index.near(leaf.grown(f64::from(MEANT_REACH) + 1.0));
    let portal = near.into_iter().find_map(|object| {
        let ObjectId::Primitive(brush_id) = object else { return None };
        let brush = document[brush_id].brush()?;
        let mut faces = brush.visible_faces();
        let (face, portal) =
            faces.find(|(_, it)| game.materials.get(&it.surface.material).is_area_portal())?;
        let plane = portal.plane();
        let gap = tidy_point(plane.normal * plane.distance_to(leaf.center()).round());
        let moved = Aabb::from_points(brush.corners(face)).translated(gap);
        (moved.intersects(leaf) && document.is_world_or_group(document[brush_id].owner()))
            .then_some((brush_id, gap))
    });
    let Some((brush, gap)) = portal else { return problem };
    let level = door.level;
    let number = level.visportal_near(door.mover.entity, MEANT_REACH);
    let mut others = level.movers.iter().filter(|it| it.class.rules.pairs_by_portal);
    let (label, selection, offset) =
        if others.any(|it| level.visportal_near(it.entity, 0.0) == number) {
            ("Move the door to the visportal", Selection::of_entity(document, id), -gap)
        } else {
            ("Move the visportal into the door", Selection::of([brush]), gap)
        };
    problem.on(brush).with_fix(label, move |edit| {
        edit.selection = selection.clone();
        edit::transform(edit, &Transform::translation(offset))
    })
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
        "{} as a plain door, handle, button or lever, since no definition was found for {}.",
        count(entities.len(), ["entity is previewed", "entities are previewed"]),
        names.join(", ")
    );
    let detail = format!(
        "Add the folder of {} in File > Game set-up, for their own models, turns and times.",
        profile.title
    );
    problems.push(
        Problem::warning("missing-door-definitions", message).with_detail(detail).on_all(entities),
    );
}
