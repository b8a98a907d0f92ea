//! The files of one compilation, each read once.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::source::Sources;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptText {
    /// What messages call the file; its path, if it has one.
    pub name: String,
    pub text: Arc<str>,
}

pub(crate) struct Library<'a> {
    pub sources: Sources,
    read: &'a dyn Fn(&str) -> Option<ScriptText>,
    pub script: Option<ScriptText>,
    /// By lower-case path.
    opened: BTreeMap<String, Option<u32>>,
}

impl<'a> Library<'a> {
    pub fn new(read: &'a dyn Fn(&str) -> Option<ScriptText>, script: Option<ScriptText>) -> Self {
        Self { sources: Sources::default(), read, script, opened: BTreeMap::new() }
    }

    /// The index of the file at a path from the game folder.
    pub fn open(&mut self, path: &str, belongs_to_map: bool) -> Option<u32> {
        let path = path.replace('\\', "/");
        if path.starts_with('/') || path.contains(':') || path.split('/').any(|part| part == "..") {
            return None;
        }
        let key = path.to_ascii_lowercase();
        if let Some(known) = self.opened.get(&key) {
            return *known;
        }
        // The text in hand wins over the file, which may be older.
        let in_hand = self.script.clone().filter(|script| {
            format!("/{}", script.name.replace('\\', "/").to_ascii_lowercase())
                .ends_with(&format!("/{key}"))
        });
        let index = in_hand.or_else(|| (self.read)(&path)).map(|file| match &self.script {
            Some(script) if script.name == file.name => {
                self.sources.add(&script.name, &script.text, true)
            }
            _ => self.sources.add(&file.name, &file.text, belongs_to_map),
        });
        self.opened.insert(key, index);
        index
    }

    /// Lets a built-in text answer for a path that has no file.
    pub fn stand_in(&mut self, path: &str, text: &str) -> u32 {
        let index = self.sources.add(&format!("built-in {path}"), &text.into(), false);
        self.opened.insert(path.to_ascii_lowercase(), Some(index));
        index
    }
}
