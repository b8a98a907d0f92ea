//! Walking the level, and the timeline.

pub mod timeline;
pub mod walk;
