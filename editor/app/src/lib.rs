//! Jamb's window and command line. Game rules and geometry live in the crates below this one.
//!
//! [`App`] holds a [`MapSession`] for each open map. Panels, views and dialogs read the map in front
//! through a `Context` and queue `Action`s, which `dispatch` carries out. `window` is the order of
//! work in a frame.

mod action;
mod app;
pub mod cli;
mod commands;
#[cfg(windows)]
mod console;
mod context;
mod controls;
mod dialogs;
mod dispatch;
mod host;
mod keys;
mod launch;
mod logging;
mod map;
mod panel_id;
mod panels;
mod session;
mod shell;
mod sound;
mod termination;
mod theme;
mod thumbnails;
mod user_files;
mod views;
mod widgets;
mod window;

pub use app::{App, Start};
pub use commands::command_table;
pub use map::OpenMap;
pub use session::MapSession;
