//! The point that light is worked out for.

use glam::Vec3;

/// Farther than any two points of a map.
pub(super) const ENDLESS: f32 = 524_288.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sample {
    pub position: Vec3,
    pub normal: Vec3,
}

/// What the samples of one lightmap have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Receiver {
    /// `_receiveShadows`.
    pub group: i32,
    pub is_two_sided: bool,
    /// Where all of them have the same.
    pub normal: Option<Vec3>,
}

impl Receiver {
    /// A two-sided surface takes light from behind as it does from the front.
    pub fn cosine(&self, signed: f32) -> f32 {
        if self.is_two_sided { signed.abs() } else { signed }
    }
}
