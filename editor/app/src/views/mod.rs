//! The views of a map, and all that is drawn over them or around them.

mod blit;
mod context_menu;
mod drop_target;
mod first_frame;
mod graphics;
mod hud;
mod labels;
pub mod layout;
mod lighting;
mod look;
mod missing_data;
mod patch_options;
mod pointer;
mod rulers;
mod tool_options;
mod tool_strip;
mod viewports;
mod walk;
mod welcome;

pub use blit::Blitter;
pub use graphics::Graphics;
pub use pointer::PointerRouter;
pub use viewports::Viewports;
pub use welcome::Welcome;
