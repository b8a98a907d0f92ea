//! Cuts map text into a header, entities, keys and primitives, and survives damage.
//!
//! The pieces cover every byte, in order. Each owns the comments before it and the rest of its
//! last line. Text that makes no sense is reported and stays inside the piece that follows it.

use std::ops::Range;

use super::PrimitiveKind;
use super::lexer::{Lexer, is_space};
use crate::text::Diagnostic;

/// Past this a file is beyond reading line by line, and each report costs a scan.
const MAX_DIAGNOSTICS: usize = 100;

#[derive(Debug, Default)]
pub struct Outline<'a> {
    pub header: Range<usize>,
    pub version: Option<u32>,
    pub entities: Vec<EntityOutline<'a>>,
    pub footer: Range<usize>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Default)]
pub struct EntityOutline<'a> {
    /// Leading comments and the opening brace.
    pub open: Range<usize>,
    /// Where that brace is.
    pub brace: usize,
    pub properties: Vec<PropertyOutline<'a>>,
    pub primitives: Vec<PrimitiveOutline>,
    /// Comments and the closing brace.
    pub close: Range<usize>,
    pub is_closed: bool,
}

#[derive(Debug)]
pub struct PropertyOutline<'a> {
    pub key: &'a str,
    pub value: &'a str,
    pub span: Range<usize>,
    /// Where the key and the value start, inside their quotes.
    pub key_start: usize,
    pub value_start: usize,
    /// How many of the entity's primitives come before it.
    pub primitives_before: usize,
}

#[derive(Debug)]
pub struct PrimitiveOutline {
    pub kind: PrimitiveKind,
    pub span: Range<usize>,
    /// Where its opening brace is.
    pub brace: usize,
    /// How many closing braces it lacks.
    pub unclosed: u8,
}

/// Fails only when the text is not a map at all.
pub fn outline(text: &str) -> Result<Outline<'_>, Diagnostic> {
    let mut reader = Reader { lexer: Lexer::new(text), taken: 0, outline: Outline::default() };
    reader.read_file();
    let mut outline = reader.outline;
    // The lexer passes over zeros as space. They are what a crash leaves of unwritten text.
    let first_zero = memchr::memchr(0, text.as_bytes());
    if let Some(at) = first_zero {
        let message = "the file holds zero bytes from here: the text that stood there is lost";
        outline.diagnostics.insert(0, Diagnostic::at(text, at, message));
    }
    let has_content = outline.entities.iter().any(|entity| {
        entity.properties.iter().any(|property| property.key.eq_ignore_ascii_case("classname"))
    });
    match outline.diagnostics.first() {
        Some(first) if !has_content => Err(match first_zero {
            Some(at) => Diagnostic::at(text, at, "this is a binary file, not a .map source"),
            None => {
                Diagnostic { message: format!("not a map: {}", first.message), ..first.clone() }
            }
        }),
        _ => Ok(outline),
    }
}

struct Reader<'a> {
    lexer: Lexer<'a>,
    /// The end of the last piece.
    taken: usize,
    outline: Outline<'a>,
}

impl<'a> Reader<'a> {
    fn report(&mut self, at: usize, message: impl Into<String>) {
        if self.outline.diagnostics.len() < MAX_DIAGNOSTICS {
            self.outline.diagnostics.push(Diagnostic::at(self.lexer.text, at, message));
        }
    }

    /// Ends a piece with the current line.
    fn take(&mut self) -> Range<usize> {
        let end = self.lexer.finish_line();
        std::mem::replace(&mut self.taken, end)..end
    }

    fn skip_damaged_line(&mut self, expected: &str) {
        let found = self.lexer.describe_next();
        self.report(self.lexer.at, format!("expected {expected}, found {found}"));
        self.lexer.at += self.lexer.rest_of_line().len();
    }

    fn read_file(&mut self) {
        let mut ahead = Lexer::new(self.lexer.text);
        if ahead.word() == "Version" {
            self.outline.version = ahead.word().parse().ok();
            self.lexer.at = ahead.at;
        }
        while let Some(byte) = self.lexer.peek() {
            if byte != b'{' {
                self.skip_damaged_line("`{` to start an entity");
                continue;
            }
            if self.outline.entities.is_empty() {
                self.taken = header_end(&self.lexer.text[..self.lexer.at]);
                self.outline.header = 0..self.taken;
            }
            let entity = self.read_entity();
            self.outline.entities.push(entity);
        }
        let rest = self.taken..self.lexer.text.len();
        if self.outline.entities.is_empty() {
            self.outline.header = rest;
        } else {
            self.outline.footer = rest;
        }
    }

