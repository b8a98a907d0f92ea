//! The files that went into a program, and places in them.

use std::ops::Range;
use std::sync::Arc;

/// A stretch of one source file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// An index into [`Sources::files`].
    pub file: u32,
    /// Counts from 1.
    pub line: u32,
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Place {
    /// Byte offsets in the file's text.
    pub fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    /// What messages call the file.
    pub name: String,
    pub text: Arc<str>,
    /// True for the map's scripts, false for the game's and the built-in ones.
    pub belongs_to_map: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sources {
    pub(crate) files: Vec<SourceFile>,
}

impl Sources {
    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    pub fn file(&self, place: Place) -> &SourceFile {
        &self.files[place.file as usize]
    }

    /// The line that holds `place`.
    pub fn excerpt(&self, place: Place) -> &str {
        let text = &*self.file(place).text;
        let (before, after) = text.split_at(text.floor_char_boundary(place.start as usize));
        let start = before.rfind('\n').map_or(0, |at| at + 1);
        let end = before.len() + after.find('\n').unwrap_or(after.len());
        text[start..end].trim_end()
    }

    /// The file's index. A file that is included again keeps the index it has.
    pub(crate) fn add(&mut self, name: &str, text: &Arc<str>, belongs_to_map: bool) -> u32 {
        let index = self.files.iter().position(|file| file.name == name).unwrap_or_else(|| {
            self.files.push(SourceFile {
                name: name.to_owned(),
                text: text.clone(),
                belongs_to_map,
            });
            self.files.len() - 1
        });
        index as u32
    }
}
