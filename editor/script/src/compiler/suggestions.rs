//! Errors about names, with a guess at what was meant.

use super::Compiler;
use super::scopes::{ScopeId, Symbol};
use crate::events::built_in_event;
use crate::lexer::{Kind, Lexer};
use crate::problem::{Finding, ProblemKind, closest_name};
use crate::token::Token;

impl Compiler<'_> {
    /// `written` is the name with the namespace that it was looked for in.
    pub(super) fn unknown_value(
        &self,
        name: &Token,
        written: &str,
        scope: ScopeId,
    ) -> Box<Finding> {
        self.error(ProblemKind::UnknownValue, format!("Unknown value \"{written}\""))
            .suggest_if(self.guess(name, scope))
    }

    fn guess(&self, token: &Token, scope: ScopeId) -> Option<String> {
        let name = &*token.text;
        let closest =
            closest_name(name, self.scopes.visible_names(scope).chain(self.tokens.macro_names()));
        if let Some(closest) = closest.filter(|closest| closest.eq_ignore_ascii_case(name)) {
            Some(format!("Names are case-sensitive: write {closest}."))
        } else if let Some(line) = self.later_declaration(token) {
            Some(format!(
                "It is declared later, on line {line}. Move that up, or declare it ahead of this use."
            ))
        } else if let Some(event) = built_in_event(name) {
            Some(format!(
                "This game's scripts do not declare the event. If its engine has it, add: scriptEvent {event};"
            ))
        } else if let Some(full_name) = self.scopes.elsewhere(name) {
            Some(format!("It is in another namespace: write {full_name}."))
        } else if let Some(closest) = closest {
            Some(format!("Did you mean {closest}?"))
        } else if self.token.is(".") {
            Some(format!("An entity of the map is written ${name}."))
        } else {
            None
        }
    }

    /// The line further down the file where `name` follows a type.
    fn later_declaration(&self, name: &Token) -> Option<u32> {
        let rest =
            self.tokens.library.sources.file(name.place).text.get(name.place.bytes().end..)?;
        let mut lexer = Lexer::new();
        let mut follows_type = false;
        loop {
            let lexeme = lexer.next(rest);
            let word = &rest[lexeme.bytes];
            if lexeme.kind == Kind::End {
                return None;
            } else if follows_type && word == &*name.text {
                return Some(name.place.line + lexeme.line - 1);
            }
            follows_type = matches!(
                word,
                "void" | "float" | "vector" | "string" | "boolean" | "entity" | "namespace"
            );
        }
    }

    /// The error for declaring `name` when it already means something of another type.
    pub(super) fn clash(&self, name: &str, existing: Symbol) -> Box<Finding> {
        let suggestion = match existing {
            Symbol::Event(event) => format!(
                "The name belongs to the event {}, even inside a namespace or function. Choose another.",
                self.program.events[event as usize]
            ),
            Symbol::Function(function) => {
                let place = self.program.function(function).place;
                let file = &self.tokens.library.sources.file(place).name;
                format!(
                    "It is already a function, with another signature, at {file}:{}.",
                    place.line
                )
            }
            _ => "A name that is visible here cannot be used again, even in an inner scope."
                .to_owned(),
        };
        self.error(
            ProblemKind::RedeclarationType,
            format!("Type mismatch on redeclaration of {name}"),
        )
        .suggest(suggestion)
    }
}
