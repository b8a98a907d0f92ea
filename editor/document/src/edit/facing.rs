//! The keys that must follow when an entity is moved, turned or mirrored.
//!
//! Only keys that the class reads are touched: a rotating door's stale `angle` stays as it is.

use glam::{DMat3, DVec3, EulerRot};
use jamb_assets::Game;
use jamb_assets::definitions::KeyType;
use jamb_assets::profile::{AngleKeys, MoverClass, MoverKind, Pivot, Swing, axes_of_angles};
use jamb_geometry::tolerance::{SAME_DIRECTION, tidy_point};
use jamb_geometry::{Axis, Transform};

use super::{Edit, Outcome};
use crate::{Entity, EntityId, format_number, format_vector, objects};

const UP: f64 = -1.0;
const DOWN: f64 = -2.0;

pub(super) fn transform_keys(edit: &mut Edit<'_>, id: EntityId, transform: &Transform) -> Outcome {
    let (game, is_point) = (edit.game, edit.document.is_point_entity(id));
    let mut notes = Vec::new();
    edit.document.update_entity(id, |entity| {
        transform_entity(game, entity, is_point, transform).map(|said| notes = said)
    })?;
    notes.into_iter().for_each(|note| edit.note(note));
    Ok(())
}

/// Returns notes on what could not follow.
pub(super) fn transform_entity(
    game: &Game,
    entity: &mut Entity,
    is_point: bool,
    transform: &Transform,
) -> Outcome<Vec<String>> {
    let mut notes = Vec::new();
    match entity.vector("origin") {
        _ if is_point => entity.set_vector("origin", transform.point(entity.origin()))?,
        Some(pivot) if game.profile.pivot == Pivot::OriginKey => {
            entity.set_vector("origin", transform.point(pivot))?
        }
        // Here the key displaces the brushes, so it is a direction and not a place.
        Some(offset) => entity.set_vector("origin", tidy_point(transform.vector(offset)))?,
        None => {}
    }
    match game.profile.mover(entity.class()).filter(|_| !is_point) {
        _ if transform.is_translation() => {}
        Some(class) => turn_mover(entity, class, transform, &mut notes)?,
        None => turn_facing(game, entity, is_point, transform)?,
    }
    Ok(notes)
}

fn turn_mover(
    entity: &mut Entity,
    class: &MoverClass,
    transform: &Transform,
    notes: &mut Vec<String>,
) -> Outcome {
    if class.angle_keys == AngleKeys::Direction {
        let own_key = class.direction_key.as_deref().filter(|key| entity.get(key).is_some());
        return turn_direction(entity, own_key.unwrap_or("angle"), transform);
    }
    let swing = class.swing(&entity.keys());
    let changes = if let Some(Swing { axis, degrees }) = swing {
        // A mirror turns a right-handed swing into a left-handed one.
        let degrees = if transform.mirrors() { -degrees } else { degrees };
        class.keys_for_swing(
            &entity.keys(),
            Swing { axis: transform.vector(axis).normalize(), degrees },
        )
    } else if class.kind == MoverKind::Bobbing {
        let axis = Axis::ALL[class.axis_index(&entity.keys())].unit();
        class.keys_for_axis(&entity.keys(), transform.vector(axis)).map(|(changes, _)| changes)
    } else {
        return Ok(());
    };
    match changes {
        Ok(changes) => entity.apply(&changes)?,
        Err(cause) => notes.push(format!("{} keeps its old axis: {cause}", entity.class())),
    }
    Ok(())
}

fn turn_facing(game: &Game, entity: &mut Entity, is_point: bool, transform: &Transform) -> Outcome {
    let declared = |key| Some(game.definitions.class(entity.class())?.key(key)?.key_type);
    let takes_angles = entity.get("angles").is_some() || declared("angles").is_some();
    let is_direction = declared("angle") == Some(KeyType::Direction)
        || matches!(entity.number("angle"), Some(UP | DOWN));
    let takes_matrix = game.profile.pivot == Pivot::OriginKey;
    if is_direction {
        return turn_direction(entity, "angle", transform);
    } else if !is_point || !objects::has_facing(game, entity) {
        return Ok(());
    }
    let old = objects::axes(entity);
    // Nothing can be mirrored by its angles, so forward and up follow and left is derived.
    let forward = transform.vector(old.x_axis).normalize_or(DVec3::X);
    let up = transform.vector(old.z_axis).reject_from(forward).normalize_or(DVec3::Z);
    let new = DMat3::from_cols(forward, up.cross(forward), up);
    if new.abs_diff_eq(old, SAME_DIRECTION) {
        return Ok(());
    }
    let is_upright = up.abs_diff_eq(DVec3::Z, SAME_DIRECTION);
    if entity.get("rotation").is_some() || (takes_matrix && !is_upright) {
        entity.set("rotation", &new.to_cols_array().map(format_number).join(" "))?;
    } else if entity.get("angles").is_some() || (takes_angles && !is_upright) {
        let (yaw, pitch, roll) = new.to_euler(EulerRot::ZYX);
        entity.set(
            "angles",
            &format_vector(DVec3::new(
                degrees(pitch),
                degrees(yaw).rem_euclid(360.0),
                degrees(roll),
            )),
        )?;
    } else if forward.truncate().length() > SAME_DIRECTION {
        entity.set("angle", &format_number(yaw_of(forward)))?;
    }
    Ok(())
}

/// A yaw, with -1 for up and -2 for down; a slope needs `angles`.
fn turn_direction(entity: &mut Entity, key: &str, transform: &Transform) -> Outcome {
    let angles = entity.vector("angles").filter(|_| key == "angle");
    let old = match angles.unwrap_or(DVec3::Y * entity.number(key).unwrap_or(0.0)).to_array() {
        [0.0, UP, 0.0] => DVec3::Z,
        [0.0, DOWN, 0.0] => DVec3::NEG_Z,
        angles => axes_of_angles(angles.into()).x_axis,
    };
    let new = transform.vector(old).normalize();
    if new.abs_diff_eq(old, SAME_DIRECTION) {
        return Ok(());
    }
    let is_vertical = Axis::along(new) == Some(Axis::Z);
    if !is_vertical && new.z.abs() > SAME_DIRECTION {
        entity.remove(key);
        return Ok(entity.set(
            "angles",
            &format_vector(DVec3::new(degrees(-new.z.asin()), yaw_of(new), 0.0)),
        )?);
    }
    entity.remove("angles");
    let vertical = if new.z > 0.0 { UP } else { DOWN };
    Ok(entity.set(key, &format_number(if is_vertical { vertical } else { yaw_of(new) }))?)
}

fn yaw_of(direction: DVec3) -> f64 {
    degrees(direction.y.atan2(direction.x)).rem_euclid(360.0)
}

/// To four decimals, which is finer than any game sends an angle.
fn degrees(radians: f64) -> f64 {
    (radians.to_degrees() * 1e4).round() / 1e4
}
