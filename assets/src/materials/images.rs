//! The materials of a game in which each is a plain image, as in Godot and Bevy.

use std::collections::HashSet;

use jamb_formats::image::ImageKind;

use super::picture::Picture;
use crate::files::{Files, file_name, split_extension};
use crate::glob::matches_material;
use crate::layout::AssetLayout;

/// What TrenchBroom writes on a face that has no material, and importers know for that.
pub const NO_MATERIAL: &str = "__TB_empty";
const UNREADABLE_COLOUR: [u8; 3] = [128, 132, 140];

/// What ends the name of an image that holds one more channel of another's material.
#[rustfmt::skip]
const COMPANION_ENDINGS: [&str; 14] = [
    "albedo", "ao", "depth", "displacement", "emission", "emissive", "height", "metallic", "mr",
    "normal", "orm", "roughness", "specular", "sss",
];

/// As a face names them, without the companions of another image.
pub(super) fn names<'a>(files: &'a Files, layout: &AssetLayout) -> Vec<&'a str> {
    let is_image = |extension: &str| match layout.image_extensions.as_slice() {
        [] => ImageKind::from_extension(extension).is_some(),
        listed => listed.iter().any(|own| own.eq_ignore_ascii_case(extension)),
    };
    let prefix = &layout.texture_prefix;
    let paths = files.under(prefix).filter_map(|file| file.path().get(prefix.len()..));
    let images = paths.map(split_extension).filter(|(_, extension)| is_image(extension));
    let mut names: Vec<_> = images.map(|(stem, _)| stem).collect();
    let all: HashSet<_> = names.iter().map(|name| name.to_lowercase()).collect();
    names.retain(|name| !is_companion(&name.to_lowercase(), &all));
    names.push(NO_MATERIAL);
    names
}

/// Whether it is `stone_normal` or `stone/stone_normal`, where there is a `stone`.
fn is_companion(name: &str, all: &HashSet<String>) -> bool {
    let Some((base, ending)) = name.rsplit_once('_') else { return false };
    let own_folder = base.rsplit_once('/').filter(|&(folder, last)| file_name(folder) == last);
    COMPANION_ENDINGS.contains(&ending)
        && (all.contains(base) || own_folder.is_some_and(|(folder, _)| all.contains(folder)))
}

/// A tool's name as the project has it. Like a tag's pattern, one with no slash fits in any folder.
pub(crate) fn tool_name(files: &Files, layout: &AssetLayout, name: &str) -> Option<String> {
    let mut fitting = names(files, layout);
    fitting.retain(|own| !name.is_empty() && matches_material(name, own));
    fitting.into_iter().min_by_key(|own| own.len()).map(str::to_owned)
}

/// A label for an image that the game reads and Jamb does not, such as an EXR.
pub(super) fn unreadable(files: &Files, layout: &AssetLayout, stem: &str) -> Option<Picture> {
    let mut paths = layout.image_extensions.iter().map(|extension| format!("{stem}.{extension}"));
    let text = file_name(&paths.find(|path| files.find(path).is_some())?).to_owned();
    Some(Picture::Label { text, colour: UNREADABLE_COLOUR })
}
