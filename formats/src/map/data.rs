//! Brushes and patches as plain numbers, and how large a map may be.

/// The largest map that is opened. The largest real ones are a tenth of it.
pub const MAX_FILE_BYTES: u64 = 1 << 30;
/// Four times what q3map2 takes.
pub const MAX_BRUSH_FACES: usize = 4096;
/// Control points along one side. Radiant stops at 99.
pub const MAX_PATCH_SIDE: usize = 255;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PrimitiveKind {
    Brush,
    Patch,
    /// A block with a keyword that this reader does not know.
    Unknown,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Primitive<'a> {
    Brush(Vec<Face<'a>>),
    Patch(Patch<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Face<'a> {
    pub plane: FacePlane,
    pub material: &'a str,
    pub texture: FaceTexture,
    pub tail: Option<FaceTail>,
    pub quark_mark: Option<QuarkMark>,
}

/// A comment that has compilers take a face's texture from its three points, not its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuarkMark {
    /// The third point lies across the texture from the first, and the second up it.
    Tx1,
    /// The second lies across it, and the third up it.
    Tx2,
}

impl QuarkMark {
    pub const ALL: [Self; 2] = [Self::Tx1, Self::Tx2];

    pub(super) fn comment(self) -> &'static str {
        match self {
            Self::Tx1 => "//TX1",
            Self::Tx2 => "//TX2",
        }
    }

    /// Turns a file's order of points into first, across, up; and that order back again.
    pub fn reorder<T>(self, [first, second, third]: [T; 3]) -> [T; 3] {
        match self {
            Self::Tx1 => [first, third, second],
            Self::Tx2 => [first, second, third],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FacePlane {
    /// Clockwise, seen from outside.
    Points([[f64; 3]; 3]),
    /// The normal, then minus the distance.
    Equation([f64; 4]),
}

/// A number that is written as `nan` or `inf` is read as NaN, here and in a patch's `u` and `v`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FaceTexture {
    Legacy { offset: [f64; 2], rotation: f64, scale: [f64; 2] },
    Valve { axes: [[f64; 3]; 2], offset: [f64; 2], rotation: f64, scale: [f64; 2] },
    Matrix([[f64; 3]; 2]),
}

/// The three numbers that may end a face.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FaceTail {
    pub contents: u32,
    pub flags: u32,
    pub value: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Patch<'a> {
    pub material: &'a str,
    pub width: usize,
    pub height: usize,
    /// Fixed subdivisions along the width and the height, which only `patchDef3` has.
    pub subdivisions: Option<[u32; 2]>,
    /// `x y z u v`, in `width` runs of `height`.
    pub points: Vec<[f64; 5]>,
}

/// How a brush face is written. A file has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaceSyntax {
    Legacy,
    Valve,
    BrushDef,
    BrushDef3,
}

impl Face<'_> {
    pub fn syntax(&self) -> FaceSyntax {
        match (self.plane, self.texture) {
            (FacePlane::Equation(_), _) => FaceSyntax::BrushDef3,
            (_, FaceTexture::Matrix(_)) => FaceSyntax::BrushDef,
            (_, FaceTexture::Valve { .. }) => FaceSyntax::Valve,
            (_, FaceTexture::Legacy { .. }) => FaceSyntax::Legacy,
        }
    }
}
