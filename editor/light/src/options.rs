//! The arguments of q3map2's light stage that a bake follows.

use std::path::Path;

use jamb_assets::build::{Preset, Step};
use jamb_assets::profile::{Profile, read_number};

use crate::LightError;

/// q3map2's own limit.
const MAX_SUPERSAMPLING: u32 = 8;
/// Arguments that change no luxel, with how many values each takes.
const HARMLESS: [(&str, usize); 16] = [
    ("-light", 0),
    ("-v", 0),
    ("-extra", 0),
    ("-nogrid", 0),
    ("-nocollapse", 0),
    ("-fastgrid", 0),
    ("-bouncegrid", 0),
    ("-fastallocate", 0),
    ("-nobouncestore", 0),
    ("-lomem", 0),
    ("-threads", 1),
    ("-game", 1),
    ("-fs_basepath", 1),
    ("-fs_homepath", 1),
    ("-fs_pakpath", 1),
    ("-fs_game", 1),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// `-fast`: a piece of a surface light stops where it gives 1 or less.
    pub is_fast: bool,
    /// `-patchshadows`.
    pub has_patch_shadows: bool,
    /// `-super`: samples along each side of a luxel.
    pub supersampling: u32,
    /// `-bounce`.
    pub bounces: u32,
    /// Arguments that change the compiler's result and that the bake does not follow.
    pub ignored: Vec<String>,
}

impl Default for Options {
    /// `-fast -patchshadows`.
    fn default() -> Self {
        Self {
            is_fast: true,
            has_patch_shadows: true,
            supersampling: 1,
            bounces: 0,
            ignored: Vec::new(),
        }
    }
}

impl Options {
    pub fn of_preset(profile: &Profile, preset: &Preset) -> Result<Self, LightError> {
        check_game(profile)?;
        let step = preset.steps.iter().find(|step| is_light_stage(step));
        let step = step.ok_or_else(|| LightError::NoLightStage { preset: preset.name.clone() })?;
        Ok(Self::of_arguments(&step.arguments))
    }

    pub fn of_arguments(arguments: &[impl AsRef<str>]) -> Self {
        let mut options = Self { is_fast: false, has_patch_shadows: false, ..Self::default() };
        let mut words = arguments.iter().map(AsRef::as_ref);
        while let Some(word) = words.next() {
            let mut count = || words.next().map_or(0.0, read_number) as u32;
            match word.to_ascii_lowercase().as_str() {
                "-fast" => options.is_fast = true,
                "-patchshadows" => options.has_patch_shadows = true,
                "-super" | "-supersample" => {
                    options.supersampling = count().clamp(1, MAX_SUPERSAMPLING);
                }
                "-bounce" => options.bounces = count(),
                other => {
                    let is_option = other.starts_with('-') && other.parse::<f64>().is_err();
                    if let Some(&(_, values)) = HARMLESS.iter().find(|(name, _)| *name == other) {
                        words.by_ref().take(values).for_each(drop);
                    } else if is_option {
                        options.ignored.push(word.to_owned());
                    }
                }
            }
        }
        options
    }
}

/// Refuses a game whose maps q3map2 does not light.
pub fn check_game(profile: &Profile) -> Result<(), LightError> {
    if profile.build.presets.iter().flat_map(|preset| &preset.steps).any(is_light_stage) {
        return Ok(());
    }
    Err(LightError::UnsupportedGame { game: profile.title.clone() })
}

fn is_light_stage(step: &Step) -> bool {
    let program = Path::new(&step.program).file_name().unwrap_or_default().to_string_lossy();
    program.to_ascii_lowercase().starts_with("q3map2")
        && step.arguments.iter().any(|argument| argument.eq_ignore_ascii_case("-light"))
}
