//! The words and numbers of Doom 3's text formats.

use super::error::ModelError;
use crate::material::blocks::Token;

pub(super) struct Reader<I> {
    tokens: I,
    line: usize,
}

impl<'a, I: Iterator<Item = Token<'a>>> Reader<I> {
    pub fn new(tokens: I) -> Self {
        Self { tokens, line: 1 }
    }

    pub fn count(&mut self, keyword: &str) -> Result<usize, ModelError> {
        self.expect(keyword)?;
        self.number()
    }

    pub fn bracketed<const N: usize>(&mut self) -> Result<[f32; N], ModelError> {
        self.expect("(")?;
        let mut values = [0.0; N];
        for value in &mut values {
            *value = self.number()?;
        }
        self.expect(")")?;
        Ok(values)
    }

    pub fn number<T: std::str::FromStr>(&mut self) -> Result<T, ModelError> {
        let word = self.word()?;
        word.parse().map_err(|_| self.error("a number is missing or is not one"))
    }

    pub fn expect(&mut self, wanted: &str) -> Result<(), ModelError> {
        let is_wanted = self.word()?.eq_ignore_ascii_case(wanted);
        if is_wanted { Ok(()) } else { Err(self.error("a keyword or a bracket is out of place")) }
    }

    pub fn word(&mut self) -> Result<&'a str, ModelError> {
        let token = self.tokens.next().ok_or(ModelError::CutShort)?;
        self.line = token.line;
        Ok(token.text)
    }

    pub fn error(&self, cause: &'static str) -> ModelError {
        ModelError::Syntax { line: self.line, cause }
    }
}
