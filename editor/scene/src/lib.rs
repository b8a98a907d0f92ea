//! Turns a document, poses and overlays into pictures. This crate knows no UI toolkit.
//!
//! Keep one [`Scene`] for a window. Before drawing, [`Scene::sync`] it with the current [`Content`], which costs what
//! changed. Then [`Scene::draw`] a [`Shot`] into each view's [`Target`], or get pixels from [`Scene::render_image`].

mod chunks;
mod doors;
mod figures;
mod labels;
mod links;
mod marks;
mod models;
mod paints;
mod palette;
mod pictures;
mod retained;
mod scene;
mod shapes;
mod shot;
mod sky;

pub use jamb_render::{Colour, Error, FaceMode, Gpu, Target};
pub use labels::Label;
pub use palette::Palette;
pub use pictures::Progress;
pub use retained::{Content, Visibility};
pub use scene::{Drawn, Scene};
pub use shot::{Options, Shot, opening_camera};
