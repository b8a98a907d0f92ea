//! Materials, and how their textures lie on faces and patches.

pub mod align;
pub mod materials;
pub mod paste;
pub mod uv_editor;
pub mod wads;
