//! Planes, convex brushes, CSG, patches and texture projections. This crate knows no files
//! and no entities.

mod alignment;
pub mod blocks;
mod bounds;
mod brush;
pub mod csg;
mod face;
pub mod hull;
mod patch;
mod patch_grid;
mod patch_shapes;
mod patch_solids;
mod patch_texture;
mod plane;
pub mod polygon;
mod projection;
mod quark;
mod ray;
mod reshape;
pub mod shapes;
mod spatial;
pub mod tolerance;
mod transform;
mod uv_frame;
mod wrapping;

pub use alignment::{Alignment, AlignmentField};
pub use bounds::{Aabb, Axis, UnknownAxis};
pub use brush::{Brush, BrushError};
pub use face::{Face, FaceFlags, MaterialName, Surface};
pub use patch::{ControlPoint, Patch, PatchMesh, PatchVertex};
pub use patch_shapes::PatchShape;
pub use patch_solids::CapSide;
pub use plane::Plane;
pub use projection::{Projection, ProjectionKind, UvMap};
pub use ray::Ray;
pub use spatial::SpatialIndex;
pub use transform::{TextureLock, Transform};
pub use uv_frame::{Adjustment, AdjustmentError, FaceUvFrame, TextureFrame, span};
