//! Checks on brushes, patches and their materials.

pub mod contents;
pub mod duplicates;
pub mod materials;
pub mod size;
pub mod wads;
