//! The scripts of an open map: their text, their problems, and the program that the preview runs.

mod analysis;
mod file;
mod load;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jamb_assets::Game;
use jamb_document::Document;
use jamb_job::{Job, JobError, Wake};
use jamb_script::{Compilation, Program, ScriptText, SourceFile};
use jamb_sim::idtech4::ScriptProblem;
use serde::{Deserialize, Serialize};

use self::analysis::{Analysis, AnalysisRequest, Inputs};
pub use self::file::ScriptFile;
pub(crate) use self::load::script_path;
pub use self::load::{compile_map_scripts, compile_script_file};
use crate::SaveError;

/// Text that autosave keeps along with the map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnsavedScript {
    /// `None` for the map's same-name script.
    path: Option<PathBuf>,
    text: String,
    /// What the file held when the text was taken from it, by which to tell an outside change.
    stored: Option<String>,
}

#[derive(Default)]
pub struct MapScripts {
    /// Where the map's same-name script is or would be; `None` while the map has no file.
    path: Option<PathBuf>,
    main: Option<ScriptFile>,
    /// Those that the mapper has opened besides.
    others: Vec<ScriptFile>,
    disk_generation: u64,
    /// What the latest job was given; `None` when another is due.
    asked: Option<(Document, Arc<Game>)>,
    job: Option<Job<Analysis>>,
    analysis: Option<Analysis>,
    /// The last compilation of saved text that had no error.
    last_good: Option<Compilation>,
}

impl MapScripts {
    /// Reads the same-name script, if there is one. The message is about one that is unreadable.
    pub fn beside(map_path: &Path) -> (Self, Option<String>) {
        let mut scripts = Self { path: Some(absolute_script_path(map_path)), ..Self::default() };
        let message = scripts.follow_disk();
        (scripts, message)
    }

    /// For a sample, whose map has no file.
    pub fn in_memory(name: &str, text: &str) -> Self {
        Self { main: Some(ScriptFile::in_memory(name, text)), ..Self::default() }
    }

    /// The same-name script.
    pub fn main(&self) -> Option<&ScriptFile> {
        self.main.as_ref()
    }

    pub fn files(&self) -> impl Iterator<Item = &ScriptFile> {
        self.main.iter().chain(&self.others)
    }

    fn files_mut(&mut self) -> impl Iterator<Item = &mut ScriptFile> {
        self.main.iter_mut().chain(&mut self.others)
    }

    /// The files that went into the program, the game's own included.
    pub fn sources(&self) -> &[SourceFile] {
        self.analysis.as_ref().map_or(&[], |it| it.draft.compilation.sources.files())
    }

    /// The file of this name, which is opened if it is one of [`Self::sources`].
    pub fn open(&mut self, name: &str) -> Option<&mut ScriptFile> {
        let is_named = |own: &str| Path::new(own) == Path::new(name);
        if !self.files().any(|file| is_named(file.name())) {
            let source = self.sources().iter().find(|source| is_named(&source.name))?;
            self.others.push(ScriptFile::of_source(source));
        }
        self.files_mut().find(|file| is_named(file.name()))
    }

    /// Gives the map a same-name script, and writes it if the map has a file.
    pub fn create(&mut self, text: &str) -> Result<(), SaveError> {
        let mut file = ScriptFile::unsaved(self.path.clone(), text, "");
        file.save(false)?;
        (self.main, self.asked) = (Some(file), None);
        Ok(())
    }

    /// Puts back text that was unsaved when an editor ended.
    pub fn restore(&mut self, UnsavedScript { path, text, stored }: UnsavedScript) {
        let unsaved = |path| ScriptFile::unsaved(path, &text, "");
        let file = match path {
            None => self.main.get_or_insert_with(|| unsaved(self.path.clone())),
            Some(path) => {
                let file = ScriptFile::read(&path).unwrap_or_else(|_| unsaved(Some(path)));
                self.others.push_mut(file)
            }
        };
        file.restore(text, stored);
        self.asked = None;
    }

    /// What [`Self::restore`] would need.
    pub fn unsaved_texts(&self) -> Vec<UnsavedScript> {
        let main = self.main.iter().filter(|file| file.is_modified() || file.path().is_none());
        let others = self.others.iter().filter(|file| file.is_modified());
        let others = others.map(|file| (file.path().map(Path::to_owned), file));
        let all = main.map(|file| (None, file)).chain(others);
        all.map(|(path, file)| UnsavedScript {
            path,
            text: file.text.clone(),
            stored: Some(file.stored().into()),
        })
        .collect()
    }

    pub fn text_changed(&mut self) {
        self.asked = None;
    }

    pub fn is_modified(&self) -> bool {
        self.files().any(ScriptFile::is_modified)
    }

    /// Writes what has changed, and hands it to the preview. Never overwrites an outside change.
    pub fn save(&mut self) -> Result<(), SaveError> {
        self.asked = None;
        let changed = self.files_mut().filter(|it| it.is_modified() || it.is_ahead_of_preview());
        // One that fails does not keep the others from being saved.
        changed.map(|file| file.save(false)).collect::<Vec<_>>().into_iter().collect()
    }

