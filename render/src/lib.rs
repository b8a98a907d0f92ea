//! Retained meshes, lines and materials, drawn offscreen with wgpu.
//!
//! Build a [`Mesh`] once with a [`MeshBuilder`], on any thread. Each frame, list the meshes to show as [`Instance`]s
//! in a [`Frame`] and let the [`Renderer`] draw it into a [`Target`], which a window shows or a test reads back.
//! Everything stays within WebGL2's limits, so wgpu's GL fallback draws the same picture.

mod camera;
mod frame;
mod gpu;
mod mesh;
mod overlay;
mod pipelines;
mod pixels;
mod plan;
mod pool;
mod renderer;
mod target;
mod textures;
mod uniforms;

pub use camera::{Camera, Lens, Projector};
pub use frame::{Colour, FaceMode, Frame, Glow, GridStyle, Instance, MAX_GLOWS, Style};
pub use gpu::{Error, Gpu};
pub use mesh::{Blend, Corner, Mesh, MeshBuilder, Paint};
pub use overlay::{Depth, HandleShape, Overlay};
pub use pixels::{MipChain, sky_box_direction};
pub use renderer::{FrameReport, Renderer};
pub use target::Target;
pub use textures::{TextureSlot, Textures};
pub use wgpu;
