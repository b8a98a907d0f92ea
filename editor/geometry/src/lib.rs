//! Planes, convex brushes, CSG, patches and texture projections. This crate knows no files
//! and no entities.

mod bounds;
mod brush;
pub mod csg;
mod face;
pub mod forms;
pub mod hull;
mod patch;
mod plane;
pub mod polygon;
mod projection;
mod ray;
mod reshape;
mod spatial;
pub mod tolerance;
mod transform;

pub use bounds::{Aabb, Axis};
pub use brush::{Brush, BrushError};
pub use face::{Face, FaceFlags, MaterialName, Surface};
pub use patch::{ControlPoint, Patch, PatchMesh, PatchVertex};
pub use plane::Plane;
pub use projection::{Projection, ProjectionKind, UvMap};
pub use ray::Ray;
pub use spatial::SpatialIndex;
pub use transform::{TextureLock, Transform};
