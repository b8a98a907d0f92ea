//! The axes that movers turn about or travel along. This runs once the new angles are written,
//! since the game's three axes depend on them.

use glam::{DMat3, DVec3};
use jamb_assets::profile::{
    AxisRule, AxisSwitch, KeyMeaning, MoverClass, MoverKind, Swing, SwingRefusal, axes_of_angles,
    euler_axes,
};

use super::change::{Change, are_parallel};
use super::values::three_numbers;
use crate::Entity;
use crate::edit::Outcome;
use crate::orientation::SAME_AIM;

pub(super) fn follow(change: &mut Change<'_>) -> Outcome {
    for (key, meaning) in change.keys.clone() {
        if meaning == KeyMeaning::Swing {
            turn_swing_key(change, &key)?;
        }
    }
    let class = &change.orientation.class;
    let mover = class.mover.filter(|mover| mover.swing_angles.is_none());
    let swing = mover.and_then(|mover| mover.swing(&change.old.keys()));
    match (mover, swing, class.rule(|rules| rules.axis.as_ref())) {
        (Some(mover), Some(swing), _) => turn_mover(change, mover, swing),
        (_, _, Some(rule)) => turn_by_rule(change, rule),
        (Some(mover), ..) if mover.kind == MoverKind::Bobbing => {
            let axis = DVec3::AXES[mover.axis_index(&change.old.keys())];
            turn_mover(change, mover, Swing { axis, degrees: 0.0 })
        }
        (Some(mover), ..) if mover.kind == MoverKind::Pendulum => {
            let [old, new] = [&change.old, &*change.new]
                .map(|entity| axes_of_angles(change.orientation.rest_angles(entity)).x_axis);
            if !are_parallel(change.direction(old), new) {
                change.warn("it still swings about its own X axis, which only its angles turn");
            }
            Ok(())
        }
        _ => Ok(()),
    }
}

/// The world axis that its flags have it travel along. `None` if it has no choice.
pub(super) fn travel_axis(change: &Change<'_>) -> Option<DVec3> {
    let class = &change.orientation.class;
    let index = match (class.mover, class.rule(|rules| rules.axis.as_ref())) {
        (Some(mover), _) if mover.kind == MoverKind::Bobbing => {
            mover.axis_index(&change.old.keys())
        }
        (_, Some(rule)) if rule.turn_key.is_none() => chosen_axis(&change.old, rule),
        _ => return None,
    };
    Some(DVec3::AXES[index])
}

/// Which of `axes` is nearest to `wanted`, and -1 if it points the other way. A tie keeps `present`.
fn nearest(
    change: &mut Change<'_>,
    axes: [DVec3; 3],
    present: usize,
    wanted: DVec3,
) -> (usize, f64) {
    let closeness = |index: usize| axes[index].dot(wanted).abs();
    let mut best = present;
    for index in [2, 0, 1] {
        if closeness(index) > closeness(best) + 1e-9 {
            best = index;
        }
    }
    if !are_parallel(axes[best], wanted) {
        let outcome = if best == present { "keeps its old axis" } else { "gets the nearest" };
        change.warn(format!("the game has no such slanted axis, so it {outcome}"));
    }
    (best, axes[best].dot(wanted).signum())
}

fn turn_mover(change: &mut Change<'_>, mover: &MoverClass, swing: Swing) -> Outcome {
    let axes = euler_axes(mover.rest_angles(&change.new.keys()));
    let present = mover.axis_index(&change.old.keys());
    let (index, sign) = nearest(change, axes, present, change.turning_axis(swing.axis));
    let wanted = Swing { axis: axes[index] * sign, ..swing };
    let changes = match mover.keys_for_swing(&change.new.keys(), wanted) {
        Err(SwingRefusal::NoTurn) => {
            mover.keys_for_axis(&change.new.keys(), wanted.axis).map(|(changes, _)| changes)
        }
        changes => changes,
    };
    match changes {
        Ok(changes) => change.new.apply(&changes)?,
        Err(cause) => change.warn(format!("it keeps its old axis, since {cause}")),
    }
    Ok(())
}

fn is_on(entity: &Entity, switch: &AxisSwitch) -> bool {
    match switch {
        AxisSwitch::Flag(bit) => entity.spawnflags() & bit != 0,
        AxisSwitch::Key(key) => entity.number(key).is_some_and(|number| number != 0.0),
    }
}

fn chosen_axis(entity: &Entity, rule: &AxisRule) -> usize {
    [&rule.x, &rule.y].iter().position(|switch| is_on(entity, switch)).unwrap_or(2)
}

fn turn_by_rule(change: &mut Change<'_>, rule: &AxisRule) -> Outcome {
    let [old_axes, new_axes] = match rule.turn_key {
        Some(_) => rest_angles(change).map(euler_axes),
        None => [DVec3::AXES; 2],
    };
    let present = chosen_axis(&change.old, rule);
    let (index, sign) = nearest(change, new_axes, present, change.turning_axis(old_axes[present]));
    if index != present {
        for (switch, is_wanted) in [(&rule.x, index == 0), (&rule.y, index == 1)] {
            let bits = change.new.spawnflags();
            match switch {
                AxisSwitch::Flag(bit) if is_wanted => change.new.set_spawnflags(bits | bit),
                AxisSwitch::Flag(bit) => change.new.set_spawnflags(bits & !bit),
                AxisSwitch::Key(key) if is_wanted => change.new.set(key, "1")?,
                AxisSwitch::Key(key) => change.new.remove(key),
            }
        }
    }
    if let Some(key) = &rule.turn_key
        && let Some(degrees) = change.old.number(key)
    {
        change.set_number(key, degrees * sign + 0.0)?;
    }
    Ok(())
}

/// Before and after.
fn rest_angles(change: &Change<'_>) -> [DVec3; 2] {
    [&change.old, &*change.new].map(|entity| change.orientation.rest_angles(entity))
}

/// Each of pitch, yaw and roll goes to the one whose axis its own has turned into.
fn turn_swing_key(change: &mut Change<'_>, key: &str) -> Outcome {
    /// Where roll, pitch and yaw, the turns about X, Y and Z, are among the three numbers.
    const SLOTS: [usize; 3] = [2, 0, 1];
    let of_mover = change.orientation.class.mover.and_then(|mover| mover.swing_angles.as_ref());
    let default =
        of_mover.filter(|it| it.key.eq_ignore_ascii_case(key)).map(|it| it.default.into());
    let Some(old) = change.value(key).and_then(three_numbers).or(default) else { return Ok(()) };
    let [old_rest, new_rest] = rest_angles(change);
    let mut new = DVec3::ZERO;
    for (present, axis) in euler_axes(old_rest).into_iter().enumerate() {
        if old[SLOTS[present]] != 0.0 {
            let wanted = change.turning_axis(axis);
            let (index, sign) = nearest(change, euler_axes(new_rest), present, wanted);
            new[SLOTS[index]] += old[SLOTS[present]] * sign;
        }
    }
    // The game applies the three in a fixed order, which may now be another.
    let whole_turn = |rest: DVec3, swing: DVec3| -> DMat3 {
        axes_of_angles(rest + swing) * axes_of_angles(rest).transpose()
    };
    let wanted = change.rigid * whole_turn(old_rest, old) * change.rigid.transpose();
    if !wanted.abs_diff_eq(whole_turn(new_rest, new), 10.0 * SAME_AIM) {
        change.warn(format!("its {key} cannot hold the turned swing, and is now the nearest"));
    }
    if new == old { Ok(()) } else { Ok(change.new.set_vector(key, new)?) }
}
