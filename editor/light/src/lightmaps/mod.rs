//! Lightmaps: their grids, their samples and their luxels.

mod layout;
mod lightmap;
mod placing;
mod plan;
mod tile;

pub use self::layout::{
    Chart, Grid, Layout, LightmapId, LightmapImage, Mapping, SurfaceLight, on_screen,
};
pub(crate) use self::lightmap::Lightmap;
pub(crate) use self::placing::nearest_point;
pub(crate) use self::plan::plan;
pub(crate) use self::tile::Tile;
