//! TOML files with a `version`. One that cannot be understood is never overwritten.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use jamb_formats::file::read_limited;
use jamb_formats::text::{Diagnostic, decode, with_line_feeds};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::save::{real_path, save_atomically};
use crate::{SaveError, digest};

const MAX_BYTES: u64 = 16 << 20;

pub trait Versioned: Serialize + DeserializeOwned {
    const VERSION: u32;
}

#[derive(Deserialize)]
struct Header {
    /// A file written by hand may leave it out.
    version: Option<u32>,
}

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("{}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{}:{diagnostic}", path.display())]
    Invalid { path: PathBuf, diagnostic: Diagnostic },
    #[error("{}: written by a newer Jamb (version {version}; this one reads {known})", path.display())]
    Newer { path: PathBuf, version: u32, known: u32 },
}

/// `None` when there is no such file.
pub fn read<T: Versioned>(path: &Path) -> Result<Option<T>, ReadError> {
    if !path.exists() {
        return Ok(None);
    }
    let unreadable = |cause| ReadError::Unreadable { path: path.into(), cause };
    // A download can hold a link to a pipe or a terminal, and reading one never ends.
    if !path.is_file() {
        return Err(unreadable(io::Error::other("it is not a file")));
    }
    let bytes = read_limited(path, MAX_BYTES).map_err(unreadable)?;
    let text = with_line_feeds(&decode(&bytes));
    let invalid = |error: toml::de::Error| {
        let offset = error.span().map_or(0, |span| span.start);
        let diagnostic = Diagnostic::at(&text, offset, error.message());
        ReadError::Invalid { path: path.into(), diagnostic }
    };
    match toml::from_str::<Header>(&text).map_err(invalid)?.version {
        Some(version) if version > T::VERSION => {
            Err(ReadError::Newer { path: path.into(), version, known: T::VERSION })
        }
        _ => toml::from_str(&text).map(Some).map_err(invalid),
    }
}

/// Keeps other copies of Jamb from saving between a read and a write. The file itself is replaced
/// by each save, so the lock is on its folder; `None` on a system that cannot lock one.
pub fn lock_folder_of(path: &Path) -> Option<File> {
    let folder = std::path::absolute(path).ok()?.with_file_name("");
    fs::create_dir_all(&folder).ok()?;
    let lock = if cfg!(windows) {
        // Windows locks only files, so one that is named after the folder stands for it.
        let name = digest::of_parts([real_path(&folder).to_string_lossy().to_lowercase()]);
        File::create(std::env::temp_dir().join(format!("jamb-{name}.lock")))
    } else {
        File::open(folder)
    };
    let lock = lock.ok()?;
    lock.lock().ok()?;
    Some(lock)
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
