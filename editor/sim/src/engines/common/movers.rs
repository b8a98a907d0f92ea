//! What the shared triggers ask of an engine's movers, and what those movers have in common.

use std::sync::Arc;

use jamb_assets::profile::OpenedBy;

use super::logic::Logic;
use crate::level::Mover;
use crate::log::{Cause, LogKind, Refusal, Sound};
use crate::math::Pose;
use crate::mover_state::MoverState;
use crate::world::World;

/// A plat that a player stands on leaves the top this long after they step off.
pub const PLAT_LINGER_SECONDS: f32 = 1.0;
const USE_KEY_REACH: f32 = 96.0;

/// A mover's index is also its body's.
pub trait Movers {
    fn logic(&self) -> &Logic;
    fn logic_mut(&mut self) -> &mut Logic;
    fn use_mover(&mut self, world: &mut World, mover: usize, cause: Cause);
    fn shoot_mover(&mut self, world: &mut World, mover: usize);
    /// The player stands on a plat, or walks into it.
    fn touch_plat(&mut self, world: &mut World, mover: usize);
}

pub fn shoot(engine: &mut impl Movers, world: &mut World, entity: usize) {
    let Some(mover) = world.level.entities[entity].mover else { return };
    if world.level.movers[mover].is_shootable {
        engine.shoot_mover(world, mover);
    } else {
        world.log(entity, LogKind::Refused(Refusal::NotShootable));
    }
}

/// Works the mover under the crosshair.
pub fn press_use_key(engine: &mut impl Movers, world: &mut World) {
    let level = Arc::clone(&world.level);
    let Some(entity) = world.aimed_at(USE_KEY_REACH) else { return };
    let Some(index) = level.mover_of(entity).map(|mover| mover.leader) else { return };
    let (leader, state) = (&level.movers[index], state_of(world, index));
    let rules = &leader.class.rules;
    let refusal = match leader.opened_by {
        Some(OpenedBy::UseKey) if rules.use_key_waits_for_rest && state.is_between_ends() => {
            Refusal::NotAtRest
        }
        Some(OpenedBy::UseKey) if rules.use_key_only_opens && state == MoverState::Pos2 => {
            Refusal::NeedsTrigger
        }
        Some(OpenedBy::UseKey) => return engine.use_mover(world, index, Cause::UseKey),
        None if leader.has_two_ends() => awaited(leader),
        _ => Refusal::IgnoresUseKey,
    };
    world.log(entity, LogKind::Refused(refusal));
}

/// Adds a body for each mover, in order, and then for the scenery.
pub fn add_bodies(world: &mut World) {
    let level = Arc::clone(&world.level);
    for mover in &level.movers {
        let state = if mover.has_two_ends() { MoverState::Pos1 } else { MoverState::Moving };
        let body = world.add_body(mover.entity, mover.ends[0], Some(state));
        world.bodies[body].is_solid = mover.is_solid;
    }
    for (number, entity) in level.entities.iter().enumerate().filter(|(_, it)| it.is_scenery()) {
        world.add_body(number, Pose::at(entity.origin), None);
    }
}

pub fn state_of(world: &World, mover: usize) -> MoverState {
    world.bodies[mover].state.unwrap_or(MoverState::Rest)
}

/// What a mover that no player can work is waiting for.
pub fn awaited(leader: &Mover) -> Refusal {
    if leader.has_health { Refusal::NeedsShot } else { Refusal::NeedsTrigger }
}

pub fn play(world: &mut World, mover: &Mover, sound: Sound) {
    if !mover.is_silent {
        world.log(mover.entity, LogKind::Sound(sound));
    }
}
