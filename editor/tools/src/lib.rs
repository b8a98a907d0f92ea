//! What a mapper can do: commands, gestures, cameras and keymaps. This crate knows no interface
//! toolkit and no GPU, so all of it runs from the command line and in tests.

pub mod camera;
pub mod overlay;
