//! Planes, convex brushes, CSG, patches and texture projections. This crate knows no files
//! and no entities.

mod alignment;
mod bounds;
mod brush;
mod canvas;
pub mod csg;
mod face;
pub mod forms;
pub mod hull;
mod patch;
mod patch_grid;
mod patch_shapes;
mod patch_solids;
mod patch_texture;
mod plane;
pub mod polygon;
mod projection;
mod ray;
mod reshape;
mod spatial;
pub mod tolerance;
mod transform;
mod wrapping;

pub use alignment::{Alignment, AlignmentField};
pub use bounds::{Aabb, Axis};
pub use brush::{Brush, BrushError};
pub use canvas::{Adjustment, AdjustmentError, Canvas, PictureFrame, span};
pub use face::{Face, FaceFlags, MaterialName, Surface};
pub use patch::{ControlPoint, Patch, PatchMesh, PatchVertex};
pub use patch_shapes::PatchShape;
pub use patch_solids::CapSide;
pub use plane::Plane;
pub use projection::{Projection, ProjectionKind, UvMap};
pub use ray::Ray;
pub use spatial::SpatialIndex;
pub use transform::{TextureLock, Transform};
