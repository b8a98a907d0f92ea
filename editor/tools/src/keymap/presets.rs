//! The built-in keymaps: each command's own keys, and those that Radiant's users know.

use std::collections::BTreeMap;

use crate::command::Scope;
use crate::input::Preset;
use crate::workbench::{CommandTable, Entry};

/// After NetRadiant-custom. A command that is not here keeps those of its keys that are free.
pub const RADIANT_KEYS: &[(&str, &[&str])] = &[
    ("frame", &["Tab", "Backtick"]),
    ("centre", &["Ctrl+Shift+Tab", "Home"]),
    ("view next", &["Ctrl+Tab"]),
    ("view maximise", &["F12"]),
    ("leak next", &["Ctrl+Shift+K"]),
    ("leak previous", &["Ctrl+Shift+L"]),
    ("select none", &["C"]),
    ("select invert", &["I"]),
    ("select siblings", &["Shift+E"]),
    ("nudge left", &["Alt+Left"]),
    ("nudge right", &["Alt+Right"]),
    ("nudge forward", &["Alt+Up"]),
    ("nudge back", &["Alt+Down"]),
    ("nudge up", &["Plus"]),
    ("nudge down", &["Minus"]),
    ("duplicate", &["Space", "Shift+Space"]),
    ("paste", &["Shift+V"]),
    ("paste in place", &["Ctrl+V"]),
    ("delete", &["Backspace", "Z", "Delete"]),
    ("tool clip", &["X"]),
    ("tool scale", &["Q"]),
    ("rotate", &["Shift+R"]),
    ("snap grid", &["Ctrl+G"]),
    ("group", &["Ctrl+Shift+G"]),
    ("ungroup", &["Ctrl+Alt+G"]),
    ("merge", &["Ctrl+U"]),
    ("subtract", &["Shift+U"]),
    ("intersect", &["Ctrl+Shift+U"]),
    ("texture narrower", &["Ctrl+Left"]),
    ("texture wider", &["Ctrl+Right"]),
    ("texture taller", &["Ctrl+Up"]),
    ("texture shorter", &["Ctrl+Down"]),
    ("texture left fine", &[]),
    ("texture right fine", &[]),
    ("texture up fine", &[]),
    ("texture down fine", &[]),
    ("texture anticlockwise", &["Shift+PageUp"]),
    ("texture clockwise", &["Shift+PageDown"]),
    ("texture fit", &["Ctrl+F"]),
    ("texture flip horizontally", &[]),
    ("texture reset", &["Shift+N"]),
    ("patch add rows", &["Ctrl+Plus"]),
    ("patch remove rows", &["Ctrl+Minus"]),
    ("patch add columns", &["Ctrl+Shift+Plus"]),
    ("patch remove columns", &["Ctrl+Shift+Minus"]),
    ("patch invert", &["Ctrl+I"]),
    ("patch thicken", &["Ctrl+T"]),
    ("patch natural", &["Ctrl+N"]),
    ("find", &["Shift+L"]),
    ("panel outliner", &["L"]),
    ("layer move", &["Shift+Q"]),
    ("isolate", &["Ctrl+Shift+H"]),
    ("link", &["Ctrl+K"]),
    ("tool hinge", &["Shift+J"]),
    ("tool door", &["Alt+J"]),
    ("swing", &["Shift+O"]),
    ("filter world", &["Alt+1"]),
    ("filter entities", &["Alt+2"]),
    ("filter areaportal", &["Alt+3"]),
    ("filter translucent", &["Alt+4"]),
    ("filter liquid", &["Alt+5"]),
    ("filter caulk", &["Alt+6"]),
    ("filter clip", &["Alt+7"]),
    ("filter paths", &["Alt+8"]),
    ("filter clusterportal", &["Alt+9"]),
    ("filter lights", &["Alt+0"]),
    ("filter structural", &["Ctrl+Shift+D"]),
    ("filter detail", &["Ctrl+D"]),
    ("filter patches", &["Ctrl+P"]),
    ("filter hint", &["Ctrl+H"]),
    ("grid finer", &["OpenBracket"]),
    ("grid coarser", &["CloseBracket"]),
];

impl Preset {
    /// By command name, the chords that differ from the command's own.
    pub fn overrides<A, P>(self, table: &CommandTable<A, P>) -> BTreeMap<String, Vec<String>> {
        let listed = if self == Self::Radiant { RADIANT_KEYS } else { &[] };
        let is_free = |key: &&&str| listed.iter().all(|(_, keys)| !keys.contains(key));
        let mut overrides = BTreeMap::new();
        for about in table.entries().map(Entry::about) {
            let keys: Vec<_> = match listed.iter().find(|(name, _)| *name == about.name) {
                Some((_, keys)) => keys.iter().collect(),
                None if about.scope > Scope::Views => continue,
                None => about.keys.iter().filter(is_free).collect(),
            };
            if !keys.iter().copied().eq(about.keys) {
                overrides
                    .insert(about.name.into(), keys.iter().map(|key| key.to_string()).collect());
            }
        }
        overrides
    }
}
