//! How Half-Life prepares a map.

use glam::Vec3;
use jamb_assets::profile::{AngleKeys, MoverKind, OpenedBy, Profile, WhenOpen};

use super::logic::schedule_of;
use super::walk::{HULL, JUMP_SPEED};
use crate::collision::Tracing;
use crate::level::{
    Behaviour, Call, Launch, LevelEntity, Mover, SpawnRules, direction_of, duration_ms,
    target_calls,
};
use crate::math::Bounds;
use crate::player::Hull;

const PLAT_LIP: f32 = 8.0;
const BUTTON_STAYS_PUT: u32 = 1;
pub const BUTTON_TOUCH: u32 = 256;
pub const PLAT_TOGGLE: u32 = 1;
pub const CORNER_TELEPORTS: u32 = 2;
pub const PUSH_ONCE: u32 = 1;

pub struct Rules;

impl SpawnRules for Rules {
    fn behaviour(
        &self,
        entity: &LevelEntity,
        target: Option<&LevelEntity>,
        _gravity: f32,
    ) -> Option<Behaviour> {
        match entity.class.as_str() {
            "trigger_push" => Some(Behaviour::Push { velocity: push_of(entity) }),
            "trigger_teleport" => {
                Some(Behaviour::teleport(target, 1.0 - HULL.standing.min.z, false))
            }
            _ => None,
        }
    }

    fn launch(&self, entity: &LevelEntity) -> Option<Launch> {
        let launch = match entity.keys.spawnflags() & PUSH_ONCE {
            0 => Launch::Updraught { jump_speed: JUMP_SPEED },
            _ => Launch::Velocity { per_speed: 1.0 },
        };
        (entity.class == "trigger_push").then_some(launch)
    }

    fn jumps_to(&self, corner: &LevelEntity) -> bool {
        corner.keys.spawnflags() & CORNER_TELEPORTS != 0
    }

    fn hull(&self, _profile: &Profile) -> Hull {
        HULL
    }

    fn tracing(&self) -> Tracing {
        Tracing::HULLS
    }

    fn calls<'a>(&self, entity: &'a LevelEntity, profile: &Profile) -> Vec<Call<'a>> {
        let call = |key, name| Call { key, name, action: None };
        let key = match entity.class.as_str() {
            "multi_manager" => {
                return schedule_of(entity).into_iter().map(|(name, _)| call(name, name)).collect();
            }
            "func_door" | "func_door_rotating" => "netname",
            "path_corner" => "message",
            _ => return target_calls(entity, profile),
        };
        let mut calls = target_calls(entity, profile);
        calls.extend(entity.keys.get(key).map(|name| call(key, name)));
        calls
    }

    fn door_notes(
        &self,
        door: &Mover,
        _leader: &Mover,
        entities: &[LevelEntity],
    ) -> Vec<&'static str> {
        let mut notes = Vec::new();
        if door.opens_away && door.has_own_name {
            notes.push(
                "When it is fired, its way depends on where the player who set it off faces.",
            );
        }
        if entities[door.entity].keys.get("master").is_some() {
            notes.push("It is locked while its master is off.");
        }
        notes
    }

    fn finish_mover(&self, mover: &mut Mover, entity: &LevelEntity) {
        if mover.class.angle_keys == AngleKeys::Direction {
            let direction = direction_of(entity.angles());
            mover.slide_along(entity, direction, direction.abs().dot(entity.drawn_bounds().size()));
        }
        match mover.kind() {
            MoverKind::SlidingDoor | MoverKind::HingedDoor => finish_door(mover, entity),
            MoverKind::Button => finish_button(mover, entity),
            MoverKind::Plat => {
                mover.lower_plat(entity, entity.local_bounds.size().z - PLAT_LIP);
                mover.ends[0].angles = Vec3::ZERO;
                mover.ends[1].angles = turn_of(mover, entity);
            }
            MoverKind::Rotating if mover.speed < 0.0 => {
                mover.speed = 0.0;
                mover.rate = Vec3::ZERO;
                mover.swing = None;
            }
            MoverKind::Pendulum => {
                let turn = turn_of(mover, entity);
                mover.ends[1].angles += turn;
                mover.travel = turn.length();
                mover.rate = Vec3::ZERO;
                // A steady pull brings it to the centre in a quarter of its period.
                mover.duration_ms = duration_ms(32.0_f32.sqrt() * mover.travel, mover.speed);
            }
            _ => {}
        }
    }

    fn link_movers(
        &self,
        movers: &mut [Mover],
        entities: &[LevelEntity],
        _names: &mut [Option<&str>],
    ) {
        for mover in movers {
            let entity = &entities[mover.entity];
            let flags = entity.keys.spawnflags();
            match mover.kind() {
                MoverKind::Button if flags & BUTTON_TOUCH != 0 => {
                    mover.opened_by = Some(OpenedBy::Touch);
                }
                MoverKind::Button if mover.has_health => mover.opened_by = None,
                MoverKind::Plat if flags & PLAT_TOGGLE != 0 => {
                    mover.opened_by = None;
                    mover.field = None;
                    mover.when_open = WhenOpen::Toggles;
                }
                MoverKind::Plat => mover.field = Some(plat_field(mover, entity)),
                _ if !mover.is_solid && mover.opened_by == Some(OpenedBy::Touch) => {
                    mover.opened_by = None;
                }
                _ => {}
            }
        }
    }
}

/// Of a `trigger_push` or a conveyor.
pub fn push_of(entity: &LevelEntity) -> Vec3 {
    direction_of(entity.angles()) * entity.nonzero("speed").unwrap_or(100.0)
}

fn turn_of(mover: &Mover, entity: &LevelEntity) -> Vec3 {
    mover.class.turn_angles(&entity.keys.keys()).unwrap_or_default().as_vec3()
}

fn finish_door(door: &mut Mover, entity: &LevelEntity) {
    door.has_health = false;
    door.is_shootable = false;
    door.opens_away &= door.class.axis_index(&entity.keys.keys()) == 2;
    if door.returns() && door.wait_seconds <= 0.0 {
        door.when_open = WhenOpen::Stays;
    }
    // `skin` fills it with something, such as water.
    let is_filled = door.kind() == MoverKind::SlidingDoor && entity.nonzero("skin").is_some();
    door.is_solid &= !is_filled;
    door.is_silent |= is_filled;
}

fn finish_button(button: &mut Mover, entity: &LevelEntity) {
    button.has_health = entity.number("health").is_some_and(|health| health > 0.0);
    button.is_shootable = button.has_health;
    if button.wait_seconds == -1.0 {
        button.when_open = WhenOpen::Stays;
    }
    let stays_put = button.travel < 1.0 || entity.keys.spawnflags() & BUTTON_STAYS_PUT != 0;
    if button.class.angle_keys == AngleKeys::Direction && stays_put {
        button.ends[1] = button.ends[0];
        button.travel = 0.0;
        button.duration_ms = 1;
    }
}

/// The game adds to the far sides what Quake takes from them, so the field lies off centre.
fn plat_field(plat: &Mover, entity: &LevelEntity) -> Bounds {
    let mut field = plat.shaft_field(entity.local_bounds, PLAT_LIP, false);
    for axis in 0..2 {
        if entity.local_bounds.size()[axis] > 50.0 {
            field.max[axis] += 50.0;
        }
    }
    field.moved(entity.origin)
}
