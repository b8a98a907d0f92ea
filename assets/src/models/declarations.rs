//! A game's Doom 3 `model` and `skin` declarations. The first of a name wins.

use std::collections::BTreeMap;

use jamb_formats::model::declarations::{self, ModelDeclaration, SkinDeclaration};

use crate::files::{Files, GameFile, split_extension, within_limits};
use crate::materials::scripts::{SCRIPT_LIMITS, read_text};

/// Ends a circle of declarations that inherit from each other.
const MAX_ANCESTORS: usize = 64;

/// By lower-case name.
#[derive(Debug)]
pub(super) struct Declarations {
    models: BTreeMap<String, ModelDeclaration>,
    skins: BTreeMap<String, SkinDeclaration>,
}

impl Declarations {
    pub fn read(files: &Files) -> Self {
        Self {
            models: read_folder(files, "def", "def", declarations::models),
            skins: read_folder(files, "skins", "skin", declarations::skins),
        }
    }

    /// With what it inherits. Empty when nothing has that name.
    pub fn model(&self, name: &str) -> ModelDeclaration {
        let find = |name: &str| self.models.get(&name.to_lowercase());
        let lineage = std::iter::successors(find(name), |model| find(model.parent.as_deref()?));
        let lineage = Vec::from_iter(lineage.take(MAX_ANCESTORS));
        ModelDeclaration {
            parent: None,
            mesh: lineage.iter().find_map(|model| model.mesh.clone()),
            skin: lineage.iter().find_map(|model| model.skin.clone()),
            offset: lineage.iter().find_map(|model| model.offset),
        }
    }

    pub fn model_names(&self) -> impl Iterator<Item = &str> {
        self.models.keys().map(String::as_str)
    }

    pub fn skins(&self) -> impl Iterator<Item = (&str, &SkinDeclaration)> {
        self.skins.iter().map(|(name, skin)| (name.as_str(), skin))
    }

    /// The game drops an extension from the name.
    pub fn skin(&self, name: &str) -> Option<&SkinDeclaration> {
        let name = name.to_lowercase().replace('\\', "/");
        self.skins.get(&name).or(self.skins.get(split_extension(&name).0))
    }
}

fn read_folder<T>(
    files: &Files,
    folder: &str,
    extension: &str,
    parse: fn(&str) -> Vec<(String, T)>,
) -> BTreeMap<String, T> {
    let mut by_name = BTreeMap::new();
    let has_extension =
        |file: &GameFile<'_>| split_extension(file.path()).1.eq_ignore_ascii_case(extension);
    let found = files.under(&format!("{folder}/")).filter(has_extension).collect();
    for file in within_limits(found, "declarations", SCRIPT_LIMITS, &mut Vec::new()) {
        for (name, declaration) in parse(&read_text(file).unwrap_or_default()) {
            by_name.entry(name.to_lowercase()).or_insert(declaration);
        }
    }
    by_name
}
