//! The parts of an entity's state that only some classes have.

mod appearance;
mod door;
mod elevator;
mod hinged;
mod mover;
mod trigger;

pub use self::appearance::{Appearance, Fade, PARAMETER_COUNT};
pub use self::door::Door;
pub use self::elevator::Elevator;
pub use self::hinged::{HingedDoor, Relations};
pub use self::mover::{Channel, Mover};
pub use self::trigger::Trigger;
