//! Bytes to plain data and back. This crate knows no geometry and no games.

pub mod archive;
pub mod bsp;
pub mod compiled;
pub mod darkradiant;
pub mod defs;
pub mod file;
pub mod game_config;
pub mod image;
mod little_endian;
pub mod map;
pub mod material;
pub mod model;
pub mod shader;
pub mod sound_shader;
pub mod text;
pub mod wad;
