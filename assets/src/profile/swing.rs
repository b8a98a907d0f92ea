//! From a mover's keys to its turn, and from a wanted turn back to that game's keys.

use glam::{DMat3, DQuat, DVec3, EulerRot};

use super::keys::{
    KeyChange, axes_of_angles, read_number, read_vector, spawn_angles, write_number,
};
use super::mover::{AngleKeys, AnglesKey, Effect, MoverClass, MoverKind, NumberKey, spawnflags};
use super::rules::{Away, NegativeSpeed};

/// Unit vectors closer than this are the same axis.
const SAME_AXIS: f64 = 1e-4;
/// Angles closer than this many degrees are the same.
const SAME_ANGLE: f64 = 1e-6;

/// A right-handed turn about a world axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Swing {
    /// A unit vector.
    pub axis: DVec3,
    /// From the drawn pose for a door; each second for a rotating mover.
    pub degrees: f64,
}

/// Why a game cannot be told to make a turn.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SwingRefusal {
    #[error("this class does not turn")]
    DoesNotTurn,
    #[error("this game can use only the X, Y or Z axis here, and this one is slanted")]
    SlantedAxis,
    #[error("this class has no flag or key for the {0} axis")]
    NoAxisFlag(char),
    #[error("the turn must be a number other than 0")]
    NoTurn,
    #[error("this game reads `{key}` as a whole number, so it cannot be {degrees}")]
    NotWhole { key: String, degrees: f64 },
    #[error("this game turns a door the short way round, so by less than 180 degrees")]
    TooFar,
}

