//! What a command of the window is, and what it may read to say whether it is enabled or checked.

use std::path::PathBuf;

use jamb_tools::Outcome;
use jamb_tools::command::Arguments;
use jamb_workspace::Settings;

use crate::action::Action;
use crate::map::OpenMap;
use crate::panel_id::PanelId;

pub type Predicate = fn(&WindowState<'_>) -> bool;
pub type Command = jamb_tools::command::Command<Action, Predicate>;

pub struct WindowState<'a> {
    pub map: &'a OpenMap,
    pub settings: &'a Settings,
    /// Those that are open, with their tab in front.
    pub shown_panels: &'a [PanelId],
    pub map_count: usize,
}

/// A command without arguments: `command!("save", "Save", FileAction::Save)`.
macro_rules! command {
    ($name:expr, $label:expr, $action:expr) => {
        Command::new($name, $label, |_| Ok($action.into()))
    };
}
pub(super) use command;

/// The command that shows or closes a panel.
macro_rules! panel_command {
    ($name:literal, $panel:ident) => {
        command!($name, PanelId::$panel.title(), WindowAction::TogglePanel(PanelId::$panel))
            .help("Shows or closes this panel.")
            .menu("Window")
            .checked_when(|window| window.shown_panels.contains(&PanelId::$panel))
    };
}
pub(super) use panel_command;

/// The whole of the arguments.
pub(super) fn optional_word(arguments: &mut Arguments) -> Outcome<Option<String>> {
    let word = arguments.optional_word();
    arguments.end()?;
    Ok(word)
}

pub(super) fn optional_path(arguments: &mut Arguments) -> Outcome<Option<PathBuf>> {
    Ok(optional_word(arguments)?.map(PathBuf::from))
}

pub(super) fn has_objects(window: &WindowState<'_>) -> bool {
    !window.map.editor().selection().objects().is_empty()
}

pub(super) fn has_compiler(window: &WindowState<'_>) -> bool {
    window.map.game().profile.has_compiler
}
