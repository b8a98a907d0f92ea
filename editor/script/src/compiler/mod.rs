//! The one-pass compiler. It accepts and rejects what the game's does, and blames the same line.
//!
//! This file holds its state, its reading of tokens and its emitting of instructions.

mod calls;
mod declarations;
mod expressions;
mod scopes;
mod statements;
mod suggestions;

use std::rc::Rc;

use self::scopes::{ScopeId, Scopes, Symbol};
use crate::events::{Edition, Receiver, built_in_events};
use crate::lexer::{Kind, vector_components};
use crate::library::Library;
use crate::preprocessor::Preprocessor;
use crate::problem::{Finding, Parsed, ProblemKind};
use crate::program::{Instruction, Operand, Program, Space};
use crate::source::Place;
use crate::token::Token;
use crate::types::Type;
use crate::value::Value;

/// Of blocks, namespaces and parentheses together. It keeps the compiler's own stack small.
const MAX_NESTING: usize = 96;
/// Marks that the game's lexer knows and its compiler does not.
const FOREIGN_MARKS: [&str; 13] =
    [">>=", "<<=", "...", "##", "^=", ">>", "<<", "->", ".*", "^", "?", "\\", "#"];

/// The function being compiled.
#[derive(Default)]
struct Body {
    result: Option<Type>,
    /// The object type, in a method. The object itself is the first local.
    object: Option<u32>,
    code: Vec<Instruction>,
    places: Vec<Place>,
    local_count: u32,
    free_temporaries: Vec<u32>,
    used_temporaries: Vec<u32>,
    loops: Vec<Loop>,
    has_returned_value: bool,
}

struct Loop {
    continue_target: u32,
    breaks: Vec<u32>,
    is_do: bool,
}

pub(crate) struct Compiler<'a> {
    pub program: Program,
    tokens: Preprocessor<'a>,
    /// The next token, not yet accepted.
    token: Token,
    /// Of the last token accepted.
    previous: Place,
    scopes: Scopes,
    scope: ScopeId,
    body: Body,
    nesting: usize,
    /// True between `thread` and its call.
    wants_thread: bool,
    accepts_unknown_events: bool,
    /// True when the built-in macros stand in for a game that has many more.
    pub accepts_unknown_macros: bool,
}

impl<'a> Compiler<'a> {
    pub fn new(library: Library<'a>, accepts_unknown_events: bool) -> Self {
        Self {
            program: Program::default(),
            tokens: Preprocessor::new(library),
            token: Token::end(Place::default()),
            previous: Place::default(),
            scopes: Scopes::new(),
            scope: ScopeId::GLOBAL,
            body: Body::default(),
            nesting: 0,
            wants_thread: false,
            accepts_unknown_events,
            accepts_unknown_macros: false,
        }
    }

