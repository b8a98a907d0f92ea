//! Moving, turning and scaling the selection.

pub mod repeat;
pub mod rotate;
pub mod rotate_tool;
pub mod scale;
pub mod translate;
