//! Gathers a built map, and what it needs beyond the game's own data, into one archive.
//!
//! The compiled map says what is needed, so a hidden layer or a model that the compiler has
//! merged adds nothing that the game does not load.

mod arena;
mod contents;
mod entities;
mod gather;
mod materials;
mod sources;

pub use self::contents::{Missing, Origin, PackError, PackReport, Packed};
pub use self::gather::{Pack, PackRequest, pack_file_name};
