//! Names each render pipeline by what it has compiled in.

use jamb_formats::material::program::Factor;

use crate::Blend;
use crate::paint::LightKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum DepthTest {
    Behind,
    InFront,
    Always,
}

/// Features are compiled in or out, because a software rasteriser pays for both sides of a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FaceVariant {
    pub blend: Blend,
    pub is_two_sided: bool,
    pub is_textured: bool,
    pub has_grid: bool,
    pub has_glows: bool,
    pub has_fog: bool,
    pub light: LightKind,
    pub shows_luxels: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Pipeline {
    Faces(FaceVariant),
    Pass(PassVariant),
    /// Adds the light of one volume.
    Interaction {
        is_two_sided: bool,
    },
    Shadow {
        is_mirrored: bool,
    },
    Edges(DepthTest),
    Backdrop,
    Fills(DepthTest),
    Strokes(DepthTest),
}

/// One pass over the faces of a shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PassVariant {
    pub kind: PassKind,
    pub blend: Option<[Factor; 2]>,
    pub has_alpha_test: bool,
    pub writes_depth: bool,
    pub needs_equal_depth: bool,
    pub layer: DepthLayer,
    pub is_two_sided: bool,
    pub has_fog: bool,
    pub has_grid: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum PassKind {
    Image,
    Lightmap,
    SkyBox,
    Clouds,
    Glows,
    /// Fog, and what the editor lays over a face: the grid, a tint, the fade before the far clip.
    Finish,
}

/// Which of several faces in one plane wins: the later of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum DepthLayer {
    Solid,
    Decal,
    Blended,
}
