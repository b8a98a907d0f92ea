//! The one guard for every file that Jamb makes from a map. No output replaces an input, and no
//! output that the user did not name replaces a file that Jamb did not write.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jamb_assets::Game;
use jamb_document::Document;
use jamb_script::SourceFile;

use crate::save::{real_path, save_atomically};
use crate::scripts::script_path;
use crate::{Home, SaveError, SideFile, darkradiant, digest};

/// What a job reads, and so must not write.
#[derive(Clone)]
pub struct OutputGuard {
    /// Each with what a message calls it.
    inputs: Vec<(PathBuf, &'static str)>,
    game: Option<Arc<Game>>,
    records: PathBuf,
    may_overwrite: bool,
}

/// How an output came by its name, which decides what it may replace.
#[derive(Clone, Copy)]
pub enum Naming<'a> {
    /// The user named it, so it replaces anything but an input.
    ByUser,
    /// The user named it as a file that does not exist yet.
    New,
    /// Jamb named it after this file. It replaces only what Jamb wrote there for the same file.
    After(&'a Path),
}

/// A path that has passed the guard.
#[derive(Clone, Debug)]
pub struct Output {
    path: PathBuf,
    /// The file that keeps the digest of what Jamb writes at a path that it named itself.
    record: Option<PathBuf>,
}

impl OutputGuard {
    pub fn new(home: &Home) -> Self {
        Self {
            inputs: Vec::new(),
            game: None,
            records: home.records_folder(),
            may_overwrite: false,
        }
    }

    /// `role` completes "it is", such as "the events file".
    pub fn with_input(mut self, path: Option<&Path>, role: &'static str) -> Self {
        self.inputs.extend(path.map(|path| (path.to_owned(), role)));
        self
    }

    /// The map, its side file and its script.
    pub fn with_map(self, path: Option<&Path>) -> Self {
        self.with_input(path, "the map itself").with_companions_of(path)
    }

    /// The side files and the script alone, for a job that may save the map.
    pub fn with_companions_of(self, map: Option<&Path>) -> Self {
        self.with_input(map.map(SideFile::path_for).as_deref(), "the map's side file")
            .with_input(
                map.and_then(darkradiant::path_for).as_deref(),
                "the map's DarkRadiant file",
            )
            .with_input(map.map(script_path).as_deref(), "the map's script")
    }

    pub fn with_scripts(mut self, sources: &[SourceFile]) -> Self {
        self.inputs
            .extend(sources.iter().map(|it| ((&it.name).into(), "one of the map's scripts")));
        self
    }

    /// Its profiles, definitions, archives and WADs, and each file that has been read from its folders.
    pub fn with_game(self, game: &Arc<Game>) -> Self {
        Self { game: Some(game.clone()), ..self }
    }

    /// With the user's consent, any file but an input is replaced.
    pub fn overwriting(self, may_overwrite: bool) -> Self {
        Self { may_overwrite, ..self }
    }

    pub fn check(&self, path: &Path, naming: Naming<'_>) -> Result<Output, SaveError> {
        if let Some(role) = self.role_of(path) {
            return Err(SaveError::IsInput { path: path.into(), role });
        }
        let mut output = Output { path: path.into(), record: None };
        let is_free = match naming {
            Naming::ByUser => true,
            // A pipe, a device and an empty file hold nothing to lose.
            Naming::New => !path.metadata().is_ok_and(|old| old.is_file() && old.len() > 0),
            Naming::After(source) => {
                let name = digest::of_parts([path, source].map(place_of));
                output.record = Some(self.records.join(name));
                // A link that leads nowhere would have the file made wherever it points.
                path.symlink_metadata().is_err() || output.is_jambs()
            }
        };
        match naming {
            _ if is_free || self.may_overwrite => Ok(output),
            Naming::After(_) => Err(SaveError::NotJambs(path.into())),
            Naming::ByUser | Naming::New => Err(SaveError::Exists(path.into())),
        }
    }

    /// For a map, whose `.darkradiant` file is written with it. Choosing to replace a map covers
    /// that file, but one that lies there with no map was never shown to the user.
    pub fn check_map(
        &self,
        path: &Path,
        document: &Document,
        naming: Naming<'_>,
    ) -> Result<Output, SaveError> {
        if let Some(records) = darkradiant::path_for(path)
            && document.darkradiant().is_some()
            && !path.exists()
        {
            self.check(&records, Naming::New)?;
        }
        self.check(path, naming)
    }

    /// A folder that Jamb named must not be a link, which would put its files somewhere else.
    pub(crate) fn check_folder(&self, path: &Path) -> Result<(), SaveError> {
        if path.is_symlink() && !self.may_overwrite {
            return Err(SaveError::NotJambs(path.into()));
        }
        Ok(())
    }

    /// Checks and writes in one step.
    pub fn write(&self, path: &Path, naming: Naming<'_>, bytes: &[u8]) -> Result<(), SaveError> {
        self.check(path, naming)?.write(|out| out.write_all(bytes))
    }

    fn role_of(&self, output: &Path) -> Option<&'static str> {
        // Opening a pipe to compare it would block.
        let length = output.metadata().ok().filter(fs::Metadata::is_file)?.len();
        let is_output = |input: &Path| {
            input.metadata().is_ok_and(|input| input.is_file() && input.len() == length)
                && same_file::is_same_file(input, output).unwrap_or(false)
        };
        if let Some((_, role)) = self.inputs.iter().find(|(input, _)| is_output(input)) {
            return Some(role);
        }
        let game = self.game.as_ref()?;
        if game.profile.file.iter().chain(&game.profile.extended_files).any(|it| is_output(it)) {
            return Some("the game's profile");
        }
        let mut included: Vec<_> =
            game.definitions.classes().iter().map(|it| Path::new(&it.declared_at.file)).collect();
        included.sort();
        included.dedup();
        if game.definition_files.iter().map(PathBuf::as_path).chain(included).any(is_output) {
            return Some("a definition file");
        }
        let wads = game.materials.map_wad_files();
        let mut data = game.files.in_use().into_iter().chain(wads.iter().map(PathBuf::as_path));
        data.any(is_output).then_some("part of the game's data")
    }
}

impl Output {
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn write(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), SaveError> {
        save_atomically(&self.path, write)?;
        self.claim();
        Ok(())
    }

    /// Notes the file as Jamb's. Should that fail, the user is only asked again the next time.
    pub(crate) fn claim(&self) {
        let Some(record) = &self.record else { return };
        let _ = fs::create_dir_all(record.with_file_name(""))
            .and_then(|()| digest::of_file(&self.path))
            .and_then(|digest| fs::write(record, digest));
    }

    /// Whether the file holds just what Jamb last wrote there.
    pub(crate) fn is_jambs(&self) -> bool {
        let Some(Ok(written)) = self.record.as_ref().map(fs::read_to_string) else { return false };
        self.path.is_file() && digest::of_file(&self.path).is_ok_and(|now| now == written)
    }
}

/// The same for every spelling of the folder, whether or not the file exists.
fn place_of(path: &Path) -> Vec<u8> {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let place = real_path(&path.with_file_name("")).join(path.file_name().unwrap_or_default());
    digest::path_bytes(&place).to_vec()
}
