//! Making and reshaping patches.

pub mod point_tool;
pub mod shapes;
