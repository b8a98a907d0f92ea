//! The light stage that a map's lit view and its check of dark doors follow.

use jamb_light::{LightError, Options};
use jamb_workspace::{Settings, build};

use super::build::chosen_preset;
use super::open_map::OpenMap;

/// Of the build preset that the mapper has chosen.
pub fn light_options(map: &OpenMap, settings: &Settings) -> Result<Options, LightError> {
    let profile = &map.game().profile;
    let usual = Options::of_game(profile, map.path())?;
    let chosen = chosen_preset(map.editor(), settings);
    let mut presets = build::presets(profile, settings).into_iter();
    match presets.find(|preset| Some(&preset.name) == chosen.as_ref()) {
        Some(preset) => Options::of_preset(&preset, map.path()),
        None => Ok(usual),
    }
}

/// The same, or the first preset's while one without a light stage is chosen.
pub fn checked_light_options(map: &OpenMap, settings: &Settings) -> Option<Options> {
    let usual = || Options::of_game(&map.game().profile, map.path());
    light_options(map, settings).or_else(|_| usual()).ok()
}
