//! Shadow rays.

mod bvh;
mod shadows;

pub(crate) use self::bvh::Ray;
pub(crate) use self::shadows::{Outlines, Shadows, Tracer};
