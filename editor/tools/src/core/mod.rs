//! The [`Editor`]: one map's history, draft, selection, visibility and picking. It knows no
//! feature.

mod editor;
mod grid;
mod picking;
mod preferences;
mod repeat_log;
mod shape_options;
mod visibility;
mod visibility_state;

pub use editor::{Editor, Notice};
pub use grid::{COARSEST_STEP, FINEST_STEP, Grid};
pub use preferences::{FLY_SPEED_RANGE, Navigation, Preferences, SharedPreferences};
pub(crate) use repeat_log::Step;
pub use shape_options::{DrawnShape, HEADINGS, ShapeOptions};
