//! How Quake prepares a map.

use crate::level::{Behaviour, LevelEntity, SpawnRules, direction_of};

/// A teleporter's exit marks the floor, and the player's origin is above it.
const EXIT_LIFT: f32 = 27.0;

pub struct Rules;

impl SpawnRules for Rules {
    fn behaviour(
        &self,
        entity: &LevelEntity,
        target: Option<&LevelEntity>,
        _gravity: f32,
    ) -> Option<Behaviour> {
        Some(match entity.class.as_str() {
            "trigger_multiple" => {
                Behaviour::Multiple { wait_seconds: entity.nonzero("wait").unwrap_or(0.2) }
            }
            "trigger_once" => Behaviour::Multiple { wait_seconds: -1.0 },
            "trigger_relay" => Behaviour::Relay,
            "trigger_always" => Behaviour::Always,
            "target_speaker" => Behaviour::Speaker,
            "func_areaportal" => Behaviour::AreaPortal,
            "trigger_push" => {
                let speed = entity.nonzero("speed").unwrap_or(1000.0) * 10.0;
                Behaviour::Push { velocity: direction_of(entity.angles()) * speed }
            }
            "trigger_teleport" | "target_teleporter" => {
                Behaviour::teleport(target, EXIT_LIFT, false)
            }
            "trigger_hurt" => Behaviour::hurt(entity),
            _ => return None,
        })
    }
}
