//! What may run without asking, and the user's answers for the rest.
//!
//! A step goes by what it says, not by where its profile was loaded from: it is free to run if a
//! built-in profile or the user's settings have the same program and arguments. Any other waits
//! for the user, whose answer holds for that profile, that folder of maps and those exact files.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use jamb_assets::build::{BuildSetup, Step};
use jamb_assets::files::Files;
use jamb_assets::profile::Profile;
use serde::{Deserialize, Serialize};

use super::command::{BuildPaths, CommandLine, Role};
use super::programs::is_path;
use crate::save::real_path;
use crate::terminal::spelled_out;
use crate::versioned::{self, Versioned};
use crate::{GameSettings, Home, SaveError, Settings, digest};

const SCRIPT_EXTENSIONS: [&str; 10] =
    ["sh", "bash", "bat", "cmd", "ps1", "py", "pl", "rb", "js", "lua"];
const LIBRARY_EXTENSIONS: [&str; 3] = ["so", "dll", "dylib"];

/// A command that the user has no reason to fear. Nothing else can become a process.
#[derive(Clone)]
pub(super) struct Approved(CommandLine);

impl Approved {
    pub fn line(&self) -> &CommandLine {
        &self.0
    }

    pub fn command(&self) -> Command {
        let CommandLine { program, arguments, environment, folder, .. } = &self.0;
        let mut command = Command::new(program);
        command.args(arguments).envs(environment.clone()).current_dir(folder).stdin(Stdio::null());
        command
    }
}

/// Something that Jamb does only with the user's consent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Run(CommandLine),
    /// Letting the game load native code from a folder that the user did not set up.
    LoadLibrary(String),
    /// Copying compiled maps into this folder of the game's.
    CopyInto(PathBuf),
}

impl Action {
    /// What would be done, and to what, with nothing hidden.
    pub fn words(&self) -> (&'static str, String) {
        match self {
            Self::Run(line) => ("run", line.to_string()),
            Self::LoadLibrary(path) => ("let the game run", spelled_out(path)),
            Self::CopyInto(folder) => {
                ("copy the compiled map into", spelled_out(&folder.to_string_lossy()))
            }
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (verb, subject) = self.words();
        write!(formatter, "{verb} {subject}")
    }
}

/// What the user must see and agree to before a build or the game can start.
#[derive(Clone, Debug)]
pub struct TrustRequest {
    profile: Option<PathBuf>,
    map_folder: PathBuf,
    /// Each with the digest by which the store knows it.
    actions: Vec<(Action, String)>,
}

impl TrustRequest {
    /// The profile's file, unless it is built in.
    pub fn profile(&self) -> Option<&Path> {
        self.profile.as_deref()
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.actions.iter().map(|(action, _)| action)
    }

    /// Stores the user's consent. Call it only once they have been shown [`Self::actions`].
    pub fn grant(&self, home: &Home) -> Result<(), SaveError> {
        let path = home.trust_file();
        let _lock = versioned::lock_folder_of(&path);
        let mut store = Store::load(home);
        store.trusted.extend(self.actions.iter().map(|(action, digest)| Consent {
            map_folder: self.map_folder.to_string_lossy().into(),
            action: action.to_string(),
            digest: digest.clone(),
        }));
        versioned::write(&path, &store)
    }
}

impl fmt::Display for TrustRequest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.profile {
            Some(path) => write!(formatter, "with {}, ", spelled_out(&path.to_string_lossy()))?,
            None => write!(formatter, "for this map, ")?,
        }
        write!(formatter, "Jamb needs your consent to:")?;
        self.actions().try_for_each(|action| write!(formatter, "\n  {action}"))
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Store {
    #[serde(default)]
    trusted: Vec<Consent>,
}

/// Only the digest counts. The rest lets a user find the entry, and delete it.
#[derive(Serialize, Deserialize)]
struct Consent {
    map_folder: String,
    action: String,
    digest: String,
}

impl Versioned for Store {
    const VERSION: u32 = 1;
}

impl Store {
    /// One that cannot be read trusts nothing.
    fn load(home: &Home) -> Self {
        versioned::read(&home.trust_file()).ok().flatten().unwrap_or_default()
    }
}

/// Approves each step's command, or says what the user has yet to agree to.
pub(super) fn approve(
    steps: Vec<(&Step, CommandLine)>,
    role: Role,
    paths: &BuildPaths,
    settings: &Settings,
    home: &Home,
) -> Result<Vec<Approved>, Box<TrustRequest>> {
    let profile = &paths.game.profile;
    let built_in: Vec<_> =
        Profile::built_in_names().iter().filter_map(|name| Profile::built_in(name)).collect();
    let mut wanted = Vec::new();
    for (step, line) in &steps {
        if !is_known(step, role, profile, &built_in, settings.games.get(&profile.name)) {
            wanted.push((Action::Run(line.clone()), identity(step, line, &profile.build)));
        }
        if role == Role::Engine
            && step.copies_map_to_game
            && let Some(folder) = paths.game_maps_folder()
        {
            wanted.push((Action::CopyInto(folder.clone()), folder.to_string_lossy().into()));
        }
    }
    if role == Role::Engine {
        wanted.extend(foreign_libraries(paths, &built_in, settings));
    }

    let map_folder = real_path(&paths.map_path.with_file_name(""));
    let profile_file = profile.file.as_deref().map(real_path);
    let scope =
        [&map_folder, profile_file.as_deref().unwrap_or(Path::new(""))].map(digest::path_bytes);
    let store = Store::load(home);
    let mut actions = Vec::new();
    for (action, identity) in wanted {
        let digest = digest::of_parts(scope.into_iter().chain([identity.as_bytes()]));
        if store.trusted.iter().all(|consent| consent.digest != digest) {
            actions.push((action, digest));
        }
    }
    if !actions.is_empty() {
        return Err(Box::new(TrustRequest { profile: profile_file, map_folder, actions }));
    }
    Ok(steps.into_iter().map(|(_, line)| Approved(line)).collect())
}

/// Whether both the step, and the lists that it takes from the profile, are built in or the user's.
fn is_known(
    step: &Step,
    role: Role,
    profile: &Profile,
    built_in: &[Profile],
    own: Option<&GameSettings>,
) -> bool {
    let mut setups = built_in.iter().map(|profile| &profile.build);
    let mut known: Vec<&Step> = Vec::new();
    if role == Role::Engine {
        known.extend(setups.clone().flat_map(BuildSetup::launches));
        known.extend(own.and_then(|own| own.launch.as_ref()));
    } else {
        let own = own.into_iter().flat_map(|own| &own.build_presets);
        known.extend(setups.clone().flat_map(|it| &it.bot_steps));
        known.extend(setups.clone().flat_map(|it| &it.presets).chain(own).flat_map(|it| &it.steps));
    }
    let says_the_same =
        |known: &&Step| Step { name: step.name.clone(), ..(*known).clone() } == *step;
    known.iter().any(says_the_same)
        && setups.any(|setup| {
            borrowed_arguments(step, setup) == borrowed_arguments(step, &profile.build)
        })
}

/// What `{common}` and `{game_dirs}` bring into a step.
fn borrowed_arguments<'a>(step: &Step, setup: &'a BuildSetup) -> [&'a [String]; 2] {
    let has = |list: &[String], word| list.iter().any(|argument| argument == word);
    let common = if has(&step.arguments, "{common}") { &setup.common_arguments[..] } else { &[] };
    let takes_dirs = has(&step.arguments, "{game_dirs}") || has(common, "{game_dirs}");
    [common, if takes_dirs { &setup.game_dir_arguments } else { &[] }]
}

