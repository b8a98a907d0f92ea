//! A game that is a project on disk: where that is, and the profile that its team keeps there.

use std::path::{Path, PathBuf};

use jamb_formats::game_config;

use super::Profile;
use super::load::ProfileError;
use crate::layout::is_catch_all;
use crate::trenchbroom;

/// The profile in a project's folder that extends its `GameConfig.cfg`.
pub const PROJECT_PROFILE: &str = "jamb.toml";
/// What stands at the top of a Godot project, and of a Bevy one.
const PROJECT_FILES: [&str; 2] = ["project.godot", "Cargo.toml"];

/// The nearest first.
fn folders_above(file: &Path) -> Vec<PathBuf> {
    let folder = Path::new(".").join(file).with_file_name("");
    let whole = std::path::absolute(&folder).unwrap_or(folder);
    let mut plain = PathBuf::new();
    for part in &whole {
        if part != ".." || !plain.pop() {
            plain.push(part);
        }
    }
    plain.ancestors().map(Path::to_owned).collect()
}

fn files_above(file: &Path, name: &str) -> impl Iterator<Item = PathBuf> {
    folders_above(file).into_iter().map(move |folder| folder.join(name)).filter(|it| it.is_file())
}

impl Profile {
    /// The game that a map's `// Game:` line names: a project's profile or a `GameConfig.cfg` in a
    /// folder above the map, else one of TrenchBroom's games.
    pub fn find_by_header(name: &str, map: Option<&Path>) -> Result<Option<Self>, ProfileError> {
        let mut first_fault = None;
        for file_name in [PROJECT_PROFILE, game_config::FILE_NAME] {
            for file in map.into_iter().flat_map(|map| files_above(map, file_name)) {
                match Self::load(file) {
                    Ok(profile) if profile.has_header_name(name) => return Ok(Some(profile)),
                    Ok(_) => continue,
                    Err(fault) => first_fault = first_fault.or(Some(fault)),
                }
            }
        }
        match trenchbroom::find(name) {
            Some(file) => Self::load(file).map(Some),
            None => first_fault.map_or(Ok(None), Err),
        }
    }

    pub fn has_header_name(&self, name: &str) -> bool {
        self.header_names.iter().any(|own| own.trim().eq_ignore_ascii_case(name))
    }

    /// Whether it is a `GameConfig.cfg` as it stands, and no profile on top of one.
    pub fn is_bare_config(&self) -> bool {
        self.config.as_ref().is_some_and(|config| self.file.as_ref() == Some(&config.file))
    }

    /// For a bare configuration, the project's profile that extends it, if there is one.
    pub fn project_profile(&self, map: Option<&Path>) -> Result<Option<Self>, ProfileError> {
        if !self.is_bare_config() {
            return Ok(None);
        }
        let above_map = map.into_iter().flat_map(|map| files_above(map, PROJECT_PROFILE));
        let in_project = self.project_profile_path(map).filter(|file| file.is_file());
        for file in above_map.chain(in_project) {
            let profile = Self::load(file)?;
            if profile.config.as_ref().is_some_and(|config| self.has_header_name(&config.name)) {
                return Ok(Some(profile));
            }
        }
        Ok(None)
    }

    /// The file that holds, or would hold, what the user says of this game beyond its configuration.
    pub fn project_profile_path(&self, map: Option<&Path>) -> Option<PathBuf> {
        if self.file.is_some() && !self.is_bare_config() {
            return self.file.clone();
        }
        let beside = |file: &Path| folders_above(file).into_iter().next();
        let own_config = self.file.as_deref().filter(|file| !trenchbroom::owns(file));
        let folder = self.project_folder(map).or_else(|| beside(own_config.or(map)?))?;
        Some(folder.join(PROJECT_PROFILE))
    }

    /// The folder that TrenchBroom calls the game's path: the project around the map, else around
    /// a profile of its own, else the one set in TrenchBroom, else the one around its configuration.
    pub fn project_folder(&self, map: Option<&Path>) -> Option<PathBuf> {
        let own_file = self.file.as_deref().filter(|_| !self.is_bare_config());
        let around = |file: Option<&Path>| self.project_around(file?);
        around(map).or_else(|| around(own_file)).or_else(|| {
            let config = self.config.as_ref()?;
            let set = trenchbroom::game_paths().remove(&config.name).filter(|path| path.is_dir());
            set.or_else(|| around(Some(&config.file)))
        })
    }

    fn project_around(&self, file: &Path) -> Option<PathBuf> {
        let search_path = self.assets.search_path.as_deref()?;
        let mut folders = folders_above(file);
        folders.retain(|it| it.parent().is_some() && !is_catch_all(it) && !trenchbroom::owns(it));
        folders.retain(|folder| folder.join(search_path).is_dir());
        let is_marked =
            |folder: &&PathBuf| PROJECT_FILES.iter().any(|it| folder.join(it).is_file());
        let has_data = |folder: &&PathBuf| {
            let prefix = &self.assets.texture_prefix;
            !search_path.is_empty() || (!prefix.is_empty() && folder.join(prefix).is_dir())
        };
        // A Godot project may lie in a Rust workspace, or hold one.
        let is_project = |folder: &&PathBuf| {
            folder.join(PROJECT_FILES[0]).is_file() || (is_marked(folder) && has_data(folder))
        };
        folders.iter().find(is_project).or_else(|| folders.iter().find(has_data)).cloned()
    }

    /// The game folders that a map's place implies, or for a configured game its project's.
    pub fn game_dirs_for(&self, map: Option<&Path>) -> Vec<PathBuf> {
        let is_classic = self.assets.search_path.is_none() || !self.assets.base_folders.is_empty();
        let implied = match map {
            Some(map) if is_classic => self.assets.game_dirs_for_map(map),
            _ => Vec::new(),
        };
        match self.project_folder(map) {
            Some(project) if implied.is_empty() => self.assets.game_dirs_for_choice(&project),
            _ => implied,
        }
    }
}
