//! What a run of a map sounds like, mixed as its game mixes it.
//!
//! A [`Soundtrack`] reads a run's log and says what is sounding. A [`Library`] turns that into
//! [`Voice`]s for a listener, and the [`Mixer`] renders those into a buffer. None of them knows a
//! device. [`Audio`] runs the last two on a thread, and feeds a device while there is sound.

mod audio;
mod clip;
pub mod device;
mod emission;
mod falloff;
mod library;
mod mixer;
mod soundtrack;

pub use audio::{Audio, OpenDevice};
pub use clip::{Clip, ClipError};
pub use emission::{Emission, Moment};
pub use falloff::Listener;
pub use library::Library;
pub use mixer::{Mixer, SharedMixer, Voice};
pub use soundtrack::Soundtrack;
