//! Controls that panels, views and dialogs share, and that know the map or the commands.

pub mod asset_browser;
mod buttons;
pub mod filters;
pub mod log_style;
pub mod menus;
mod submenus;

pub use buttons::{command_button, command_check_box, command_text_button, number_field};
