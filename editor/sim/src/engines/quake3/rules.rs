//! How Quake III prepares a map.

use jamb_assets::profile::{MoverKind, Profile};
use jamb_document::Entity;

use crate::level::{Behaviour, LevelEntity, Mover, SpawnRules, TrainPath, stated_gravity};

const SPECTATOR_TELEPORTER: u32 = 1;

pub struct Rules;

impl SpawnRules for Rules {
    fn behaviour(
        &self,
        entity: &LevelEntity,
        target: Option<&LevelEntity>,
        gravity: f32,
    ) -> Option<Behaviour> {
        Some(match entity.class.as_str() {
            "trigger_multiple" => {
                Behaviour::Multiple { wait_seconds: entity.number("wait").unwrap_or(0.5) }
            }
            "target_relay" => Behaviour::Relay,
            "target_delay" => {
                let seconds = entity.number("delay").or(entity.number("wait"));
                Behaviour::Delay { seconds: seconds.filter(|it| *it != 0.0).unwrap_or(1.0) }
            }
            "trigger_always" => Behaviour::Always,
            "target_print" => Behaviour::Print,
            "target_speaker" => Behaviour::Speaker,
            "trigger_push" => match target {
                Some(apex) => Behaviour::jump_pad(entity, apex.origin, gravity),
                None => Behaviour::NO_TARGET,
            },
            "trigger_teleport" | "target_teleporter" => Behaviour::teleport(
                target,
                1.0,
                entity.keys.spawnflags() & SPECTATOR_TELEPORTER != 0,
            ),
            "trigger_hurt" => Behaviour::hurt(entity),
            _ => return None,
        })
    }

    fn gravity(&self, worldspawn: &Entity, _profile: &Profile) -> f32 {
        stated_gravity(worldspawn)
    }

    fn finish_mover(&self, mover: &mut Mover, _entity: &LevelEntity) {
        if mover.kind() == MoverKind::Plat {
            mover.wait_seconds = 1.0;
        }
    }

    /// A member goes in right after the leader, which takes over its name.
    fn join_team(
        &self,
        movers: &mut [Mover],
        leader: usize,
        member: usize,
        names: &mut [Option<&str>],
    ) {
        movers[leader].team.insert(1, member);
        if let Some(name) = names[movers[member].entity].take() {
            names[movers[leader].entity] = Some(name);
        }
    }

    fn leader_times_team(&self) -> bool {
        true
    }

    fn train_fault(&self, path: &TrainPath, _profile: &Profile) -> Option<&'static str> {
        match path.loops_to {
            _ if path.corners.is_empty() => {
                Some("its target names no corner, so it stays at 0 0 0")
            }
            None => Some("its path does not close, so it stays at 0 0 0"),
            Some(0) => None,
            Some(_) => {
                Some("its path loops back to a corner other than the first, which hangs the game")
            }
        }
    }
}
