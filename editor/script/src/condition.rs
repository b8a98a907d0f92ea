//! The integer expressions of `#if`, which follow C and not the script language.

use crate::lexer::Kind;
use crate::token::Token;

const MAX_DEPTH: usize = 64;
/// Loosest first.
const LEVELS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", "<=", ">", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

#[derive(Debug, thiserror::Error)]
pub(crate) enum ConditionError {
    #[error("unexpected '{0}' in #if")]
    Unexpected(String),
    #[error("missing '{0}' in #if")]
    MissingMark(&'static str),
    #[error("missing value in #if")]
    MissingValue,
    #[error("divide by zero in #if")]
    DivisionByZero,
    #[error("#if is nested too deeply")]
    TooDeep,
    #[error("can't evaluate '{0}', not defined")]
    Undefined(String),
    #[error("can't evaluate '{0}'")]
    NotANumber(String),
}

/// Macros and `defined` must have been replaced.
pub(crate) fn evaluate(tokens: &[Token]) -> Result<i64, ConditionError> {
    let mut reader = Reader { rest: tokens };
    let value = reader.choice(0)?;
    match reader.rest.first() {
        Some(extra) => Err(ConditionError::Unexpected(extra.text.to_string())),
        None => Ok(value),
    }
}

struct Reader<'a> {
    rest: &'a [Token],
}

impl Reader<'_> {
    fn accept(&mut self, mark: &str) -> bool {
        let found = self.rest.first().is_some_and(|token| token.is(mark));
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    fn expect(&mut self, mark: &'static str) -> Result<(), ConditionError> {
        if self.accept(mark) { Ok(()) } else { Err(ConditionError::MissingMark(mark)) }
    }

    fn choice(&mut self, depth: usize) -> Result<i64, ConditionError> {
        let test = self.binary(0, depth)?;
        if !self.accept("?") {
            return Ok(test);
        }
        let if_true = self.choice(depth + 1)?;
        self.expect(":")?;
        let if_false = self.choice(depth + 1)?;
        Ok(if test != 0 { if_true } else { if_false })
    }

    fn binary(&mut self, level: usize, depth: usize) -> Result<i64, ConditionError> {
        let Some(marks) = LEVELS.get(level) else { return self.term(depth) };
        let mut left = self.binary(level + 1, depth)?;
        while let Some(&mark) = marks.iter().find(|mark| self.accept(mark)) {
            let right = self.binary(level + 1, depth)?;
            left = match mark {
                "||" => i64::from(left != 0 || right != 0),
                "&&" => i64::from(left != 0 && right != 0),
                "|" => left | right,
                "^" => left ^ right,
                "&" => left & right,
                "==" => i64::from(left == right),
                "!=" => i64::from(left != right),
                "<" => i64::from(left < right),
                "<=" => i64::from(left <= right),
                ">" => i64::from(left > right),
                ">=" => i64::from(left >= right),
                "<<" => left.wrapping_shl(right as u32),
                ">>" => left.wrapping_shr(right as u32),
                "+" => left.wrapping_add(right),
                "-" => left.wrapping_sub(right),
                "*" => left.wrapping_mul(right),
                _ if right == 0 => return Err(ConditionError::DivisionByZero),
                "/" => left.wrapping_div(right),
                _ => left.wrapping_rem(right),
            };
        }
        Ok(left)
    }

    fn term(&mut self, depth: usize) -> Result<i64, ConditionError> {
        let (token, rest) = self.rest.split_first().ok_or(ConditionError::MissingValue)?;
        self.rest = rest;
        match token.kind {
            _ if depth > MAX_DEPTH => Err(ConditionError::TooDeep),
            Kind::Number(number) => Ok(number as i64),
            _ if token.is("!") => Ok(i64::from(self.term(depth + 1)? == 0)),
            _ if token.is("~") => Ok(!self.term(depth + 1)?),
            _ if token.is("-") => Ok(self.term(depth + 1)?.wrapping_neg()),
            _ if token.is("(") => {
                let value = self.choice(depth + 1)?;
                self.expect(")").map(|()| value)
            }
            Kind::Name => Err(ConditionError::Undefined(token.text.to_string())),
            _ => Err(ConditionError::NotANumber(token.text.to_string())),
        }
    }
}
