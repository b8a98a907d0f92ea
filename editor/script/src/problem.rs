//! Errors and warnings about a script, with what is needed to show and to mend them.

use std::fmt;

use crate::source::{Place, Sources};

/// Longer lines are cut in an excerpt.
const MAX_EXCERPT_CHARACTERS: usize = 240;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The game refuses to load the map.
    Error,
    Warning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProblemKind {
    UnknownValue,
    RedeclarationType,
    Redeclared,
    ExpectedToken,
    NotAName,
    ParameterType,
    ParameterCount,
    TypeMismatch,
    BadCall,
    Other,
    /// Operators group differently than in C.
    Precedence,
    /// A wait from which the thread never returns.
    NeverWakes,
    /// Any other code that compiles and does not do what it seems to.
    Oddity,
    /// An event that Jamb has no signature for.
    UnknownEvent,
    /// A macro that only the absent game's files would define.
    UnknownMacro,
    /// A macro defined twice, or `#warning`.
    Directive,
}

impl ProblemKind {
    /// The name in reports.
    pub fn code(self) -> &'static str {
        match self {
            Self::UnknownValue => "unknown_value",
            Self::RedeclarationType => "redeclaration_type",
            Self::Redeclared => "redeclared",
            Self::ExpectedToken => "expected_token",
            Self::NotAName => "not_a_name",
            Self::ParameterType => "parameter_type",
            Self::ParameterCount => "parameter_count",
            Self::TypeMismatch => "type_mismatch",
            Self::BadCall => "bad_call",
            Self::Other => "other",
            Self::Precedence => "script-precedence",
            Self::NeverWakes => "script-never-wakes",
            Self::Oddity => "script-oddity",
            Self::UnknownEvent => "script-unknown-event",
            Self::UnknownMacro => "script-unknown-macro",
            Self::Directive => "script-directive",
        }
    }

    pub fn severity(self) -> Severity {
        match self {
            Self::Precedence
            | Self::NeverWakes
            | Self::Oddity
            | Self::UnknownEvent
            | Self::UnknownMacro
            | Self::Directive => Severity::Warning,
            _ => Severity::Error,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub kind: ProblemKind,
    pub message: String,
    pub suggestion: Option<String>,
    pub file: String,
    /// An error's line is the one that the game names: that of the last token it accepted.
    pub place: Place,
    /// The text of the line.
    pub excerpt: String,
}

impl Problem {
    pub fn severity(&self) -> Severity {
        self.kind.severity()
    }

    pub fn line(&self) -> usize {
        self.place.line as usize
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}: {}", self.file, self.place.line, self.message)?;
        if !self.excerpt.is_empty() {
            write!(formatter, "\n    {}", self.excerpt.trim_start())?;
        }
        self.suggestion.iter().try_for_each(|suggestion| write!(formatter, "\n    {suggestion}"))
    }
}

/// A problem whose file name and excerpt have not been looked up yet.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    kind: ProblemKind,
    pub place: Place,
    message: String,
    suggestion: Option<String>,
}

pub(crate) type Parsed<T> = Result<T, Box<Finding>>;

impl Finding {
    pub fn new(kind: ProblemKind, place: Place, message: impl Into<String>) -> Box<Self> {
        Box::new(Self { kind, place, message: message.into(), suggestion: None })
    }

    pub fn suggest(mut self: Box<Self>, suggestion: impl Into<String>) -> Box<Self> {
        self.suggestion = Some(suggestion.into());
        self
    }

    pub fn suggest_if(mut self: Box<Self>, suggestion: Option<String>) -> Box<Self> {
        self.suggestion = suggestion;
        self
    }

    pub fn into_problem(self, sources: &Sources) -> Problem {
        let Self { kind, place, message, suggestion } = self;
        let excerpt = sources.excerpt(place).chars().take(MAX_EXCERPT_CHARACTERS).collect();
        Problem {
            kind,
            message,
            suggestion,
            file: sources.file(place).name.clone(),
            place,
            excerpt,
        }
    }
}

/// The candidate that `name` is most likely a misspelling of. Ties go to the first in the alphabet.
pub fn closest_name<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let lowercase = name.to_ascii_lowercase();
    let allowed_edits = (name.len() / 3).min(2);
    candidates
        .into_iter()
        .filter(|candidate| {
            *candidate != name && candidate.len().abs_diff(name.len()) <= allowed_edits
        })
        .map(|candidate| {
            (strsim::osa_distance(&lowercase, &candidate.to_ascii_lowercase()), candidate)
        })
        .filter(|(edits, _)| *edits <= allowed_edits)
        .min()
        .map(|(_, candidate)| candidate)
}
