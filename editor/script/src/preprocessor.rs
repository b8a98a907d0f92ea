//! Includes, macros and conditionals: turns files into the one stream of tokens that the compiler reads.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use crate::condition;
use crate::lexer::{Kind, Lexer, unescape};
use crate::library::Library;
use crate::problem::{Finding, Parsed, ProblemKind};
use crate::source::Place;
use crate::token::Token;

// Far above what the stock game's scripts need, and low enough to be reached in a moment.
const MAX_EXPANDED_TOKENS: usize = 1_000_000;
const MAX_READ_BYTES: usize = 32 << 20;
const MAX_INCLUDES: usize = 4096;
const MAX_INCLUDE_DEPTH: usize = 32;
const MAX_ARGUMENT_DEPTH: usize = 64;
const MAX_TOKEN_BYTES: usize = 64 << 10;

struct Macro {
    parameters: Option<Vec<Rc<str>>>,
    body: Vec<Token>,
}

struct Conditional {
    place: Place,
    is_active: bool,
    /// True once no later branch may be taken.
    is_settled: bool,
    has_else: bool,
}

struct OpenFile {
    index: u32,
    text: Arc<str>,
    lexer: Lexer,
    conditionals: Vec<Conditional>,
}

pub(crate) struct Preprocessor<'a> {
    pub library: Library<'a>,
    pub warnings: Vec<Finding>,
    files: Vec<OpenFile>,
    macros: HashMap<Rc<str>, Rc<Macro>>,
    /// Expanded tokens still to be read, last first.
    pending: Vec<Token>,
    /// Read ahead to see whether it continues a string.
    lookahead: Option<Token>,
    expanded_tokens: usize,
    read_bytes: usize,
    includes: usize,
}

fn error(place: Place, message: impl Into<String>) -> Box<Finding> {
    Finding::new(ProblemKind::Other, place, message)
}

impl<'a> Preprocessor<'a> {
    pub fn new(library: Library<'a>) -> Self {
        Self {
            library,
            warnings: Vec::new(),
            files: Vec::new(),
            macros: HashMap::new(),
            pending: Vec::new(),
            lookahead: None,
            expanded_tokens: 0,
            read_bytes: 0,
            includes: 0,
        }
    }

    /// Starts a top-level compile, which knows no macros of an earlier one, and reads `files` in order.
    pub fn start(&mut self, files: &[u32]) -> Parsed<()> {
        self.macros.clear();
        self.pending.clear();
        self.files.clear();
        self.lookahead = None;
        files
            .iter()
            .rev()
            .try_for_each(|&file| self.open(file, Place { file, line: 1, start: 0, end: 0 }))
    }

    pub fn macro_names(&self) -> impl Iterator<Item = &str> {
        self.macros.keys().map(|name| &**name)
    }

    pub fn next(&mut self) -> Parsed<Token> {
        let mut token = self.lookahead.take().map_or_else(|| self.expanded(0), Ok)?;
        if token.kind == Kind::Text {
            let mut joined = token.text.to_string();
            let mut next = self.expanded(0)?;
            while next.kind == Kind::Text {
                if joined.len() < MAX_TOKEN_BYTES {
                    joined.push_str(&next.text);
                }
                next = self.expanded(0)?;
            }
            token.text = joined.into();
            self.lookahead = Some(next);
        }
        Ok(token)
    }

    fn open(&mut self, index: u32, included_at: Place) -> Parsed<()> {
        let text = self.library.sources.files[index as usize].text.clone();
        self.read_bytes += text.len();
        self.includes += 1;
        if self.read_bytes > MAX_READ_BYTES || self.includes > MAX_INCLUDES {
            return Err(error(included_at, "the script and its includes are too large to compile"));
        }
        self.files.push(OpenFile { index, text, lexer: Lexer::new(), conditionals: Vec::new() });
        Ok(())
    }

    /// The next token that is not a macro. `depth` counts the macro calls whose arguments are being read.
    fn expanded(&mut self, depth: usize) -> Parsed<Token> {
        loop {
            let token = self.pending.pop().map_or_else(|| self.active(), Ok)?;
            match self.macro_named(&token) {
                Some(definition) => self.expand(&token, &definition, depth)?,
                None => return Ok(token),
            }
        }
    }

