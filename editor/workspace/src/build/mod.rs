//! Running a game's compilers on a map, and then the game.
//!
//! The compilers work on an exported copy in a folder of Jamb's own, laid out like a game folder.
//! So the map, and a game folder that may be read-only, are never written to. Only a finished
//! `.bsp` is copied back, beside the map.
//!
//! A process can be made only from a `trust::Approved`, which only the check of trust makes.

mod bots;
mod command;
mod error;
mod folder;
mod launch;
mod links;
mod output;
pub mod pack;
mod plan;
mod prepare;
mod programs;
mod run;
mod trust;
mod wad_key;

pub use bots::MAX_BOTS;
pub use command::CommandLine;
pub use error::BuildError;
pub use jamb_assets::build::{Preset, Step};
pub use output::{Line, LineKind};
pub use plan::{BuildPlan, BuildRequest};
pub use programs::{launch_step, locate_program, presets};
pub use run::{Build, Event, Outcome};
pub use trust::{Action, TrustRequest};
