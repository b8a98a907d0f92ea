//! Lightmaps: their grids, their samples and their luxels.

mod layout;
mod lightmap;
mod outline;
mod placing;
mod plan;
mod texel_grid;
mod tile;

pub use self::layout::{Chart, Grid, Layout, LightmapId, LightmapImage, Mapping, SurfaceLight};
pub(crate) use self::lightmap::Lightmap;
pub(crate) use self::outline::nearest_point;
pub(crate) use self::plan::{Plan, check_size, plan};
pub(crate) use self::tile::Tile;
