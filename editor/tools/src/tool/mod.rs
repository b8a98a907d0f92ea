//! What a tool and a gesture are, and the parts that several features build theirs from.

pub(crate) mod drag;
pub(crate) mod handles;
mod kind;
pub(crate) mod marks;
pub(crate) mod selection;
pub(crate) mod surface;
mod traits;
pub(crate) mod view_direction;

pub use kind::ToolKind;
pub(crate) use traits::{Gesture, Hint, Tool};
