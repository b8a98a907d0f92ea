//! Groups, layers, hiding and the outline.

pub mod groups;
pub mod hide;
pub mod layers;
pub mod outline;
