//! Walking the level, and the timeline.

pub mod timeline;
pub mod travel;
pub mod walk;
