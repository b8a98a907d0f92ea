//! The mouse: its events, what they are bound to, and telling clicks from drags.

mod bindings;
mod event;
mod mouse_action;
mod pointer;
mod preset;
mod router;

pub use bindings::{MOST_BINDINGS, MouseBinding, MouseBindings};
pub use event::{BindingError, Button, Modifiers, PointerEvent};
pub use mouse_action::{MouseAction, Trigger};
pub use pointer::{GRAB_RADIUS, Pointer};
pub use preset::Preset;
pub(crate) use router::{Intent, Press, Router};
