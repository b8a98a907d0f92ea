//! What a renderer needs of a bake: which lightmap each surface has, and where on it.

use std::collections::{BTreeMap, HashMap};

use glam::{DVec2, DVec3};

use crate::surfaces::SurfaceKey;

/// It stays the same for as long as edits leave the lightmap's grid alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LightmapId(pub(crate) u64);

#[derive(Debug, Default)]
pub struct Layout {
    /// A surface that the compiled map does not draw has no entry.
    pub surfaces: HashMap<SurfaceKey, SurfaceLight>,
    /// The size of each lightmap that a bake reports.
    pub lightmaps: BTreeMap<LightmapId, [u32; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SurfaceLight {
    /// The game shows its texture as painted.
    FullBright,
    Baked(Chart),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chart {
    pub lightmap: LightmapId,
    /// In luxels.
    pub size: [u32; 2],
    pub mapping: Mapping,
}

/// From a surface to luxel coordinates, in which the first luxel's centre is at 0, 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mapping {
    Planar(Grid),
    /// A patch's control points are spread evenly from the first luxel to the last.
    Patch,
    /// One luxel for each vertex of the face, patch mesh or model surface, row by row.
    Vertices,
}

/// A square grid along two world axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub(crate) axes: [usize; 2],
    pub(crate) origin: DVec2,
    pub(crate) step: f64,
}

impl Grid {
    pub fn luxel_at(&self, point: DVec3) -> DVec2 {
        (self.flatten(point) - self.origin) / self.step
    }

    pub(crate) fn flatten(&self, point: DVec3) -> DVec2 {
        self.axes.map(|axis| point[axis]).into()
    }

    /// The axis that it is seen along.
    pub(crate) fn depth_axis(&self) -> usize {
        3 - self.axes[0] - self.axes[1]
    }
}

impl Chart {
    pub fn luxel_count(&self) -> usize {
        self.size[0] as usize * self.size[1] as usize
    }

    /// Samples along each side of a luxel.
    pub(crate) fn fineness(&self, supersampling: u32) -> usize {
        if self.mapping == Mapping::Vertices { 1 } else { supersampling as usize }
    }
}

/// The compiler's bytes, row by row, before the game brightens them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LightmapImage {
    pub id: LightmapId,
    pub size: [u32; 2],
    pub luxels: Vec<[u8; 3]>,
}

/// What the game, in a window, multiplies a texture by for a luxel, out of 255: four times the
/// luxel, scaled down as a whole if that is too bright. So 64 shows a texture as painted.
pub fn on_screen(luxel: [u8; 3]) -> [u8; 3] {
    let shifted = luxel.map(|channel| u32::from(channel) << 2);
    let largest = shifted.into_iter().fold(255, u32::max);
    shifted.map(|channel| (channel * 255 / largest) as u8)
}
