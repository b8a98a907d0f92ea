//! The parts of the window that are always there.

mod clipboard;
mod dock;
pub mod menu_bar;
mod native_window;
pub mod status_bar;
pub mod tab_bar;
pub mod tool_bar;
mod volume;

pub use clipboard::Clipboard;
pub use dock::Dock;
pub use native_window::NativeWindow;
