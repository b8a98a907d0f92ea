//! Keys that hold a place, an offset or a facing of their own.

use glam::{DMat3, DVec3};
use jamb_assets::profile::{AngleMeaning, KeyMeaning, axes_of_angles, read_number, read_vector};
use jamb_geometry::tolerance::tidy_point;
use jamb_geometry::{Aabb, Transform};

use super::angles::turn_direction_key;
use super::change::{Change, turned};
use crate::edit::Outcome;
use crate::orientation::{
    Orientation, SAME_AIM, angles_of_axes, from_light_angles, read_matrix, yaw_of,
};
use crate::{Entity, format_vector};

pub(super) fn move_places(
    entity: &mut Entity,
    orientation: &Orientation<'_>,
    transform: &Transform,
) -> Outcome {
    for index in 0..entity.properties().len() {
        let property = &entity.properties()[index];
        let text = property.value();
        let moved = match orientation.key_meaning(property.key()) {
            KeyMeaning::OptionalPlace if read_vector(text) == DVec3::ZERO => None,
            KeyMeaning::Place | KeyMeaning::OptionalPlace => {
                let old = three_numbers(text).filter(|&old| transform.point(old) != old);
                old.map(|old| format_vector(transform.point(old)))
            }
            KeyMeaning::Places => moved_curve(text, transform),
            _ => None,
        };
        if let Some(moved) = moved {
            entity.set_value_at(index, &moved)?;
        }
    }
    Ok(())
}

/// A pattern may also fit a key that holds a flag or a word.
pub(super) fn three_numbers(text: &str) -> Option<DVec3> {
    (text.split_whitespace().count() == 3).then(|| read_vector(text))
}

fn moved_curve(text: &str, transform: &Transform) -> Option<String> {
    let (count, rest) = text.split_once('(')?;
    let numbers = Vec::from_iter(rest.split_once(')')?.0.split_whitespace().map(read_number));
    let (points, []) = numbers.as_chunks::<3>() else { return None };
    let points = points.iter().map(|&point| format_vector(transform.point(point.into())));
    Some(format!("{count}( {} )", Vec::from_iter(points).join(" ")))
}

pub(super) fn follow(change: &mut Change<'_>) -> Outcome {
    for (key, meaning) in change.keys.clone() {
        let vector = change.value(&key).and_then(three_numbers);
        match (meaning, vector) {
            (KeyMeaning::Vector, Some(old)) => {
                set_changed(change, &key, old, change.transform.vector(old))?;
            }
            (KeyMeaning::Local, Some(old)) => {
                set_changed(change, &key, old, local_change(change) * old)?;
            }
            (KeyMeaning::LocalMins, Some(old)) => turn_box(change, &key, old)?,
            (KeyMeaning::LightAngles, Some(old)) => {
                if let Some(new) = turned_angles(change, from_light_angles(old)) {
                    change.new.set_vector(&key, DVec3::new(new.y, 0.0 - new.x, new.z))?;
                }
            }
            (KeyMeaning::Angles, old) => {
                if let Some(new) = turned_angles(change, old.unwrap_or_default()) {
                    change.new.set_vector(&key, new)?;
                }
            }
            (KeyMeaning::AnglesOverYaw, _) => turn_angles_over_yaw(change, &key)?,
            (KeyMeaning::Rotation, _) => turn_matrix(change, &key)?,
            (KeyMeaning::Direction, _) if change.old.get(&key).is_some() => {
                turn_direction_key(change, &key)?;
            }
            (KeyMeaning::LocalY, _) if change.transform.mirrors() => {
                if let Some(offset) = change.old.number(&key) {
                    change.set_number(&key, 0.0 - offset)?;
                }
            }
            (KeyMeaning::MinYaw, _) => turn_yaw_range(change, &key)?,
            _ => {}
        }
    }
    Ok(())
}

fn set_changed(change: &mut Change<'_>, key: &str, old: DVec3, new: DVec3) -> Outcome {
    let new = tidy_point(new);
    if new == old { Ok(()) } else { Ok(change.new.set_vector(key, new)?) }
}