/// Changes with the step's words, and with the contents of a program or a script that it names.
fn identity(step: &Step, line: &CommandLine, setup: &BuildSetup) -> String {
    let [common, game_dirs] = borrowed_arguments(step, setup);
    let environment = step.environment.iter().flat_map(|(name, value)| [name, value]);
    let mut parts = vec![step.program.clone(), digest::of_parts(environment)];
    parts.extend([&step.arguments[..], common, game_dirs].map(digest::of_parts));
    let mut files = Vec::new();
    if is_path(step.program.as_ref()) {
        files.push(line.program.clone());
    }
    let values = line.arguments.iter().chain(line.environment.iter().map(|(_, value)| value));
    files.extend(values.map(|value| line.folder.join(value)).filter(|path| is_code(path)));
    for file in files {
        parts.push(file.to_string_lossy().into());
        parts.push(digest::of_file(&file).unwrap_or_default());
    }
    digest::of_parts(parts)
}

/// Other files among the arguments are maps and results, which change with every build.
fn is_code(path: &Path) -> bool {
    let start = || {
        let mut start = Vec::new();
        File::open(path)?.take(4).read_to_end(&mut start)?;
        io::Result::Ok(start)
    };
    let is_program =
        |start: Vec<u8>| [&b"#!"[..], b"MZ", b"\x7fELF"].iter().any(|it| start.starts_with(it));
    path.is_file() && (has_extension(path, &SCRIPT_EXTENSIONS) || start().is_ok_and(is_program))
}

fn has_extension(path: &Path, known: &[&str]) -> bool {
    path.extension().is_some_and(|own| known.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// Engines load a mod's native code from its folder and its archives. A folder that is neither
/// set up by the user nor a usual install is there because the map lies in it.
fn foreign_libraries(
    paths: &BuildPaths,
    built_in: &[Profile],
    settings: &Settings,
) -> Vec<(Action, String)> {
    let mut own: Vec<_> = settings.games.values().flat_map(|it| it.game_dirs.clone()).collect();
    own.extend(built_in.iter().flat_map(|profile| profile.assets.installed_game_dirs()));
    let own: Vec<_> = own.iter().map(|dir| real_path(dir)).collect();
    let mut dirs = paths.engine_dirs();
    // An engine mounts its own base folder, whatever the profile calls the base.
    for root in Vec::from_iter(dirs.iter().filter_map(|dir| dir.parent().map(Path::to_owned))) {
        dirs.extend(built_in.iter().flat_map(|profile| profile.assets.base_dirs_in(&root)));
    }
    let mut dirs: Vec<_> = dirs.iter().map(|dir| real_path(dir)).collect();
    dirs.retain(|dir| !own.contains(dir));
    dirs.sort();
    dirs.dedup();

    let mut layout = paths.game.profile.assets.clone();
    layout.archives = built_in.iter().flat_map(|it| it.assets.archives.clone()).collect();
    let mut libraries = Vec::new();
    for dir in dirs {
        let Ok(files) = Files::index(&layout, &[dir]) else { continue };
        let named =
            files.under("").filter(|it| has_extension(it.path().as_ref(), &LIBRARY_EXTENSIONS));
        for file in named.flat_map(|winner| files.copies(winner.path())) {
            let contents = file.read().unwrap_or_default();
            let identity = digest::of_parts([file.to_string().as_bytes(), &contents]);
            libraries.push((Action::LoadLibrary(file.to_string()), identity));
        }
    }
    libraries
}
