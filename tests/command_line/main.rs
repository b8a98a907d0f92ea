//! The `jamb` program, run as a user's script would run it.

mod compiling;
#[path = "../configs/mod.rs"]
mod configs;
mod editing;
mod gltf;
#[cfg(unix)]
mod guards;
mod lighting;
mod models;
mod own_games;
mod released;
mod reports;
mod running;
mod shell;
#[cfg(unix)]
mod trust;
mod wads;
