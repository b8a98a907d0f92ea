//! The keys that make a mover go a wanted distance, or take a wanted time.

use glam::DVec3;
use jamb_assets::profile::{Effect, KeyChange, MoverKind, NumberKey, SpeedUnit, Swing};
use jamb_document::edit::Outcome;
use jamb_document::{EntityId, format_number, format_vector};

use super::summary::Motion;
use crate::level::{Level, Mover};

/// What stands in for a lip of 0, where the game takes that for its default.
const NEARLY_ZERO: f64 = 0.01;

impl Level {
    /// The changes that give a mover this [`Motion::amount`].
    pub fn keys_for_amount(&self, id: EntityId, wanted: f64) -> Outcome<Vec<KeyChange>> {
        let mover = self.named_mover(id)?;
        let class = &mover.class;
        let keys = self.entities[mover.entity].values();
        let scaled = |key: &NumberKey, present: f64| match key.read(&keys) {
            0.0 => set(&key.key, wanted.abs()),
            value => set(&key.key, value * wanted.abs() / present),
        };
        let changes = match self.motion_of(mover) {
            Motion::Slide { direction, distance } => match (&class.slide_key, &class.lip) {
                (Some(key), _) => {
                    let slide = (direction * wanted * 1e3).round() / 1e3 + 0.0;
                    Some(vec![KeyChange { key: key.clone(), value: Some(format_vector(slide)) }])
                }
                (None, lip) => lip.as_ref().map(|lip| {
                    set(&lip.key, written_lip(lip, lip.read(&keys) + distance - wanted))
                }),
            },
            Motion::Lift { .. } if wanted < 1.0 => {
                return Err("a lift goes down from where it is drawn: draw it at the top".into());
            }
            Motion::Lift { .. } => class.height.as_ref().map(|height| set(&height.key, wanted)),
            Motion::Bob { reach, .. } => class.height.as_ref().map(|height| scaled(height, reach)),
            Motion::Sway { swing, .. } => class.speed.as_ref().map(|it| scaled(it, swing.degrees)),
            Motion::Turn { swing, .. } | Motion::Spin { swing, .. } => {
                Some(class.keys_for_swing(&keys, Swing { degrees: wanted, ..swing })?)
            }
            Motion::Path { .. } | Motion::Other => None,
        };
        changes.ok_or_else(|| "no key of this class says how far it goes".into())
    }

    /// The changes that make a mover take these [`super::MoverSummary::seconds`].
    pub fn keys_for_seconds(&self, id: EntityId, seconds: f64) -> Outcome<Vec<KeyChange>> {
        let mover = self.named_mover(id)?;
        let class = &mover.class;
        if seconds <= 0.0 {
            return Err("a move needs a time above 0".into());
        }
        let keys = self.entities[mover.entity].values();
        let ratio = seconds * 1000.0 / f64::from(mover.duration_ms);
        let speed = class.speed.as_ref();
        let changes = match self.motion_of(mover) {
            Motion::Spin { swing, .. } => {
                return self.keys_for_amount(id, (360.0 / seconds).copysign(swing.degrees));
            }
            Motion::Bob { .. } => speed.map(|it| set(&it.key, it.read(&keys) * ratio)),
            Motion::Sway { .. } => {
                let frequency = self.rules.frequency_of_one_second() / seconds;
                class.frequency.as_ref().map(|it| set(&it.key, frequency))
            }
            Motion::Turn { .. } if mover.kind() == MoverKind::Pendulum => {
                speed.map(|it| set(&it.key, it.read(&keys) / ratio))
            }
            Motion::Path { .. } | Motion::Other => None,
            motion => {
                let distance = motion.amount().unwrap_or_default().abs();
                // Rounded up, so that the move never takes a frame longer than was asked.
                let speed_over = |distance: f64| (distance / seconds * 100.0 - 1e-3).ceil() / 100.0;
                let value = match class.rules.speed_unit {
                    SpeedUnit::MetresPerSecond if mover.swing.is_none() => {
                        speed_over(distance / self.profile.units_per_metre)
                    }
                    SpeedUnit::PerSecond | SpeedUnit::MetresPerSecond => speed_over(distance),
                    SpeedUnit::MillisecondsPerSwing => seconds * 1000.0,
                    SpeedUnit::SecondsPerSwing => seconds,
                };
                let timed = class.time_key.as_ref().map(|key| set(key, seconds));
                timed.or(speed.map(|it| set(&it.key, value)))
            }
        };
        changes.ok_or_else(|| "no key of this class says how long it takes".into())
    }

    /// The changes that give a train, or a mover with two ends, this many units a second.
    pub fn keys_for_speed(&self, id: EntityId, speed: f64) -> Outcome<Vec<KeyChange>> {
        let mover = self.named_mover(id)?;
        let class = &mover.class;
        let is_a_speed = class.rules.speed_unit == SpeedUnit::PerSecond && class.time_key.is_none();
        match &class.speed {
            _ if speed <= 0.0 => Err("a move needs a speed above 0".into()),
            _ if !mover.has_two_ends() && mover.kind() != MoverKind::Train => {
                Err("this class has no steady speed".into())
            }
            Some(key) if is_a_speed => Ok(set(&key.key, speed)),
            _ => {
                let distance = self.motion_of(mover).amount().unwrap_or(1.0);
                self.keys_for_seconds(id, distance.abs() / speed)
            }
        }
    }

    /// The changes that make a mover bob along, or turn about, this axis.
    pub fn keys_for_axis(&self, id: EntityId, axis: DVec3) -> Outcome<Vec<KeyChange>> {
        let mover = self.named_mover(id)?;
        let keys = self.entities[mover.entity].values();
        match self.motion_of(mover) {
            Motion::Turn { swing, .. } | Motion::Spin { swing, .. } => {
                Ok(mover.class.keys_for_swing(&keys, Swing { axis, ..swing })?)
            }
            Motion::Bob { .. } => Ok(mover.class.keys_for_axis(&keys, axis)?.0),
            Motion::Sway { swing, .. } if swing.axis.cross(axis).length() < 1e-4 => Ok(Vec::new()),
            // A pendulum swings in roll unless a flag makes that pitch.
            Motion::Sway { .. } if mover.class.offers(Effect::YAxis) && axis.z == 0.0 => {
                let flags = self.entities[mover.entity].keys.spawnflags();
                Ok(set("spawnflags", f64::from(flags ^ mover.class.mask(Effect::YAxis))))
            }
            _ => Err("no key of this class chooses its axis".into()),
        }
    }

    fn named_mover(&self, id: EntityId) -> Outcome<&Mover> {
        let mover = self.number_of(id).and_then(|number| self.mover_of(number));
        mover.ok_or_else(|| "the game does not move this entity".into())
    }
}

fn written_lip(key: &NumberKey, lip: f64) -> f64 {
    let lip = if key.whole { lip.round() } else { (lip * 100.0).round() / 100.0 };
    match lip {
        0.0 if key.keeps_zero || key.default == 0.0 => 0.0,
        0.0 if key.whole => 1.0,
        0.0 => NEARLY_ZERO,
        _ => lip,
    }
}

pub(super) fn set(key: &str, number: f64) -> Vec<KeyChange> {
    let value = format_number((number * 1e3).round() / 1e3 + 0.0);
    vec![KeyChange { key: key.to_owned(), value: Some(value) }]
}
