//! Movers, triggers, collision and walking, in the game's fixed steps.
//!
//! A [`Level`] is compiled from a document, a [`Simulation`] runs it, and a [`Timeline`] makes a
//! run seekable. This crate knows no clock and no screen, and never changes a document.

mod classic;
pub mod collision;
mod engine;
mod events;
mod happening;
pub mod idtech4;
mod level;
pub mod math;
mod player;
mod preview;
mod simulation;
mod timeline;
mod trace;
mod view;
mod world;

pub use events::{Action, Event, parse_events, stated_length_ms, write_events};
pub use happening::{Cause, Cue, Happening, Refusal, Sound, What};
pub use level::{Level, LevelEntity, Mover};
pub use math::Pose;
pub use player::{EYE_HEIGHT, FULL_HEALTH, Input, LEG_LENGTH, Player, STEP_MS};
pub use preview::{HingedDoor, Opener, Travel};
pub use simulation::{LONGEST_RUN_MS, Simulation};
pub use timeline::{Sampler, Timeline};
pub use trace::write_trace;
pub use view::{Eye, MoverView};
pub use world::{MoverState, World};
