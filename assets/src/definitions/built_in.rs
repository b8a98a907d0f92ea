//! The definition files embedded in the program, which profiles list by name.

use std::io;
use std::path::Path;

use jamb_formats::defs::{EntityClass, Place, Reader, Warning};

use crate::profile::Profile;

macro_rules! embed {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../builtin/defs/", $name)))),*]
    };
}

#[rustfmt::skip]
const FILES: &[(&str, &str)] = embed![
    "idtech3-keys.fgd", "idtech3.def", "quake3.def", "rotating-door.def", "team-arena.fgd",
    "openarena.fgd", "padman.fgd", "tremulous.fgd", "unvanquished.fgd", "reaction.fgd",
    "smokinguns.fgd", "et.fgd", "classic.fgd", "quake.fgd", "quake2.fgd", "halflife.fgd",
    "idtech4.fgd", "darkmod.def", "quake-models.fgd", "quake2-models.fgd", "halflife-models.fgd"
];

/// Stands before the files' names in messages.
const FOLDER: &str = "built-in";

/// Whether no file of the game or the user has declared the class again.
pub(super) fn declares(class: &EntityClass) -> bool {
    Path::new(&class.declared_at.file).starts_with(FOLDER)
}

/// A reader that holds the profile's files. A name that is not built in earns a warning.
pub(super) fn read(profile: &Profile, warnings: &mut Vec<Warning>) -> Reader {
    let open = |path: &Path| {
        let (_, text) =
            FILES.iter().find(|(name, _)| path.ends_with(name)).ok_or(io::ErrorKind::NotFound)?;
        Ok(text.as_bytes().to_vec())
    };
    let mut reader = Reader::default();
    for name in &profile.definitions {
        if reader.read(&Path::new(FOLDER).join(name), &open).is_err() {
            let names: Vec<_> = FILES.iter().map(|(name, _)| *name).collect();
            warnings.push(Warning {
                place: Place { file: format!("{}.toml", profile.name), line: 1 },
                message: format!(
                    "no built-in definition file is called {name}; there are {}",
                    names.join(", ")
                ),
            });
        }
    }
    reader
}
