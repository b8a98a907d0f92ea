//! Sliding doors, lifts, trains and the other movers but hinged doors; jump pads and teleporters.

pub mod guides;
pub(crate) mod handles;
pub mod route;
pub mod route_tool;
pub mod settings;
pub mod travel;
