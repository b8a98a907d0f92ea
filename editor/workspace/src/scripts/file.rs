//! One script as it is being edited, and its tie to a file.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jamb_formats::text::{Encoding, Stored, line_end_of, with_line_feeds};
use jamb_script::{ScriptText, SourceFile};

use super::load::{read_script_bytes, script_name};
use crate::SaveError;
use crate::save::{refuse_foreign_link, save_atomically};

const UNNAMED: &str = "untitled.script";

#[derive(Clone, Debug)]
pub struct ScriptFile {
    /// With LF for every line end. After changing it, call [`super::MapScripts::text_changed`].
    pub text: String,
    /// As the compiler calls it.
    name: String,
    /// `None` while its map has no file, and for one in an archive.
    path: Option<PathBuf>,
    is_read_only: bool,
    /// What was last read or written, with its own line ends.
    stored: String,
    encoding: Encoding,
    /// The text that closing would leave behind.
    kept: Arc<str>,
    /// The text that the preview runs: the kept one, unless there is no file to save to.
    applied: Arc<str>,
    has_conflict: bool,
}

impl ScriptFile {
    /// One with no file yet. `kept` is the text whose loss needs no warning.
    pub(super) fn unsaved(path: Option<PathBuf>, text: &str, kept: &str) -> Self {
        Self {
            text: text.to_owned(),
            name: path.as_deref().map_or_else(|| UNNAMED.to_owned(), script_name),
            path,
            is_read_only: false,
            stored: String::new(),
            encoding: Encoding::default(),
            kept: kept.into(),
            applied: text.into(),
            has_conflict: false,
        }
    }

    pub(super) fn in_memory(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), ..Self::unsaved(None, text, text) }
    }

    pub(super) fn read(path: &Path) -> io::Result<Self> {
        let Stored { text: stored, encoding } =
            Stored::read(&read_script_bytes(path)?).map_err(io::Error::other)?;
        let text = with_line_feeds(&stored);
        Ok(Self { stored, encoding, ..Self::unsaved(Some(path.into()), &text, &text) })
    }

    /// A file that the compiler has read; read-only unless it lies loose on disk.
    pub(super) fn of_source(SourceFile { name, text, .. }: &SourceFile) -> Self {
        let on_disk = Some(Path::new(name)).filter(|path| path.is_absolute());
        on_disk
            .and_then(|path| Self::read(path).ok())
            .unwrap_or_else(|| Self { is_read_only: true, ..Self::in_memory(name, text) })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn is_read_only(&self) -> bool {
        self.is_read_only
    }

    /// Whether closing would lose something.
    pub fn is_modified(&self) -> bool {
        self.text != *self.kept
    }

    /// Whether the text is not what the preview runs.
    pub fn is_ahead_of_preview(&self) -> bool {
        self.text != *self.applied
    }

    /// Another program has changed the file while it had unsaved changes here.
    pub fn has_conflict(&self) -> bool {
        self.has_conflict
    }

    pub(super) fn applied(&self) -> ScriptText {
        ScriptText { name: self.name.clone(), text: self.applied.clone() }
    }

    pub(super) fn draft(&self) -> ScriptText {
        ScriptText { name: self.name.clone(), text: self.text.as_str().into() }
    }

    pub(super) fn stored(&self) -> &str {
        &self.stored
    }

    /// Takes text that was typed while the file held `stored`. A change since then is a conflict.
    pub(super) fn restore(&mut self, text: String, stored: Option<String>) {
        self.text = text;
        if let Some(stored) = stored {
            self.stored = stored;
            self.follow_disk(false);
        }
    }

    /// What another program has put in the file, if any has.
    fn outside_change(&self) -> Option<Self> {
        let on_disk = Self::read(self.path.as_ref()?).ok()?;
        (on_disk.stored != self.stored).then_some(on_disk)
    }

    /// Takes in an outside change. Unsaved text stays, as a conflict, unless `gives_way`.
    pub(super) fn follow_disk(&mut self, gives_way: bool) {
        match self.outside_change() {
            Some(on_disk) if gives_way || !self.is_modified() || on_disk.text == self.text => {
                *self = on_disk;
            }
            Some(on_disk) => (self.applied, self.has_conflict) = (on_disk.applied, true),
            None if self.path.is_some() => {
                (self.applied, self.has_conflict) = (self.kept.clone(), false);
            }
            None => {}
        }
    }

    /// Without a file, only hands the text to the preview.
    pub(super) fn save(&mut self, overwrites: bool) -> Result<(), SaveError> {
        if let Some(path) = self.path.clone() {
            refuse_foreign_link(
                &path,
                &format!(".{}", path.extension().unwrap_or_default().display()),
            )?;
            let would_lose = match Self::read(&path) {
                Ok(on_disk) => on_disk.stored != self.stored && on_disk.text != self.text,
                Err(_) => path.is_file(),
            };
            if would_lose && !overwrites {
                self.has_conflict = true;
                return Err(SaveError::ChangedOutside(path));
            }
            let (stored, encoding) = (with_line_ends_of(&self.stored, &self.text), self.encoding);
            save_atomically(&path, |out| {
                out.write_all(&encoding.byte_order_mark())?;
                out.write_all(&encoding.encode(&stored))
            })?;
            self.stored = stored;
            (self.kept, self.has_conflict) = (self.text.as_str().into(), false);
        }
        self.applied = self.text.as_str().into();
        Ok(())
    }

    /// Ties it to another file, which it has yet to be saved to.
    pub(super) fn move_to(&mut self, path: PathBuf) {
        (self.name, self.kept) = (script_name(&path), "".into());
        self.path = Some(path);
    }
}

/// `text` with the line ends of `old`. The lines that both start and end with keep their own.
fn with_line_ends_of(old: &str, text: &str) -> String {
    let line_end = line_end_of(old);
    let separator = if line_end == "\r" { '\r' } else { '\n' };
    let old: Vec<_> = old.split_inclusive(separator).collect();
    let new: Vec<_> = text.split_inclusive('\n').collect();
    let is_same = |(old, new): &(&&str, &&str)| with_line_feeds(old) == **new;
    let start = old.iter().zip(&new).take_while(is_same).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(is_same).count();
    let edited = new[start..new.len() - end].concat().replace('\n', line_end);
    [old[..start].concat(), edited, old[old.len() - end..].concat()].concat()
}
