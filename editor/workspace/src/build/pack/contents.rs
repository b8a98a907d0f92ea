//! The files of a pack as they are gathered, and the report of them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use jamb_assets::AssetError;
use jamb_assets::files::GameFile;
use jamb_assets::install::built_in_file;
use jamb_formats::archive::{MAX_FILE_BYTES, clean_path};
use jamb_formats::bsp::BspError;
use jamb_formats::file::read_limited;

use super::sources::{Owner, Sources};
use crate::SaveError;

const MAX_TOTAL_BYTES: usize = 1 << 30;

#[derive(Debug, thiserror::Error)]
pub enum PackError {
    #[error("Jamb does not pack maps for {game}. {advice}")]
    NotForGame { game: String, advice: String },
    #[error("{} is not there: build the map first", .0.display())]
    NotBuilt(PathBuf),
    #[error("{}: {cause}", path.display())]
    Bsp { path: PathBuf, cause: BspError },
    #[error("the game has a map of this name, in {}; save yours under another", .0.display())]
    NameTaken(PathBuf),
    #[error("the map's files come to more than the limit of {} MiB", MAX_TOTAL_BYTES >> 20)]
    TooLarge,
    #[error(transparent)]
    Assets(#[from] AssetError),
    #[error(transparent)]
    Output(#[from] SaveError),
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A loose file, or the archive that it came out of.
    File(PathBuf),
    BuiltIn,
    /// Written for this pack.
    Made,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packed {
    pub path: String,
    pub bytes: Vec<u8>,
    pub origin: Origin,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Missing {
    pub path: String,
    pub needed_by: String,
}

#[derive(Clone, Debug, Default)]
pub struct PackReport {
    /// By lower-case path.
    pub files: BTreeMap<String, Packed>,
    pub missing: BTreeSet<Missing>,
    /// The game's archives and folders that players need too.
    pub relies_on: BTreeSet<PathBuf>,
    /// Sentences for the mapper.
    pub notes: BTreeSet<String>,
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => write!(formatter, "from {}", path.display()),
            Self::BuiltIn => write!(formatter, "built in"),
            Self::Made => write!(formatter, "made by Jamb"),
        }
    }
}

impl fmt::Display for PackReport {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Packed { path, origin, .. } in self.files.values() {
            writeln!(formatter, "packed   {path} ({origin})")?;
        }
        for path in &self.relies_on {
            writeln!(formatter, "game's   {}", path.display())?;
        }
        for Missing { path, needed_by } in &self.missing {
            writeln!(formatter, "missing  {path} (for {needed_by})")?;
        }
        for note in &self.notes {
            writeln!(formatter, "note     {note}")?;
        }
        writeln!(formatter, "files: {}, missing: {}", self.files.len(), self.missing.len())
    }
}

impl PackReport {
    pub(super) fn insert(&mut self, path: &str, bytes: Vec<u8>, origin: Origin) {
        self.files.insert(path.to_lowercase(), Packed { path: path.into(), bytes, origin });
    }
}

pub(super) struct Contents<'a> {
    pub sources: &'a Sources<'a>,
    pub report: PackReport,
    /// Shaders or textures to look up, each with the first thing that needs it.
    pub materials: BTreeMap<String, String>,
    total_bytes: usize,
}

impl<'a> Contents<'a> {
    pub fn new(sources: &'a Sources<'a>) -> Self {
        Self { sources, report: PackReport::default(), materials: BTreeMap::new(), total_bytes: 0 }
    }

    pub fn add(&mut self, path: &str, bytes: Vec<u8>, origin: Origin) -> Result<(), PackError> {
        self.total_bytes += bytes.len();
        if self.total_bytes > MAX_TOTAL_BYTES {
            return Err(PackError::TooLarge);
        }
        self.report.insert(path, bytes, origin);
        Ok(())
    }

    pub fn has(&self, path: &str) -> bool {
        self.report.files.contains_key(&path.to_lowercase())
    }

    pub fn add_file(&mut self, path: &str, file: GameFile<'_>) -> Result<(), PackError> {
        if self.has(path) {
            return Ok(());
        }
        self.add(path, file.read()?, origin_of(file))
    }

    pub fn add_from_disk(&mut self, name: &str, path: &Path) -> Result<(), PackError> {
        let bytes = read_limited(path, MAX_FILE_BYTES);
        let bytes = bytes.map_err(|cause| PackError::Io { path: path.into(), cause })?;
        self.add(name, bytes, Origin::File(path.into()))
    }

    pub fn note(&mut self, note: impl Into<String>) {
        self.report.notes.insert(note.into());
    }

    pub fn miss(&mut self, path: &str, needed_by: &str) {
        self.report.missing.insert(Missing { path: path.into(), needed_by: needed_by.into() });
    }

    /// As [`Self::offer`], and reports the first path if none exists.
    pub fn need(&mut self, paths: &[String], needed_by: &str) -> Result<(), PackError> {
        if !self.offer(paths)? {
            self.miss(&paths[0], needed_by);
        }
        Ok(())
    }

    /// Packs the first of `paths` that exists, unless the game has any. Returns whether players
    /// will have one.
    pub fn offer(&mut self, paths: &[String]) -> Result<bool, PackError> {
        let paths = Vec::from_iter(paths.iter().filter_map(|path| clean_path(path)));
        if paths.iter().any(|path| self.has(path)) {
            return Ok(true);
        }
        let copies = self.sources.copies(&paths);
        match copies.first() {
            Some(&(Owner::Game, stock)) => {
                self.report.relies_on.insert(stock.container().into());
                if let Some((_, own)) = copies.iter().find(|(owner, _)| *owner == Owner::Mapper)
                    && own.disk_path().is_some()
                    && own.read() != stock.read()
                {
                    self.note_replacement(own.path(), stock.container());
                }
                Ok(true)
            }
            Some(&(_, file)) => {
                // Unpacked on Linux, a file answers only to the map's spelling.
                let spelled = paths.iter().find(|path| path.eq_ignore_ascii_case(file.path()));
                self.add_file(spelled.map_or(file.path(), String::as_str), file)?;
                Ok(true)
            }
            None => match paths.iter().find_map(|path| Some((path, built_in_file(path)?))) {
                Some((path, bytes)) => self.add(path, bytes, Origin::BuiltIn).map(|()| true),
                None => Ok(false),
            },
        }
    }

    pub fn note_replacement(&mut self, name: &str, stock: &Path) {
        self.note(format!(
            "Your {name} is left out, since it would replace the one in {} for every map. Rename it.",
            stock.file_name().unwrap_or_default().display()
        ));
    }
}

pub(super) fn origin_of(file: GameFile<'_>) -> Origin {
    Origin::File(file.disk_path().unwrap_or(file.container()).into())
}

/// A game path up to the last dot of its file name, and in lower case what follows.
pub(super) fn split_extension(path: &str) -> (&str, String) {
    match path.rsplit_once('.') {
        Some((stem, end)) if !end.contains(['/', '\\']) => (stem, end.to_ascii_lowercase()),
        _ => (path, String::new()),
    }
}

/// The paths that an engine tries for `path`: its own extension, and then these.
pub(super) fn with_extensions(path: &str, extensions: &[&str]) -> Vec<String> {
    let (stem, own) = split_extension(path);
    let own = extensions.contains(&own.as_str()).then(|| path.to_owned());
    own.into_iter().chain(extensions.iter().map(|end| format!("{stem}.{end}"))).collect()
}
