//! The parts of the window that every feature plugs into.

pub mod dialog;
pub mod dock;
mod file_browser;
pub mod file_dialog;
pub mod keys;
pub mod menus;
mod progress;
pub mod status_bar;
pub mod tool_bar;
