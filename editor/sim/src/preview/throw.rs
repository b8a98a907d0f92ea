//! Which entities lead somewhere, and how to aim a jump pad.

use glam::DVec3;
use jamb_assets::profile::{KeyChange, MoverKind};
use jamb_document::{EntityId, format_vector};

use super::settings::set;
use crate::level::{Behaviour, Launch, Level};

/// The least that a throw rises above the pad and above the landing place.
const LEAST_RISE: f64 = 16.0;

/// What a mapper places to say where an entity leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Corners,
    Landing,
    Destination,
}

/// What makes a jump pad throw as wanted.
#[derive(Clone, Debug, PartialEq)]
pub enum Aim {
    /// Where its target must be.
    Target(DVec3),
    Keys(Vec<KeyChange>),
}

impl Level {
    /// Also for a train, a pad or a teleporter that leads nowhere yet.
    pub fn route(&self, id: EntityId) -> Option<Route> {
        let entity = &self.entities[self.number_of(id)?];
        if self.profile.mover(&entity.class).is_some_and(|it| it.kind == MoverKind::Train) {
            return entity.has_model.then_some(Route::Corners);
        } else if self.rules.launch(entity).is_some() {
            return Some(Route::Landing);
        }
        let with_a_target = self.rules.behaviour(entity, Some(entity), self.gravity);
        matches!(with_a_target, Some(Behaviour::Teleport { .. })).then_some(Route::Destination)
    }

    /// For a free flight whose feet rise to the height `peak` and come down at `landing`. A player
    /// who leaves the pad by its side lands a little off, as [`Self::travel`] then shows.
    pub fn aim(&self, pad: EntityId, landing: DVec3, peak: f64) -> Option<Aim> {
        let pad = &self.entities[self.number_of(pad)?];
        let launch = self.rules.launch(pad)?;
        let gravity = f64::from(self.gravity);
        let bounds = pad.drawn_bounds().moved(pad.origin);
        let centre = bounds.centre().as_dvec3();
        let depth = f64::from(bounds.size().z).max(1.0);
        let top = f64::from(bounds.max.z);
        let peak = peak.max(top.max(landing.z) + LEAST_RISE);

        let upward = (2.0 * gravity * (peak - top)).sqrt();
        let entering = match launch {
            Launch::Updraught { jump_speed } => f64::from(jump_speed),
            _ => upward,
        };
        let rising_seconds = upward / gravity;
        let seconds = 2.0 * depth / (entering + upward)
            + rising_seconds
            + (2.0 * (peak - landing.z) / gravity).sqrt();
        let sideways = (landing - centre).truncate() / seconds;
        Some(match launch {
            Launch::ToTarget => {
                Aim::Target((centre + (sideways * rising_seconds).extend(peak - top)).round())
            }
            Launch::Velocity { per_speed } => {
                keys_for(sideways.extend(upward) / f64::from(per_speed))
            }
            Launch::Updraught { .. } => {
                let gain = (upward * upward - entering * entering) / (2.0 * depth);
                keys_for(sideways.extend((gravity + gain).max(1.0)))
            }
        })
    }
}

fn keys_for(push: DVec3) -> Aim {
    let pitch = -push.z.atan2(push.truncate().length()).to_degrees();
    let yaw = push.y.atan2(push.x).to_degrees().rem_euclid(360.0);
    let angles = (DVec3::new(pitch, yaw, 0.0) * 100.0).round() / 100.0 + 0.0;
    let mut changes = set("speed", (push.length() * 10.0).round() / 10.0);
    changes.push(KeyChange { key: "angle".into(), value: None });
    changes.push(KeyChange { key: "angles".into(), value: Some(format_vector(angles)) });
    Aim::Keys(changes)
}
