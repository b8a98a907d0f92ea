//! Quake III and the games built on it: trajectories, sampled in every frame. Where those games
//! differ, the profile says how.

mod away;
mod binary;
mod firing;
mod frame;
mod player;
mod rules;
mod spawn;
mod state;
mod train;
mod trajectory;
mod uses;

use jamb_assets::profile::TeamMotion;

pub(crate) use self::rules::Rules;
use self::state::Game;
pub(crate) use self::state::Quake3;
use crate::engine::Engine;
use crate::log::Cause;
use crate::math::Pose;
use crate::world::World;

impl Engine for Quake3 {
    fn boxed_clone(&self) -> Box<dyn Engine> {
        Box::new(self.clone())
    }

    fn frame_ms(&self) -> i32 {
        self.spawned.frame_ms
    }

    fn run_frame(&mut self, world: &mut World) {
        Game::run(self, world, |game| game.run_frame());
    }

    fn use_entity(&mut self, world: &mut World, entity: usize, cause: Cause) {
        Game::run(self, world, |game| game.use_entity(entity, cause, game.event_user()));
    }

    fn fire(&mut self, world: &mut World, name: &str) {
        Game::run(self, world, |game| game.fire_name(name));
    }

    fn shoot(&mut self, world: &mut World, entity: usize) {
        Game::run(self, world, |game| game.shoot(entity));
    }

    fn hit(&mut self, world: &mut World, entity: usize) {
        Game::run(self, world, |game| game.hit(entity));
    }

    fn press_use_key(&mut self, world: &mut World) {
        Game::run(self, world, |game| game.press_use_key());
    }

    fn touch(&mut self, world: &mut World, bodies_touched: &[usize]) {
        Game::run(self, world, |game| game.touch(bodies_touched));
    }

    /// An entity that the game removes does nothing there either.
    fn simulates(&self, world: &World, entity: usize) -> bool {
        let source = &world.level.entities[entity];
        source.mover.is_some()
            || self.spawned.behaviours[entity].is_some()
            || source.spawn_class.is_empty()
    }

    fn pose_after(&self, world: &World, body: usize, elapsed_ms: f64) -> Option<Pose> {
        let is_drawn_moving = match world.level.movers.get(body) {
            _ if self.spawned.parents[body].is_some() => true,
            Some(mover) => {
                let leader = &self.motions[mover.leader];
                let follows = mover.class.rules.team == TeamMotion::FollowsLeader;
                !(leader.is_blocked || follows && leader.is_still())
                    && world.bodies[body].is_visible
            }
            None => false,
        };
        Some(if is_drawn_moving {
            self.pose_at(world, body, f64::from(self.now_ms) + elapsed_ms)
        } else {
            world.bodies[body].pose()
        })
    }
}
