//! How Quake II prepares a map.

use jamb_assets::profile::{MoverKind, OpenedBy, Profile};
use jamb_document::Entity;

use super::acceleration::{Pace, Progress};
use super::walk::HULL;
use crate::collision::Tracing;
use crate::engines::edicts::PUSH_PER_SPEED;
use crate::level::{
    Behaviour, Call, Launch, LevelEntity, Mover, SpawnRules, duration_ms, stated_gravity,
    target_calls,
};
use crate::player::Hull;

pub const CORNER_TELEPORTS: u32 = 1;
const PLAT_LOW_TRIGGER: u32 = 1;
const EXIT_LIFT: f32 = 10.0;
/// An accelerated move is timed for at most this many frames.
const LONGEST_TIMED: i32 = 6000;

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
            "misc_teleporter" => Some(Behaviour::teleport(target, EXIT_LIFT, false)),
            _ => None,
        }
    }

    fn launch(&self, entity: &LevelEntity) -> Option<Launch> {
        (entity.class == "trigger_push").then_some(Launch::Velocity { per_speed: PUSH_PER_SPEED })
    }

    fn jumps_to(&self, corner: &LevelEntity) -> bool {
        corner.keys.spawnflags() & CORNER_TELEPORTS != 0
    }

    fn hull(&self, _profile: &Profile) -> Hull {
        HULL
    }

    fn tracing(&self) -> Tracing {
        Tracing::FINE_BRUSHES
    }

    fn gravity(&self, worldspawn: &Entity, profile: &Profile) -> f32 {
        stated_gravity(worldspawn, profile)
    }

    fn calls<'a>(&self, entity: &'a LevelEntity, profile: &Profile) -> Vec<Call<'a>> {
        let mut calls = target_calls(entity, profile);
        if entity.class == "path_corner"
            && let Some(name) = entity.keys.get("pathtarget")
        {
            calls.push(Call { key: "pathtarget", name, action: None });
        }
        calls
    }

    fn finish_mover(&self, mover: &mut Mover, entity: &LevelEntity) {
        if mover.kind() == MoverKind::Plat {
            mover.lower_plat(entity, entity.local_bounds.size().z - mover.lip(entity));
        }
    }

    fn finish_team(&self, movers: &mut [Mover], leader: usize) {
        if movers[leader].class.is_door() {
            finish_together(movers, leader);
        }
    }

    fn link_movers(
        &self,
        movers: &mut [Mover],
        entities: &[LevelEntity],
        _names: &mut [Option<&str>],
    ) {
        for mover in movers.iter_mut().filter(|mover| mover.has_two_ends()) {
            let entity = &entities[mover.entity];
            let pace = Pace::of(mover, entity);
            if !pace.is_steady() {
                mover.duration_ms = accelerated_frames(mover.travel, pace) * 100;
            } else if mover.kind() == MoverKind::Plat {
                mover.duration_ms = duration_ms(mover.travel, pace.speed);
            }
            if mover.kind() == MoverKind::Plat {
                let is_low = entity.keys.spawnflags() & PLAT_LOW_TRIGGER != 0;
                mover.opened_by = Some(OpenedBy::Approach);
                mover.field =
                    Some(mover.shaft_field(entity.local_bounds, mover.lip(entity), is_low));
            }
        }
    }
}

fn accelerated_frames(distance: f32, pace: Pace) -> i32 {
    let mut progress = Progress::default();
    progress.restart(distance);
    let mut frames = 1;
    while frames < LONGEST_TIMED && progress.advance(pace) {
        frames += 1;
    }
    frames
}

/// Quake II rescales a team's speeds so that all take as long as the shortest move would.
fn finish_together(movers: &mut [Mover], leader: usize) {
    let team = movers[leader].team.clone();
    let shortest = team.iter().map(|&member| movers[member].travel).fold(f32::INFINITY, f32::min);
    let seconds = shortest / movers[leader].speed;
    if seconds > 0.0 {
        let duration = duration_ms(shortest, movers[leader].speed);
        for member in team {
            (movers[member].speed, movers[member].duration_ms) =
                (movers[member].travel / seconds, duration);
        }
    }
}
