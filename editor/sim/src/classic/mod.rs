//! The engines of Quake, Half-Life, Quake II and Quake III. They move things differently, and
//! share their triggers, their targets and what a player's touch means.

mod logic;
mod quake2;
mod quake3;
mod touch;
mod train;
mod trajectory;

use std::sync::Arc;

use jamb_assets::profile::OpenedBy;

use self::logic::Logic;
pub(crate) use self::logic::Role;
pub(crate) use self::quake2::Quake2;
pub(crate) use self::quake3::Quake3;
pub(crate) use self::train::Path as TrainPath;
use crate::engine::Engine;
use crate::happening::{Cause, Refusal, Sound, What};
use crate::level::Mover;
use crate::math::Pose;
use crate::world::{MoverState, World};

/// A plat that a player stands on leaves the top this long after they step off.
const PLAT_LINGER_SECONDS: f32 = 1.0;

/// What one of these engines has of its own. A mover's index is also its body's.
trait Movers: Clone + Send + Sync + 'static {
    fn logic(&self) -> &Logic;
    fn logic_mut(&mut self) -> &mut Logic;
    fn period_ms(&self) -> i32;
    fn frame(&mut self, world: &mut World);
    fn use_mover(&mut self, world: &mut World, mover: usize, cause: Cause);
    fn shoot_mover(&mut self, world: &mut World, mover: usize);
    /// The player stands on a plat, or walks into it.
    fn touch_plat(&mut self, world: &mut World, mover: usize);
    fn drawn_pose(&self, world: &World, mover: usize, elapsed_ms: f64) -> Pose;
}

impl<Family: Movers> Engine for Family {
    fn boxed_clone(&self) -> Box<dyn Engine> {
        Box::new(self.clone())
    }

    fn frame_ms(&self) -> i32 {
        self.period_ms()
    }

    fn run_frame(&mut self, world: &mut World) {
        self.frame(world);
    }

    fn use_entity(&mut self, world: &mut World, entity: usize, cause: Cause) {
        logic::use_entity(self, world, entity, cause);
    }

    fn shoot(&mut self, world: &mut World, entity: usize) {
        let Some(mover) = world.level.entities[entity].mover else { return };
        if world.level.movers[mover].is_shootable {
            self.shoot_mover(world, mover);
        } else {
            world.log(entity, What::Refused(Refusal::NotShootable));
        }
    }

    fn press_use_key(&mut self, world: &mut World, entity: usize) {
        let level = Arc::clone(&world.level);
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
            Some(OpenedBy::UseKey) => return self.use_mover(world, index, Cause::UseKey),
            None if leader.has_two_ends() => awaited(leader),
            _ => Refusal::IgnoresUseKey,
        };
        world.log(entity, What::Refused(refusal));
    }

    fn touch(&mut self, world: &mut World, bodies_touched: &[usize]) {
        touch::touch_all(self, world, bodies_touched);
    }

    fn simulates(&self, world: &World, entity: usize) -> bool {
        world.level.entities[entity].mover.is_some() || self.logic().role(entity).is_some()
    }

    fn pose_after(&self, world: &World, body: usize, elapsed_ms: f64) -> Option<Pose> {
        let is_mover = body < world.level.movers.len();
        Some(if is_mover {
            self.drawn_pose(world, body, elapsed_ms)
        } else {
            world.bodies[body].pose()
        })
    }
}

/// Adds a body for each mover, in order, and then for the scenery.
fn add_bodies(world: &mut World) {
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

fn state_of(world: &World, mover: usize) -> MoverState {
    world.bodies[mover].state.unwrap_or(MoverState::Rest)
}

/// What a mover that no player can work is waiting for.
fn awaited(leader: &Mover) -> Refusal {
    if leader.has_health { Refusal::NeedsShot } else { Refusal::NeedsTrigger }
}

fn play(world: &mut World, mover: &Mover, sound: Sound) {
    if !mover.is_silent {
        world.log(mover.entity, What::Sound(sound));
    }
}
