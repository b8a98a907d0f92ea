//! The whole window without a display, driven by input events. See [`desk::Desk`].

mod compiling;
#[path = "../configs/mod.rs"]
mod configs;
mod desk;
mod disk;
mod doors;
mod editing;
mod files;
mod filters;
mod inspector;
mod lighting;
mod models;
mod mouse;
mod movers;
mod organising;
mod other_editors;
mod own_games;
mod playing;
mod scripts;
mod shell;
mod sound;
mod tabs;
mod textures;
mod views;
mod wads;
mod ways_out;
