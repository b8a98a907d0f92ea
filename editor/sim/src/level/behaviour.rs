//! What spawn tables make of triggers, relays and their kind.

use glam::Vec3;

use super::entity::LevelEntity;
use crate::math::{Pose, unit};

/// What an entity that is no mover does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Behaviour {
    /// Fires, then rests; for good unless the wait is positive.
    Multiple {
        wait_seconds: f32,
    },
    /// The same, but a use switches it off or on.
    Sensor {
        wait_seconds: f32,
    },
    Relay,
    /// A relay that can be disabled. It fires only the calls of `event`, if that is given.
    WaitingRelay {
        seconds: f32,
        event: Option<&'static str>,
    },
    /// Makes what it targets active or inactive; with `None`, the opposite of what it is.
    Activator {
        activates: Option<bool>,
    },
    Delay {
        seconds: f32,
    },
    Always,
    Print,
    Speaker,
    Push {
        velocity: Vec3,
    },
    Teleport {
        destination: Pose,
        /// Whether a walking player passes through it.
        is_for_spectators: bool,
    },
    Hurt {
        damage: i32,
        interval_ms: i32,
    },
    /// A pad or a teleporter with nowhere to send the player, for this reason.
    Broken(&'static str),
}

impl Behaviour {
    pub const NO_TARGET: Self = Self::Broken("its target names nothing");

    /// To `lift` above the target.
    pub fn teleport(target: Option<&LevelEntity>, lift: f32, is_for_spectators: bool) -> Self {
        let Some(target) = target else { return Self::NO_TARGET };
        let position = target.origin + Vec3::Z * lift;
        Self::Teleport {
            destination: Pose { position, angles: target.angles() },
            is_for_spectators,
        }
    }

    /// A `trigger_hurt`.
    pub fn hurt(entity: &LevelEntity) -> Self {
        const SLOW: u32 = 16;
        let interval_ms = if entity.keys.spawnflags() & SLOW != 0 { 1000 } else { 100 };
        Self::Hurt { damage: entity.nonzero("dmg").unwrap_or(5.0) as i32, interval_ms }
    }

    /// The throw whose highest point is `apex`.
    pub fn jump_pad(pad: &LevelEntity, apex: Vec3, gravity: f32) -> Self {
        let to_apex = apex - Pose::at(pad.origin).world_box(pad.local_bounds).centre();
        if to_apex.z <= 0.0 {
            return Self::Broken("its target must be above its centre");
        }
        let seconds = (to_apex.z / (0.5 * gravity)).sqrt();
        let level = to_apex.with_z(0.0);
        Self::Push {
            velocity: (unit(level) * (level.length() / seconds)).with_z(seconds * gravity),
        }
    }
}
