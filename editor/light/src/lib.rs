//! Bakes a map's lightmaps as q3map2, ericw-tools or sdHLRAD does, on the processor. This crate
//! knows no screen and no GPU.
//!
//! A [`Baker`] turns a document into surfaces, lights and lightmaps on the compiler's own grid,
//! and lights them tile by tile. It keeps each tile's light for as long as no edit can affect it.

mod baker;
mod dark_doors;
mod error;
mod indirect;
mod keys;
mod lamps;
mod level;
mod lightmaps;
mod lights;
mod math;
mod options;
mod passes;
mod probe;
mod rays;
mod shaders;
mod surfaces;
mod texture_lights;
mod tone;

pub use baker::{Baker, Summary};
pub use dark_doors::dark_door_check;
pub use error::{LightError, MAX_LIGHTS, MAX_LUXELS, MAX_SAMPLES};
pub use lamps::{Lamp, LampShape, lamps};
pub use lightmaps::{Chart, Grid, Layout, LightmapId, LightmapImage, Mapping, SurfaceLight};
pub use lights::Source;
pub use options::{Compiler, Options};
pub use passes::{Event, Focus, Pass};
pub use probe::{Luxel, Probe};
pub use surfaces::SurfaceKey;