    fn macro_named(&self, token: &Token) -> Option<Rc<Macro>> {
        if token.kind == Kind::Name && !token.is_inert {
            self.macros.get(&token.text).cloned()
        } else {
            None
        }
    }

    /// The next token from a file that no conditional leaves out, after carrying out directives.
    fn active(&mut self) -> Parsed<Token> {
        loop {
            let token = self.lex();
            match token.kind {
                Kind::End => {
                    if let Some(open) =
                        self.files.pop().and_then(|mut file| file.conditionals.pop())
                    {
                        self.warn(open.place, "missing #endif");
                    }
                    if self.files.is_empty() {
                        return Ok(token);
                    }
                }
                _ if token.is("#") => self.directive(token.place)?,
                _ if !self.is_active() => {}
                Kind::Invalid(reason) => return Err(error(token.place, reason)),
                _ => return Ok(token),
            }
        }
    }

    fn is_active(&self) -> bool {
        self.files
            .last()
            .and_then(|file| file.conditionals.last())
            .is_none_or(|conditional| conditional.is_active)
    }

    fn lex(&mut self) -> Token {
        let Some(file) = self.files.last_mut() else { return Token::end(Place::default()) };
        let mut lexeme = file.lexer.next(&file.text);
        while lexeme.kind == Kind::Comment {
            lexeme = file.lexer.next(&file.text);
        }
        let (start, end) = (lexeme.bytes.start as u32, lexeme.bytes.end as u32);
        let written = &file.text[lexeme.bytes];
        let (kind, text) = match lexeme.kind {
            _ if written.len() > MAX_TOKEN_BYTES => (Kind::Invalid("token is too long"), "".into()),
            Kind::Text => match unescape(&written[1..written.len() - 1]) {
                Some(text) => (Kind::Text, text.into()),
                None => (Kind::Invalid("unknown escape char"), written.into()),
            },
            Kind::Vector => (Kind::Vector, written[1..written.len() - 1].into()),
            kind => (kind, written.into()),
        };
        let place = Place { file: file.index, line: lexeme.line, start, end };
        Token { kind, text, place, starts_line: lexeme.starts_line, is_inert: false }
    }

    /// What is left of a directive's line, and of the lines that a backslash adds to it.
    fn rest_of_line(&mut self) -> Vec<Token> {
        let mut tokens = Vec::new();
        let mut continued_line = None;
        while let Some(top) = self.files.len().checked_sub(1) {
            let before = self.files[top].lexer.clone();
            let token = self.lex();
            let is_continued = continued_line.is_some_and(|line| token.place.line <= line + 1);
            if token.kind == Kind::End || (token.starts_line && !is_continued) {
                self.files[top].lexer = before;
                break;
            }
            continued_line = token.is("\\").then_some(token.place.line);
            if continued_line.is_none() {
                tokens.push(token);
            }
        }
        tokens
    }

    fn warn(&mut self, place: Place, message: impl Into<String>) {
        self.warnings.push(*Finding::new(ProblemKind::Directive, place, message));
    }

    fn directive(&mut self, place: Place) -> Parsed<()> {
        let line = self.rest_of_line();
        let Some((name, rest)) = line.split_first() else {
            return if self.is_active() {
                Err(error(place, "found '#' without name"))
            } else {
                Ok(())
            };
        };
        let message = || rest.iter().map(|token| &*token.text).collect::<Vec<_>>().join(" ");
        match &*name.text {
            "if" | "ifdef" | "ifndef" | "elif" | "else" | "endif" => {
                self.conditional(name, rest)?
            }
            _ if !self.is_active() => {}
            "define" => self.define(name.place, rest)?,
            "undef" => drop(self.macros.remove(&first_name(name, rest)?.text)),
            "include" => self.include(name.place, rest)?,
            "error" => return Err(error(place, format!("#error: {}", message()))),
            "warning" => self.warn(place, format!("#warning: {}", message())),
            "pragma" => {}
            unknown => {
                return Err(error(place, format!("unknown precompiler directive '{unknown}'")));
            }
        }
        Ok(())
    }

