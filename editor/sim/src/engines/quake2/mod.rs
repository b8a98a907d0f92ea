//! Quake II: velocities integrated in 100 ms frames.

mod acceleration;
mod doors;
mod engine;
mod firing;
mod plats;
mod rules;
mod state;
mod travel;
mod triggers;
mod walk;

pub(crate) use self::engine::start;
pub(crate) use self::rules::Rules;
