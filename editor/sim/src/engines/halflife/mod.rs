//! Half-Life: Quake's exact timing, with turning movers, and uses that say who made them.

mod buttons;
mod doors;
mod engine;
mod firing;
mod logic;
mod plats;
mod rules;
mod spinners;
mod state;
mod travel;
mod triggers;
mod walk;

pub(crate) use self::engine::start;
pub(crate) use self::rules::Rules;
