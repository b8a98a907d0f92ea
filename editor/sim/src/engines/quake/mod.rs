//! Quake and Half-Life: moves are timed exactly.

mod movers;
mod rules;

pub(crate) use self::movers::Quake;
pub(crate) use self::rules::Rules;
