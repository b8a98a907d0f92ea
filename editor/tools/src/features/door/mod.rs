//! Fitting, hinging and swinging doors.

pub mod door_tool;
pub mod guides;
pub mod hinge_tool;
mod opening;
pub mod probe;
pub mod swing;
