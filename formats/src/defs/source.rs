//! One file being read, and what the readers make of it before inheritance.

use std::collections::HashMap;

use super::model_rule::ModelRule;
use super::{ClassKind, Flag, Key, Place, Warning};

/// The largest real files are under 1 MiB.
pub const MAX_FILE_BYTES: usize = 16 << 20;
/// Past this many, more warnings about one file tell nobody anything.
const MAX_WARNINGS: usize = 200;

/// A class as one file wrote it. What is `None` or empty may be inherited.
#[derive(Clone, Default)]
pub struct Declaration {
    pub name: String,
    /// Exists only to be inherited from.
    pub is_base: bool,
    pub kind: Option<ClassKind>,
    pub color: Option<[f32; 3]>,
    pub bounds: Option<[[f64; 3]; 2]>,
    pub help: String,
    pub keys: Vec<Key>,
    pub flags: Vec<Flag>,
    pub model: Option<String>,
    pub skin: Option<String>,
    pub model_rules: Vec<ModelRule>,
    pub initial_keys: Vec<(String, String)>,
    pub is_hidden: bool,
    pub parents: Vec<String>,
    /// An entityDef's raw pairs, which mean something only once the parents' are known.
    pub pairs: Vec<(String, String)>,
    pub place: Place,
    /// The length of its text: a measure of what inheriting from it costs.
    pub text_bytes: usize,
}

pub enum Item {
    Class(Box<Declaration>),
    Include { name: String, place: Place },
}

/// A file's text, with LF line ends, and what has been read from it.
pub struct Source<'a> {
    pub text: &'a str,
    file: String,
    line_ends: Vec<usize>,
    items: Vec<Item>,
    warnings: Vec<Warning>,
    /// The line of each (is base, lower-case name) declared so far.
    declared: HashMap<(bool, String), usize>,
}

impl<'a> Source<'a> {
    pub fn new(file: String, text: &'a str) -> Self {
        let line_ends = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
        Self { text, file, line_ends, items: vec![], warnings: vec![], declared: HashMap::new() }
    }

    fn place(&self, offset: usize) -> Place {
        let line = self.line_ends.partition_point(|&end| end < offset) + 1;
        Place { file: self.file.clone(), line }
    }

    pub fn warn(&mut self, offset: usize, message: impl Into<String>) {
        let message = match self.warnings.len() {
            ..MAX_WARNINGS => message.into(),
            MAX_WARNINGS => "further warnings about this file are left out".into(),
            _ => return,
        };
        self.warnings.push(Warning { place: self.place(offset), message });
    }

    /// Adds a class whose text spans `start..end`. Within a file, the first of a name is kept.
    pub fn declare(&mut self, start: usize, end: usize, mut declaration: Declaration) {
        declaration.place = self.place(start);
        declaration.text_bytes = end - start;
        let identity = (declaration.is_base, declaration.name.to_ascii_lowercase());
        if let Some(line) = self.declared.get(&identity) {
            let name = &declaration.name;
            self.warn(start, format!("{name} was declared on line {line}; the first is kept"));
        } else {
            self.declared.insert(identity, declaration.place.line);
            self.items.push(Item::Class(Box::new(declaration)));
        }
    }

    pub fn include(&mut self, offset: usize, name: String) {
        self.items.push(Item::Include { name, place: self.place(offset) });
    }

    pub fn finish(self) -> (Vec<Item>, Vec<Warning>) {
        (self.items, self.warnings)
    }
}
