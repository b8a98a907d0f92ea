//! A token as the preprocessor hands it to the compiler.

use std::rc::Rc;

use crate::lexer::Kind;
use crate::source::Place;

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    /// Without quotes, and with escapes resolved.
    pub text: Rc<str>,
    pub place: Place,
    pub starts_line: bool,
    /// A macro's own name inside its body, which is left alone.
    pub is_inert: bool,
}

impl Token {
    pub fn end(place: Place) -> Self {
        Self { kind: Kind::End, text: "".into(), place, starts_line: true, is_inert: false }
    }

    /// True for this keyword or punctuation mark, and never for a string that reads the same.
    pub fn is(&self, text: &str) -> bool {
        matches!(self.kind, Kind::Name | Kind::Punctuation) && *self.text == *text
    }
}
