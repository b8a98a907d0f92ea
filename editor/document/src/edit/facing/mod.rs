//! The keys that must follow when an entity is moved, turned, mirrored or scaled.
//!
//! Only keys that the class reads are touched: a rotating door's stale `angle` stays as it is.

mod angles;
mod change;
mod currents;
mod sizes;
mod swings;
mod trains;
mod values;

use std::collections::BTreeMap;

use glam::{DMat3, DVec3};
use jamb_assets::Game;
use jamb_assets::profile::{AngleMeaning, KeyMeaning};
use jamb_geometry::Transform;
use jamb_geometry::tolerance::tidy_point;

use self::change::Change;
pub(super) use self::currents::turn_currents;
pub(super) use self::trains::place_linked_stops;
use super::{Edit, Outcome};
use crate::links::describe;
use crate::objects::Extent;
use crate::orientation::{Body, Orientation, SAME_AIM};
use crate::{Document, Entity, EntityId, Primitive, format_vector};

/// A warning names this many entities, and counts the rest.
const MOST_NAMED: usize = 3;

/// Makes the keys of `extent` follow, once its primitives have moved from where `before` has them.
pub(super) fn transform_keys(
    edit: &mut Edit<'_>,
    before: &Document,
    extent: &Extent,
    transform: &Transform,
) -> Outcome {
    let mut warned = BTreeMap::<String, Vec<EntityId>>::new();
    for &id in &extent.entities {
        let game = edit.game;
        let body = Body::of(&edit.document, edit.game, id);
        edit.document.update_entity(id, |entity| -> Outcome {
            for warning in transform_entity(game, entity, body, transform)? {
                warned.entry(warning).or_default().push(id);
            }
            Ok(())
        })?;
    }
    if !transform.is_translation() {
        for id in trains::shift_corners(edit, before, extent, transform)? {
            warned.entry(trains::OFF_ITS_TRACK.into()).or_default().push(id);
        }
        warn_of_world_keys(edit, extent, transform)?;
    }
    for (warning, entities) in warned {
        edit.note(format!("{}: {warning}", list(edit, &entities)));
    }
    Ok(())
}

/// Returns warnings of what could not follow exactly.
pub(super) fn transform_entity(
    game: &Game,
    entity: &mut Entity,
    body: Body,
    transform: &Transform,
) -> Outcome<Vec<String>> {
    let mut orientation = Orientation::of(game, entity, body);
    move_origin(game, entity, &orientation, body, transform)?;
    values::move_places(entity, &orientation, transform)?;
    if transform.is_translation() {
        return Ok(Vec::new());
    }
    if body == Body::Point && set_direction_apart(entity, &orientation, transform)? {
        orientation = Orientation::of(game, entity, body);
    }
    let mut change = Change::new(entity, orientation, transform);
    angles::follow(&mut change)?;
    values::follow(&mut change)?;
    sizes::follow(&mut change)?;
    swings::follow(&mut change)?;
    Ok(change.warnings)
}

fn move_origin(
    game: &Game,
    entity: &mut Entity,
    orientation: &Orientation<'_>,
    body: Body,
    transform: &Transform,
) -> Outcome {
    let origin = match entity.vector("origin") {
        _ if body == Body::Point => {
            let moved = transform.point(entity.origin());
            let centre = orientation.centre;
            match transform.vector(centre) - centre {
                DVec3::ZERO => moved,
                shift => tidy_point(moved + shift),
            }
        }
        Some(pivot) if game.profile.pivot_of(entity.class()).key_is_place() => {
            transform.point(pivot)
        }
        // Here the key displaces the brushes, so it is a direction and not a place.
        Some(offset) => tidy_point(transform.vector(offset)),
        None => return Ok(()),
    };
    Ok(entity.set_vector("origin", origin)?)
}

/// A door whose `angle` is its direction is drawn unturned, so a model can turn only once the
/// direction has a key of its own. Returns whether it got one.
fn set_direction_apart(
    entity: &mut Entity,
    orientation: &Orientation<'_>,
    transform: &Transform,
) -> Outcome<bool> {
    let Some(key) = orientation.class.mover.and_then(|it| it.direction_key.as_deref()) else {
        return Ok(false);
    };
    let stays = change::turned(DMat3::IDENTITY, transform).abs_diff_eq(DMat3::IDENTITY, SAME_AIM);
    if stays || orientation.meaning != AngleMeaning::YawDirection || entity.get("model").is_none() {
        return Ok(false);
    }
    let direction = entity.get("angle").unwrap_or("0").to_owned();
    entity.set(key, &direction)?;
    entity.remove("angle");
    entity.remove("rotation");
    Ok(true)
}

/// The sun and the sky belong to no selection, but a map that is turned whole leaves them behind.
fn warn_of_world_keys(edit: &mut Edit<'_>, extent: &Extent, transform: &Transform) -> Outcome {
    let document = &edit.document;
    let world = &edit.document[edit.document.world()];
    let is_taken =
        |(id, it): (_, &Primitive)| it.broken().is_some() || extent.primitives.contains(&id);
    if extent.primitives.is_empty() || !document.primitives().all(is_taken) {
        return Ok(());
    }
    let orientation = Orientation::of(edit.game, world, Body::Brushes);
    let mut turned = world.copy();
    transform_entity(edit.game, &mut turned, Body::Brushes, transform)?;
    let keys = world.properties().iter().map(|property| property.key());
    let left_behind = keys
        .filter(|key| orientation.key_meaning(key) != KeyMeaning::Plain)
        .filter_map(|key| Some((key, turned.get(key)?)))
        .filter(|&(key, value)| world.get(key) != Some(value));
    let notes: Vec<_> = left_behind
        .map(|(key, value)| format!("worldspawn: {key} stays; \"{value}\" would follow the map"))
        .collect();
    for note in notes {
        edit.note(note);
    }
    Ok(())
}

fn list(edit: &Edit<'_>, entities: &[EntityId]) -> String {
    let name = |&id: &EntityId| {
        let name = describe(&edit.document, edit.game, id);
        match edit.document.primitive_bounds(id) {
            Some(bounds) if name == edit.document[id].class() => {
                format!("{name} at {}", format_vector(bounds.center().round()))
            }
            _ => name,
        }
    };
    let named = Vec::from_iter(entities.iter().take(MOST_NAMED).map(name)).join(", ");
    match entities.len().saturating_sub(MOST_NAMED) {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}
