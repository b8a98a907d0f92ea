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

/// A square grid along two world axes, or along a texture's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub(crate) axes: [DVec3; 2],
    pub(crate) origin: DVec2,
    pub(crate) step: f64,
}

impl Grid {
    pub fn luxel_at(&self, point: DVec3) -> DVec2 {
        (self.flatten(point) - self.origin) / self.step
    }

    pub(crate) fn flatten(&self, point: DVec3) -> DVec2 {
        self.axes.map(|axis| point.dot(axis)).into()
    }

    /// The world axis that one of q3map2's grids is seen along.
    pub(crate) fn depth_axis(&self) -> usize {
        (self.axes[0] + self.axes[1]).min_position()
    }

    /// About how far apart its luxels are in the world.
    pub(crate) fn spacing(&self) -> f64 {
        self.step / self.axes[0].length().min(self.axes[1].length())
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
