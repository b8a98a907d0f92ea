//! Moving the cameras, and what the views show of them.

pub mod marks;
pub mod navigate;
