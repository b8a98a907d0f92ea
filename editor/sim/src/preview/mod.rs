//! What can be said of a mover without playing the level.

mod assembly;
mod door;
mod hinged_door;
mod travel;

pub use hinged_door::{HingedDoor, Opener};
pub use travel::Travel;
