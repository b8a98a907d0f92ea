//! How a face looks and how it is lit, as a mesh is told them.

use glam::{Vec2, Vec3};

use crate::{Colour, LightmapSlot, Staging, TextureSlot};

/// How a face combines with what is behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Blend {
    #[default]
    Opaque,
    /// Opaque where the picture's alpha is at least a half, absent elsewhere.
    CutOut,
    /// Opaque and unlit, showing its picture as a cloud layer infinitely far away.
    Sky,
    /// The same, with a picture of every direction: see [`sky_box_direction`](crate::sky_box_direction).
    SkyBox,
    /// Darkens what is behind.
    Multiply,
    /// Covers by the picture's alpha times the paint's.
    Translucent,
    /// Brightens what is behind.
    Additive,
}

impl Blend {
    /// Whether it hides what is behind it.
    pub fn is_solid(self) -> bool {
        self <= Self::SkyBox
    }
}

/// The look of a face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paint {
    pub texture: TextureSlot,
    /// Multiplies the picture.
    pub colour: Colour,
    pub blend: Blend,
    pub is_two_sided: bool,
    /// An editing aid, which a view can leave out without the mesh changing.
    pub is_aid: bool,
    /// Takes the place of the picture in a frame that shows shaders.
    pub shader: Option<Staging>,
    /// Light volumes leave it as bright as it is painted.
    pub is_unlit: bool,
    pub shadow: Shadow,
}

/// What a face does to the light of volumes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shadow {
    None,
    Cast,
    /// It casts one, and is never drawn.
    Only,
}

impl Paint {
    /// One colour and no picture; translucent if the colour is.
    pub fn plain(colour: Colour) -> Self {
        let blend = if colour.0[3] == u8::MAX { Blend::Opaque } else { Blend::Translucent };
        Self {
            texture: TextureSlot::WHITE,
            colour,
            blend,
            is_two_sided: false,
            is_aid: false,
            shader: None,
            is_unlit: false,
            shadow: Shadow::None,
        }
    }
}

/// How a face is lit in a [mode that shows light](crate::FaceMode::shows_light).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Light<'a> {
    /// As in the other modes.
    Shaded,
    FullBright,
    /// For each corner, its place on the lightmap, whose first luxel's centre is at 0, 0.
    Lightmap(LightmapSlot, &'a [Vec2]),
    /// For each corner, the luxel that holds its light.
    Vertices(LightmapSlot, &'a [Vec2]),
}

impl Light<'_> {
    pub(crate) fn kind(self) -> LightKind {
        match self {
            Self::Shaded => LightKind::Shaded,
            Self::FullBright => LightKind::FullBright,
            Self::Lightmap(..) => LightKind::Lightmap,
            Self::Vertices(..) => LightKind::Vertices,
        }
    }

    pub(crate) fn at_corner(self, index: usize) -> LightVertex {
        let (Self::Lightmap(slot, luxels) | Self::Vertices(slot, luxels)) = self else {
            return LightVertex::default();
        };
        let [left, top] = slot.corner;
        let limits = [left, top, left + slot.size[0] - 1, top + slot.size[1] - 1];
        let corner = Vec2::new(left.into(), top.into());
        LightVertex { luxel: corner + luxels.get(index).unwrap_or(&Vec2::ZERO), limits }
    }
}

/// `shaders/passes.wgsl` knows these by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum LightKind {
    Shaded,
    FullBright,
    Lightmap,
    Vertices,
    /// Black, until light volumes add to it.
    Dark,
}

impl LightKind {
    pub fn is_baked(self) -> bool {
        matches!(self, Self::Lightmap | Self::Vertices)
    }
}

/// Kept apart from the rest of a vertex, so that a mesh without baked light does not pay for it.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct LightVertex {
    pub luxel: Vec2,
    /// The slot's first and last luxel.
    pub limits: [u16; 4],
}

/// A vertex of a curved surface.
#[derive(Clone, Copy, Debug)]
pub struct Corner {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
}
