//! Lengths and scale factors.

use glam::{DMat3, DVec3};
use jamb_assets::profile::{KeyMeaning, axes_of_angles, read_number};

use super::change::{Change, turned};
use super::swings::travel_axis;
use super::values::three_numbers;
use crate::edit::Outcome;
use crate::orientation::SAME_AIM;

pub(super) fn follow(change: &mut Change<'_>) -> Outcome {
    for (key, meaning) in change.keys.clone() {
        match meaning {
            KeyMeaning::Length => {
                let axis = travel_axis(change);
                if axis.is_none() && !change.direction(DVec3::Z).abs_diff_eq(DVec3::Z, SAME_AIM) {
                    change.warn("it still travels straight up and down");
                }
                stretch_length(change, &key, change.stretch(axis.unwrap_or(DVec3::Z)))?;
            }
            KeyMeaning::ForwardLength => {
                stretch_length(change, &key, change.stretch(own_axes(change).x_axis))?;
            }
            KeyMeaning::SideLength => {
                // Its left is derived, so after a shear only that part of the old one counts.
                let axes = own_axes(change);
                let left = turned(axes, change.transform).y_axis;
                stretch_length(change, &key, change.transform.vector(axes.y_axis).dot(left).abs())?;
            }
            KeyMeaning::Scale => {
                let axes_key = change.key_with(KeyMeaning::AxisScales);
                scale(change, &key, axes_key.as_deref())?;
            }
            KeyMeaning::Scales => scale(change, &key, Some(&key))?,
            _ => {}
        }
    }
    Ok(())
}

fn own_axes(change: &Change<'_>) -> DMat3 {
    match change.key_with(KeyMeaning::AnglesOverYaw) {
        Some(key) => axes_of_angles(change.orientation.angles_over_yaw(&change.old, &key)),
        None => change.orientation.axes(&change.old),
    }
}

fn rounded(number: f64) -> f64 {
    (number * 1e6).round() / 1e6
}

fn stretch_length(change: &mut Change<'_>, key: &str, stretch: f64) -> Outcome {
    let of_mover = change.orientation.class.mover.and_then(|mover| mover.height.as_ref());
    let length = match of_mover.filter(|height| height.key.eq_ignore_ascii_case(key)) {
        Some(height) => height.read(&change.old.keys()),
        None => change.value(key).map_or(0.0, read_number),
    };
    if length == 0.0 || rounded(stretch) == 1.0 {
        return Ok(());
    }
    change.set_number(key, rounded(length * stretch))
}

/// `key` holds one factor, and `axes_key` three that win over it. They may be the same key.
fn scale(change: &mut Change<'_>, key: &str, axes_key: Option<&str>) -> Outcome {
    let axes = own_axes(change);
    let moved = [axes.x_axis, axes.y_axis, axes.z_axis].map(|axis| change.transform.vector(axis));
    let stretch = DVec3::from_array(moved.map(DVec3::length));
    let [x, y, z] = moved.map(DVec3::normalize_or_zero);
    if [x.dot(y), y.dot(z), z.dot(x)].iter().any(|cosine| cosine.abs() > 10.0 * SAME_AIM) {
        change.warn("it cannot be skewed, and has the nearest shape");
    }
    if stretch.map(rounded) == DVec3::ONE {
        return Ok(());
    }
    let factors = axes_key.and_then(|key| three_numbers(change.old.get(key)?));
    let factors = factors.filter(|&factors| factors != DVec3::ZERO);
    let factor = change.old.number(key).filter(|&factor| factor != 0.0).unwrap_or(1.0);
    let new = (factors.unwrap_or(DVec3::splat(factor)) * stretch).map(rounded);
    let is_even = (new.max_element() - new.min_element()).abs() < SAME_AIM;
    match axes_key {
        _ if is_even && factors.is_none() => change.set_number(key, new.x),
        Some(axes_key) => {
            if axes_key != key {
                change.new.remove(key);
            }
            Ok(change.new.set_vector(axes_key, new)?)
        }
        None => {
            change.warn(format!("its {key} is one factor for all axes, and is now their mean"));
            change.set_number(key, rounded(new.element_product().cbrt()))
        }
    }
}
