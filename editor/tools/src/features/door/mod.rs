//! Fitting, hinging and swinging doors.

pub mod door_tool;
pub mod guides;
pub mod hinge_tool;
pub mod probe;
pub mod swing;
