//! Modal dialogs. All are drawn in the window, since a desktop may have none of its own.

pub mod asset_picker;
pub mod build_setup;
mod dialog;
pub mod export;
pub mod file_browser;
pub mod file_dialog;
pub mod game_setup;
pub mod pack_summary;
pub mod palette;
pub mod preferences;
pub mod progress;
pub mod project;
mod question;
pub mod recovery;
pub mod replace_material;
pub mod shortcuts;
pub mod trust;

pub use dialog::{Dialog, Flow, show};
