//! What a mapper can do. A file declares its action, the commands that parse into it, and any tool
//! or gesture. The workbench lists them; no feature imports it.

pub mod brush;
pub mod camera;
pub mod clipboard;
pub mod door;
pub mod entity;
pub mod export;
pub mod grid;
pub mod history;
pub mod mover;
pub mod organise;
pub mod patch;
pub mod play;
pub mod prefab;
pub mod problems;
pub mod ruler;
pub mod select;
pub mod texture;
pub mod transform;
