//! Quake III and the games built on it: trajectories, sampled in every frame.

mod movers;
mod rules;

pub(crate) use self::movers::Quake3;
pub(crate) use self::rules::Rules;
