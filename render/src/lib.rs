//! Retained meshes, lines and materials, drawn offscreen with wgpu.
//!
//! Build a [`Mesh`] once with a [`MeshBuilder`], on any thread. Each frame, list the meshes to show as [`Instance`]s
//! in a [`Frame`] and let the [`Renderer`] draw it into a [`Target`], which a window shows or a test reads back.
//! Everything stays within WebGL2's limits, so wgpu's GL fallback draws the same picture.

mod animation;
mod bindings;
mod camera;
mod colour;
mod draw;
mod frame;
mod full_screen;
mod gpu;
mod interactions;
mod lightmaps;
mod mesh;
mod overlay;
mod paint;
mod passes;
mod pipelines;
mod pixels;
mod plan;
mod pool;
mod renderer;
mod resolve;
mod runs;
mod shader;
mod shadow_maps;
mod shadows;
mod sight;
mod slot;
mod staged;
mod target;
mod textures;
mod uniforms;
mod variants;
mod volume;

pub use camera::{Camera, Lens, Projector};
pub use colour::Colour;
pub use frame::{
    FaceMode, FogVolume, Frame, Glow, GridStyle, Instance, MAX_FOGS, MAX_GLOWS, Occluder, Style,
};
pub use full_screen::full_screen_pipeline;
pub use gpu::{Error, Gpu};
pub use lightmaps::{LightmapSlot, Lightmaps};
pub use mesh::{Mesh, MeshBuilder};
pub use overlay::{Depth, HandleShape, Overlay};
pub use paint::{Blend, Corner, Light, Paint, Shadow};
pub use pixels::{MipChain, sky_box_direction};
pub use renderer::{FrameReport, Renderer};
pub use shader::{Shader, Shaders, Staging};
pub use slot::TextureSlot;
pub use target::Target;
pub use textures::Textures;
pub use volume::{LightImage, LightLayer, LightSource, LightVolume, MAX_LIGHT_VOLUMES};
pub use wgpu;
