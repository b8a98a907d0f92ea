//! What can be said of a mover without playing the level.

mod assembly;
mod door;
mod hinged_door;
mod settings;
mod summary;
mod throw;
mod travel;

pub use hinged_door::{HingedDoor, Opener};
pub use summary::{Leg, Motion, MoverSummary};
pub use throw::{Aim, Route};
pub use travel::Travel;
