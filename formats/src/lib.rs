//! Bytes to plain data and back. This crate knows no geometry and no games.

pub mod defs;
pub mod text;
