//! Retained meshes, lines and materials, drawn offscreen with wgpu.
//!
//! Build a [`Mesh`] once with a [`MeshBuilder`], on any thread. Each frame, list the meshes to show as [`Instance`]s
//! in a [`Frame`] and let the [`Renderer`] draw it into a [`Target`], which a window shows or a test reads back.
//! Everything stays within WebGL2's limits, so wgpu's GL fallback draws the same picture.

mod camera;
mod colour;
mod frame;
mod gpu;
mod lightmaps;
mod mesh;
mod overlay;
mod pipelines;
mod pixels;
mod plan;
mod pool;
mod renderer;
mod slot;
mod target;
mod textures;
mod uniforms;

pub use camera::{Camera, Lens, Projector};
pub use colour::Colour;
pub use frame::{FaceMode, Frame, Glow, GridStyle, Instance, MAX_GLOWS, Style};
pub use gpu::{Error, Gpu};
pub use lightmaps::{LightmapSlot, Lightmaps};
pub use mesh::{Blend, Corner, Light, Mesh, MeshBuilder, Paint};
pub use overlay::{Depth, HandleShape, Overlay};
pub use pixels::{MipChain, sky_box_direction};
pub use renderer::{FrameReport, Renderer};
pub use slot::TextureSlot;
pub use target::Target;
pub use textures::Textures;
pub use wgpu;
