//! The commands that need the window. Each parses its words into an [`Action`].

mod command;
mod edit;
mod files;
mod project;
mod running;
mod view;
mod window;

use jamb_tools::CommandTable;

use self::command::Predicate;
pub use self::command::WindowState;
use crate::action::Action;

pub type Table = CommandTable<Action, Predicate>;
pub type Entry = jamb_tools::Entry<Action, Predicate>;

/// Menus follow this order, with a line between groups.
pub fn command_table() -> Table {
    Table::new(&[
        files::MAPS,
        files::EXPORT,
        files::GAME,
        files::DISK,
        files::PREFABS,
        files::QUIT,
        edit::CLIPBOARD,
        edit::FINDING,
        edit::KEYS,
        edit::PREFERENCES,
        view::LAYOUT,
        view::FACES,
        view::LABELS,
        view::CAMERA,
        running::BUILD,
        running::RUNS,
        running::SOUND,
        running::SCRIPTS,
        project::PROJECT,
        window::PANELS,
        window::TABS,
        window::LOOK,
        window::HELP,
        window::WELCOME,
    ])
}