    pub fn library(&mut self) -> &mut Library<'a> {
        &mut self.tokens.library
    }

    /// Compiles files that share their macros.
    pub fn compile_unit(&mut self, files: &[u32]) -> Parsed<()> {
        self.tokens.start(files)?;
        self.token = Token::end(Place { file: files[0], line: 1, start: 0, end: 0 });
        self.advance()?;
        while self.token.kind != Kind::End {
            self.declaration()?;
        }
        match self.program.functions.iter().find(|function| function.code.is_empty()) {
            None => Ok(()),
            Some(function) => Err(Finding::new(
                ProblemKind::Other,
                function.place,
                format!("function {} was not defined", function.name),
            )
            .suggest("Give it a body, or remove the declaration.")),
        }
    }

    /// Compiles built-in helpers, which may use any event, into the scope that scripts may override.
    pub fn compile_stand_ins(&mut self, file: u32) -> Parsed<()> {
        let needed = [Receiver::System, Receiver::Entity, Receiver::Player];
        for event in built_in_events().iter().filter(|event| event.is_answered_by(&needed)) {
            self.declare_event(ScopeId::STAND_INS, event.clone());
        }
        self.scope = ScopeId::STAND_INS;
        self.compile_unit(&[file])?;
        self.scope = ScopeId::GLOBAL;
        self.scopes.forget_events(ScopeId::STAND_INS);
        Ok(())
    }

    /// Declares the events of the built-in table. Names that the game may not have stay free for scripts.
    pub fn declare_built_in_events(&mut self) {
        let shared = [Receiver::System, Receiver::Entity, Receiver::Mover, Receiver::Light];
        for event in built_in_events() {
            let is_certain = match event.edition {
                Edition::DarkMod if !self.accepts_unknown_events => continue,
                Edition::DarkMod => true,
                Edition::Base => !self.accepts_unknown_events || event.is_answered_by(&shared),
                Edition::Expansion => false,
            };
            self.declare_event(
                if is_certain { ScopeId::GLOBAL } else { ScopeId::STAND_INS },
                event.clone(),
            );
        }
    }

    fn declare_event(&mut self, scope: ScopeId, event: crate::Event) -> u32 {
        let events = &mut self.program.events;
        let name = Rc::from(event.name.as_str());
        let index = events.iter().position(|known| *known == event).unwrap_or_else(|| {
            events.push(event);
            events.len() - 1
        });
        self.scopes.define(scope, name, Symbol::Event(index as u32));
        index as u32
    }

    /// The program so far, and the warnings.
    pub fn finish(mut self) -> (Program, Vec<Finding>) {
        self.program.sources = self.tokens.library.sources;
        (self.program, self.tokens.warnings)
    }

    /// Accepts the next token and returns it.
    fn advance(&mut self) -> Parsed<Token> {
        self.previous = self.token.place;
        let next = self.tokens.next()?;
        if next.kind == Kind::Punctuation && FOREIGN_MARKS.contains(&&*next.text) {
            return Err(
                self.error(ProblemKind::Other, format!("Unknown punctuation '{}'", next.text))
            );
        }
        if next.kind == Kind::Vector && vector_components(&next.text).is_none() {
            let message =
                format!("Couldn't read vector. '{}' is not in the form of 'x y z'", next.text);
            return Err(self.error(ProblemKind::Other, message).suggest(
                "A vector literal is three plain numbers. Compute one through its members, as in v_x = height;",
            ));
        }
        Ok(std::mem::replace(&mut self.token, next))
    }

    fn accept(&mut self, text: &str) -> Parsed<bool> {
        let found = self.token.is(text);
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.accept(text)? {
            return Ok(());
        }
        let error = self.error(
            ProblemKind::ExpectedToken,
            format!("expected '{text}', found '{}'", self.token.text),
        );
        let is_on_later_line = self.token.place.line > self.previous.line;
        Err(error
            .suggest_if(is_on_later_line.then(|| format!("Add '{text}' at the end of this line."))))
    }

    fn name(&mut self) -> Parsed<Token> {
        if self.token.kind == Kind::Name {
            return self.advance();
        }
        let suggestion = match &*self.token.text {
            _ if self.token.kind == Kind::End => {
                Some("The file ends too early; a '}' is probably missing.")
            }
            "}" => Some("A block may not be empty; put a ';' in it."),
            "++" | "--" => Some("Write it after the variable."),
            ";" => Some("A value is missing. An endless loop is written while ( 1 )."),
            _ => None,
        };
        let error =
            self.error(ProblemKind::NotAName, format!("'{}' is not a name", self.token.text));
        Err(error.suggest_if(suggestion.map(str::to_owned)))
    }

    fn error(&self, kind: ProblemKind, message: impl Into<String>) -> Box<Finding> {
        Finding::new(kind, self.previous, message)
    }

    fn warn(
        &mut self,
        kind: ProblemKind,
        place: Place,
        message: impl Into<String>,
        suggestion: &str,
    ) {
        self.tokens.warnings.push(*Finding::new(kind, place, message).suggest(suggestion));
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting >= MAX_NESTING {
            return Err(
                self.error(ProblemKind::Other, "blocks or expressions are nested too deeply")
            );
        }
        self.nesting += 1;
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }

    /// Appends an instruction and returns its address.
    fn emit(&mut self, instruction: Instruction) -> u32 {
        self.body.code.push(instruction);
        self.body.places.push(self.previous);
        self.here() - 1
    }

    fn here(&self) -> u32 {
        self.body.code.len() as u32
    }

    /// Points an earlier jump at the next instruction.
    fn land(&mut self, jump: u32) {
        let here = self.here();
        if let Instruction::Jump { target } | Instruction::Branch { target, .. } =
            &mut self.body.code[jump as usize]
        {
            *target = here;
        }
    }

    fn constant(&mut self, value: Value) -> Operand {
        self.program.constants.push(value);
        Operand {
            space: Space::Constant,
            index: self.program.constants.len() as u32 - 1,
            component: None,
        }
    }

    fn constant_value(&self, operand: Operand) -> Option<&Value> {
        (operand.space == Space::Constant).then(|| &self.program.constants[operand.index as usize])
    }

    fn new_global(&mut self) -> Operand {
        self.program.globals.push(Value::ZERO);
        Operand {
            space: Space::Global,
            index: self.program.globals.len() as u32 - 1,
            component: None,
        }
    }

    fn new_local(&mut self) -> Operand {
        self.body.local_count += 1;
        local(self.body.local_count - 1)
    }

    /// A local that is good until the statement ends.
    fn temporary(&mut self) -> Operand {
        let index = self.body.free_temporaries.pop().unwrap_or_else(|| self.new_local().index);
        self.body.used_temporaries.push(index);
        local(index)
    }
}

fn local(index: u32) -> Operand {
    Operand { space: Space::Local, index, component: None }
}
