//! The seam by which a family of games plugs into the simulation.
//!
//! The simulation owns the clock, the player and collision. An engine owns its entities' state,
//! adds their bodies to the [`World`] when it spawns, and moves them in its frames.

use std::any::Any;

use jamb_assets::profile::Engine as Family;

use crate::classic::{Quake2, Quake3};
use crate::happening::Cause;
use crate::idtech4::IdTech4;
use crate::math::Pose;
use crate::world::World;

/// Entities are given by their number in the map.
pub trait Engine: Any + Send + Sync {
    fn boxed_clone(&self) -> Box<dyn Engine>;

    /// Frames run at the multiples of this.
    fn frame_ms(&self) -> i32;

    /// Runs the frame of `world.time_ms`.
    fn run_frame(&mut self, world: &mut World);

    /// Activates an entity, as a trigger would.
    fn use_entity(&mut self, world: &mut World, entity: usize, cause: Cause);

    fn shoot(&mut self, world: &mut World, entity: usize);

    /// The player pressed the use key within reach of this entity.
    fn press_use_key(&mut self, world: &mut World, entity: usize);

    /// Follows each player step. Touches triggers, then the bodies stood on or walked into.
    fn touch(&mut self, world: &mut World, bodies_touched: &[usize]);

    /// Whether the engine gives this entity its behaviour.
    fn simulates(&self, world: &World, entity: usize) -> bool;

    /// Where a client draws a body `elapsed_ms` after the last frame.
    /// With `None`, a timeline blends towards the next frame instead.
    fn pose_after(&self, _world: &World, _body: usize, _elapsed_ms: f64) -> Option<Pose> {
        None
    }
}

impl Clone for Box<dyn Engine> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

/// Spawns the level's entities and runs the game up to time 0.
pub(crate) fn spawn(world: &mut World) -> Box<dyn Engine> {
    match world.level.profile.engine {
        Family::Quake3 => Box::new(Quake3::spawn(world, Quake3::SERVER_CLOCK)),
        Family::IdTech4 => Box::new(IdTech4::spawn(world)),
        Family::Quake => Box::new(Quake3::spawn(world, Quake3::EXACT_CLOCK)),
        Family::Quake2 => Box::new(Quake2::spawn(world)),
    }
}
