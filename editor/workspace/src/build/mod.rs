//! Running a game's compilers on a map, and then the game.
//!
//! The compilers work on an exported copy in a folder of Jamb's own, laid out like a game folder.
//! So the map, and a game folder that may be read-only, are never written to. Only a finished
//! `.bsp` is copied back, beside the map.

mod output;
mod plan;
mod run;

use std::io;
use std::path::PathBuf;

pub use jamb_assets::build::{Preset, Step};
pub use output::{Line, LineKind};
pub use plan::{BuildPlan, CommandLine, launch_step, locate_program, presets};
pub use run::{Build, Event, Outcome};

/// Why a build or the game could not be started.
#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    #[error("{game} has no build preset. {advice}")]
    NoPresets { game: String, advice: String },
    #[error("there is no build preset called {name}; there are {}", known.join(", "))]
    UnknownPreset { name: String, known: Vec<String> },
    #[error("cannot find {program}: put it on PATH, or set its path in Preferences. {advice}")]
    ProgramNotFound { program: String, advice: String },
    #[error("the profile of {0} does not say how to start the game")]
    NoLaunch(String),
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
}
