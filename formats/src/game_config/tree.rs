//! The text of a `GameConfig.cfg` as maps, lists and values that know where they stand.
//!
//! The file is one expression, in the language with which an FGD chooses models.

use std::ops::Range;

use crate::defs::cursor::Cursor;
use crate::defs::expression::{Expression, MARKS, Value};
use crate::text::Diagnostic;

/// Real files nest five deep.
const MAX_DEPTH: usize = 32;

pub(super) struct Node<'a> {
    /// The whole file.
    text: &'a str,
    span: Range<usize>,
    /// The key that it stands under, for messages.
    name: String,
    kind: Kind<'a>,
}

enum Kind<'a> {
    Map(Vec<Node<'a>>),
    List(Vec<Node<'a>>),
    /// What it comes to for an entity with no keys.
    Value(Value),
}

impl<'a> Node<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Diagnostic> {
        let mut reader = Reader { text, cursor: Cursor::new(text, 0) };
        if reader.cursor.peek() != Some('{') {
            return Err(reader.fault("a game configuration starts with `{`"));
        }
        let root = reader.node("the configuration", 0)?;
        match reader.cursor.peek() {
            Some(_) => Err(reader.fault("the configuration has ended before this")),
            None => Ok(root),
        }
    }

    pub fn fault(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::at(self.text, self.span.start, message)
    }

    fn wrong_type(&self, expected: &str) -> Diagnostic {
        self.fault(format!("expected {expected} for `{}`", self.name))
    }

    /// As it is written.
    pub fn source(&self) -> &'a str {
        &self.text[self.span.clone()]
    }

    /// `None` for a key that is absent or `null`. Of two with one name the first counts.
    pub fn get(&self, key: &str) -> Result<Option<&Self>, Diagnostic> {
        let Kind::Map(fields) = &self.kind else { return Err(self.wrong_type("`{ … }`")) };
        Ok(fields.iter().find(|field| field.name == key).filter(|it| it.source() != "null"))
    }

    pub fn require(&self, key: &str) -> Result<&Self, Diagnostic> {
        self.get(key)?.ok_or_else(|| self.fault(format!("`{key}` is missing from this block")))
    }

    pub fn items(&self) -> Result<&[Self], Diagnostic> {
        match &self.kind {
            Kind::List(items) => Ok(items),
            _ => Err(self.wrong_type("a list in `[ ]`")),
        }
    }

    /// The items under a key that may be absent.
    pub fn items_of(&self, key: &str) -> Result<&[Self], Diagnostic> {
        self.get(key)?.map_or(Ok(&[]), Self::items)
    }

    pub fn text(&self) -> Result<&str, Diagnostic> {
        match &self.kind {
            Kind::Value(Value::Text(text)) => Ok(text),
            _ => Err(self.wrong_type("text in quotes")),
        }
    }

    pub fn text_of(&self, key: &str) -> Result<Option<&str>, Diagnostic> {
        self.get(key)?.map(Self::text).transpose()
    }

    /// A list of texts, or one alone, under a key that may be absent.
    pub fn texts_of(&self, key: &str) -> Result<Vec<String>, Diagnostic> {
        let Some(node) = self.get(key)? else { return Ok(Vec::new()) };
        let items = node.items().unwrap_or(std::slice::from_ref(node));
        items.iter().map(|item| item.text().map(str::to_owned)).collect()
    }

    pub fn number(&self) -> Result<f64, Diagnostic> {
        let number = match &self.kind {
            Kind::Value(Value::Undefined) | Kind::Map(_) | Kind::List(_) => None,
            Kind::Value(value) => value.number().filter(|number| number.is_finite()),
        };
        number.ok_or_else(|| self.wrong_type("a number"))
    }

    /// False for a key that is absent.
    pub fn is_on(&self, key: &str) -> Result<bool, Diagnostic> {
        let Some(node) = self.get(key)? else { return Ok(false) };
        match &node.kind {
            Kind::Value(value) => Ok(value.is_true()),
            _ => Err(node.wrong_type("`true` or `false`")),
        }
    }
}

