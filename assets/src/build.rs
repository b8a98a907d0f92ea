//! How a game's maps are compiled and run: the `[build]` table of a profile.
//!
//! An argument may hold `{map}`, `{bsp}`, `{name}`, `{map_dir}`, `{game_root}`, `{mod}`,
//! `{mod_root}`, `{packages}`, `{build_root}` and `{play_root}`. An argument that is just `{common}` or
//! `{game_dirs}` stands for a list.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::pack::PackSetup;

const BOT_PRESET: &str = "bots";

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BuildSetup {
    /// A sentence for a user who has no compiler.
    pub where_to_get: String,
    /// What `{common}` stands for.
    pub common_arguments: Vec<String>,
    /// What `{game_dirs}` stands for: these, for each folder as `{dir}`.
    pub game_dir_arguments: Vec<String>,
    pub game_dir_order: GameDirOrder,
    /// The folder in `{build_root}` that stands in for a game folder. Without it, `{mod}`.
    #[serde(deserialize_with = "crate::layout::optional_folder_name")]
    pub work_folder: Option<String>,
    /// The first is the default.
    pub presets: Vec<Preset>,
    /// Starts the game on the compiled map.
    pub launch: Option<Step>,
    /// The game's other engines. The first that is installed stands in for a missing `launch`.
    pub other_launches: Vec<Step>,
    /// What makes the bots' `.aas` from a compiled map. Empty for a game that has no use for one.
    pub bot_steps: Vec<Step>,
    pub pack: PackSetup,
}

impl BuildSetup {
    /// Gives a game that has bots the preset `bots`: its first one, and then [`Self::bot_steps`].
    pub(crate) fn add_bot_preset(&mut self) {
        let has_own = self.presets.iter().any(|it| it.name.eq_ignore_ascii_case(BOT_PRESET));
        if let Some(first) = self.presets.first()
            && !has_own
            && !self.bot_steps.is_empty()
        {
            let steps = [&first.steps[..], &self.bot_steps].concat();
            self.presets.push(Preset { name: BOT_PRESET.into(), steps });
        }
    }

    /// Every way to start the game, the preferred one first.
    pub fn launches(&self) -> impl Iterator<Item = &Step> {
        self.launch.iter().chain(&self.other_launches)
    }
}

/// Where the compiler wants the folder whose files hide the others'.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GameDirOrder {
    #[default]
    WinnerFirst,
    WinnerLast,
}

/// Programs to run in turn.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Preset {
    pub name: String,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub name: String,
    /// A name to look up in the settings and then on `PATH`, or a path.
    pub program: String,
    pub arguments: Vec<String>,
    /// Variables to set for the program. The values take the same placeholders as arguments.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub environment: BTreeMap<String, String>,
    /// For an engine that loads maps from its own folders alone. The user is asked first.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub copies_map_to_game: bool,
}

impl Step {
    /// Whether it is bspc's step, whatever the program is called.
    pub fn makes_aas(&self) -> bool {
        self.arguments.iter().any(|argument| argument.eq_ignore_ascii_case("-bsp2aas"))
    }
}
