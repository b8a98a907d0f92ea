//! From a step to an exact command line. Arguments stay a list; no shell ever sees them.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jamb_assets::Game;
use jamb_assets::build::{GameDirOrder, Step};
use jamb_assets::files::GameFile;
use jamb_assets::layout::is_plain_name;
use jamb_document::export::Part;

use crate::Home;
use crate::save::real_path;
use crate::terminal::{Shell, spelled_out};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommandLine {
    /// The step's name, such as `Light`.
    pub name: String,
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    pub environment: Vec<(String, OsString)>,
    pub folder: PathBuf,
}

/// Quoted, so that it can be pasted into this system's terminal, and with nothing hidden.
impl fmt::Display for CommandLine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shell = if cfg!(windows) { Shell::PowerShell } else { Shell::Posix };
        formatter.write_str(&shell.line(
            &self.environment,
            self.program.as_os_str(),
            &self.arguments,
        ))
    }
}

/// How a program reads its arguments, and so what a file's name must not hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Compiler,
    /// Joins its arguments, and runs what follows each `+` or `;` in its console.
    Engine,
}

/// A name that a program would take for an option or a command.
pub(super) struct UnfitText(pub String);

/// The files and folders of one build: what the placeholders stand for.
#[derive(Clone)]
pub(super) struct BuildPaths {
    pub game: Arc<Game>,
    /// The mapper's own file.
    pub map_path: PathBuf,
    /// Of the compiled map, without an extension.
    pub name: OsString,
    pub build_root: PathBuf,
    pub play_root: PathBuf,
    /// Of the topmost game folder.
    pub mod_name: String,
    /// Of the folder in `build_root` that stands in for a game folder.
    pub work_name: String,
    /// Later ones win.
    pub game_dirs: Vec<PathBuf>,
}

impl BuildPaths {
    pub fn new(game: Arc<Game>, map_path: &Path, part: &Part, home: &Home) -> Self {
        let game_dirs: Vec<_> = game.files.game_dirs().iter().map(|dir| real_path(dir)).collect();
        let topmost = game_dirs.last().and_then(|dir| dir.file_name()?.to_str());
        let bases = game.profile.assets.base_folders.iter().map(String::as_str);
        let mod_name = topmost.into_iter().chain(bases).find(|name| is_plain_name(name));
        let mod_name = mod_name.unwrap_or("base").to_owned();
        let mut name = map_path.file_stem().unwrap_or_default().to_owned();
        name.push(match part {
            Part::Whole => "",
            Part::Selection(_) => "_selection",
            Part::Region(_) => "_region",
        });
        Self {
            map_path: std::path::absolute(map_path).unwrap_or_else(|_| map_path.into()),
            name,
            build_root: home.build_folder(&game.profile.name),
            play_root: home.play_folder(&game.profile.name),
            work_name: game.profile.build.work_folder.clone().unwrap_or_else(|| mod_name.clone()),
            mod_name,
            game_dirs,
            game,
        }
    }

    pub fn file_name(&self, extension: &str) -> OsString {
        let mut name = self.name.clone();
        name.extend([".", extension].map(OsStr::new));
        name
    }

    pub fn work_dir(&self) -> PathBuf {
        self.build_root.join(&self.work_name)
    }

    pub fn work_file(&self, extension: &str) -> PathBuf {
        self.work_dir().join("maps").join(self.file_name(extension))
    }

    pub fn beside_map(&self, extension: &str) -> PathBuf {
        self.map_path.with_file_name(self.file_name(extension))
    }

    /// The folders that the game runs on. A map made with the built-in assets alone needs some too.
    pub fn engine_dirs(&self) -> Vec<PathBuf> {
        let assets = &self.game.profile.assets;
        let is_base = |dir: &PathBuf| assets.is_base_folder(dir);
        let mut dirs = self.game_dirs.clone();
        if !dirs.iter().any(is_base) {
            dirs.splice(..0, assets.installed_game_dirs().first().map(|dir| real_path(dir)));
        }
        dirs
    }

    /// [`Self::engine_dirs`] on top of every usual install. A base folder may be the mapper's own, as
    /// `~/.q3a/baseq3` is, with the game's archives in another.
    pub fn dirs_with_installs(&self) -> Vec<PathBuf> {
        let own = self.engine_dirs();
        let installed = self.game.profile.assets.installed_game_dirs();
        let others = installed.iter().map(|dir| real_path(dir)).filter(|dir| !own.contains(dir));
        others.chain(own.iter().cloned()).collect()
    }

