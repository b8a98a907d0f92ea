//! Everything that is known about one game: its rules, entity classes and data.

use std::path::PathBuf;
use std::sync::Arc;

use crate::definitions::Definitions;
use crate::files::{AssetError, Files, file_name};
use crate::layout::MaterialStyle;
use crate::materials::{Materials, NO_MATERIAL, tool_name};
use crate::models::Models;
use crate::profile::{Profile, ToolMaterials};

const STAND_IN_MATERIAL: &str = "textures/jamb/stone_blocks";

/// A snapshot: to see changed files, load it again.
#[derive(Debug)]
pub struct Game {
    pub profile: Profile,
    pub definitions: Definitions,
    pub materials: Arc<Materials>,
    pub models: Models,
    pub files: Arc<Files>,
    /// The user's own, as given to [`Self::load`].
    pub definition_files: Vec<PathBuf>,
    default_material: String,
}

impl Game {
    /// Indexes `game_dirs` and reads the scripts and definitions; decodes no image. Later folders
    /// and definition files win. Only one that cannot be read at all is an error.
    pub fn load(
        mut profile: Profile,
        game_dirs: &[PathBuf],
        definition_files: &[PathBuf],
    ) -> Result<Self, AssetError> {
        let files = Arc::new(Files::index(&profile.assets, game_dirs)?);
        let definitions = Definitions::load(&profile, &files, definition_files)
            .map_err(|error| AssetError::Definitions(error.to_string()))?;
        profile.learn_classes(definitions.classes());
        profile.learn_player_starts(definitions.classes());
        if profile.assets.style == MaterialStyle::Image {
            let ToolMaterials { origin, clip, trigger, caulk, .. } = &mut profile.tool_materials;
            for name in [origin, clip, trigger, caulk] {
                if let Some(found) = tool_name(&files, &profile.assets, name) {
                    *name = found;
                }
            }
        }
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
        let definition_files = definition_files.to_vec();
        let default_material = first_image(&profile, &materials);
        let default_material = default_material.unwrap_or_else(|| profile.default_material.clone());
        Ok(Self {
            profile,
            definitions,
            materials,
            models,
            files,
            definition_files,
            default_material,
        })
    }

    /// A built-in profile with the built-in assets alone.
    pub fn built_in(name: &str) -> Option<Self> {
        Self::load(Profile::built_in(name)?, &[], &[]).ok()
    }

    /// What a new face gets: the profile's choice if the game's data has it, else a built-in stone.
    pub fn default_material(&self) -> &str {
        let own = &self.default_material;
        match self.profile.assets.style {
            _ if !self.materials.get(own).is_missing() => own,
            MaterialStyle::Image => NO_MATERIAL,
            MaterialStyle::Wad => file_name(STAND_IN_MATERIAL),
            _ => self.materials.name_in_map(STAND_IN_MATERIAL),
        }
    }

    /// What was wrong in the game's archives and scripts, each with its file.
    pub fn data_warnings(&self) -> impl Iterator<Item = &str> {
        self.files.warnings().iter().chain(self.materials.warnings()).map(String::as_str)
    }
}

/// For a game that names no material for new faces. An importer may drop a face that has none.
fn first_image(profile: &Profile, materials: &Materials) -> Option<String> {
    if profile.assets.style != MaterialStyle::Image || profile.default_material != NO_MATERIAL {
        return None;
    }
    let is_plain = |name: &String| name != NO_MATERIAL && !materials.get(name).is_tool();
    materials.names().into_iter().find(is_plain)
}
