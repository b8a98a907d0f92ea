//! The games in the user's TrenchBroom. Its files are only ever read.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use jamb_formats::file::read_limited;
use jamb_formats::game_config::{FILE_NAME, GameConfig};
use jamb_formats::text::decode;

use crate::layout::children;

pub(crate) const MAX_CONFIG_BYTES: u64 = 1 << 20;

/// Where TrenchBroom is installed, with the games that it comes with.
const INSTALLS: [&str; 5] = [
    "/usr/share/trenchbroom",
    "/usr/share/TrenchBroom",
    "/usr/local/share/trenchbroom",
    "/usr/local/share/TrenchBroom",
    "/Applications/TrenchBroom.app/Contents/Resources",
];

/// Holds `Preferences.json` and `games`. `TRENCHBROOM_HOME` names that of a portable copy.
pub fn user_folder() -> Option<PathBuf> {
    if let Some(folder) = std::env::var_os("TRENCHBROOM_HOME").filter(|it| !it.is_empty()) {
        return std::path::absolute(folder).ok();
    }
    if cfg!(windows) {
        Some(PathBuf::from(std::env::var_os("APPDATA")?).join("TrenchBroom"))
    } else if cfg!(target_os = "macos") {
        Some(std::env::home_dir()?.join("Library/Application Support/TrenchBroom"))
    } else {
        Some(std::env::home_dir()?.join(".TrenchBroom"))
    }
}

/// Whether `path` lies among TrenchBroom's own files.
pub fn owns(path: &Path) -> bool {
    folders().any(|folder| path.starts_with(folder))
}

/// The user's first.
fn folders() -> impl Iterator<Item = PathBuf> {
    user_folder().into_iter().chain(INSTALLS.map(PathBuf::from))
}

fn configs_in(folder: &Path) -> Vec<PathBuf> {
    let games = children(&folder.join("games")).map(|game| game.join(FILE_NAME));
    let mut files: Vec<_> = games.filter(|file| file.is_file()).collect();
    files.sort();
    files
}

/// The name of the game in a configuration, unless that cannot be read.
pub(crate) fn game_name_in(file: &Path) -> Option<String> {
    let bytes = read_limited(file, MAX_CONFIG_BYTES).ok()?;
    Some(GameConfig::parse(&decode(&bytes)).ok()?.name)
}

/// The configuration of the game of this name. One with a fault goes by the name of its folder.
pub fn find(name: &str) -> Option<PathBuf> {
    folders().flat_map(|folder| configs_in(&folder)).find(|file| match game_name_in(file) {
        Some(own) => own.trim().eq_ignore_ascii_case(name),
        None => file.parent().is_some_and(|folder| crate::layout::is_named(folder, name)),
    })
}

/// The configurations that the user has added, and those of TrenchBroom's own that have a path.
pub fn set_up_games() -> Vec<PathBuf> {
    let mut files = user_folder().map(|folder| configs_in(&folder)).unwrap_or_default();
    let mut paths = game_paths();
    for name in files.iter().filter_map(|file| game_name_in(file)) {
        paths.remove(&name);
    }
    files.extend(paths.keys().filter_map(|name| find(name)));
    files
}

/// The folder that the user has given for each game, by its name.
pub fn game_paths() -> BTreeMap<String, PathBuf> {
    let read = || {
        let file = user_folder()?.join("Preferences.json");
        let bytes = read_limited(&file, MAX_CONFIG_BYTES).ok()?;
        serde_json::from_str::<BTreeMap<String, serde_json::Value>>(&decode(&bytes)).ok()
    };
    let game_path = |(key, value): (String, serde_json::Value)| {
        let name = key.strip_prefix("Games/")?.strip_suffix("/Path")?;
        Some((name.to_owned(), value.as_str().filter(|path| !path.is_empty())?.into()))
    };
    read().into_iter().flatten().filter_map(game_path).collect()
}
