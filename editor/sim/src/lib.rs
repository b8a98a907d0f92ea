//! Movers, triggers, collision and walking, in the game's fixed steps.
//!
//! A [`Level`] is compiled from a document, a [`Simulation`] runs it, and a [`Timeline`] makes a
//! run seekable. This crate knows no clock and no screen, and never changes a document.

pub mod collision;
mod compile;
mod engine;
mod engines;
mod events;
mod level;
mod log;
pub mod math;
mod mover_state;
mod player;
mod preview;
mod script_state;
mod simulation;
mod timeline;
mod trace;
mod view;
mod walking;
mod world;

pub use engines::idtech4;
pub use events::{Action, Event, LONGEST_RUN_MS, parse_events, stated_length_ms, write_events};
pub use level::{Level, LevelEntity, Mover, TrainPath};
pub use log::{Cause, Cue, LogEntry, LogKind, Refusal, Sound};
pub use math::Pose;
pub use mover_state::MoverState;
pub use player::{EYE_HEIGHT, FULL_HEALTH, Hull, Input, Player, STEP_MS, Side};
pub use preview::{Aim, HingedDoor, Leg, Motion, MoverSummary, Opener, Route, Travel};
pub use script_state::{CameraView, ScriptState, ScriptedEntity, ScriptedLight};
pub use simulation::Simulation;
pub use timeline::{Sampler, Timeline};
pub use trace::write_trace;
pub use view::{Eye, MoverView};
pub use world::World;
