//! The whole window without a display, driven by input events. See [`desk::Desk`].

mod compiling;
mod desk;
mod doors;
mod editing;
mod files;
mod inspector;
mod organising;
mod playing;
mod shell;
mod textures;
mod views;
mod disk;
mod scripts;
