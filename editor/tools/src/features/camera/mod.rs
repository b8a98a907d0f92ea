//! Moving the cameras, and what the views show of them.

pub(crate) mod marker;
pub mod marks;
pub mod navigate;
