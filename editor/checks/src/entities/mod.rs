//! Checks on entities and their keys.

pub mod classes;
pub mod models;
pub mod needs;
pub mod placement;
pub mod targets;
pub mod values;
