//! What a view shows, as plain data: its camera, the overlay that tools draw, and the poses of a
//! run. Tools produce these and the scene draws them, so neither crate imports the other.

pub mod camera;
pub mod door_arc;
pub mod moment;
pub mod overlay;
