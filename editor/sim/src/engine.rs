//! The seam by which a family of games plugs into the simulation.
//!
//! The simulation owns the clock, the player and collision. An engine owns its entities' state,
//! adds their bodies to the [`World`] when it spawns, and moves them in its frames.

use std::sync::Arc;

use crate::log::Cause;
use crate::math::Pose;
use crate::player::{Contacts, Player, STEP_MS};
use crate::script_state::ScriptState;
use crate::walking;
use crate::world::World;

/// Entities are given by their number in the map.
pub trait Engine: Send + Sync {
    fn boxed_clone(&self) -> Box<dyn Engine>;

    /// Frames run at the multiples of this.
    fn frame_ms(&self) -> i32;

    /// Runs the frame of `world.time_ms`.
    fn run_frame(&mut self, world: &mut World);

    /// Activates an entity, as a trigger would.
    fn use_entity(&mut self, world: &mut World, entity: usize, cause: Cause);

    /// The same, by a player who has walked up to it facing `yaw`.
    fn use_facing(&mut self, world: &mut World, entity: usize, _yaw: f32) {
        self.use_entity(world, entity, Cause::Event);
    }

    /// Fires a name, as an entity's target would.
    fn fire(&mut self, world: &mut World, name: &str) {
        for &entity in Arc::clone(&world.level).named(name) {
            self.use_entity(world, entity, Cause::Event);
        }
    }

    fn shoot(&mut self, world: &mut World, entity: usize);

    /// One shot of the player's first weapon, where that may do less than [`Self::shoot`].
    fn hit(&mut self, world: &mut World, entity: usize) {
        self.shoot(world, entity);
    }

    /// The player chose this floor on the panel of an elevator.
    fn choose_floor(&mut self, _world: &mut World, _floor: i32) {}

    /// The player pressed the use key. Games differ in what it reaches.
    fn press_use_key(&mut self, world: &mut World);

    /// Follows each player step. Touches triggers, then the bodies stood on or walked into.
    fn touch(&mut self, world: &mut World, bodies_touched: &[usize]);

    /// Whether the engine gives this entity its behaviour.
    fn simulates(&self, world: &World, entity: usize) -> bool;

    /// Where a client draws a body `elapsed_ms` after the last frame.
    /// With `None`, a timeline blends towards the next frame instead.
    fn pose_after(&self, _world: &World, _body: usize, _elapsed_ms: f64) -> Option<Pose> {
        None
    }

    /// In an engine whose maps have scripts.
    fn scripts(&self) -> Option<&dyn ScriptState> {
        None
    }

    /// The player moves at the multiples of this.
    fn step_ms(&self) -> i32 {
        STEP_MS
    }

    /// Moves the player for one step. A view also calls this on a copy, to look ahead.
    fn step_player(&self, player: &mut Player, world: &World) -> Contacts {
        walking::step(player, world)
    }

    /// What falling and liquids cost in the step that ends at `time_ms`.
    fn environment_damage(&self, player: &Player, contacts: &Contacts, time_ms: i32) -> i32 {
        walking::environment_damage(player, contacts, time_ms)
    }
}

impl Clone for Box<dyn Engine> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}
