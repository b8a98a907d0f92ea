//! Making and reshaping brushes.

pub mod clip_tool;
pub mod csg;
pub mod draw;
pub mod hull_tool;
pub mod push;
pub mod vertex_tool;
pub mod vertices;
