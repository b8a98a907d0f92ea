//! Finds the material for each surface of a model.

use std::collections::HashMap;
use std::sync::Arc;

use jamb_formats::model::declarations::SkinDeclaration;
use jamb_formats::model::{Surface, Texture};

use super::declarations::Declarations;
use crate::files::{AssetError, Files, GameFile, file_name, split_extension};
use crate::materials::scripts::read_text;
use crate::materials::{Materials, key_of};

/// From a surface's name or its material's [`key_of`] to a material.
type SkinFile = HashMap<String, String>;

pub(super) struct Skinner<'a> {
    files: &'a Files,
    materials: &'a Materials,
    model: GameFile<'a>,
    declared_skin: Option<&'a SkinDeclaration>,
    /// Quake III's, which replaces what the model names.
    chosen_file: SkinFile,
    /// Serves where what the model names does not exist.
    default_file: SkinFile,
}

impl<'a> Skinner<'a> {
    pub fn new(
        files: &'a Files,
        materials: &'a Materials,
        declarations: &'a Declarations,
        model: GameFile<'a>,
        skin_name: Option<&str>,
    ) -> Self {
        let skin_file = |name: &str| {
            // As q3map2 has it: `tree.md3_2.skin`, but `tree_autumn.skin`.
            let is_number = name.bytes().all(|byte| byte.is_ascii_digit());
            let start = if is_number { model.path() } else { split_extension(model.path()).0 };
            read_skin_file(files, &format!("{start}_{name}.skin"))
        };
        Self {
            files,
            materials,
            model,
            declared_skin: skin_name.and_then(|name| declarations.skin(name)),
            chosen_file: skin_name.map(skin_file).unwrap_or_default(),
            default_file: skin_file("default"),
        }
    }

    /// A name for [`Materials::get`].
    pub fn material_for(&self, surface: &Surface) -> Result<String, AssetError> {
        let written = key_of(&surface.material);
        let name = surface.name.to_lowercase();
        let from_file = self.chosen_file.get(&name).or(self.chosen_file.get(&written));
        if let Some(replacement) = from_file.or_else(|| self.swap(&written)) {
            return Ok(self.materials.name_in_map(&key_of(replacement)).to_owned());
        }
        if let Some(texture) = &surface.texture {
            return Ok(self.materials.add_model_texture(&self.model.to_string(), texture.clone()));
        }
        let path = self.model.path();
        let folder = &path[..path.len() - file_name(path).len()];
        // The engine drops any extension, such as the `.psd` that an exporter left.
        let bare = split_extension(&written).0;
        let mut candidates = vec![written.clone(), bare.to_owned()];
        candidates.extend([&written, bare].map(|path| format!("{folder}{}", file_name(path))));
        candidates.extend(self.default_file.get(&name).map(|material| key_of(material)));
        if let Some(image) = surface.fallback_image.as_deref().map(key_of) {
            candidates.extend([format!("{folder}{}", file_name(&image)), image]);
        }
        if written.is_empty() {
            candidates.extend([split_extension(path).0.to_owned(), format!("{folder}skin.pcx")]);
        }
        for candidate in &candidates {
            if self.materials.exists(candidate) {
                return Ok(self.materials.name_in_map(candidate).to_owned());
            }
            if candidate.ends_with(".pcx")
                && let Some(file) = self.files.find(candidate)
            {
                let texture = Texture::from_pcx(&file.read()?);
                let texture = texture.map_err(|cause| AssetError::unusable(file, cause))?;
                return Ok(self.materials.add_model_texture(&file.to_string(), Arc::new(texture)));
            }
        }
        Ok(self.materials.name_in_map(&written).to_owned())
    }

    /// Doom 3 never swaps a material that it does not draw.
    fn swap(&self, material: &str) -> Option<&'a String> {
        let swaps = self.declared_skin?;
        if self.materials.get(self.materials.name_in_map(material)).is_tool() {
            return None;
        }
        let (_, to) = swaps.iter().find(|(from, _)| from == "*" || key_of(from) == material)?;
        Some(to)
    }
}

/// The skin names that lead to a file beside the model at this lower-case path.
pub(super) fn file_skins(files: &Files, model: &str) -> Vec<String> {
    let stem = split_extension(model).0;
    let name_of = |file: GameFile<'_>| {
        let path = file.path().to_lowercase();
        let start = path.strip_suffix(".skin")?;
        let after = |prefix| start.strip_prefix(prefix)?.strip_prefix('_');
        let is_number = |name: &&str| name.bytes().all(|byte| byte.is_ascii_digit());
        let name = after(model).filter(is_number).or(after(stem).filter(|name| !is_number(name)));
        name.map(str::to_owned)
    };
    files.under(&model[..model.len() - file_name(model).len()]).filter_map(name_of).collect()
}

/// Lines of `surface,material` or `replace material material`. Empty when there is no such file.
fn read_skin_file(files: &Files, path: &str) -> SkinFile {
    let text = files.find(path).and_then(|file| read_text(file).ok()).unwrap_or_default();
    let mut skin = SkinFile::new();
    for line in text.lines() {
        let words = line.split([',', ' ', '\t']).filter(|word| !word.is_empty());
        if let ["replace", from, to] | [from, to] = Vec::from_iter(words)[..] {
            skin.entry(key_of(from)).or_insert_with(|| to.to_owned());
        }
    }
    skin
}
