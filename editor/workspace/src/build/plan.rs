//! From a preset to exact command lines. Arguments stay a list; no shell ever sees them.

use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use jamb_assets::Game;
use jamb_assets::profile::Profile;

use super::{BuildError, Preset, Step};
use crate::{Home, Settings};

/// Debian keeps games here, and not every desktop has it on `PATH`.
const GAMES_FOLDER: &str = "/usr/games";

/// The profile's presets and the user's. The first is the default.
pub fn presets(profile: &Profile, settings: &Settings) -> Vec<Preset> {
    let mut presets = profile.build.presets.clone();
    for own in settings.games.get(&profile.name).iter().flat_map(|game| &game.build_presets) {
        match presets.iter_mut().find(|preset| preset.name == own.name) {
            Some(preset) => preset.clone_from(own),
            None => presets.push(own.clone()),
        }
    }
    presets
}

/// How the game is started: the user's way, or else the profile's.
pub fn launch_step(profile: &Profile, settings: &Settings) -> Option<Step> {
    let own = settings.games.get(&profile.name).and_then(|game| game.launch.clone());
    own.or_else(|| profile.build.launch.clone())
}

/// Where the program that a step names is: as set in `settings`, or else on `PATH`.
pub fn locate_program(name: &str, settings: &Settings) -> Option<PathBuf> {
    find_program(settings.programs.get(name).map_or(Path::new(name), PathBuf::as_path))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommandLine {
    /// The step's name, such as `Light`.
    pub name: String,
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    pub folder: PathBuf,
}

impl CommandLine {
    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).current_dir(&self.folder).stdin(Stdio::null());
        command
    }
}

/// Quoted, so that it can be pasted into a terminal.
impl fmt::Display for CommandLine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quote = |word: &OsStr| {
            let word = word.to_string_lossy();
            let is_plain = !word.is_empty()
                && word.chars().all(|c| c.is_alphanumeric() || "-+_./:=".contains(c));
            if is_plain { word.into_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
        };
        write!(formatter, "{}", quote(self.program.as_os_str()))?;
        self.arguments.iter().try_for_each(|argument| write!(formatter, " {}", quote(argument)))
    }
}

/// Everything about a build that is known before it starts.
#[derive(Clone)]
pub struct BuildPlan {
    pub(super) game: Arc<Game>,
    pub(super) commands: Vec<CommandLine>,
    /// The mapper's own file.
    pub(super) map_path: PathBuf,
    /// Stands in for a game folder: it gets `maps`, and the built-in assets.
    pub(super) work_dir: PathBuf,
    pub(super) game_dirs: Vec<PathBuf>,
}

impl BuildPlan {
    /// Finds the preset and its programs, and touches no file. `map_path` need not exist yet.
    pub fn new(
        game: Arc<Game>,
        map_path: &Path,
        preset: Option<&str>,
        settings: &Settings,
        home: &Home,
    ) -> Result<Self, BuildError> {
        let profile = &game.profile;
        let advice = &profile.build.where_to_get;
        let presets = presets(profile, settings);
        let chosen = presets
            .iter()
            .find(|known| preset.is_none_or(|name| known.name.eq_ignore_ascii_case(name)));
        let chosen = chosen.ok_or_else(|| match preset {
            Some(name) if !presets.is_empty() => BuildError::UnknownPreset {
                name: name.into(),
                known: presets.iter().map(|known| known.name.clone()).collect(),
            },
            _ => BuildError::NoPresets { game: profile.title.clone(), advice: advice.clone() },
        })?;

        let game_dirs: Vec<_> = game.files.game_dirs().iter().map(|dir| real_path(dir)).collect();
        let base = profile.assets.base_folders.first().map_or("base", String::as_str);
        let mod_name = game_dirs.last().and_then(|dir| dir.file_name()).unwrap_or(base.as_ref());
        let work_dir = home.build_folder(&profile.name).join(mod_name);
        let mut plan = Self {
            game: game.clone(),
            commands: Vec::new(),
            map_path: absolute(map_path),
            work_dir,
            game_dirs,
        };
        let commands = chosen.steps.iter().map(|step| plan.command_line(step, settings, advice));
        plan.commands = commands.collect::<Result<_, _>>()?;
        Ok(plan)
    }

    pub fn commands(&self) -> &[CommandLine] {
        &self.commands
    }

