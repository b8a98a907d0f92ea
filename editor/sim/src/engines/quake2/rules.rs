//! How Quake II prepares a map.

use jamb_assets::profile::Profile;
use jamb_document::Entity;

use crate::level::{
    Behaviour, LevelEntity, Mover, SpawnRules, direction_of, duration_ms, stated_gravity,
};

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
            "trigger_teleport" | "target_teleporter" => Behaviour::teleport(target, 1.0, false),
            "trigger_hurt" => Behaviour::hurt(entity),
            _ => return None,
        })
    }

    fn gravity(&self, worldspawn: &Entity, profile: &Profile) -> f32 {
        stated_gravity(worldspawn, profile)
    }

    fn finish_team(&self, movers: &mut [Mover], leader: usize) {
        if movers[leader].class.is_door() {
            finish_together(movers, leader);
        }
    }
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
