//! Edits of where a train, a jump pad or a teleporter leads.

use std::sync::Arc;

use glam::DVec3;
use jamb_assets::ClassKeys;
use jamb_assets::profile::{Pivot, TrainAnchor};
use jamb_document::edit::{self, Edit, Outcome};
use jamb_document::links::{self, FreshNames};
use jamb_document::{EntityId, Selection, objects};
use jamb_geometry::{Aabb, Axis, Ray, Transform};
use jamb_sim::{Aim, Level, Motion, Travel};

use super::travel::{Outline, feet_below, peak_of};
use crate::core::Editor;
use crate::tool::surface::{clearance, floor_below};

const CORNER_CLASS: &str = "path_corner";
/// How far from its pad or teleporter a new destination lies, if there is room.
const USUAL_REACH: f64 = 256.0;
/// How far it keeps from a wall.
const ELBOW_ROOM: f64 = 48.0;
/// How far a new throw rises above its pad, and any throw above its landing place.
const USUAL_RISE: f64 = 128.0;
const RISE_OVER_LANDING: f64 = 32.0;
/// A flight that misses by more than this has hit something, and aiming off would not help.
const LARGEST_CORRECTION: f64 = 96.0;
const CORRECTIONS: usize = 8;

/// A place for a player's feet near a new pad or teleporter, and the yaw that leads away from it.
pub(crate) fn usual_destination(editor: &mut Editor, bounds: Aabb) -> (DVec3, f64) {
    let ahead = editor.views[0].camera.level_forward();
    let ahead = Axis::nearest(ahead).unit() * ahead.signum();
    let origin = bounds.center().with_z(bounds.min.z + ELBOW_ROOM);
    let mut best = (f64::NEG_INFINITY, ahead);
    for direction in [ahead, DVec3::Z.cross(ahead), ahead.cross(DVec3::Z), -ahead] {
        let reach = USUAL_REACH + ELBOW_ROOM;
        let room =
            clearance(editor, Ray { origin, direction }, reach).unwrap_or(reach) - ELBOW_ROOM;
        if room > best.0 {
            best = (room, direction);
        }
    }
    let (room, direction) = best;
    let place = editor.grid().snap_point(origin + direction * room.max(0.0)).with_z(origin.z);
    let feet = floor_below(editor, place).unwrap_or(place.with_z(bounds.min.z));
    (feet, direction.y.atan2(direction.x).to_degrees().rem_euclid(360.0))
}

/// The class of the point that such an entity leads to, if the game spawns it.
fn destination_class<'a>(edit: &Edit<'a>, id: EntityId) -> Option<&'a str> {
    let class = edit.document[id].class();
    let destination = ClassKeys::new(edit.game, class).rule(|it| it.destination.as_deref())?;
    (!edit.game.profile.server.lacks(class)).then_some(destination)
}

/// Gives a new pad or teleporter with no target the point that it needs. Returns whether it did.
pub(crate) fn add_destination(
    edit: &mut Edit<'_>,
    id: EntityId,
    (feet, yaw): (DVec3, f64),
) -> Outcome<bool> {
    let has_target = edit.document[id].get(&edit.game.profile.links.target_key).is_some();
    if has_target || destination_class(edit, id).is_none() {
        return Ok(false);
    }
    let level = Level::excerpt(&edit.document, edit.game, [id]);
    let top = edit.document.primitive_bounds(id).map_or(feet.z, |bounds| bounds.max.z);
    match level.aim(id, feet, top + USUAL_RISE) {
        Some(Aim::Target(origin)) => destination_of(edit, id, origin).map(drop)?,
        _ => set_destination(edit, id, feet, Some(yaw))?,
    }
    Ok(true)
}

/// The first entity that this one targets, or else a new one at `origin`.
fn destination_of(edit: &mut Edit<'_>, id: EntityId, origin: DVec3) -> Outcome<EntityId> {
    let key = &edit.game.profile.links.target_key;
    let target = edit.document[id].get(key);
    if let Some(found) =
        target.and_then(|name| links::named(&edit.document, edit.game, name).next())
    {
        return Ok(found);
    }
    let class = destination_class(edit, id).ok_or("link it to a destination first")?;
    let added = add_point(edit, class, origin)?;
    edit::link(edit, id, added, None)?;
    Ok(added)
}

