//! Everything about a build that is known before it starts.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jamb_assets::Game;
use jamb_assets::build::Step;
use jamb_document::export::Part;

use super::BuildError;
use super::command::{BuildPaths, CommandLine, Role, UnfitText};
use super::programs::{locate_program, presets};
use super::trust::{self, Approved};
use crate::{Home, Naming, OutputGuard, Settings, digest};

/// What is copied beside the map. ericw-tools keeps coloured light in a file of its own.
const RESULTS: [&str; 3] = ["aas", "lit", "bsp"];

#[derive(Clone)]
pub struct BuildRequest<'a> {
    pub game: Arc<Game>,
    /// It need not exist yet.
    pub map_path: &'a Path,
    /// A part is compiled under a name of its own.
    pub part: &'a Part,
    /// Without one, the first.
    pub preset: Option<&'a str>,
    /// Whether the user has agreed to replace a compiled map that Jamb did not write.
    pub may_overwrite: bool,
    /// How many join when the game starts. With any, every preset makes their `.aas`.
    pub bots: u8,
}

/// A build whose programs are found and trusted, and whose results have passed the guard.
#[derive(Clone)]
pub struct BuildPlan {
    pub(super) paths: BuildPaths,
    pub(super) commands: Vec<Approved>,
    pub(super) guard: OutputGuard,
    pub(super) home: Home,
    pub(super) bots: u8,
    pub(super) makes_aas: bool,
}

impl BuildPlan {
    pub fn new(
        request: BuildRequest<'_>,
        settings: &Settings,
        home: &Home,
    ) -> Result<Self, BuildError> {
        let BuildRequest { game, map_path, part, preset, may_overwrite, bots } = request;
        let profile = &game.profile;
        if !profile.has_compiler {
            return Err(BuildError::NoCompiler(profile.title.clone()));
        }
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
        let mut steps = chosen.steps.clone();
        if bots > 0 && !steps.iter().any(Step::makes_aas) {
            if profile.build.bot_steps.is_empty() {
                return Err(BuildError::NoBots(profile.title.clone()));
            }
            steps.extend_from_slice(&profile.build.bot_steps);
        }
        let guard = OutputGuard::new(home).with_map(Some(map_path)).with_game(&game);
        let mut plan = Self {
            paths: BuildPaths::new(game.clone(), map_path, part, home),
            commands: Vec::new(),
            guard: guard.overwriting(may_overwrite),
            home: home.clone(),
            bots,
            makes_aas: steps.iter().any(Step::makes_aas),
        };
        plan.commands = plan.approve(&steps, Role::Compiler, &[], settings, advice)?;
        plan.check_results()?;
        Ok(plan)
    }

    pub fn commands(&self) -> Vec<&CommandLine> {
        self.commands.iter().map(Approved::line).collect()
    }

    /// The compilers' file with this extension: `map`, `bsp`, `prt` and so on.
    pub fn work_file(&self, extension: &str) -> PathBuf {
        self.paths.work_file(extension)
    }

    /// The same plan, with or without the user's consent to replace files that Jamb did not write.
    pub fn overwriting(self, may_overwrite: bool) -> Self {
        Self { guard: self.guard.overwriting(may_overwrite), ..self }
    }

    /// The extensions of the files that this build may put beside the map.
    pub(super) fn results(&self) -> &'static [&'static str] {
        if self.makes_aas { &RESULTS } else { &RESULTS[1..] }
    }

    /// `last_arguments` are Jamb's own, and follow those of each step.
    pub(super) fn approve(
        &self,
        steps: &[Step],
        role: Role,
        last_arguments: &[OsString],
        settings: &Settings,
        advice: &str,
    ) -> Result<Vec<Approved>, BuildError> {
        let mut lines = Vec::new();
        for step in steps {
            let program = step.program.clone();
            let Some(path) = locate_program(&program, settings) else {
                return Err(BuildError::ProgramNotFound { program, advice: advice.into() });
            };
            match self.paths.command_line(step, path, role) {
                Ok(mut line) => {
                    line.arguments.extend_from_slice(last_arguments);
                    lines.push((step, line));
                }
                Err(UnfitText(text)) => return Err(BuildError::ReadsAsCommand { program, text }),
            }
        }
        trust::approve(lines, role, &self.paths, settings, &self.home)
            .map_err(BuildError::Untrusted)
    }

    /// Before the build, so that no long compile ends in a refusal.
    fn check_results(&self) -> Result<(), BuildError> {
        let naming = Naming::After(&self.paths.map_path);
        for extension in self.results() {
            let beside = self.paths.beside_map(extension);
            // One that is a copy of the last build's is Jamb's, even where no record says so.
            if beside.is_file()
                && let Ok(built) = digest::of_file(&self.work_file(extension))
                && digest::of_file(&beside).is_ok_and(|beside| beside == built)
            {
                self.guard.clone().overwriting(true).check(&beside, naming)?.claim();
            }
            self.guard.check(&beside, naming)?;
        }
        Ok(())
    }
}
