//! Which compiler lights a map, and the arguments of its light stage that a bake follows.

use std::path::{Path, PathBuf};

use jamb_assets::build::{Preset, Step};
use jamb_assets::profile::{Profile, read_number};

use crate::LightError;

/// q3map2's own limit.
const MAX_SUPERSAMPLING: u32 = 8;
/// sdHLRAD's default.
const HLRAD_BOUNCES: u32 = 8;
/// Past this, a bounce adds nothing that a byte can hold.
const MAX_BOUNCES: u32 = 100;
/// Arguments that change no luxel.
const HARMLESS: &str = "-light -v -verbose -extra -nogrid -nocollapse -fastgrid -bouncegrid \
    -fastallocate -nobouncestore -lomem -lit -lux -bspx -bspxlit -bspxlux -lightgrid -novisapprox \
    -threads -game -fs_basepath -fs_homepath -fs_pakpath -fs_game -path -gamedir -basedir -chart \
    -estimate -noestimate -low -high -noinfo -nolog -console -texdata -lightdata -vismatrix -waddir";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Compiler {
    #[default]
    Q3map2,
    /// ericw-tools' `light`.
    Ericw,
    /// The same on a Quake II map, where it has other defaults and faces emit light.
    EricwQuake2,
    /// SDHLT's sdHLRAD and its ancestors.
    Hlrad,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    pub compiler: Compiler,
    /// q3map2's `-fast`: a piece of a surface light stops where it gives 1 or less.
    pub is_fast: bool,
    /// q3map2's `-patchshadows`.
    pub has_patch_shadows: bool,
    /// Samples along each side of a luxel.
    pub supersampling: u32,
    /// `-bounce`. With ericw-tools the world's `_bounce` can ask for one too.
    pub bounces: u32,
    /// The map's file, beside which sdHLRAD's `.rad` files lie.
    pub map_path: Option<PathBuf>,
    /// Arguments that change the compiler's result and that the bake does not follow.
    pub ignored: Vec<String>,
}

impl Default for Options {
    /// q3map2's `-fast -patchshadows`.
    fn default() -> Self {
        Self::plain(Compiler::Q3map2)
    }
}

impl Compiler {
    /// The compilers of the games before Quake III, whose luxels follow the texture.
    pub fn is_classic(self) -> bool {
        self != Self::Q3map2
    }
}

impl Options {
    /// The compiler with no arguments, but for q3map2's `-fast -patchshadows`.
    pub fn plain(compiler: Compiler) -> Self {
        Self {
            compiler,
            is_fast: compiler == Compiler::Q3map2,
            has_patch_shadows: compiler == Compiler::Q3map2,
            supersampling: 1,
            bounces: if compiler == Compiler::Hlrad { HLRAD_BOUNCES } else { 0 },
            map_path: None,
            ignored: Vec::new(),
        }
    }

    pub fn of_preset(preset: &Preset, map_path: Option<&Path>) -> Result<Self, LightError> {
        let refusal = || LightError::NoLightStage { preset: preset.name.clone() };
        let (compiler, step) = light_stage(preset).ok_or_else(refusal)?;
        Ok(Self::of_arguments(compiler, &step.arguments).for_map(map_path))
    }

    /// Of the game's first preset with a light stage.
    pub fn of_game(profile: &Profile, map_path: Option<&Path>) -> Result<Self, LightError> {
        let mut presets = profile.build.presets.iter();
        let found = presets.find_map(|preset| Self::of_preset(preset, map_path).ok());
        found.ok_or_else(|| LightError::UnsupportedGame { game: profile.title.clone() })
    }

    pub fn for_map(mut self, path: Option<&Path>) -> Self {
        if self.compiler == Compiler::Hlrad {
            self.map_path = path.map(Path::to_owned);
        }
        self
    }

    pub fn of_arguments(compiler: Compiler, arguments: &[impl AsRef<str>]) -> Self {
        use Compiler::{Ericw, EricwQuake2, Hlrad, Q3map2};
        let mut options =
            Self { is_fast: false, has_patch_shadows: false, ..Self::plain(compiler) };
        let mut is_draft = false;
        let mut words = arguments.iter().map(AsRef::as_ref);
        while let Some(word) = words.next() {
            let mut count = || words.next().map_or(0.0, read_number) as u32;
            match (compiler, word.to_ascii_lowercase().as_str()) {
                (Q3map2, "-fast") => options.is_fast = true,
                (Q3map2, "-patchshadows") => options.has_patch_shadows = true,
                (Q3map2, "-super" | "-supersample") => {
                    options.supersampling = count().clamp(1, MAX_SUPERSAMPLING);
                }
                (Q3map2 | Hlrad, "-bounce") => options.bounces = count().min(MAX_BOUNCES),
                (Ericw | EricwQuake2, "-bounce") => options.bounces = 1,
                (Ericw | EricwQuake2, "-extra") => options.supersampling = 2,
                (Ericw | EricwQuake2, "-extra4") => options.supersampling = 4,
                (Hlrad, "-extra") => options.supersampling = 3,
                (Hlrad, "-fast") => is_draft = true,
                (_, other) => {
                    let is_option = other.starts_with('-') && other.parse::<f64>().is_err();
                    if is_option && !HARMLESS.split(' ').any(|name| name == other) {
                        options.ignored.push(word.to_owned());
                    }
                }
            }
        }
        if is_draft {
            options.supersampling = 1;
            options.bounces = 0;
        }
        options
    }
}

fn light_stage(preset: &Preset) -> Option<(Compiler, &Step)> {
    let has = |step: &Step, word| step.arguments.iter().any(|it| it.eq_ignore_ascii_case(word));
    let is_quake2 = preset.steps.iter().any(|step| has(step, "-q2bsp"));
    preset.steps.iter().find_map(|step| {
        let program = Path::new(&step.program).file_stem()?.to_string_lossy().to_ascii_lowercase();
        let compiler = match program.as_str() {
            "light" if is_quake2 => Compiler::EricwQuake2,
            "light" => Compiler::Ericw,
            name if name.contains("hlrad") => Compiler::Hlrad,
            name if name.starts_with("q3map2") && has(step, "-light") => Compiler::Q3map2,
            _ => return None,
        };
        Some((compiler, step))
    })
}
