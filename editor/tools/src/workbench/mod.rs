//! The [`Workbench`] joins the editor, the preview and the features, and lists their commands.

mod action;
mod apply;
mod commands;
mod pointer;
mod state;
mod table;
mod tools;

pub use action::{Action, Cost};
pub use commands::EditorCommand;
pub use state::Workbench;
pub use table::{CommandTable, Entry};
pub use tools::Tools;
