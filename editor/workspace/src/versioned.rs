//! TOML files with a `version`. One that cannot be understood is never overwritten.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use jamb_formats::text::{Diagnostic, decode, with_line_feeds};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{SaveError, save_atomically};

const MAX_BYTES: u64 = 16 << 20;

pub trait Versioned: Serialize + DeserializeOwned {
    const VERSION: u32;
}

#[derive(Deserialize)]
struct Header {
    /// A file written by hand may leave it out.
    version: Option<u32>,
}

/// `None` when there is no such file. The error names file, place and cause.
pub fn read<T: Versioned>(path: &Path) -> Result<Option<T>, String> {
    let name = path.display();
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes)) {
        Err(_) if !path.exists() => return Ok(None),
        Err(cause) => return Err(format!("{name}: {cause}")),
        Ok(length) if length as u64 > MAX_BYTES => return Err(format!("{name}: too large")),
        Ok(_) => {}
    }
    let text = with_line_feeds(&decode(&bytes));
    let describe = |error: toml::de::Error| {
        let offset = error.span().map_or(0, |span| span.start);
        format!("{name}:{}", Diagnostic::at(&text, offset, error.message()))
    };
    match toml::from_str::<Header>(&text).map_err(describe)?.version {
        Some(version) if version > T::VERSION => Err(format!(
            "{name}: written by a newer Jamb (version {version}; this one reads {})",
            T::VERSION
        )),
        _ => toml::from_str(&text).map(Some).map_err(describe),
    }
}

/// Renames the file to the first free `NAME.1.bak`, `NAME.2.bak` and so on.
pub fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..u32::MAX).map(|number| path.with_added_extension(format!("{number}.bak")));
    let free = names.find(|name| !name.exists()).ok_or(io::ErrorKind::AlreadyExists)?;
    fs::rename(path, &free).map(|()| free)
}

/// Saves, after setting aside whatever is there that cannot be understood.
pub fn write<T: Versioned>(path: &Path, value: &T) -> Result<(), SaveError> {
    let failed = |cause| SaveError::Failed { path: path.into(), cause };
    let text = toml::to_string_pretty(value).map_err(|error| failed(io::Error::other(error)))?;
    if read::<T>(path).is_err() {
        set_aside(path).map_err(failed)?;
    }
    fs::create_dir_all(path.with_file_name("")).map_err(failed)?;
    save_atomically(path, |out| write!(out, "version = {}\n{text}", T::VERSION))
}
