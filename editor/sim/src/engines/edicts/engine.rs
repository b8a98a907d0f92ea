//! Plugs a game's code into the simulation.

use super::context::Context;
use super::server::Server;
use super::table::GameCode;
use crate::engine::Engine;
use crate::log::Cause;
use crate::math::Pose;
use crate::player::{Contacts, Player};
use crate::world::World;

/// What the simulation calls in a game's code, with all that the code can reach.
pub trait EntryPoints {
    fn run_frame(&mut self);

    /// A use that no entity of the map makes.
    fn use_from_outside(&mut self, entity: usize, cause: Cause);

    fn use_facing(&mut self, entity: usize, _yaw: f32) {
        self.use_from_outside(entity, Cause::Event);
    }

    fn shoot(&mut self, entity: usize);

    fn press_use_key(&mut self);

    fn touch(&mut self, bodies_touched: &[usize]);
}

/// The parts of a game that change nothing in it. See [`Engine`] for each.
pub trait Physics: GameCode {
    const FRAME_MS: i32;

    fn pose_after(
        server: &Server<Self>,
        world: &World,
        body: usize,
        elapsed_ms: f64,
    ) -> Option<Pose>;

    fn step_player(server: &Server<Self>, player: &mut Player, world: &World) -> Contacts;

    fn environment_damage(player: &Player, contacts: &Contacts, time_ms: i32) -> i32;
}

impl<G: Physics + 'static> Engine for Server<G>
where
    Self: Send + Sync,
    for<'a> Context<'a, G>: EntryPoints,
{
    fn boxed_clone(&self) -> Box<dyn Engine> {
        Box::new(self.clone())
    }

    fn frame_ms(&self) -> i32 {
        G::FRAME_MS
    }

    fn run_frame(&mut self, world: &mut World) {
        self.run(world, |context| context.run_frame());
    }

    fn use_entity(&mut self, world: &mut World, entity: usize, cause: Cause) {
        self.run(world, |context| context.use_from_outside(entity, cause));
    }

    fn use_facing(&mut self, world: &mut World, entity: usize, yaw: f32) {
        self.run(world, |context| context.use_facing(entity, yaw));
    }

    fn shoot(&mut self, world: &mut World, entity: usize) {
        self.run(world, |context| context.shoot(entity));
    }

    fn press_use_key(&mut self, world: &mut World) {
        self.run(world, |context| context.press_use_key());
    }

    fn touch(&mut self, world: &mut World, bodies_touched: &[usize]) {
        self.run(world, |context| context.touch(bodies_touched));
    }

    fn simulates(&self, _world: &World, entity: usize) -> bool {
        self.edicts.class(entity).is_some()
    }

    fn pose_after(&self, world: &World, body: usize, elapsed_ms: f64) -> Option<Pose> {
        G::pose_after(self, world, body, elapsed_ms)
    }

    fn step_player(&self, player: &mut Player, world: &World) -> Contacts {
        G::step_player(self, player, world)
    }

    fn environment_damage(&self, player: &Player, contacts: &Contacts, time_ms: i32) -> i32 {
        G::environment_damage(player, contacts, time_ms)
    }
}