    fn conditional(&mut self, directive: &Token, rest: &[Token]) -> Parsed<()> {
        let place = directive.place;
        let is_settled = if directive.text.starts_with("if") {
            !self.is_active()
        } else {
            match self.files.last_mut().and_then(|file| file.conditionals.pop()) {
                Some(_) if directive.is("endif") => return Ok(()),
                Some(open) if !open.has_else => open.is_settled,
                _ => return Err(error(place, format!("misplaced #{}", directive.text))),
            }
        };
        let is_active = !is_settled
            && match &*directive.text {
                "ifdef" => self.macros.contains_key(&first_name(directive, rest)?.text),
                "ifndef" => !self.macros.contains_key(&first_name(directive, rest)?.text),
                "else" => true,
                _ => self.holds(place, rest)?,
            };
        if let Some(file) = self.files.last_mut() {
            let has_else = directive.is("else");
            file.conditionals.push(Conditional {
                place,
                is_active,
                is_settled: is_settled || is_active,
                has_else,
            });
        }
        Ok(())
    }

    /// Evaluates the condition of an `#if`.
    fn holds(&mut self, place: Place, mut line: &[Token]) -> Parsed<bool> {
        let mut tokens = Vec::new();
        while let Some((first, rest)) = line.split_first() {
            let (name, rest) = match rest {
                _ if !first.is("defined") => (None, rest),
                [open, name, close, rest @ ..] if open.is("(") && close.is(")") => {
                    (Some(name), rest)
                }
                [name, rest @ ..] => (Some(name), rest),
                [] => return Err(error(place, "defined() without name in #if")),
            };
            let kind = name.map_or(first.kind, |name| {
                Kind::Number(f32::from(self.macros.contains_key(&name.text)))
            });
            tokens.push(Token { kind, ..first.clone() });
            line = rest;
        }
        // Directives are only met when nothing is pending, and the end marker keeps the file unread.
        self.pending.push(Token::end(place));
        self.pending.extend(tokens.drain(..).rev());
        loop {
            match self.expanded(0)? {
                Token { kind: Kind::End, .. } => break,
                token => tokens.push(token),
            }
        }
        condition::evaluate(&tokens)
            .map(|value| value != 0)
            .map_err(|cause| error(place, cause.to_string()))
    }

    fn define(&mut self, place: Place, line: &[Token]) -> Parsed<()> {
        let Some((name, mut body)) = line.split_first().filter(|(name, _)| name.kind == Kind::Name)
        else {
            return Err(error(place, "expected name after #define"));
        };
        let mut parameters = None;
        if body.first().is_some_and(|open| open.is("(") && open.place.start == name.place.end) {
            let malformed =
                || error(place, format!("invalid parameters of define '{}'", name.text));
            let close = body.iter().position(|token| token.is(")")).ok_or_else(malformed)?;
            let names =
                body[1..close].split(|token| token.is(",")).filter(|_| close > 1).map(|between| {
                    match between {
                        [parameter] if parameter.kind == Kind::Name => Ok(parameter.text.clone()),
                        _ => Err(malformed()),
                    }
                });
            parameters = Some(names.collect::<Parsed<_>>()?);
            body = &body[close + 1..];
        }
        for token in body {
            if let Kind::Invalid(reason) = token.kind {
                return Err(error(token.place, reason));
            }
        }
        let body = body
            .iter()
            .map(|token| Token { is_inert: token.is(&name.text), ..token.clone() })
            .collect();
        if self.macros.insert(name.text.clone(), Rc::new(Macro { parameters, body })).is_some() {
            self.warn(name.place, format!("redefinition of '{}'", name.text));
        }
        Ok(())
    }

    fn include(&mut self, place: Place, line: &[Token]) -> Parsed<()> {
        let path = match line {
            [quoted, ..] if quoted.kind == Kind::Text => quoted.text.to_string(),
            [open, inside @ .., close] if open.is("<") && close.is(">") => {
                inside.iter().map(|token| &*token.text).collect()
            }
            _ => return Err(error(place, "#include without file name")),
        };
        let Some(index) = self.library.open(&path, self.library.sources.file(place).belongs_to_map)
        else {
            return Err(error(place, format!("file '{path}' not found"))
                .suggest("Paths start at the game folder, as in \"maps/shared.script\" or \"script/shared.script\"."));
        };
        // A guarded file may be opened again from inside itself, so only depth tells a cycle.
        if self.files.len() >= MAX_INCLUDE_DEPTH {
            return Err(error(place, format!("'{path}' is included in a cycle, or too deeply"))
                .suggest("Guard each file with #ifndef NAME, #define NAME and #endif."));
        }
        self.open(index, place)
    }

