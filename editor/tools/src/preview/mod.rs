//! The runs that the editor shows: the one simulation, replayed against every edit.
//!
//! A run is a swing, a walk, or the level left to itself. [`Preview`] keeps the recent ones, and
//! says which is showing and how its time passes. Nothing here changes the map.

mod log;
mod marks;
mod plots;
mod run;
mod state;
mod tracks;
mod transport;
mod walking;

pub use log::Weight;
pub(crate) use marks::draw_pulses;
pub use marks::draw_run;
pub use plots::{Curve, Unit};
pub use run::Run;
pub use state::{Controls, Preview};
pub use tracks::Track;
pub use transport::SPEEDS;
