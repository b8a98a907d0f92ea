//! Game profiles, built-in assets, and a game's materials and models.

mod art;
pub mod build;
mod class_keys;
pub mod clip_model;
pub mod definitions;
mod entity_model;
pub mod files;
mod game;
mod glob;
pub mod install;
pub mod layout;
pub mod materials;
pub mod models;
pub mod pack;
pub mod profile;
pub mod samples;
pub mod sounds;
pub mod trenchbroom;

pub use class_keys::ClassKeys;
pub use entity_model::EntityModel;
pub use files::AssetError;
pub use game::Game;