impl MoverClass {
    /// The turn of a hinged door or a rotating mover. `keys` looks up one of the entity's keys.
    pub fn swing<'a>(&self, keys: &impl Fn(&str) -> Option<&'a str>) -> Option<Swing> {
        if self.swing_angles.is_some() {
            return Some(swing_between(self.rest_angles(keys), self.turn_angles(keys)?));
        }
        let degrees = self.turn_key()?.read(keys) * self.sign(keys);
        Some(Swing { axis: self.world_axes(keys)[self.axis_index(keys)], degrees })
    }

    /// The same turn as the game holds it: what is added to pitch, yaw and roll.
    pub fn turn_angles<'a>(&self, keys: &impl Fn(&str) -> Option<&'a str>) -> Option<DVec3> {
        if let Some(AnglesKey { key, default, goes_the_long_way }) = &self.swing_angles {
            let written = keys(key).map_or(DVec3::from_array(*default), read_vector);
            return Some(if *goes_the_long_way { written } else { written.map(short_way) });
        }
        let roll_pitch_yaw = [DVec3::Z, DVec3::X, DVec3::Y];
        let degrees = self.turn_key()?.read(keys) * self.sign(keys);
        Some(roll_pitch_yaw[self.axis_index(keys)] * degrees + 0.0)
    }

    /// The pitch, yaw and roll that the game gives the entity before it moves.
    pub fn rest_angles<'a>(&self, keys: &impl Fn(&str) -> Option<&'a str>) -> DVec3 {
        match (self.angle_keys, keys("rotation")) {
            (AngleKeys::Pose, Some(matrix)) if self.reads_rotation => {
                let mut numbers = matrix.split_whitespace().map(read_number);
                let columns = std::array::from_fn(|_| numbers.next().unwrap_or(0.0));
                angles_of_axes(DMat3::from_cols_array(&columns))
            }
            (AngleKeys::Pose, None) if self.reads_rotation => {
                DVec3::Y * keys("angle").map_or(0.0, read_number)
            }
            (AngleKeys::Pose, _) => match keys("angle").map(read_number) {
                Some(-1.0) if self.rules.angle_can_pitch => DVec3::X * -90.0,
                Some(-2.0) if self.rules.angle_can_pitch => DVec3::X * 90.0,
                _ => spawn_angles(keys),
            },
            _ => DVec3::ZERO,
        }
    }

    /// Whether a door that chooses its direction by the player has keys that make it choose wrong.
    pub fn opens_into_player<'a>(&self, keys: &impl Fn(&str) -> Option<&'a str>) -> bool {
        match self.rules.away {
            Away::WholeTeam => false,
            Away::EachLeaf => self.sign(keys) < 0.0,
            Away::FirstLeaf | Away::Facing => {
                self.swing(keys).is_some_and(|swing| short_way(swing.degrees) < 0.0)
            }
        }
    }

    /// Whether the sign of its swing says "away" or "towards", and not which way it turns.
    fn sign_means_towards_player<'a>(&self, keys: &impl Fn(&str) -> Option<&'a str>) -> bool {
        let chooses_for_itself = match self.rules.away {
            Away::FirstLeaf => keys("team").is_none(),
            Away::Facing => !self.has(Effect::StartOpen, keys),
            Away::EachLeaf | Away::WholeTeam => false,
        };
        chooses_for_itself && self.rules.opens_away && !self.has(Effect::OneWay, keys)
    }

    /// Which of X, Y and Z (0, 1, 2) the axis flags choose.
    pub fn axis_index<'a>(&self, keys: &impl Fn(&str) -> Option<&'a str>) -> usize {
        if let Some(axis) = &self.axis {
            return axis.read(keys);
        }
        [Effect::XAxis, Effect::YAxis].iter().position(|&flag| self.has(flag, keys)).unwrap_or(2)
    }

    /// The fewest changes that make the entity turn as `wanted`. None if it does already.
    pub fn keys_for_swing<'a>(
        &self,
        keys: &impl Fn(&str) -> Option<&'a str>,
        wanted: Swing,
    ) -> Result<Vec<KeyChange>, SwingRefusal> {
        if !wanted.degrees.is_finite() || wanted.degrees.abs() < SAME_ANGLE {
            return Err(SwingRefusal::NoTurn);
        }
        if let Some(angles_key) = &self.swing_angles {
            return self.keys_for_free_swing(keys, angles_key, wanted);
        }
        let turn_key = self.turn_key().ok_or(SwingRefusal::DoesNotTurn)?;
        let (mut edit, axis_sign) = self.edit_for_axis(keys, wanted.axis)?;
        let mut degrees = wanted.degrees * axis_sign;
        if self.sign_means_towards_player(keys) && wanted.axis.z != 0.0 {
            // A hatch that is stood upright has no sign of that kind to keep.
            let is_upright = self.axis_index(keys) == 2;
            degrees = degrees.copysign(if is_upright {
                turn_key.read(keys) * self.sign(keys)
            } else {
                1.0
            });
        }
        if turn_key.whole && (degrees - degrees.round()).abs() > SAME_ANGLE {
            return Err(SwingRefusal::NotWhole { key: turn_key.key.clone(), degrees });
        }

        let written = turn_key.read(keys);
        let mut value = degrees.abs().copysign(written);
        if (value * self.sign(keys) < 0.0) != (degrees < 0.0) {
            let is_forced = self.negative_speed(keys) == Some(NegativeSpeed::SetsReverse);
            if value < 0.0 || is_forced || !self.offers(Effect::Reverse) {
                value = -value;
            } else {
                edit.set(self, keys, Effect::Reverse, !self.has(Effect::Reverse, keys));
            }
        }
        if (value - written).abs() > SAME_ANGLE {
            edit.changes.push(change(&turn_key.key, Some(write_number(value))));
        }
        Ok(edit.finish(keys))
    }

    /// The flag changes that choose a world axis, and -1 if the game's axis points the other
    /// way, else 1. This is all that a bobbing mover needs when it is turned.
    pub fn keys_for_axis<'a>(
        &self,
        keys: &impl Fn(&str) -> Option<&'a str>,
        axis: DVec3,
    ) -> Result<(Vec<KeyChange>, f64), SwingRefusal> {
        self.edit_for_axis(keys, axis).map(|(edit, sign)| (edit.finish(keys), sign))
    }

    fn edit_for_axis<'a>(
        &self,
        keys: &impl Fn(&str) -> Option<&'a str>,
        axis: DVec3,
    ) -> Result<(FlagEdit, f64), SwingRefusal> {
        let (axes, axis) = (self.world_axes(keys), axis.normalize_or_zero());
        let is_along =
            |index: &usize| axis != DVec3::ZERO && axes[*index].cross(axis).length() < SAME_AXIS;
        let present = self.axis_index(keys);
        let index = [present, 2, 0, 1].into_iter().find(is_along);
        let index = index.ok_or(SwingRefusal::SlantedAxis)?;
        let mut edit = FlagEdit { spawnflags: spawnflags(keys), changes: Vec::new() };
        if let Some(axis) = &self.axis
            && index != present
        {
            edit.changes.push(change(&axis.key, Some(axis.values[index].clone())));
        } else if index != present {
            for (slot, effect, letter) in [(0, Effect::XAxis, 'X'), (1, Effect::YAxis, 'Y')] {
                if slot == index && !self.offers(effect) {
                    return Err(SwingRefusal::NoAxisFlag(letter));
                }
                edit.set(self, keys, effect, slot == index);
            }
        }
        Ok((edit, axes[index].dot(axis).signum()))
    }

    fn keys_for_free_swing<'a>(
        &self,
        keys: &impl Fn(&str) -> Option<&'a str>,
        AnglesKey { key, goes_the_long_way, .. }: &AnglesKey,
        wanted: Swing,
    ) -> Result<Vec<KeyChange>, SwingRefusal> {
        if wanted.degrees.abs() >= 180.0 && !goes_the_long_way {
            return Err(SwingRefusal::TooFar);
        }
        let axis = wanted.axis.try_normalize().ok_or(SwingRefusal::NoTurn)?;
        let axes = self.world_axes(keys);
        // Each angle is interpolated on its own, so only these three axes give a true hinge.
        let mut slots = [(2, DVec3::Y), (0, DVec3::Z), (1, DVec3::X)].into_iter();
        let found = slots.find(|(index, _)| axes[*index].cross(axis).length() < SAME_AXIS);
        let (index, slot) = found.ok_or(SwingRefusal::SlantedAxis)?;
        let turn = slot * wanted.degrees * axes[index].dot(axis).signum();
        if self.turn_angles(keys).is_some_and(|present| present.abs_diff_eq(turn, SAME_ANGLE)) {
            return Ok(Vec::new());
        }
        Ok(vec![change(key, Some(turn.to_array().map(write_number).join(" ")))])
    }

    /// The world axes about which roll, pitch and yaw turn the entity at rest.
    fn world_axes<'a>(&self, keys: &impl Fn(&str) -> Option<&'a str>) -> [DVec3; 3] {
        euler_axes(self.rest_angles(keys))
    }

    fn turn_key(&self) -> Option<&NumberKey> {
        match self.kind {
            MoverKind::Rotating => self.speed.as_ref(),
            _ => self.swing.as_ref(),
        }
    }

    /// The rule that applies, if this is a hinged door with a negative speed.
    fn negative_speed<'a>(&self, keys: &impl Fn(&str) -> Option<&'a str>) -> Option<NegativeSpeed> {
        let applies = self.kind == MoverKind::HingedDoor && self.speed.as_ref()?.read(keys) < 0.0;
        applies.then_some(self.rules.negative_speed)
    }

    fn sign<'a>(&self, keys: &impl Fn(&str) -> Option<&'a str>) -> f64 {
        let flagged = self.has(Effect::Reverse, keys);
        let is_reversed = match self.negative_speed(keys) {
            Some(NegativeSpeed::SetsReverse) => true,
            Some(NegativeSpeed::Reverses) => !flagged,
            Some(NegativeSpeed::Instant | NegativeSpeed::Default) | None => flagged,
        };
        if is_reversed { -1.0 } else { 1.0 }
    }
}