struct Reader<'a> {
    text: &'a str,
    cursor: Cursor<'a>,
}

impl<'a> Reader<'a> {
    fn fault(&mut self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::at(self.text, self.cursor.offset(), message)
    }

    fn node(&mut self, name: &str, depth: usize) -> Result<Node<'a>, Diagnostic> {
        if depth > MAX_DEPTH {
            return Err(self.fault(format!("this nests more than {MAX_DEPTH} deep")));
        }
        let start = self.cursor.offset();
        let kind = if !self.cursor.rest().starts_with("{{") && self.cursor.eat('{') {
            Kind::Map(self.until('}', start, |reader| reader.field(depth))?)
        } else if self.cursor.eat('[') {
            Kind::List(self.until(']', start, |reader| reader.node(name, depth + 1))?)
        } else {
            Kind::Value(self.value()?)
        };
        let end = start + self.text[start..self.cursor.offset()].trim_end().len();
        Ok(Node { text: self.text, span: start..end, name: name.to_owned(), kind })
    }

    /// Items between commas, up to and past `close`. A comma may follow the last.
    fn until(
        &mut self,
        close: char,
        opened_at: usize,
        read_item: impl Fn(&mut Self) -> Result<Node<'a>, Diagnostic>,
    ) -> Result<Vec<Node<'a>>, Diagnostic> {
        let mut items = Vec::new();
        while !self.cursor.eat(close) {
            if self.cursor.peek().is_none() {
                let message = format!("the file ends before the `{close}` that closes this");
                return Err(Diagnostic::at(self.text, opened_at, message));
            }
            items.push(read_item(self)?);
            if !self.cursor.eat(',') && self.cursor.peek().is_some_and(|next| next != close) {
                return Err(self.fault(format!("expected `,` or `{close}` before this")));
            }
        }
        Ok(items)
    }

    fn field(&mut self, depth: usize) -> Result<Node<'a>, Diagnostic> {
        let name = match self.string()? {
            Some(name) => name,
            None => {
                let word = self.cursor.word(MARKS);
                word.ok_or_else(|| self.fault("expected a key"))?.to_owned()
            }
        };
        if !self.cursor.eat(':') {
            return Err(self.fault(format!("expected `:` after `{name}`")));
        }
        self.node(&name, depth + 1)
    }

    fn value(&mut self) -> Result<Value, Diagnostic> {
        let mut start = self.cursor;
        if let Some(text) = self.string()?
            && !self.cursor.rest().starts_with(['+', '=', '!', '<', '>', '&', '|'])
        {
            return Ok(Value::Text(text));
        }
        self.cursor = start;
        let fault = "expected text in quotes, a number, a list, a block or an expression";
        match Expression::read(&mut self.cursor) {
            Some(expression) => Ok(expression.evaluate(&|_| None)),
            None => Err(Diagnostic::at(self.text, start.offset(), fault)),
        }
    }

    /// Only `\\` and `\"` are escapes, so that a pattern such as `\**` keeps its backslash.
    fn string(&mut self) -> Result<Option<String>, Diagnostic> {
        let rest = self.cursor.rest();
        let Some(quote @ ('"' | '\'')) = rest.chars().next() else { return Ok(None) };
        let mut text = String::new();
        let mut characters = rest.char_indices().skip(1).peekable();
        while let Some((at, character)) = characters.next() {
            if character == quote {
                let mut after = Cursor::new(self.text, self.cursor.offset() + at + 1);
                // A quote that was forgotten pairs with one on a later line.
                if text.contains('\n') && !after.rest().starts_with([',', ']', '}']) {
                    break;
                }
                self.cursor = after;
                return Ok(Some(text));
            }
            let escaped = characters
                .next_if(|&(_, next)| character == '\\' && (next == '\\' || next == quote));
            text.push(escaped.map_or(character, |(_, next)| next));
        }
        Err(self.fault("this text has no closing quote"))
    }
}