    pub fn game_root(&self) -> PathBuf {
        let dirs = self.engine_dirs();
        dirs.first().and_then(|dir| dir.parent()).unwrap_or(&self.build_root).into()
    }

    /// Where the game looks for this mod's maps, unless the compiled map is put there anyway.
    pub fn game_maps_folder(&self) -> Option<PathBuf> {
        let folder = self.engine_dirs().last()?.join("maps");
        (real_path(&folder) != real_path(&self.map_path.with_file_name(""))).then_some(folder)
    }

    pub fn command_line(
        &self,
        step: &Step,
        program: PathBuf,
        role: Role,
    ) -> Result<CommandLine, UnfitText> {
        let setup = &self.game.profile.build;
        let spliced = step.arguments.iter().flat_map(|argument| match argument.as_str() {
            "{common}" => setup.common_arguments.as_slice(),
            _ => std::slice::from_ref(argument),
        });
        let mut dirs: Vec<_> = self.game_dirs.iter().collect();
        if setup.game_dir_order == GameDirOrder::WinnerFirst {
            dirs.reverse();
        }
        let mut arguments = Vec::new();
        for argument in spliced {
            if argument != "{game_dirs}" {
                arguments.push(self.expand(argument, None, role)?);
                continue;
            }
            for dir in &dirs {
                for each in &setup.game_dir_arguments {
                    arguments.push(self.expand(each, Some(dir), role)?);
                }
            }
        }
        let mut environment = Vec::new();
        for (name, value) in &step.environment {
            environment.push((name.clone(), self.expand(value, None, Role::Compiler)?));
        }
        let folder = match role {
            Role::Compiler => self.work_dir().join("maps"),
            // Engines look for their libraries and data from their own folder.
            Role::Engine => program.with_file_name(""),
        };
        Ok(CommandLine { name: spelled_out(&step.name), program, arguments, environment, folder })
    }

    /// One pass, so braces in a user's folder name stay as they are.
    fn expand(
        &self,
        template: &str,
        dir: Option<&Path>,
        role: Role,
    ) -> Result<OsString, UnfitText> {
        let mut pieces = template.split('{');
        let mut expanded = OsString::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            let known = piece
                .split_once('}')
                .and_then(|(name, rest)| Some((self.variable(name, dir)?, rest)));
            let (value, rest) = known.unwrap_or(("{".into(), piece));
            let text = value.to_string_lossy();
            let is_option = expanded.is_empty() && text.starts_with(['-', '+']);
            let ends_command = |it: char| it.is_control() || "+;\"".contains(it);
            if is_option || (role == Role::Engine && text.contains(ends_command)) {
                return Err(UnfitText(text.into()));
            }
            expanded.push(value);
            expanded.push(rest);
        }
        Ok(expanded)
    }

    /// Unvanquished's texture packages and the map's own, by name, which it loads only when told to.
    fn packages(&self) -> String {
        let map = real_path(&self.map_path);
        let mut names = BTreeSet::new();
        for container in BTreeSet::from_iter(self.game.files.under("").map(GameFile::container)) {
            let file_name = container.file_name().unwrap_or_default().to_string_lossy();
            if let Some((name, _version)) = file_name.split_once('_')
                && self.game.profile.assets.is_archive(container)
                && (name.starts_with("tex-") || map.starts_with(real_path(container)))
            {
                names.insert(name.to_owned());
            }
        }
        Vec::from_iter(names).join(" ")
    }

    fn variable(&self, name: &str, dir: Option<&Path>) -> Option<PathBuf> {
        Some(match name {
            "map" => self.work_file("map"),
            "bsp" => self.work_file("bsp"),
            "name" => self.name.clone().into(),
            "map_dir" => self.map_path.parent()?.into(),
            "game_root" => self.game_root(),
            "mod" => self.mod_name.clone().into(),
            "mod_root" => match self.game_dirs.last().and_then(|dir| dir.parent()) {
                Some(root) => root.into(),
                None => self.game_root(),
            },
            "packages" => self.packages().into(),
            "build_root" => self.build_root.clone(),
            "play_root" => self.play_root.clone(),
            "dir" => dir?.into(),
            _ => return None,
        })
    }
}
