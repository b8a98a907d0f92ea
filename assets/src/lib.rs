//! Game profiles, built-in assets, and a game's materials and models.

pub mod definitions;
pub mod layout;
pub mod profile;
mod art;
pub mod files;
pub mod materials;
pub mod models;
