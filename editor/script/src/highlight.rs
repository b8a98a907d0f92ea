//! Classes of tokens for colouring a script while it is typed.

use std::ops::Range;

use crate::events::built_in_event;
use crate::lexer::{Kind, Lexer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenClass {
    Comment,
    Directive,
    Keyword,
    Type,
    /// A built-in event's name.
    Event,
    /// `$name`, with its dollar sign.
    Entity,
    Number,
    Text,
    Vector,
    Name,
    Punctuation,
    Invalid,
}

/// Every token of `text` in order, as byte ranges; only blanks lie between them. Any text is accepted.
pub fn highlight(text: &str) -> Vec<(Range<usize>, TokenClass)> {
    let mut lexer = Lexer::new();
    let mut tokens: Vec<(Range<usize>, TokenClass)> = Vec::new();
    let mut prefix = None;
    loop {
        let lexeme = lexer.next(text);
        let word = &text[lexeme.bytes.clone()];
        let class = match lexeme.kind {
            Kind::End => return tokens,
            Kind::Name if prefix == Some(lexeme.bytes.start) => {
                if let Some((bytes, _)) = tokens.last_mut() {
                    bytes.end = lexeme.bytes.end;
                }
                continue;
            }
            Kind::Name => name_class(word),
            Kind::Punctuation if word == "$" => TokenClass::Entity,
            Kind::Punctuation if word == "#" && lexeme.starts_line => TokenClass::Directive,
            Kind::Punctuation => TokenClass::Punctuation,
            Kind::Number(_) => TokenClass::Number,
            Kind::Text => TokenClass::Text,
            Kind::Vector => TokenClass::Vector,
            Kind::Comment => TokenClass::Comment,
            Kind::Invalid(_) => TokenClass::Invalid,
        };
        prefix =
            matches!(class, TokenClass::Entity | TokenClass::Directive).then_some(lexeme.bytes.end);
        tokens.push((lexeme.bytes, class));
    }
}

fn name_class(name: &str) -> TokenClass {
    match name {
        "if" | "else" | "while" | "do" | "for" | "break" | "continue" | "return" | "thread"
        | "namespace" | "object" | "scriptEvent" | "int" | "sys" | "self" | "true" | "false" => {
            TokenClass::Keyword
        }
        "void" | "float" | "vector" | "string" | "boolean" | "entity" => TokenClass::Type,
        _ if built_in_event(name).is_some() => TokenClass::Event,
        _ => TokenClass::Name,
    }
}
