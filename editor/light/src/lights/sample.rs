//! The point that light is worked out for.

use glam::Vec3;

/// Farther than any two points of a map.
pub(crate) const ENDLESS: f32 = 524_288.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sample {
    pub position: Vec3,
    /// Zero for one that takes light from all sides alike.
    pub normal: Vec3,
}

impl Sample {
    pub fn facing_all(position: Vec3) -> Self {
        Self { position, normal: Vec3::ZERO }
    }

    /// What light from `direction` is multiplied by, if `share` of it follows the cosine.
    #[inline]
    pub fn angle_term(self, receiver: &Receiver, direction: Vec3, share: f32) -> f32 {
        /// Light along the surface counts, whichever way its direction was rounded.
        const GRAZING: f32 = -1e-5;
        if self.normal == Vec3::ZERO {
            return 1.0;
        }
        let cosine = receiver.cosine(self.normal.dot(direction));
        if cosine < GRAZING { 0.0 } else { 1.0 - share + share * cosine.max(0.0) }
    }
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
