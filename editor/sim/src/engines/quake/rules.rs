//! How Quake prepares a map.

use glam::Vec3;
use jamb_assets::profile::{AngleKeys, MoverKind, OpenedBy, Profile, TrainAnchor, WhenOpen};

use super::chains::link_doors;
use super::state::key_of;
use super::travel::SHORTEST_TRAVEL;
use super::walk::HULL;
use crate::collision::Tracing;
use crate::engines::edicts::PUSH_PER_SPEED;
use crate::level::{
    Behaviour, Call, Launch, LevelEntity, Mover, SpawnRules, TrainPath, direction_of, duration_ms,
    target_calls,
};
use crate::math::{Bounds, axes};
use crate::player::Hull;

/// A teleporter's exit marks the floor, and the player's origin is above it.
const EXIT_LIFT: f32 = 27.0;
const PLAT_LIP: f32 = 8.0;
pub const SECRET_SPEED: f32 = 50.0;
pub const SECRET_PAUSE_SECONDS: f32 = 1.0;

pub struct Rules;

impl SpawnRules for Rules {
    fn behaviour(
        &self,
        entity: &LevelEntity,
        target: Option<&LevelEntity>,
        _gravity: f32,
    ) -> Option<Behaviour> {
        match entity.class.as_str() {
            "trigger_push" => Some(Behaviour::Push { velocity: entity.push_velocity() }),
            "trigger_teleport" => {
                let is_exit = target.is_some_and(|it| it.class == "info_teleport_destination");
                Some(Behaviour::teleport(target, if is_exit { EXIT_LIFT } else { 0.0 }, false))
            }
            _ => None,
        }
    }

    fn launch(&self, entity: &LevelEntity) -> Option<Launch> {
        (entity.class == "trigger_push").then_some(Launch::Velocity { per_speed: PUSH_PER_SPEED })
    }

    fn hull(&self, _profile: &Profile) -> Hull {
        HULL
    }

    fn tracing(&self) -> Tracing {
        Tracing::HULLS
    }

    fn pivots_on_target(&self, class: &str) -> bool {
        class.starts_with("rotate_")
    }

    fn finish_mover(&self, mover: &mut Mover, entity: &LevelEntity) {
        let size = entity.drawn_bounds().size();
        let is_quiet = entity.nonzero("sounds").is_none();
        match mover.kind() {
            _ if entity.class == "func_door_secret" => return finish_secret_door(mover, entity),
            MoverKind::Train => {
                if mover.class.rules.train_anchor == TrainAnchor::LowestCorner {
                    mover.anchor = entity.drawn_bounds().min;
                }
                mover.is_silent |= is_quiet;
            }
            MoverKind::Plat => mover.lower_plat(entity, size.z - PLAT_LIP),
            _ if mover.class.angle_keys == AngleKeys::Direction => {
                // The sum is taken before its sign is dropped, so a diagonal door can fall short.
                let direction = direction_of(entity.angles());
                mover.slide_along(entity, direction, direction.dot(size).abs());
            }
            _ => {}
        }
        if mover.kind() == MoverKind::SlidingDoor {
            mover.is_silent |= is_quiet;
            if key_of(entity) != 0 {
                mover.wait_seconds = -1.0;
                if mover.returns() {
                    mover.when_open = WhenOpen::Stays;
                }
            }
        }
        if mover.has_two_ends() {
            mover.duration_ms = mover.duration_ms.max(duration_ms(SHORTEST_TRAVEL, 1.0));
        }
    }

    fn calls<'a>(&self, entity: &'a LevelEntity, profile: &Profile) -> Vec<Call<'a>> {
        let kills = entity.keys.get("killtarget").is_some_and(|name| !name.is_empty());
        if kills && fires_its_target(entity) { Vec::new() } else { target_calls(entity, profile) }
    }

    fn link_movers(
        &self,
        movers: &mut [Mover],
        entities: &[LevelEntity],
        names: &mut [Option<&str>],
    ) {
        link_doors(movers, entities, names);
        for mover in movers.iter_mut().filter(|it| it.kind() == MoverKind::Plat) {
            if mover.opened_by == Some(OpenedBy::Approach) {
                mover.field = Some(plat_field(mover, &entities[mover.entity]));
            }
        }
    }

    fn train_fault(&self, _train: &Mover, path: &TrainPath) -> Option<&'static str> {
        match path.loops_to {
            _ if path.corners.is_empty() => {
                Some("its target names no corner, which stops the game")
            }
            None => Some("its last corner has no target, so heading there stops the game"),
            Some(_) => None,
        }
    }
}

/// Whether `target` is only something to fire, and not a path or a destination.
fn fires_its_target(entity: &LevelEntity) -> bool {
    let class = entity.class.as_str();
    ["func_door", "func_button", "trigger_", "item_", "weapon_"]
        .iter()
        .any(|it| class.starts_with(it))
        && class != "trigger_teleport"
}

/// Where a secret door is after stepping back, and after sliding.
pub fn secret_stops(door: &LevelEntity) -> [Vec3; 2] {
    const FIRST_LEFT: u32 = 2;
    const FIRST_DOWN: u32 = 4;
    let facing = axes(door.angles());
    let back = match door.keys.spawnflags() {
        flags if flags & FIRST_DOWN != 0 => -facing.z_axis,
        flags if flags & FIRST_LEFT != 0 => facing.y_axis,
        _ => -facing.y_axis,
    };
    let size = door.drawn_bounds().size();
    let leg = |key, axis: Vec3| axis * door.nonzero(key).unwrap_or(axis.dot(size).abs());
    let first = door.origin + leg("t_width", back);
    [first, first + leg("t_length", facing.x_axis)]
}

fn finish_secret_door(mover: &mut Mover, entity: &LevelEntity) {
    const ALWAYS_SHOOT: u32 = 16;
    let [first, second] = secret_stops(entity);
    let legs = [first.distance(entity.origin), second.distance(first)];
    let seconds: f32 = legs.map(|leg| (leg / SECRET_SPEED).max(SHORTEST_TRAVEL)).iter().sum();
    mover.ends[1].position = second;
    mover.travel = legs.iter().sum();
    mover.speed = SECRET_SPEED;
    mover.duration_ms = duration_ms(seconds + SECRET_PAUSE_SECONDS, 1.0);
    mover.is_shootable =
        entity.keys.get("targetname").is_none() || entity.keys.spawnflags() & ALWAYS_SHOOT != 0;
    mover.has_health |= mover.is_shootable;
}

/// The game forgets the plat's origin here.
fn plat_field(plat: &Mover, entity: &LevelEntity) -> Bounds {
    const LOW_TRIGGER: u32 = 1;
    let is_low = entity.keys.spawnflags() & LOW_TRIGGER != 0;
    plat.shaft_field(entity.drawn_bounds(), PLAT_LIP, is_low)
}
