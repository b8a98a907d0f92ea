//! What can be said of a mover without playing the level.

mod door;
mod travel;

pub use door::{HingedDoor, Opener};
pub use travel::Travel;
