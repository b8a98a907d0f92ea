//! The panels for materials, faces and patches.

pub(super) mod browser;
pub(super) mod face;
mod flags;
mod library;
pub(super) mod patch_strip;
mod pictures;
pub(super) mod replace;
mod summary;
pub(super) mod uv;
