//! Angles, poses and boxes in 32-bit floats, rounded where the games round.

use glam::{DAffine3, Mat3, Vec3};
use jamb_assets::profile::axes_of_angles;

/// Where a body is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub position: Vec3,
    /// Pitch, yaw and roll in degrees, not wrapped.
    pub angles: Vec3,
}

impl Pose {
    pub fn at(position: Vec3) -> Self {
        Self { position, angles: Vec3::ZERO }
    }

    /// Each number on its own, from this pose at 0 to `other` at 1.
    pub fn blend(self, other: Self, share: f32) -> Self {
        let between = |from: Vec3, to: Vec3| from + (to - from) * share;
        Self {
            position: between(self.position, other.position),
            angles: between(self.angles, other.angles),
        }
    }

    pub fn world_from_local(self) -> DAffine3 {
        let axes = axes_of_angles(self.angles.as_dvec3());
        DAffine3::from_mat3_translation(axes, self.position.as_dvec3())
    }

    /// The box by which the game finds a body of these local bounds.
    pub fn world_box(self, local: Bounds) -> Bounds {
        let (min, max) = if self.angles == Vec3::ZERO {
            (local.min, local.max)
        } else {
            let radius = Vec3::splat(local.min.abs().max(local.max.abs()).length());
            (-radius, radius)
        };
        Bounds { min: self.position + min, max: self.position + max }.grown(Vec3::ONE)
    }
}

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    pub fn point(point: Vec3) -> Self {
        Self { min: point, max: point }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn grown(self, by: Vec3) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn moved(self, by: Vec3) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    pub fn centre(self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    /// Exact contact counts.
    pub fn touches(&self, other: &Self) -> bool {
        self.min.x <= other.max.x
            && self.max.x >= other.min.x
            && self.min.y <= other.max.y
            && self.max.y >= other.min.y
            && self.min.z <= other.max.z
            && self.max.z >= other.min.z
    }
}

/// The forward, left and up axes, as columns.
pub fn axes(angles: Vec3) -> Mat3 {
    // In 64 bits, so that every platform's library rounds to the same 32.
    let [(sp, cp), (sy, cy), (sr, cr)] = angles.to_array().map(|degrees| {
        let (sine, cosine) = f64::from(f64::from(degrees).to_radians() as f32).sin_cos();
        (sine as f32, cosine as f32)
    });
    Mat3::from_cols(
        Vec3::new(cp * cy, cp * sy, -sp),
        Vec3::new(sr * sp * cy - cr * sy, sr * sp * sy + cr * cy, sr * cp),
        Vec3::new(cr * sp * cy + sr * sy, cr * sp * sy - sr * cy, cr * cp),
    )
}

/// The zero vector stays zero.
pub fn unit(vector: Vec3) -> Vec3 {
    let length = vector.length();
    if length > 0.0 { vector * (1.0 / length) } else { vector }
}

/// Degrees as the 16 bits that the network carries.
pub fn angle_units(degrees: f32) -> i16 {
    (degrees * 65536.0 / 360.0) as i64 as i16
}

pub fn degrees_of_units(units: i16) -> f32 {
    f32::from(units) * (360.0 / 65536.0)
}
