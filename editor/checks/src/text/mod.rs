//! Checks on how the file is written.

pub mod damage;
pub mod dialect;
pub mod misread;
