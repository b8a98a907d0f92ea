//! What doors and other movers pass through.

mod leaf;
mod surroundings;
mod swing;
mod travel;

pub use self::leaf::Leaf;
pub use self::surroundings::{Surroundings, describe_obstacle};
pub use self::swing::{Clash, NEIGHBOUR_REACH};
pub use self::travel::{TravelClash, deck_height};