    /// The compilers' file with this extension: `map`, `bsp`, `prt` and so on.
    pub fn work_file(&self, extension: &str) -> PathBuf {
        let name = self.map_path.file_stem().unwrap_or_default();
        self.work_dir.join("maps").join(name).with_added_extension(extension)
    }

    /// Starts the game on the compiled map and leaves it running. Returns what was run.
    pub fn launch(&self, settings: &Settings) -> Result<CommandLine, BuildError> {
        let profile = &self.game.profile;
        let step = launch_step(profile, settings)
            .ok_or_else(|| BuildError::NoLaunch(profile.title.clone()))?;
        let mut line = self.command_line(
            &step,
            settings,
            &format!("It is the program that runs {}.", profile.title),
        )?;
        // Engines look for their libraries and data from their own folder.
        line.folder = line.program.with_file_name("");
        let spawned = line.command().stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let mut child =
            spawned.map_err(|cause| BuildError::Io { path: line.program.clone(), cause })?;
        std::thread::spawn(move || child.wait());
        Ok(line)
    }

    fn command_line(
        &self,
        step: &Step,
        settings: &Settings,
        advice: &str,
    ) -> Result<CommandLine, BuildError> {
        let program = locate_program(&step.program, settings).ok_or_else(|| {
            let program = step.program.clone();
            BuildError::ProgramNotFound { program, advice: advice.into() }
        })?;
        let setup = &self.game.profile.build;
        let spliced = step.arguments.iter().flat_map(|argument| match argument.as_str() {
            "{common}" => setup.common_arguments.as_slice(),
            _ => std::slice::from_ref(argument),
        });
        let mut arguments = Vec::new();
        for argument in spliced {
            if argument == "{game_dirs}" {
                for dir in self.game_dirs.iter().rev() {
                    arguments.extend(
                        setup.game_dir_arguments.iter().map(|each| self.expand(each, Some(dir))),
                    );
                }
            } else {
                arguments.push(self.expand(argument, None));
            }
        }
        Ok(CommandLine {
            name: step.name.clone(),
            program,
            arguments,
            folder: self.work_dir.join("maps"),
        })
    }

    /// One pass, so braces in a user's folder name stay as they are.
    fn expand(&self, template: &str, dir: Option<&Path>) -> OsString {
        let mut pieces = template.split('{');
        let mut expanded = OsString::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            let known = piece
                .split_once('}')
                .and_then(|(name, rest)| Some((self.variable(name, dir)?, rest)));
            let (value, rest) = known.unwrap_or(("{".into(), piece));
            expanded.push(value);
            expanded.push(rest);
        }
        expanded
    }

    fn variable(&self, name: &str, dir: Option<&Path>) -> Option<PathBuf> {
        Some(match name {
            "map" => self.work_file("map"),
            "bsp" => self.work_file("bsp"),
            "name" => self.map_path.file_stem()?.into(),
            "map_dir" => self.map_path.parent()?.into(),
            "game_root" => {
                // A map made with the built-in assets alone still needs the game's data to run.
                let installed =
                    || self.game.profile.assets.installed_game_dirs().into_iter().next();
                let base = self.game_dirs.first().cloned().or_else(installed);
                base.as_ref().unwrap_or(&self.work_dir).parent()?.into()
            }
            "mod" => self.work_dir.file_name()?.into(),
            "build_root" => self.work_dir.parent()?.into(),
            "dir" => dir?.into(),
            _ => return None,
        })
    }
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.into())
}

/// With its links followed, if it exists.
pub(super) fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| absolute(path))
}

fn find_program(wanted: &Path) -> Option<PathBuf> {
    let folders: Vec<PathBuf> = match wanted.iter().count() {
        1 => {
            std::env::split_paths(&std::env::var_os("PATH")?).chain([GAMES_FOLDER.into()]).collect()
        }
        _ => vec![PathBuf::new()],
    };
    // Releases of q3map2 and ioquake3 carry the architecture as an extension.
    let extensions = ["", std::env::consts::EXE_EXTENSION, std::env::consts::ARCH];
    let candidates = folders
        .iter()
        .flat_map(|folder| extensions.map(|end| folder.join(wanted).with_added_extension(end)));
    candidates.into_iter().find(|candidate| candidate.is_file()).map(|found| absolute(&found))
}
