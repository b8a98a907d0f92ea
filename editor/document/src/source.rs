//! What objects remember of the text they were read from.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use jamb_formats::darkradiant::{Blocks, Catalog, InfoFile};
use jamb_formats::text::{Diagnostic, Encoding};

use crate::PrimitiveId;

/// A piece of a file's text. It keeps that text alive, so undo works across a save.
#[derive(Clone)]
pub(crate) struct Span {
    text: Arc<String>,
    start: u32,
    end: u32,
}

impl Span {
    /// Files are limited to a size whose offsets fit.
    pub fn new(text: &Arc<String>, range: Range<usize>) -> Self {
        Self { text: Arc::clone(text), start: range.start as u32, end: range.end as u32 }
    }

    pub fn as_str(&self) -> &str {
        &self.text[self.start as usize..self.end as usize]
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(formatter)
    }
}

/// The parts of a file that belong to no entity, and its habits, which new text follows.
#[derive(Clone, Debug)]
pub(crate) struct FileSource {
    pub header: String,
    pub footer: String,
    pub encoding: Encoding,
    pub line_end: &'static str,
    /// Whether objects have comments such as `// brush 3` over them.
    pub numbers_objects: bool,
    pub damage: Vec<Diagnostic>,
    pub tails: Tails,
}

/// Whether Quake III's three numbers end a face. A Valve 220 map whose materials are in folders
/// looks like Quake III's, but may be for a program that stops at them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tails {
    AsTheDialectHas,
    /// The file has none, so only a face that is given flags gets them.
    WhereNeeded,
    /// The file has none, and its header names a format without them.
    Never,
}

#[derive(Clone, Debug)]
pub(crate) struct EntitySource {
    pub open: Span,
    pub close: Span,
    pub is_closed: bool,
    pub line: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct PropertySource {
    pub span: Span,
    /// Within the span.
    pub key: Range<usize>,
    pub value: Range<usize>,
    /// Set for a key that stands after a primitive.
    pub follows: Option<PrimitiveId>,
}

#[derive(Clone, Debug)]
pub(crate) struct PrimitiveSource {
    pub span: Span,
    /// Where its brace is within the span, after any comments.
    pub brace: u32,
    pub line: u32,
    /// Whether the text still says what the primitive is. If not, it is printed over.
    pub is_current: bool,
    pub unclosed_braces: u8,
    pub flaw: Option<Flaw>,
}

/// A fault in a primitive's text that leaves its shape sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// A face has no plane, and is left out.
    DegenerateFace,
    /// A texture's number is `nan` or `inf`, and is read as 0.
    NotANumber,
}

/// What a map's `.darkradiant` file holds, apart from what each object is in.
#[derive(Clone, Debug)]
pub(crate) struct DarkRadiantSource {
    pub catalog: Arc<Catalog>,
    /// The file, and what it meant to the map that it was read with.
    pub file: Arc<(InfoFile, Blocks)>,
}
