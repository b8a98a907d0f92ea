//! The panels for a map's id Tech 4 scripts.

mod code;
mod completion;
mod console;
mod panel;

pub use console::show as show_console;
pub use panel::ScriptPanel;
