//! `angle`, `angles` and `rotation`.

use glam::{DMat3, DVec3};
use jamb_assets::profile::{AngleMeaning, AngleSpelling};

use super::change::{Change, turned};
use crate::edit::Outcome;
use crate::orientation::{
    DOWN, SAME_AIM, UP, angles_of_axes, degrees, direction_of, light_pitch_and_yaw, yaw_of,
};

pub(super) fn follow(change: &mut Change<'_>) -> Outcome {
    let class = &change.orientation.class;
    let is_set = change.orientation.angles(&change.old).is_some();
    if change.transform.mirrors()
        && let Some(bit) = class.rule(|rules| rules.mirror_flag)
    {
        change.new.set_spawnflags(change.old.spawnflags() ^ bit);
    }
    if class.rule(|rules| rules.built_along_x) == Some(true)
        && !(keeps(change, DVec3::X) && keeps(change, DVec3::Z))
    {
        change.warn("the game takes its brushes to point along X, and they no longer do");
    }
    match change.orientation.meaning {
        AngleMeaning::OptionalFacing if !is_set => Ok(()),
        AngleMeaning::Facing | AngleMeaning::OptionalFacing => {
            let axes = turned(change.orientation.axes(&change.old), change.transform);
            set_axes(change, axes)
        }
        AngleMeaning::Pose => turn_pose(change),
        AngleMeaning::Yaw => turn_yaw(change),
        AngleMeaning::YawDirection => turn_direction_key(change, "angle"),
        AngleMeaning::Direction | AngleMeaning::OptionalDirection => turn_direction(change),
        AngleMeaning::PitchDirection => turn_light(change),
        AngleMeaning::Ignored | AngleMeaning::Cone => Ok(()),
    }
}

fn keeps(change: &Change<'_>, direction: DVec3) -> bool {
    change.direction(direction).abs_diff_eq(direction, SAME_AIM)
}

/// The brushes have turned already, so the same tilt is now about the turned axis.
fn turn_pose(change: &mut Change<'_>) -> Outcome {
    let old = change.orientation.axes(&change.old);
    let new = change.rigid * old * change.rigid.transpose();
    let matrix = change.transform.affine().matrix3;
    if !(matrix * old * matrix.inverse()).abs_diff_eq(new, 10.0 * SAME_AIM) {
        change.warn("the game turns it from where it is drawn, so it stretches along other axes");
    }
    set_axes(change, new)
}

fn set_axes(change: &mut Change<'_>, axes: DMat3) -> Outcome {
    if axes.abs_diff_eq(change.orientation.axes(&change.old), SAME_AIM) {
        return Ok(());
    }
    let angles = angles_of_axes(axes) * DVec3::new(change.orientation.pitch_sign, 1.0, 1.0) + 0.0;
    if change.orientation.spelling != AngleSpelling::Rotation {
        return set_angles(change, angles);
    }
    if change.old.get("rotation").is_none() && is_yaw(angles) {
        return change.set_number("angle", angles.y);
    }
    change.new.remove("angle");
    change.set_matrix("rotation", axes)
}

fn is_yaw(angles: DVec3) -> bool {
    angles.x == 0.0 && angles.z == 0.0
}

fn prefers_angle(change: &Change<'_>) -> bool {
    let is_usual = change.orientation.spelling != AngleSpelling::AngleSetsYaw;
    change.old.get("angles").is_none() && (is_usual || change.old.get("angle").is_some())
}

/// Leaves one of the two keys: the one that was there, if it can hold the result.
fn set_angles(change: &mut Change<'_>, angles: DVec3) -> Outcome {
    if is_yaw(angles) && prefers_angle(change) {
        return change.set_number("angle", angles.y);
    }
    change.new.remove("angle");
    Ok(change.new.set_vector("angles", angles)?)
}

fn turn_yaw(change: &mut Change<'_>) -> Outcome {
    let angles = change.orientation.angles(&change.old).unwrap_or_default();
    let old = DMat3::from_rotation_z(angles.y.to_radians());
    let new = turned(old, change.transform);
    if !new.z_axis.abs_diff_eq(DVec3::Z, SAME_AIM) {
        change.warn("its angle can only be level, and is now the nearest that is");
    }
    let level = new.x_axis.with_z(0.0);
    if level.length() < SAME_AIM || level.normalize().abs_diff_eq(old.x_axis, SAME_AIM) {
        return Ok(());
    }
    set_angles(change, angles.with_y(yaw_of(level)))
}

/// `None` if it has no direction, or keeps it.
fn new_direction(change: &Change<'_>) -> Option<DVec3> {
    let old = change.orientation.direction(&change.old)?;
    (!keeps(change, old)).then(|| change.direction(old))
}

fn turn_direction(change: &mut Change<'_>) -> Outcome {
    let Some(new) = new_direction(change) else { return Ok(()) };
    let angles = match (pitch_of(new), yaw_of(new)) {
        (-90.0, _) if prefers_angle(change) => DVec3::Y * UP,
        (90.0, _) if prefers_angle(change) => DVec3::Y * DOWN,
        (pitch @ (-90.0 | 90.0), _) => DVec3::X * pitch,
        (0.0, 0.0) if change.orientation.meaning == AngleMeaning::OptionalDirection => {
            DVec3::Y * 360.0
        }
        (pitch, yaw) => DVec3::new(pitch, yaw, 0.0),
    };
    set_angles(change, angles + 0.0)
}

/// Positive downwards.
fn pitch_of(direction: DVec3) -> f64 {
    degrees((-direction.z).atan2(direction.truncate().length()))
}

/// One number: a yaw, up or down.
pub(super) fn turn_direction_key(change: &mut Change<'_>, key: &str) -> Outcome {
    let old = direction_of(DVec3::Y * change.old.number(key).unwrap_or(0.0));
    if keeps(change, old) {
        return Ok(());
    }
    let new = change.direction(old);
    let pitch = pitch_of(new);
    if pitch % 90.0 != 0.0 {
        change.warn(format!("its {key} can only be level, up or down, and is now the nearest"));
    }
    let number = match pitch {
        ..-45.0 => UP,
        -45.0..=45.0 => yaw_of(new),
        _ => DOWN,
    };
    change.set_number(key, number)
}

/// A light whose pitch may be in `pitch` or in `angles`, and its yaw in `angle` or in `angles`.
fn turn_light(change: &mut Change<'_>) -> Outcome {
    let Some(new) = new_direction(change) else { return Ok(()) };
    let (old_pitch, old_yaw) = light_pitch_and_yaw(&change.old);
    let pitch = 0.0 - pitch_of(new);
    let yaw = if pitch.abs() == 90.0 { old_yaw } else { yaw_of(new) };
    let has_pitch_key = change.old.get("pitch").is_some();
    let Some(angles) = change.old.vector("angles") else {
        if has_pitch_key || pitch != old_pitch {
            change.set_number("pitch", pitch)?;
        }
        return if yaw == old_yaw { Ok(()) } else { change.set_number("angle", yaw) };
    };
    if has_pitch_key {
        change.set_number("pitch", pitch)?;
    }
    let pitch = if has_pitch_key && angles.x == 0.0 { 0.0 } else { pitch };
    change.new.remove("angle");
    Ok(change.new.set_vector("angles", DVec3::new(pitch, yaw, angles.z))?)
}
