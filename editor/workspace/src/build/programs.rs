//! Which presets and engines a game has, and where their programs are.

use std::path::{Path, PathBuf};

use jamb_assets::build::{Preset, Step};
use jamb_assets::profile::Profile;

use crate::Settings;

/// Debian keeps games here, and not every desktop has it on `PATH`.
const GAMES_FOLDER: &str = "/usr/games";

/// What other releases call a program.
const OTHER_NAMES: [(&str, &[&str]); 7] = [
    ("bspc", &["mbspc"]),
    ("sdHLCSG", &["sdHLCSG_x64", "hlcsg", "hlcsg_x64"]),
    ("sdHLBSP", &["sdHLBSP_x64", "hlbsp", "hlbsp_x64"]),
    ("sdHLVIS", &["sdHLVIS_x64", "hlvis", "hlvis_x64"]),
    ("sdHLRAD", &["sdHLRAD_x64", "hlrad", "hlrad_x64"]),
    ("yamagi-quake2", &["yquake2", "quake2"]),
    ("hl", &["hl.sh"]),
];

/// Programs that come together. The others are sought beside the first, since unrelated programs
/// called `vis` and `light` are on many a `PATH`.
const TOOL_SETS: [&[&str]; 3] =
    [&["q3map2", "bspc"], &["qbsp", "vis", "light"], &["sdHLCSG", "sdHLBSP", "sdHLVIS", "sdHLRAD"]];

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

/// How the game is started: the user's way, else the profile's first engine that is installed.
pub fn launch_step(profile: &Profile, settings: &Settings) -> Option<Step> {
    let own = settings.games.get(&profile.name).and_then(|game| game.launch.as_ref());
    let launches = || profile.build.launches();
    let located = || launches().find(|step| settings.programs.contains_key(&step.program));
    let installed = || launches().find(|step| locate_program(&step.program, settings).is_some());
    own.or_else(located).or_else(installed).or_else(|| launches().next()).cloned()
}

/// Where the program that a step names is: as set in `settings`, or else on `PATH`.
pub fn locate_program(name: &str, settings: &Settings) -> Option<PathBuf> {
    let others = OTHER_NAMES.iter().find(|(known, _)| *known == name).map_or(&[][..], |it| it.1);
    let names = || [name].into_iter().chain(others.iter().copied());
    if let Some(set) = names().find_map(|name| settings.programs.get(name)) {
        return find_program(set, None);
    }
    let first = TOOL_SETS.iter().find(|set| set[1..].contains(&name)).map(|set| set[0]);
    let folder = first.and_then(|first| Some(locate_program(first, settings)?.with_file_name("")));
    let beside =
        folder.and_then(|it| names().find_map(|name| find_program(name.as_ref(), Some(&it))));
    beside.or_else(|| names().find_map(|name| find_program(name.as_ref(), None)))
}

/// Whether `program` is a path, and not a name to look up.
pub(super) fn is_path(program: &Path) -> bool {
    program.iter().count() != 1
}

fn find_program(wanted: &Path, folder: Option<&Path>) -> Option<PathBuf> {
    let folders: Vec<PathBuf> = match folder {
        Some(folder) => vec![folder.into()],
        None if is_path(wanted) => vec![PathBuf::new()],
        None => {
            let path = std::env::var_os("PATH").unwrap_or_default();
            // A relative entry means the current folder, which may be a download's.
            let absolute = std::env::split_paths(&path).filter(|folder| folder.is_absolute());
            absolute.chain([GAMES_FOLDER.into()]).collect()
        }
    };
    // Releases of q3map2 and ioquake3 carry the architecture as an extension.
    let extensions = ["", std::env::consts::EXE_EXTENSION, std::env::consts::ARCH];
    let mut candidates = folders
        .iter()
        .flat_map(|folder| extensions.map(|end| folder.join(wanted).with_added_extension(end)));
    std::path::absolute(candidates.find(|candidate| candidate.is_file())?).ok()
}