/// What happens to an offset along the entity's own axes.
fn local_change(change: &Change<'_>) -> DMat3 {
    let has_own_axes = |(key, meaning): &(String, _)| {
        *meaning == KeyMeaning::Rotation && change.old.get(key).is_some()
    };
    // A door whose angle is its direction is not turned by it.
    let axes_turn =
        !matches!(change.orientation.meaning, AngleMeaning::Pose | AngleMeaning::YawDirection);
    match axes_turn || change.keys.iter().any(has_own_axes) {
        false => change.rigid,
        // The left axis was derived, and not mirrored.
        true if change.transform.mirrors() => DMat3::from_diagonal(DVec3::new(1.0, -1.0, 1.0)),
        true => DMat3::IDENTITY,
    }
}

fn turn_box(change: &mut Change<'_>, low_key: &str, low: DVec3) -> Outcome {
    let Some(high_key) = change.key_with(KeyMeaning::LocalMaxs) else { return Ok(()) };
    let Some(high) = change.value(&high_key).and_then(three_numbers) else { return Ok(()) };
    let matrix = local_change(change);
    if matrix == DMat3::IDENTITY {
        return Ok(());
    }
    let corners = (0..8).map(|bits| {
        let is_high = glam::BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0);
        matrix * DVec3::select(is_high, high, low)
    });
    let bounds = Aabb::from_points(corners);
    if !Transform::linear(matrix, DVec3::ZERO).keeps_axes() {
        change.warn(format!("its {low_key} and {high_key} cannot slant, and now enclose the box"));
    }
    set_changed(change, low_key, low, bounds.min)?;
    set_changed(change, &high_key, high, bounds.max)
}

/// `None` if the facing stays.
fn turned_angles(change: &Change<'_>, angles: DVec3) -> Option<DVec3> {
    let old = axes_of_angles(angles);
    let new = turned(old, change.transform);
    (!new.abs_diff_eq(old, SAME_AIM)).then(|| angles_of_axes(new))
}

fn turn_angles_over_yaw(change: &mut Change<'_>, key: &str) -> Outcome {
    let old = change.orientation.angles_over_yaw(&change.old, key);
    let Some(new) = turned_angles(change, old) else { return Ok(()) };
    if let Some(yaw_key) = change.key_with(KeyMeaning::Yaw) {
        if change.old.get(key).is_none() && new == DVec3::Y * new.y {
            return change.set_number(&yaw_key, new.y);
        }
        change.new.remove(&yaw_key);
    }
    Ok(change.new.set_vector(key, new)?)
}

fn turn_matrix(change: &mut Change<'_>, key: &str) -> Outcome {
    let Some(old) = change.old.get(key).and_then(read_matrix) else { return Ok(()) };
    let new = turned(old, change.transform);
    if new.abs_diff_eq(old, SAME_AIM) { Ok(()) } else { change.set_matrix(key, new) }
}

fn turn_yaw_range(change: &mut Change<'_>, low_key: &str) -> Outcome {
    let Some(high_key) = change.key_with(KeyMeaning::MaxYaw) else { return Ok(()) };
    let low = change.old.number(low_key).unwrap_or(0.0);
    let high = change.old.number(&high_key).filter(|&yaw| yaw != 0.0).unwrap_or(360.0);
    if high - low >= 360.0 {
        return Ok(());
    }
    let turned_yaw = |yaw: f64| yaw_of(change.direction(axes_of_angles(DVec3::Y * yaw).x_axis));
    let is_reversed = change.turning_axis(DVec3::Z).z < 0.0;
    let [low, high] = if is_reversed { [high, low] } else { [low, high] }.map(turned_yaw);
    if high != 0.0 && high < low {
        change.warn(format!("the range from its {low_key} to its {high_key} cannot pass east"));
    }
    change.set_number(low_key, low)?;
    change.set_number(&high_key, if high == 0.0 { 360.0 } else { high })
}
