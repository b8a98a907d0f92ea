//! What every reader gives.

use std::sync::Arc;

use glam::Vec3;

use super::texture::Texture;

/// Gives a file by its path from the model's folder.
pub type Neighbours<'a> = &'a dyn Fn(&str) -> Option<Vec<u8>>;

/// One variant of a model, in map units with Z up, facing +X.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub format: Format,
    pub surfaces: Vec<Surface>,
    pub counts: Counts,
}

impl Model {
    /// The lowest and the highest corner.
    pub fn bounds(&self) -> [[f32; 3]; 2] {
        let (mut low, mut high) = (Vec3::INFINITY, Vec3::NEG_INFINITY);
        for vertex in self.surfaces.iter().flat_map(|surface| &surface.vertices) {
            low = low.min(vertex.position.into());
            high = high.max(vertex.position.into());
        }
        [low.into(), high.into()]
    }

    pub fn triangle_count(&self) -> usize {
        self.surfaces.iter().map(|surface| surface.triangles.len()).sum()
    }
}

/// Which of a file's alternatives to read. A number that the file does not have counts as 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variant {
    pub skin: usize,
    /// For a studio model, the sequence whose first frame poses it.
    pub frame: usize,
    /// Picks one mesh for each of a studio model's body parts.
    pub body: usize,
}

impl Variant {
    pub(super) fn skin_among(self, count: usize) -> usize {
        if self.skin < count { self.skin } else { 0 }
    }

    pub(super) fn frame_among(self, count: usize) -> usize {
        if self.frame < count { self.frame } else { 0 }
    }
}

/// How many values of each field of a [`Variant`] the file has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    pub skins: usize,
    pub frames: usize,
    pub bodies: usize,
}

impl Counts {
    pub const ONE: Self = Self { skins: 1, frames: 1, bodies: 1 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    QuakeMdl,
    StudioMdl,
    /// Its picture lies in the YZ plane, and reads the right way round when looking along +X.
    Sprite(SpriteFacing),
    ItemBox,
    Md2,
    Md3,
    Mdc,
    Ase,
    Obj,
    Lwo,
    Md5,
    Iqm,
    Gltf,
}

impl Format {
    /// The word for it in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::QuakeMdl => "quake-mdl",
            Self::StudioMdl => "studio-mdl",
            Self::Sprite(_) => "sprite",
            Self::ItemBox => "quake-bsp",
            Self::Md2 => "md2",
            Self::Md3 => "md3",
            Self::Mdc => "mdc",
            Self::Ase => "ase",
            Self::Obj => "obj",
            Self::Lwo => "lwo2",
            Self::Md5 => "md5mesh",
            Self::Iqm => "iqm",
            Self::Gltf => "gltf",
        }
    }
}

/// How a sprite turns as the view does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpriteFacing {
    /// Upright, and otherwise parallel to the view.
    Upright,
    /// Upright, and turned to the eye.
    UprightToEye,
    Parallel,
    /// Placed by its entity's angles.
    Fixed,
    /// Parallel to the view, and rolled by its entity.
    ParallelRolled,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Surface {
    /// What a skin file calls it; empty where the format gives no name.
    pub name: String,
    pub material: String,
    /// An image to show if the game has no such material.
    pub fallback_image: Option<String>,
    /// The texture that the model itself has for it. Without one, `material` is the game's.
    pub texture: Option<Arc<Texture>>,
    pub vertices: Vec<Vertex>,
    /// Indices into `vertices`, counter-clockwise seen from outside.
    pub triangles: Vec<[u32; 3]>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    /// In repeats, with v running down the image.
    pub uv: [f32; 2],
}

impl Vertex {
    /// The builder works out the normal.
    pub(super) fn without_normal(position: Vec3, uv: [f32; 2]) -> Self {
        Self { position: position.into(), normal: [0.0; 3], uv }
    }
}
