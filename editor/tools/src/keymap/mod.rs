//! Which chord runs which command.

mod presets;

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

pub use self::presets::RADIANT_KEYS;
use crate::command::Scope;
use crate::input::{BindingError, Modifiers};
use crate::workbench::{CommandTable, Entry, Workbench};

/// Keys that may be written either way, and are shown by their sign.
const SIGNS: [(&str, &str); 7] = [
    (",", "Comma"),
    (".", "Period"),
    ("/", "Slash"),
    ("[", "OpenBracket"),
    ("]", "CloseBracket"),
    ("`", "Backtick"),
    ("=", "Equals"),
];

/// A key with modifiers, written as `Ctrl+Shift+P`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chord {
    pub modifiers: Modifiers,
    /// A capital letter, a digit, or a name such as `Delete`, `Left`, `PageUp`, `Minus` or `F5`.
    pub key: String,
}

impl FromStr for Chord {
    type Err = BindingError;

    fn from_str(text: &str) -> Result<Self, BindingError> {
        let (modifiers, key) = Modifiers::split(text)?;
        let named = SIGNS.iter().find(|(sign, _)| *sign == key).map_or(key, |(_, name)| name);
        let key = if named.len() == 1 { named.to_ascii_uppercase() } else { named.to_owned() };
        Ok(Self { modifiers, key })
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = SIGNS.iter().find(|(_, name)| *name == self.key);
        write!(formatter, "{}{}", self.modifiers, sign.map_or(self.key.as_str(), |(sign, _)| sign))
    }
}

#[derive(Default)]
pub struct Keymap {
    /// Chords with their commands' names.
    bindings: Vec<(Chord, &'static str)>,
}

impl Keymap {
    /// Each command's own chords, unless `overrides` lists it. Also returns what could not be read.
    pub fn new<A, P>(
        table: &CommandTable<A, P>,
        overrides: &BTreeMap<String, Vec<String>>,
    ) -> (Self, Vec<String>) {
        let mut bindings = Vec::new();
        let mut problems = Vec::new();
        for about in table.entries().map(Entry::about) {
            let chords = overrides
                .get(about.name)
                .map_or(about.keys.to_vec(), |own| own.iter().map(String::as_str).collect());
            for chord in chords {
                match chord.parse() {
                    Ok(chord) => bindings.push((chord, about.name)),
                    Err(problem) => {
                        problems.push(format!("the key for `{}`: {problem}", about.name))
                    }
                }
            }
        }
        (Self { bindings }, problems)
    }

    pub fn chords_of<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Chord> {
        self.bindings.iter().filter(move |(_, bound)| *bound == name).map(|(chord, _)| chord)
    }

    /// The command that a chord runs now: of those in scope, the most specific.
    pub fn resolve<A, P>(
        &self,
        table: &CommandTable<A, P>,
        workbench: &Workbench,
        chord: &Chord,
        is_typing: bool,
    ) -> Option<Entry<A, P>> {
        let bound = self
            .bindings
            .iter()
            .filter(|(bound, _)| bound == chord)
            .filter_map(|(_, name)| table.find(name));
        bound
            .filter(|entry| entry.is_in_scope(workbench, is_typing))
            .max_by_key(|entry| entry.about().scope)
    }

    /// Pairs of commands that a chord cannot choose between.
    pub fn clashes<A, P>(&self, table: &CommandTable<A, P>) -> Vec<(&Chord, [&'static str; 2])> {
        let scope = |name| table.find(name).map(|entry| entry.about().scope.max(Scope::Views));
        let mut clashes = Vec::new();
        for (index, (chord, first)) in self.bindings.iter().enumerate() {
            let rivals = self.bindings[index + 1..]
                .iter()
                .filter(|(other, second)| other == chord && scope(first) == scope(second));
            clashes.extend(rivals.map(|(_, second)| (chord, [*first, *second])));
        }
        clashes
    }
}
