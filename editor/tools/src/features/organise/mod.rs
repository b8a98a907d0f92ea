//! Groups, layers, hiding and the outline.

pub mod collection_outline;
pub mod darkradiant;
pub mod filters;
pub mod groups;
pub mod hide;
pub mod layers;
pub mod netradiant;
pub mod outline;
