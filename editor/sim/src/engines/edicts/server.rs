//! The state of a running level, which is lent to a game's code for each call.

use std::sync::Arc;

use super::clock::Clock;
use super::context::Context;
use super::loop_guard::LoopGuard;
use super::table::{Edicts, GameCode};
use crate::math::Pose;
use crate::world::World;

#[derive(Clone)]
pub struct Server<G: GameCode> {
    pub game: G,
    pub edicts: Edicts<G>,
    clock: Clock,
    guard: LoopGuard,
    delayed: Vec<(f32, Option<G::Delayed>)>,
    touching: Vec<usize>,
}

impl<G: GameCode> Server<G> {
    pub fn new(world: &World) -> Self {
        Self {
            game: G::default(),
            edicts: Edicts::new(&world.level),
            clock: Clock::default(),
            guard: LoopGuard::default(),
            delayed: Vec::new(),
            touching: Vec::new(),
        }
    }

    pub fn run(&mut self, world: &mut World, code: impl FnOnce(&mut Context<'_, G>)) {
        let level = Arc::clone(&world.level);
        code(&mut Context {
            level: &level,
            world,
            game: &mut self.game,
            edicts: &mut self.edicts,
            clock: &mut self.clock,
            guard: &mut self.guard,
            delayed: &mut self.delayed,
            touching: &mut self.touching,
        });
    }

    /// Where a body of Quake or Half-Life is heading, `elapsed_ms` into the next frame.
    pub fn exact_pose_after(&self, world: &World, body: usize, elapsed_ms: f64) -> Pose {
        let body = &world.bodies[body];
        let edict = &self.edicts[body.entity];
        match edict.own_time {
            Some(own_time) if !edict.is_blocked => {
                edict.pose_after(body.pose(), edict.running_time(own_time, elapsed_ms / 1000.0))
            }
            _ => body.pose(),
        }
    }
}