/// Changes being gathered, with `spawnflags` held back so that it is written once.
struct FlagEdit {
    spawnflags: u32,
    changes: Vec<KeyChange>,
}

impl FlagEdit {
    fn set<'a>(
        &mut self,
        class: &MoverClass,
        keys: &impl Fn(&str) -> Option<&'a str>,
        effect: Effect,
        on: bool,
    ) {
        if class.has(effect, keys) == on {
            return;
        }
        let mask = class.mask(effect);
        self.spawnflags = if on { self.spawnflags | mask } else { self.spawnflags & !mask };
        let switches = class.switches.iter().filter(|switch| switch.does == effect);
        self.changes.extend(switches.map(|switch| change(&switch.key, on.then(|| "1".into()))));
    }

    fn finish<'a>(mut self, keys: &impl Fn(&str) -> Option<&'a str>) -> Vec<KeyChange> {
        if self.spawnflags != spawnflags(keys) {
            let value = (self.spawnflags != 0).then(|| self.spawnflags.to_string());
            self.changes.push(change("spawnflags", value));
        }
        self.changes
    }
}

fn change(key: &str, value: Option<String>) -> KeyChange {
    KeyChange { key: key.to_owned(), value }
}

fn short_way(degrees: f64) -> f64 {
    if degrees.abs() <= 180.0 { degrees } else { (degrees + 180.0).rem_euclid(360.0) - 180.0 }
}

/// The world axes about which roll, pitch and yaw turn something that has these angles.
pub fn euler_axes(angles: DVec3) -> [DVec3; 3] {
    let tidy = |axis: DVec3| axis.map(|part| (part * 1e12).round() / 1e12 + 0.0);
    let pitch_axis = axes_of_angles(DVec3::new(0.0, angles.y, 0.0)).y_axis;
    [tidy(axes_of_angles(angles).x_axis), tidy(pitch_axis), DVec3::Z]
}

fn angles_of_axes(axes: DMat3) -> DVec3 {
    if (axes.determinant() - 1.0).abs() > 0.01 {
        return DVec3::ZERO;
    }
    let forward = axes.x_axis;
    let left = axes.y_axis.reject_from(forward).normalize();
    let forward = forward.normalize();
    let axes = DMat3::from_cols(forward, left, forward.cross(left));
    let (yaw, pitch, roll) = axes.to_euler(EulerRot::ZYX);
    DVec3::new(pitch, yaw, roll).map(f64::to_degrees)
}

/// The single turn that takes the pose `rest` to the pose `rest + turn`.
fn swing_between(rest: DVec3, turn: DVec3) -> Swing {
    let [roll_axis, pitch_axis, yaw_axis] = euler_axes(rest);
    match turn.to_array().map(|degrees| degrees != 0.0) {
        [false, _, false] => Swing { axis: yaw_axis, degrees: turn.y },
        [true, false, false] => Swing { axis: pitch_axis, degrees: turn.x },
        [false, false, true] => Swing { axis: roll_axis, degrees: turn.z },
        _ => {
            let change = axes_of_angles(rest + turn) * axes_of_angles(rest).transpose();
            let (axis, radians) = DQuat::from_mat3(&change).normalize().to_axis_angle();
            Swing { axis, degrees: short_way(radians.to_degrees()) }
        }
    }
}
