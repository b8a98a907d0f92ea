//! Quake II: velocities integrated in 100 ms frames.

mod movers;
mod rules;

pub(crate) use self::movers::Quake2;
pub(crate) use self::rules::Rules;
