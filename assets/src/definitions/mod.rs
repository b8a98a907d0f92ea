//! The entity classes of one game: built-in files, then the game's, then the user's.

mod built_in;
mod configured;
mod game_rules;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::io;
use std::path::{Path, PathBuf};

pub use jamb_formats::defs::{
    Choice, ClassKind, EntityClass, Error as DefinitionError, Flag, Key, KeyType, Place, Warning,
};
use jamb_formats::defs::{MAX_FILE_BYTES, Reader, write_quaked};

pub use self::configured::PROFILE_ONLY;
use crate::files::{AssetError, Files, GameFile, within_limits};
use crate::profile::Profile;

/// Where editors' gamepacks and id Tech 4 games keep definitions, as folder and extension.
const GAME_FOLDERS: [(&str, &str); 3] =
    [("scripts/", ".def"), ("scripts/", ".ent"), ("def/", ".def")];

/// Of all the definition files in a game's data.
const MAX_TOTAL_BYTES: u64 = 32 << 20;

/// A set of entity classes, and what was wrong with the files that declared them.
#[derive(Clone, Debug, Default)]
pub struct Definitions {
    /// Sorted by lower-case name.
    classes: Vec<EntityClass>,
    warnings: Vec<Warning>,
}

impl Definitions {
    /// What these files declare and nothing else, as they wrote it. Later files win.
    pub fn from_files(paths: &[PathBuf]) -> Result<Self, DefinitionError> {
        let mut reader = Reader::default();
        paths.iter().try_for_each(|path| reader.read_file(path))?;
        let (classes, warnings) = reader.finish();
        Ok(Self { classes, warnings })
    }

    /// The profile's built-in classes alone.
    pub fn built_in(profile: &Profile) -> Self {
        let mut warnings = Vec::new();
        Self::for_game(profile, built_in::read(profile, &mut warnings), warnings)
    }

    /// The built-in classes, under those in the game's folders, under those in `user_files`.
    /// Only a user's file that gives nothing at all is an error.
    pub fn load(
        profile: &Profile,
        files: &Files,
        user_files: &[PathBuf],
    ) -> Result<Self, DefinitionError> {
        let mut warnings = Vec::new();
        let mut reader = built_in::read(profile, &mut warnings);
        if profile.has_compiler {
            read_game_files(&mut reader, files, &mut warnings);
        }
        configured::read(&mut reader, profile, &mut warnings);
        user_files.iter().try_for_each(|path| reader.read_file(path))?;
        Ok(Self::for_game(profile, reader, warnings))
    }

    fn for_game(profile: &Profile, reader: Reader, mut warnings: Vec<Warning>) -> Self {
        let (mut classes, reader_warnings) = reader.finish();
        warnings.extend(reader_warnings);
        classes.retain(|class| !(profile.server.lacks(&class.name) && built_in::declares(class)));
        for class in &mut classes {
            configured::add_default_keys(class, profile);
            if let Some(mover) = profile.mover(&class.name)
                && (profile.body.is_none() || class.declared_at.file == PROFILE_ONLY)
            {
                warnings.extend(game_rules::apply(class, mover, &profile.title));
            }
        }
        Self { classes, warnings }
    }

    /// The class of that name, ignoring case.
    pub fn class(&self, name: &str) -> Option<&EntityClass> {
        fn folded(name: &str) -> impl Iterator<Item = u8> {
            name.bytes().map(|byte| byte.to_ascii_lowercase())
        }
        let found = self.classes.binary_search_by(|class| folded(&class.name).cmp(folded(name)));
        found.ok().map(|index| &self.classes[index])
    }

    /// Every class, sorted by name.
    pub fn classes(&self) -> &[EntityClass] {
        &self.classes
    }

    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The text of one self-contained QUAKED `.def` file, for a game folder or another editor.
    pub fn to_quaked(&self) -> String {
        write_quaked(&self.classes)
    }
}

fn read_game_files(reader: &mut Reader, files: &Files, warnings: &mut Vec<Warning>) {
    let mut warn = |file: &str, message: String| {
        warnings.push(Warning { place: Place { file: file.into(), line: 1 }, message });
    };
    // Counted as they are opened too, since many files can each include one long one.
    let bytes_left = Cell::new(MAX_TOTAL_BYTES);
    let open = |path: &Path| {
        let file = files.find(&path.to_string_lossy()).ok_or(io::ErrorKind::NotFound)?;
        let Some(left) = bytes_left.get().checked_sub(file.unpacked_bytes()) else {
            let limit = MAX_TOTAL_BYTES >> 20;
            return Err(io::Error::other(format!("the game's definitions pass {limit} MiB")));
        };
        bytes_left.set(left);
        file.read_start(MAX_FILE_BYTES as u64 + 1).map_err(io::Error::other)
    };
    let mut found = Vec::new();
    for (folder, extension) in GAME_FOLDERS {
        let has_extension =
            |file: &GameFile<'_>| file.path().to_ascii_lowercase().ends_with(extension);
        let in_folder: Vec<_> = files.under(folder).filter(has_extension).collect();
        // The games keep the first declaration of a name, and the reader keeps the last.
        found.extend(in_folder.into_iter().rev());
    }
    let mut refused = Vec::new();
    let limits = [MAX_FILE_BYTES as u64, MAX_TOTAL_BYTES];
    for file in within_limits(found, "definition files", limits, &mut refused) {
        match reader.read(Path::new(file.path()), &open) {
            // Games ship empty and commented-out files.
            Ok(()) | Err(DefinitionError::WrongKind(_)) => {}
            Err(error) => warn(file.path(), error.to_string()),
        }
    }
    for error in refused {
        if let AssetError::Unusable { file, cause } = error {
            warn(&file, cause);
        }
    }
}
