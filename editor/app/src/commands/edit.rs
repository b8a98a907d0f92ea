//! The clipboard, finding, replacing, typing a key, and preferences.

use jamb_tools::action::Placing;

use super::command::{Command, command, has_objects};
use crate::action::{EditAction, WindowAction};

pub(super) const CLIPBOARD: &[Command] = &[
    command!("cut", "Cut", EditAction::Cut)
        .help("Copies the selection, and removes it.")
        .menu("Edit")
        .keys(&["Ctrl+X"])
        .enabled_when(has_objects),
    command!("copy", "Copy", EditAction::Copy)
        .help("Puts the selection on the clipboard as .map text, which other editors can paste.")
        .menu("Edit")
        .keys(&["Ctrl+C"])
        .enabled_when(has_objects),
    command!("paste", "Paste", EditAction::Paste(Placing::AtPointer))
        .help("Pastes .map text of any dialect onto the surface under the pointer.")
        .menu("Edit")
        .keys(&["Ctrl+V"]),
    command!("paste in place", "Paste in place", EditAction::Paste(Placing::InPlace))
        .help("Pastes .map text where it was copied from.")
        .menu("Edit")
        .keys(&["Ctrl+Alt+V"]),
];

pub(super) const FINDING: &[Command] = &[
    command!("find", "Find", WindowAction::Find)
        .help("Searches the outliner by class, key, value or material.")
        .menu("Select")
        .keys(&["Slash"]),
    command!("replace material", "Find and replace material…", EditAction::ReplaceMaterial(None))
        .help("Changes one material to another, in the selection or the whole map.")
        .menu("Texture")
        .keys(&["Ctrl+H"]),
];

pub(super) const KEYS: &[Command] = &[command!("key", "Set a key", WindowAction::TypeKey)
    .help("Goes to the inspector, to type a key and its value for the selection or the world.")
    .menu("Entity")
    .keys(&["N"])];

pub(super) const PREFERENCES: &[Command] = &[
    command!("preferences", "Preferences…", WindowAction::Preferences { shows_keys: false })
        .help("Sets the look of the window, the camera, and the keys.")
        .menu("Edit")
        .keys(&["Ctrl+Comma"]),
    command!(
        "preferences keys",
        "Change the keys…",
        WindowAction::Preferences { shows_keys: true }
    )
    .help("Lists every command's keys, and lets you change them.")
    .menu("Edit"),
];
