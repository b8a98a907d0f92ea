//! Quake, with the rotating entities of its first mission pack: moves are timed exactly.

mod chains;
mod doors;
mod engine;
mod firing;
mod plats;
mod rotation;
mod rules;
mod state;
mod travel;
mod triggers;
mod walk;

pub(crate) use self::engine::start;
pub(crate) use self::rules::Rules;