/// Keeps the selection, and says nothing of the name and target that it is about to get.
fn add_point(edit: &mut Edit<'_>, class: &str, origin: DVec3) -> Outcome<EntityId> {
    let selection = edit.selection.clone();
    let notes = edit.notes.len();
    let id = edit::place_entity(edit, class, origin)?;
    edit.notes.truncate(notes);
    edit.selection = selection;
    Ok(id)
}

/// Transforms one entity, so that its keys follow as they do for a selection.
pub(super) fn transform_one(edit: &mut Edit<'_>, id: EntityId, transform: &Transform) -> Outcome {
    let alone = Selection::of_entity(&edit.document, id);
    let selection = std::mem::replace(&mut edit.selection, alone);
    edit::transform(edit, transform)?;
    edit.selection = selection;
    Ok(())
}

fn move_to(edit: &mut Edit<'_>, id: EntityId, origin: DVec3) -> Outcome {
    if !edit.document.is_point_entity(id) {
        return Err("its target is made of brushes: move that itself".into());
    }
    Ok(edit.document.update_entity(id, |entity| entity.set_vector("origin", origin))?)
}

/// Where the game puts the feet of a player whom a teleporter sends to `point`, and their yaw.
fn arrival(edit: &Edit<'_>, teleporter: EntityId, point: EntityId) -> Outcome<(DVec3, f64)> {
    let level = Arc::new(Level::excerpt(&edit.document, edit.game, [teleporter, point]));
    match level.travel(teleporter) {
        Some(Travel::Teleport { destination, yaw }) => Ok((feet_below(&level, destination), yaw)),
        _ => Err("the game would not teleport anybody here".into()),
    }
}

/// Has a teleporter put a player's feet here, facing `yaw` if that is given.
pub(super) fn set_destination(
    edit: &mut Edit<'_>,
    teleporter: EntityId,
    feet: DVec3,
    yaw: Option<f64>,
) -> Outcome {
    let point = destination_of(edit, teleporter, feet)?;
    let (present_feet, _) = arrival(edit, teleporter, point)?;
    let entity = &edit.document[point];
    // Its own box stands on the floor, unless the player would then arrive in the floor.
    let for_box = -objects::class_bounds(edit.game, entity.class()).min.z;
    let for_player = (entity.origin().z - present_feet.z).round() + 1.0;
    move_to(edit, point, feet + DVec3::Z * for_box.max(for_player))?;
    yaw.map_or(Ok(()), |yaw| turn_destination(edit, teleporter, yaw))
}

pub(super) fn turn_destination(edit: &mut Edit<'_>, teleporter: EntityId, yaw: f64) -> Outcome {
    let point = destination_of(edit, teleporter, DVec3::ZERO)?;
    let (_, present) = arrival(edit, teleporter, point)?;
    let origin = edit.document[point].origin();
    transform_one(edit, point, &Transform::rotation(Axis::Z, yaw - present, origin))
}

/// Has a jump pad throw a player's feet up to the height `peak` and down at `landing`. `level` is
/// of a recent revision, whose solids are then not built again.
pub(super) fn set_landing(
    edit: &mut Edit<'_>,
    level: &Level,
    pad: EntityId,
    landing: DVec3,
    peak: f64,
) -> Outcome {
    let peak = peak.max(landing.z + RISE_OVER_LANDING);
    let mut level = Arc::new(level.recompile(&edit.document, edit.game));
    let mut aimed_at = landing;
    let mut aimed_peak = peak;
    let mut best = None;
    for round in 0..=CORRECTIONS {
        match level.aim(pad, aimed_at, aimed_peak).ok_or("select a jump pad first")? {
            Aim::Target(origin) => {
                let target = destination_of(edit, pad, origin)?;
                move_to(edit, target, origin)?;
            }
            Aim::Keys(changes) => edit.document.update_entity(pad, |it| it.apply(&changes))?,
        }
        level = Arc::new(level.recompile(&edit.document, edit.game));
        let Some(Travel::Flight { points, landing: Some(feet) }) = level.travel(pad) else { break };
        let miss = landing - feet;
        let short = peak_of(&points).map_or(0.0, |top| peak - top.z);
        let is_free_flight = miss.length() < LARGEST_CORRECTION
            && short.abs() < LARGEST_CORRECTION
            && miss.z.abs() < RISE_OVER_LANDING / 2.0;
        if !is_free_flight {
            break;
        }
        // The flight changes by a jump when the player spends one more step in the pad, so the last
        // try is not always the best.
        let error = miss.with_z(short / 2.0).length();
        if best.as_ref().is_none_or(|(least, _)| error < *least) {
            best = Some((error, edit.document.clone()));
        }
        if error < 2.0 {
            break;
        }
        let gain = if round < CORRECTIONS / 2 { 1.0 } else { 0.5 };
        aimed_at += miss.with_z(0.0) * gain;
        aimed_peak += short * gain;
    }
    if let Some((_, document)) = best {
        edit.document = document;
    }
    Ok(())
}

