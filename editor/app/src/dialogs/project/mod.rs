//! The dialogs that describe a game of the user's own, and save that in its project's profile.

mod door_class;
mod form;
mod scale;

pub use self::door_class::DoorClass;
pub use self::scale::BodyAndScale;