    fn arguments(&mut self, name: &Token, count: usize, depth: usize) -> Parsed<Vec<Vec<Token>>> {
        let failure = |reason: &str| error(name.place, format!("define '{}' {reason}", name.text));
        if depth >= MAX_ARGUMENT_DEPTH {
            return Err(failure("is nested too deeply"));
        }
        if !self.expanded(depth + 1)?.is("(") {
            return Err(failure("missing parameters"));
        }
        let (mut arguments, mut argument, mut open_parentheses) = (Vec::new(), Vec::new(), 0);
        loop {
            let token = self.expanded(depth + 1)?;
            if token.kind == Kind::End {
                return Err(failure("incomplete"));
            } else if open_parentheses == 0 && (token.is(",") || token.is(")")) {
                arguments.push(std::mem::take(&mut argument));
                if token.is(")") {
                    break;
                }
            } else {
                open_parentheses += i32::from(token.is("(")) - i32::from(token.is(")"));
                argument.push(token);
            }
        }
        if arguments.iter().skip(count).any(|extra| !extra.is_empty()) {
            return Err(failure("has too many parameters"));
        }
        arguments.resize(count, Vec::new());
        Ok(arguments)
    }

    fn expand(&mut self, name: &Token, definition: &Macro, depth: usize) -> Parsed<()> {
        let parameters = definition.parameters.as_deref();
        let arguments =
            parameters.map_or(Ok(Vec::new()), |names| self.arguments(name, names.len(), depth))?;
        let argument_for = |token: &Token| {
            Some(&arguments[parameters?.iter().position(|parameter| token.is(parameter))?])
        };
        let too_large = || {
            error(
                name.place,
                format!("define '{}' expands without end, or to too much text", name.text),
            )
            .suggest("Look for macros that use each other.")
        };
        let mut output: Vec<Token> = Vec::new();
        let mut is_pasting = false;
        let mut body = definition.body.iter();
        self.expanded_tokens += 1;
        while let Some(token) = body.next() {
            let start = output.len();
            if token.is("##") {
                is_pasting = true;
                continue;
            } else if token.is("#") {
                let argument = (body.next().and_then(argument_for)).ok_or_else(|| {
                    error(name.place, "stringizing operator without define parameter")
                })?;
                if argument.iter().map(|token| token.text.len()).sum::<usize>() > MAX_TOKEN_BYTES {
                    return Err(too_large());
                }
                let text = argument.iter().map(|token| &*token.text).collect::<String>();
                self.expanded_tokens += argument.len();
                output.push(Token { kind: Kind::Text, text: text.into(), ..name.clone() });
            } else if let Some(argument) = argument_for(token) {
                output.extend_from_slice(argument);
            } else {
                output.push(Token { place: name.place, ..token.clone() });
            }
            if std::mem::take(&mut is_pasting) && start > 0 && start < output.len() {
                let right = output.remove(start);
                paste(&mut output[start - 1], &right)?;
                self.expanded_tokens += output[start - 1].text.len();
            }
            if self.expanded_tokens + output.len() > MAX_EXPANDED_TOKENS {
                return Err(too_large());
            }
        }
        self.expanded_tokens += output.len();
        self.pending.extend(output.into_iter().rev());
        Ok(())
    }
}

fn first_name<'t>(directive: &Token, rest: &'t [Token]) -> Parsed<&'t Token> {
    (rest.first().filter(|name| name.kind == Kind::Name))
        .ok_or_else(|| error(directive.place, format!("expected name after #{}", directive.text)))
}

fn paste(left: &mut Token, right: &Token) -> Parsed<()> {
    let joined = format!("{}{}", left.text, right.text);
    left.kind = match (left.kind, right.kind) {
        _ if joined.len() > MAX_TOKEN_BYTES => return Err(error(left.place, "token is too long")),
        (Kind::Name, Kind::Name | Kind::Number(_)) | (Kind::Text, Kind::Text) => left.kind,
        (Kind::Number(_), Kind::Number(_)) => Lexer::new().next(&joined).kind,
        _ => {
            return Err(error(
                left.place,
                format!("can't merge '{}' with '{}'", left.text, right.text),
            ));
        }
    };
    left.text = joined.into();
    left.is_inert = false;
    Ok(())
}
