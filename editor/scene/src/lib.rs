//! Turns a document, poses and overlays into images. This crate knows no UI toolkit.
//!
//! Keep one [`SceneCache`] for a window, and one [`Scene`] for each map.
//! Before drawing, [`Scene::sync`] it with the current [`Content`], which costs what
//! changed. Then [`Scene::draw`] a [`ViewParams`] into each view's [`Target`], or get pixels from [`Scene::render_image`].

mod baked_light;
mod cache;
mod chunks;
mod compose;
mod culling;
mod depth_buffer;
mod doors;
mod entity_names;
mod entity_visual;
mod fog;
mod game_view;
mod label;
mod light_job;
mod links;
mod marks;
mod materials;
mod models;
mod palette;
mod retained;
mod scene;
mod shapes;
mod sky;
mod texture_loader;
mod view_params;
mod volumes;

pub use cache::SceneCache;
pub use jamb_render::{Colour, Error, FaceMode, Gpu, Target, full_screen_pipeline};
pub use label::Label;
pub use light_job::{LightFailure, LightRequest, LightStatus};
pub use palette::Palette;
pub use retained::{Content, Visibility};
pub use scene::{Drawn, Scene};
pub use texture_loader::Progress;
pub use view_params::{Options, ViewParams, opening_camera};
