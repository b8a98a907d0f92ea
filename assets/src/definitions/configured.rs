//! The definitions of a game that a `GameConfig.cfg` describes.

use std::path::Path;

use jamb_formats::defs::{EntityClass, Place, Reader, Warning};

use crate::profile::Profile;

/// Stands for a file in the place of a door that only a profile declares.
pub const PROFILE_ONLY: &str = "the game's profile";

/// Adds a class for each door that the user has declared, and the configuration's files on top.
pub(super) fn read(reader: &mut Reader, profile: &Profile, warnings: &mut Vec<Warning>) {
    if profile.body.is_some() {
        for name in profile.movers.keys() {
            let text = format!("@SolidClass = {name} : \"The game's FGD lacks this door.\" []");
            // It is an FGD, so it is never refused.
            let _ = reader.read(Path::new(PROFILE_ONLY), &|_| Ok(text.clone().into_bytes()));
        }
    }
    let Some(config) = &profile.config else { return };
    for file in config.definition_files.iter().rev() {
        if let Err(error) = reader.read_file(file) {
            let place = Place { file: config.file.display().to_string(), line: 1 };
            warnings.push(Warning { place, message: error.to_string() });
        }
    }
}

/// Has a new entity state its slide, which must turn with it, and where the configuration asks
/// for that, every default.
pub(super) fn add_default_keys(class: &mut EntityClass, profile: &Profile) {
    if let Some(mover) = profile.mover(&class.name)
        && let Some((key, default)) = mover.aim_key().zip(mover.slide_default.clone())
    {
        class.initial_keys.push((key.to_owned(), default));
    }
    if !profile.config.as_ref().is_some_and(|config| config.sets_default_keys) {
        return;
    }
    for key in class.keys.iter().filter(|key| key.name != "origin") {
        if let Some(default) = key.default.as_ref().filter(|default| !default.is_empty()) {
            class.initial_keys.push((key.name.clone(), default.clone()));
        }
    }
}
