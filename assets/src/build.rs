//! How a game's maps are compiled and run: the `[build]` table of a profile.
//!
//! An argument may hold `{map}`, `{bsp}`, `{name}`, `{map_dir}`, `{game_root}`, `{mod}` and
//! `{build_root}`. An argument that is just `{common}` or `{game_dirs}` stands for a list.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BuildSetup {
    /// A sentence for a user who has no compiler.
    pub where_to_get: String,
    /// What `{common}` stands for.
    pub common_arguments: Vec<String>,
    /// What `{game_dirs}` stands for: these, for each folder as `{dir}`, the winning one first.
    pub game_dir_arguments: Vec<String>,
    /// The first is the default.
    pub presets: Vec<Preset>,
    /// Starts the game on the compiled map.
    pub launch: Option<Step>,
}

/// Programs to run in turn.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Preset {
    pub name: String,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub name: String,
    /// A name to look up in the settings and then on `PATH`, or a path.
    pub program: String,
    pub arguments: Vec<String>,
}
