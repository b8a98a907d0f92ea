//! What the user says of a game of their own, kept in a profile that their team can commit.

mod door;
mod file;
mod tables;

pub use self::door::{AxisSource, DoorDeclaration, DoorFault, NumberField, SlideSource};
pub use self::file::{ProfileChange, ProfileChangeError, change_profile};
