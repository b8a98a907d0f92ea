//! How id Tech 4 prepares a map. Its spawn table is [`super::class::Class::of`].

use std::f32::consts::{FRAC_1_SQRT_2, TAU};

use glam::Vec3;
use jamb_assets::profile::{AngleKeys, MoverKind, Profile, WhenOpen};
use jamb_script::FRAME_MS;

use super::motion::{limited, snap};
use crate::level::{LevelEntity, Mover, SpawnRules, duration_ms};

/// What the game's pendulums swing by.
const GRAVITY: f32 = 1066.0;

pub struct Rules;

impl SpawnRules for Rules {
    /// The map's own `spawnclass` wins over its definition's.
    fn spawn_class(&self, entity: &LevelEntity, profile: &Profile) -> String {
        let stated =
            entity.keys.get("spawnclass").and_then(|it| profile.classes.spawn_classes.get(it));
        stated.unwrap_or(&entity.class).clone()
    }

    fn finish_mover(&self, mover: &mut Mover, entity: &LevelEntity) {
        // A func_door without `movedir` takes `angle` for its direction, and is not turned.
        if mover.class.angle_keys != AngleKeys::Direction || entity.value("movedir").is_some() {
            let correction =
                entity.spawn_axes_angles() - mover.ends[usize::from(mover.starts_open)].angles;
            for end in &mut mover.ends {
                end.angles += correction;
            }
        }
        let local = entity.local_bounds.grown(Vec3::NEG_ONE);
        match mover.kind() {
            MoverKind::Plat => {
                let height = entity
                    .number("height")
                    .unwrap_or(local.size().z - entity.number("lip").unwrap_or(8.0));
                mover.ends[0].position.z = mover.ends[1].position.z - height;
                mover.duration_ms = duration_ms(height, mover.speed);
                mover.wait_seconds = entity.number("wait").unwrap_or(1.0);
            }
            MoverKind::Bobbing => sway(mover, 500.0 * mover.speed),
            MoverKind::Pendulum => {
                let natural = (GRAVITY / (3.0 * local.min.z.abs().max(8.0))).sqrt() / TAU;
                sway(
                    mover,
                    500.0 / entity.number("freq").filter(|it| *it > 0.0).unwrap_or(natural),
                );
            }
            MoverKind::Scripted => finish_scripted(mover, entity),
            _ => {}
        }
        if !mover.has_two_ends() {
            return;
        }
        if mover.class.rules.wait_makes_it_return && mover.wait_seconds >= 0.0 {
            mover.when_open = WhenOpen::Returns;
        }
        // Moves last whole frames. On Doom 3's own doors and plats, `time` wins over `speed`.
        let stated = mover.class.time_key.as_ref().and_then(|key| entity.number(key));
        let stated = stated.filter(|seconds| *seconds > 0.0);
        let unrounded = stated.map_or(mover.duration_ms, |seconds| duration_ms(seconds, 1.0));
        mover.set_duration((unrounded as u32).next_multiple_of(FRAME_MS as u32) as i32);
    }

    fn door_notes(
        &self,
        door: &Mover,
        _leader: &Mover,
        entities: &[LevelEntity],
    ) -> Vec<&'static str> {
        let entity = &entities[door.entity];
        let is_set = |key| {
            entity.value(key).is_some_and(|it| jamb_assets::profile::read_vector(it).length() > 0.0)
        };
        let notes = [
            (is_set("locked"), "It starts locked."),
            (
                door.starts_open && (is_set("start_rotate") || is_set("start_position")),
                "It starts only part of the way open.",
            ),
            (is_set("translate"), "It slides as it turns."),
        ];
        notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note).collect()
    }

    /// The key counts half swings.
    fn frequency_of_one_second(&self) -> f64 {
        2.0
    }

    /// A start marks the feet.
    fn player_start_lift(&self) -> f32 {
        25.0
    }
}

/// The game takes the stated reach for a speed, so a slow mover goes much further than it.
fn sway(mover: &mut Mover, quarter_ms: f32) {
    let quarter_ms = limited(quarter_ms as i32);
    mover.rate *= FRAC_1_SQRT_2 * quarter_ms as f32 / 500.0;
    mover.duration_ms = 4 * quarter_ms;
}

/// A riser's climb, and an elevator's floors.
fn finish_scripted(mover: &mut Mover, entity: &LevelEntity) {
    let class = std::sync::Arc::clone(&mover.class);
    if let (Some(rate), Some(seconds)) = (&class.height, &class.speed) {
        let [rate, seconds] = [rate, seconds].map(|key| key.read(&entity.values()) as f32);
        mover.ends[1].position.z += rate * seconds;
        mover.duration_ms = snap(duration_ms(seconds, 1.0));
    }
    let mut floors: Vec<(i32, Vec3)> = Vec::new();
    for pair in entity.keys.properties() {
        let floor = pair
            .key()
            .to_ascii_lowercase()
            .strip_prefix("floorpos_")
            .and_then(|it| it.parse().ok());
        floors.extend(floor.zip(entity.keys.vector(pair.key()).map(|point| point.as_vec3())));
    }
    floors.sort_by_key(|(floor, _)| *floor);
    mover.stops = floors.into_iter().map(|(_, point)| point).collect();
}
