//! Jamb's window and command line. Game rules and geometry live in the crates below this one.
//!
//! [`App`] is the window's state, `shell` draws what is always there, and each file in `features`
//! adds commands, panels and hooks through one [`features::Feature`].

mod app;
pub mod cli;
pub mod features;
mod inspector;
mod launch;
mod open_map;
mod shell;
mod theme;
mod user_files;
mod views;
mod widgets;

pub use app::{App, Command};
pub use open_map::{OpenMap, Start};
