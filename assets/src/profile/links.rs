//! How a game's entities name each other.

use std::borrow::Cow;
use std::iter::once;

use serde::Deserialize;

/// The keys that tie entities together, and how their values are read.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Links {
    /// The key that names an entity: `targetname` or `name`.
    pub name_key: String,
    /// Further keys that name it just as well.
    #[serde(default)]
    pub other_name_keys: Vec<String>,
    /// The key that names what an entity fires.
    pub target_key: String,
    /// Whether `target0`, `target1` and so on fire too.
    #[serde(default)]
    pub numbered_targets: bool,
    /// Whether every entity needs a name of its own, which a brush entity repeats in `model`.
    #[serde(default)]
    pub unique_names: bool,
    /// Keys that join doors in a team, the preferred one first. With none, doors share a name.
    pub team_keys: Vec<String>,
    /// Whether names that differ only in letter case are different names.
    #[serde(default)]
    pub match_case: bool,
    /// Whether one value holds several names, with commas or blanks between them.
    #[serde(default)]
    pub name_lists: bool,
    /// Whether a name may be followed by `:` and an action, or start with `$` for a role.
    #[serde(default)]
    pub actions: bool,
    /// Names that the game itself gives or seeks. They are never missing, and copies keep them.
    #[serde(default = "usual_game_names")]
    pub game_names: Vec<String>,
}

fn usual_game_names() -> Vec<String> {
    ["player", "player1", "world"].map(String::from).into()
}

impl Links {
    /// The keys that name an entity, the preferred one first.
    pub fn name_keys(&self) -> impl Iterator<Item = &str> {
        once(&self.name_key).chain(&self.other_name_keys).map(String::as_str)
    }

    /// The names in the value of a name or target key, each with its offset in bytes.
    pub fn names_in<'a>(&self, value: &'a str) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        let names = match value.split_once(':') {
            Some((name, _action)) if self.actions => name,
            _ => value,
        };
        let separators: &[char] = if self.name_lists { &[',', ' '] } else { &[] };
        let with_offsets = names.split(separators).scan(0, |next, name| {
            let offset = *next;
            *next += name.len() + 1;
            Some((offset, name))
        });
        with_offsets.filter(|(_, name)| !name.is_empty())
    }

    /// The spelling that all which the game takes for this name have in common.
    pub fn folded<'a>(&self, name: &'a str) -> Cow<'a, str> {
        if self.match_case || !name.bytes().any(|byte| byte.is_ascii_uppercase()) {
            name.into()
        } else {
            name.to_ascii_lowercase().into()
        }
    }

    pub fn same_name(&self, one: &str, other: &str) -> bool {
        if self.match_case { one == other } else { one.eq_ignore_ascii_case(other) }
    }

    /// Whether the game gives this name its meaning. Mods do so with `!activator` and wildcards.
    pub fn is_game_name(&self, name: &str) -> bool {
        name.starts_with('!')
            || name.contains('*')
            || (self.actions && name.starts_with('$'))
            || self.game_names.iter().any(|known| self.same_name(known, name))
    }
}