    /// Follows the map to another file. Call [`Self::save`] next.
    pub fn move_beside(&mut self, map_path: &Path) {
        let path = absolute_script_path(map_path);
        if self.path.replace(path.clone()).as_ref() == Some(&path) {
            return;
        }
        match &mut self.main {
            Some(main) => main.move_to(path),
            None => self.main = ScriptFile::read(&path).ok(),
        }
        (self.disk_generation, self.asked) = (self.disk_generation + 1, None);
    }

    /// Settles a conflict: by overwriting the file, or by taking the text that is in it.
    pub fn resolve(&mut self, name: &str, keeps_mine: bool) -> Result<(), SaveError> {
        self.asked = None;
        match self.open(name) {
            Some(file) if keeps_mine => return file.save(true),
            Some(file) => file.follow_disk(true),
            None => {}
        }
        Ok(())
    }

    /// Takes in whatever other programs have changed. The message is about an unreadable script.
    pub fn follow_disk(&mut self) -> Option<String> {
        (self.disk_generation, self.asked) = (self.disk_generation + 1, None);
        let is_gone = |file: &ScriptFile| {
            !file.is_modified() && file.path().is_some_and(|path| !path.exists())
        };
        self.main.take_if(|main| is_gone(main));
        self.others.retain(|file| !is_gone(file) && !file.is_read_only());
        self.files_mut().for_each(|file| file.follow_disk(false));
        match self.path.as_deref().filter(|_| self.main.is_none()).map(ScriptFile::read)? {
            Ok(main) => self.main = Some(main),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
            Err(cause) => return Some(cause.to_string()),
        }
        None
    }

    /// Collects finished work, and starts whatever is due; `wake` is called when that is done.
    /// Returns whether [`Self::saved`] and [`Self::for_preview`] have changed.
    pub fn update(
        &mut self,
        document: &Document,
        game: &Arc<Game>,
        wake: &Wake,
    ) -> Result<bool, JobError> {
        let mut has_changed = false;
        if let Some(job) = &self.job {
            let Some(analysis) = job.poll() else { return Ok(false) };
            self.job = None;
            has_changed = self.accept(analysis?);
        }
        let is_due = self.asked.as_ref().is_none_or(|(old, old_game)| {
            !Arc::ptr_eq(old_game, game) || !document.changes_since(old).entities.is_empty()
        });
        if let Some((_, old_game)) = self.asked.replace((document.clone(), game.clone())) {
            self.disk_generation += u64::from(!Arc::ptr_eq(&old_game, game));
        }
        if is_due && game.profile.has_scripts() {
            self.start_job(document, game, wake);
        }
        Ok(has_changed)
    }

    fn start_job(&mut self, document: &Document, game: &Arc<Game>, wake: &Wake) {
        let inputs = |text_of: fn(&ScriptFile) -> ScriptText| Inputs {
            script: self.main.as_ref().map(text_of),
            others: self.others.iter().map(text_of).collect(),
            disk_generation: self.disk_generation,
        };
        let earlier = self.analysis.iter().flat_map(|it| [it.applied.clone(), it.draft.clone()]);
        let request = AnalysisRequest {
            game: game.clone(),
            document: document.clone(),
            path: self.path.clone(),
            applied: inputs(ScriptFile::applied),
            draft: inputs(ScriptFile::draft),
            earlier: earlier.collect(),
        };
        self.job = Some(Job::spawn("compiling the scripts", wake, move |_| request.run()));
    }

    fn accept(&mut self, analysis: Analysis) -> bool {
        let new = &analysis.applied.compilation;
        let has_changed = self.saved().is_none_or(|old| old.sources != new.sources);
        if new.program.is_some() {
            self.last_good = Some(new.clone());
        }
        self.analysis = Some(analysis);
        has_changed
    }

    /// Whether what it says may soon change.
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// Of the text as it is typed, and of the map against it.
    pub fn problems(&self) -> &[ScriptProblem] {
        self.analysis.as_ref().map_or(&[], |analysis| &analysis.problems)
    }

    /// What the game would make of the scripts as they are saved.
    pub fn saved(&self) -> Option<&Compilation> {
        self.analysis.as_ref().map(|analysis| &analysis.applied.compilation)
    }

    /// As [`Self::saved`], but after an error the last good one, if there has been any.
    pub fn for_preview(&self) -> Option<&Compilation> {
        self.last_good.as_ref().or(self.saved())
    }

    /// The latest program that compiled, saved or not: what names are looked up in.
    pub fn program(&self) -> Option<&Program> {
        let draft = self.analysis.as_ref()?.draft.compilation.program.as_deref();
        draft.or_else(|| self.last_good.as_ref()?.program.as_deref())
    }
}

fn absolute_script_path(map_path: &Path) -> PathBuf {
    let path = script_path(map_path);
    std::path::absolute(&path).unwrap_or(path)
}