    fn read_entity(&mut self) -> EntityOutline<'a> {
        let brace = self.lexer.at;
        self.lexer.at += 1;
        let mut entity = EntityOutline { open: self.take(), brace, ..EntityOutline::default() };
        loop {
            let content_end = self.lexer.at;
            match self.lexer.peek() {
                Some(b'}') => {
                    self.lexer.at += 1;
                    return EntityOutline { close: self.take(), is_closed: true, ..entity };
                }
                Some(b'"') => entity.properties.extend(self.read_property(entity.primitives.len())),
                Some(b'{') if self.starts_entity() => {
                    self.report(brace, "this entity has no closing `}`");
                    return EntityOutline { close: self.taken..self.taken, ..entity };
                }
                Some(b'{') => entity.primitives.push(self.read_primitive()),
                Some(b'(') => entity.primitives.push(self.read_brush_without_brace()),
                Some(_) => self.skip_damaged_line("a quoted key, `{` or `}`"),
                None => {
                    let end = self.lexer.text.trim_end().len();
                    self.report(end, "the file ends inside an entity: it was cut short");
                    // A comment that never ends goes to the footer, where it swallows nothing new.
                    self.lexer.at = content_end;
                    return EntityOutline { close: self.take(), ..entity };
                }
            }
        }
    }

    /// Whether the `{` under the cursor is followed by a key.
    fn starts_entity(&self) -> bool {
        Lexer { text: self.lexer.text, at: self.lexer.at + 1 }.peek() == Some(b'"')
    }

    fn read_property(&mut self, primitives_before: usize) -> Option<PropertyOutline<'a>> {
        let start = self.lexer.at;
        let pair = self.lexer.quoted(false).and_then(|key| {
            let key_end = self.lexer.at;
            (self.lexer.peek()? == b'"').then_some(())?;
            let value_start = self.lexer.at + 1;
            let value = self.lexer.quoted(true)?;
            // A key alone on its line must not take the next line's key for its value.
            let is_split = self.lexer.text[key_end..value_start].contains(['\n', '\r']);
            let took_a_key =
                is_split && self.lexer.rest_of_line().trim_ascii_start().starts_with(b"\"");
            (!took_a_key).then_some((key, value, value_start))
        });
        let Some((key, value, value_start)) = pair else {
            self.report(start, "expected a key and its value, each between two quotes");
            self.lexer.at = start;
            self.lexer.at += self.lexer.rest_of_line().len();
            return None;
        };
        let (span, key_start) = (self.take(), start + 1);
        Some(PropertyOutline { key, value, span, key_start, value_start, primitives_before })
    }

    fn read_primitive(&mut self) -> PrimitiveOutline {
        let brace = self.lexer.at;
        self.lexer.at += 1;
        let (kind, has_inner_block) = match self.lexer.word() {
            "" => (PrimitiveKind::Brush, false),
            "brushDef" | "brushDef3" => (PrimitiveKind::Brush, true),
            keyword if keyword.starts_with("patchDef") => (PrimitiveKind::Patch, true),
            _ => (PrimitiveKind::Unknown, true),
        };
        let depth = 1 + u8::from(has_inner_block && self.lexer.eat(b'{'));
        if kind == PrimitiveKind::Patch && depth == 2 {
            self.lexer.name();
        }
        let unclosed = self.skip_block(depth, kind == PrimitiveKind::Unknown);
        PrimitiveOutline { kind, span: self.take(), brace, unclosed }
    }

    /// Faces whose `{` is gone still end with `}`, which must not be taken for the entity's.
    fn read_brush_without_brace(&mut self) -> PrimitiveOutline {
        let brace = self.lexer.at;
        let unclosed = self.skip_block(1, false);
        PrimitiveOutline { kind: PrimitiveKind::Brush, span: self.take(), brace, unclosed }
    }

    /// Moves past the end of a block, and returns how many of its braces were never closed.
    fn skip_block(&mut self, mut depth: u8, may_nest: bool) -> u8 {
        let mut content_end = self.lexer.at;
        let mut follows_bracket = false;
        let mut checked_until = 0;
        while let Some(byte) = self.lexer.peek() {
            let next = self.lexer.rest().get(1).copied().unwrap_or(b' ');
            match byte {
                b'(' if self.lexer.at >= checked_until => {
                    // Nearly every line is a face with nothing in it that could end the block.
                    let rest = self.lexer.rest();
                    let stop = memchr::memchr3(b'\n', b'\r', b'}', rest).unwrap_or(rest.len());
                    let is_plain = rest.get(stop) != Some(&b'}')
                        && memchr::memchr2(b'{', b'*', &rest[..stop]).is_none();
                    checked_until = self.lexer.at + stop;
                    self.lexer.at += if is_plain { stop } else { 1 };
                }
                b'(' | b')' => self.lexer.at += 1,
                b'}' => {
                    self.lexer.at += 1;
                    depth -= 1;
                    if depth == 0 {
                        return 0;
                    }
                }
                b'{' if follows_bracket && !is_space(next) => drop(self.lexer.name()),
                b'{' if may_nest && depth < u8::MAX => {
                    self.lexer.at += 1;
                    depth += 1;
                }
                b'{' => break,
                _ if follows_bracket || byte == b'"' => drop(self.lexer.name()),
                _ => {
                    if self.lexer.word().is_empty() {
                        self.lexer.at += 1;
                    }
                }
            }
            follows_bracket = byte == b')';
            content_end = self.lexer.at;
        }
        self.lexer.at = content_end;
        depth
    }
}

/// Where the file's own header ends: before the first entity's line and its `// entity 0`.
fn header_end(before_brace: &str) -> usize {
    let line_start = |text: &str| text.rfind(['\n', '\r']).map_or(0, |at| at + 1);
    let before = before_brace.trim_end();
    let last_line = &before[line_start(before)..];
    if last_line.trim_start().starts_with("// entity") {
        line_start(before)
    } else {
        line_start(before_brace).max(before.len())
    }
}
