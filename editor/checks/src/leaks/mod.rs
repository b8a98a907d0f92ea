//! Checks on what keeps the void out, and on what parts one area from the next.

pub mod area_portals;
pub mod leak;