/// The height to which a pad throws now, or else the usual one.
pub(super) fn present_peak(level: &Arc<Level>, pad: EntityId) -> f64 {
    let top = level.document().primitive_bounds(pad).map_or(0.0, |bounds| bounds.max.z);
    let peak = match level.travel(pad) {
        Some(Travel::Flight { points, .. }) => peak_of(&points).map(|peak| peak.z),
        _ => None,
    };
    peak.filter(|&peak| peak > top + RISE_OVER_LANDING).unwrap_or(top + USUAL_RISE)
}

/// Puts a corner into a train's path, at `offset` from the one that it follows: `after`, or else
/// the last. A train with no path first gets a corner where it is drawn.
pub(super) fn add_corner(
    edit: &mut Edit<'_>,
    level: &Level,
    train: EntityId,
    after: Option<EntityId>,
    offset: DVec3,
) -> Outcome<EntityId> {
    let rules = &edit.game.profile.links;
    let (corners, fault) = match level.mover_summary(train).map(|mover| mover.motion) {
        Some(Motion::Path { corners, fault, .. }) => (corners, fault),
        _ => (Vec::new(), None),
    };
    let previous = match after.or(corners.last().copied()) {
        Some(corner) => corner,
        None => start_path(edit, train)?,
    };
    let name_of = |id: EntityId| links::name(edit.game, &edit.document[id]).map(str::to_owned);
    // A path that the game runs without closing it stays open.
    let next = match corners.first() {
        Some(&first) if fault.is_some() && Some(&previous) == corners.last() => name_of(first),
        _ => edit.document[previous].get(&rules.target_key).map(str::to_owned),
    };
    let name = FreshNames::new(&edit.document).like(&name_of(previous).unwrap_or_default());
    let corner = add_point(edit, CORNER_CLASS, edit.document[previous].origin() + offset)?;
    edit.document.update_entity(corner, |entity| {
        entity.set(&rules.name_key, &name)?;
        next.map_or(Ok(()), |next| entity.set(&rules.target_key, &next))
    })?;
    edit.document.update_entity(previous, |entity| entity.set(&rules.target_key, &name))?;
    Ok(corner)
}

/// Gives a train one corner that leads to itself, and keeps the train where it is drawn.
fn start_path(edit: &mut Edit<'_>, train: EntityId) -> Outcome<EntityId> {
    let profile = &edit.game.profile;
    let centre = Outline::of(&edit.document, edit.game, train).bounds.center().round();
    let class = profile.mover(edit.document[train].class()).ok_or("select a train first")?;
    // Without a pivot, its corners would lie around the map's origin and not around the train.
    if class.rules.train_anchor == TrainAnchor::Origin
        && profile.pivot != Pivot::OriginKey
        && objects::drawn_pivot(&edit.document, edit.game, train).is_none()
    {
        edit::place_hinge(edit, train, centre)?;
    }
    let name = FreshNames::new(&edit.document).like("corner");
    let corner = add_point(edit, CORNER_CLASS, centre)?;
    edit.document.update_entity(corner, |entity| {
        entity.set(&profile.links.name_key, &name)?;
        entity.set(&profile.links.target_key, &name)
    })?;
    edit.document.update_entity(train, |entity| entity.set(&profile.links.target_key, &name))?;
    let spawned = Level::excerpt(&edit.document, edit.game, [train]).mover_summary(train);
    if let Some(Motion::Path { anchor, .. }) = spawned.map(|mover| mover.motion) {
        move_to(edit, corner, (anchor * 1e3).round() / 1e3)?;
    }
    Ok(corner)
}
