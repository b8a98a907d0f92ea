//! Quake III's player movement, which an engine uses unless it has its own.

mod float;
mod pace;
mod slide;
mod step;
mod walk;

use self::pace::Pace;
use self::step::Step;
use crate::collision::Contents;
use crate::player::{Contacts, Player};
use crate::world::World;

/// The share of the eye's lag that is left after a step.
pub const EYE_LAG_DECAY: f32 = 0.88;
/// Landing speeds, fastest first, and what they cost.
const FALL_DAMAGE: [(f32, i32); 2] = [(775.0, 10), (632.0, 5)];
const LIQUID_DAMAGE_INTERVAL_MS: i32 = 700;

/// Moves the player for 10 ms.
pub fn step(player: &mut Player, world: &World) -> Contacts {
    player.view = player.aim();
    player.eye_lag *= EYE_LAG_DECAY;
    let mut step = Step {
        up: player.input.up,
        fall_speed: -player.velocity.z,
        ground_plane: None,
        is_slick: false,
        depth: 0,
        pace: Pace::of(&world.level.profile),
        contacts: Contacts::default(),
        player,
        world,
    };
    if step.player.is_spectator {
        step.fly();
    } else {
        step.run();
    }
    step.contacts
}

/// What a landing or a liquid costs in the step that ends at `time_ms`.
pub fn environment_damage(player: &Player, contacts: &Contacts, time_ms: i32) -> i32 {
    let burns = time_ms % LIQUID_DAMAGE_INTERVAL_MS == 0;
    match player.liquid {
        Some(Contents::Lava) if burns => 30,
        Some(Contents::Slime) if burns => 10,
        Some(_) => 0,
        None => {
            let landing_speed = contacts.landing_speed.unwrap_or(0.0);
            let fall = FALL_DAMAGE.iter().find(|(speed, _)| landing_speed > *speed);
            fall.map_or(0, |(_, damage)| *damage)
        }
    }
}
