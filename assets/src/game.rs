//! Everything that is known about one game: its rules, entity classes and data.

use std::path::PathBuf;
use std::sync::Arc;

use crate::definitions::Definitions;
use crate::files::{AssetError, Files};
use crate::materials::Materials;
use crate::models::Models;
use crate::profile::Profile;

/// A snapshot: to see changed files, load it again.
#[derive(Debug)]
pub struct Game {
    pub profile: Profile,
    pub definitions: Definitions,
    pub materials: Arc<Materials>,
    pub models: Models,
    pub files: Arc<Files>,
}

impl Game {
    /// Indexes `game_dirs` and reads the scripts and definitions; decodes no image. Later folders
    /// and definition files win. Only one that cannot be read at all is an error.
    pub fn load(
        profile: Profile,
        game_dirs: &[PathBuf],
        definition_files: &[PathBuf],
    ) -> Result<Self, AssetError> {
        let files = Arc::new(Files::index(&profile.assets, game_dirs)?);
        let definitions = Definitions::load(&profile, &files, definition_files)
            .map_err(|error| AssetError::Definitions(error.to_string()))?;
        let tools = &profile.tool_materials;
        let tool_names = [
            (tools.origin.as_str(), "origin"),
            (&tools.clip, "clip"),
            (&tools.trigger, "trigger"),
            (&tools.caulk, "caulk"),
            (&tools.area_portal, "areaportal"),
        ];
        let materials = Arc::new(Materials::new(files.clone(), &profile.assets, &tool_names));
        let models = Models::new(files.clone(), materials.clone());
        Ok(Self { profile, definitions, materials, models, files })
    }

    /// A built-in profile with the built-in assets alone.
    pub fn built_in(name: &str) -> Option<Self> {
        Self::load(Profile::built_in(name)?, &[], &[]).ok()
    }

    /// What was wrong in the game's archives and scripts, each with its file.
    pub fn data_warnings(&self) -> impl Iterator<Item = &str> {
        self.files.warnings().iter().chain(self.materials.warnings()).map(String::as_str)
    }
}
