//! What a mapper can do: commands, gestures, cameras and keymaps. This crate knows no interface
//! toolkit and no GPU, so all of it runs from the command line and in tests.
//!
//! An [`Editor`] holds one open map. Lines of text reach it through a [`command::CommandTable`],
//! and the mouse through [`Editor::handle_pointer`]. Each file in `features` declares its own
//! commands, gestures and tools.

pub mod clipboard;
pub mod command;
pub mod door_guides;
mod editor;
pub mod exporting;
pub mod features;
pub mod grid;
mod handles;
pub mod input;
pub mod keymap;
pub mod outline;
mod picking;
pub mod preview;
pub mod scripting;
pub mod shaping;
mod sight;
pub mod tool;
pub mod uv_editor;
mod view_marks;

pub use editor::{Editor, Notice};
pub use jamb_document::edit::{Outcome, Refusal};
