//! What a mapper can do: actions, commands, tools and keymaps. This crate knows no interface
//! toolkit and no GPU, so all of it runs from the command line and in tests.
//!
//! A [`Workbench`] holds one open map. Panels and commands reach it through [`Workbench::apply`],
//! and the mouse through [`Workbench::handle_pointer`].
//!
//! Each module imports only those before it here: `input`, `core`, `tool`, `command`, `preview`,
//! `features`, `workbench`, `keymap`.

pub mod action;
pub mod command;
pub mod core;
pub mod features;
pub mod input;
pub mod keymap;
pub mod preview;
mod tool;
mod workbench;

pub use jamb_document::edit::{Outcome, Refusal};

pub use crate::core::{Editor, Notice, Preferences, SharedPreferences};
pub use crate::tool::ToolKind;
pub use crate::tool::selection::has_patches;
pub use crate::workbench::{Action, CommandTable, Cost, EditorCommand, Entry, Tools, Workbench};
