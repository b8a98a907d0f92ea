//! Whether the map keeps the void out, worked out as a compiler does it.
//!
//! The brushes that seal, by its [rules], are [walls](wall). They divide the world into convex [cells](cell), and
//! the open ones, with the portals between them, make the [tree](bsp). A [leak](flood) is a way through that
//! space from an entity to the void, and the [hole] is the place on it to show the mapper.

mod bsp;
mod cell;
pub mod flood;
mod hole;
mod interior;
mod rules;
mod wall;

pub(crate) use bsp::{BspTree, CellId};
pub use flood::{Leak, Seal};
pub use hole::Hole;
pub use interior::Interior;
pub(crate) use rules::{brush_flags, face_flags, world_keys_matter};
pub(crate) use wall::{Wall, assumed_materials, has_portal_face};
