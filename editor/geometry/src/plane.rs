//! Oriented planes.

use glam::DVec3;

use crate::tolerance::{COLLINEAR_SINE, ON_PLANE, SAME_DIRECTION};

/// The points with `normal · p = distance`. A brush lies behind each of its planes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    pub normal: DVec3,
    pub distance: f64,
}

impl Plane {
    pub fn through(point: DVec3, normal: DVec3) -> Self {
        Self { normal, distance: normal.dot(point) }
    }

    /// From three points that run clockwise seen from the front. `None` when they are in line.
    pub fn from_points([origin, second, third]: [DVec3; 3]) -> Option<Self> {
        let (along, across) = (third - origin, second - origin);
        let cross = along.cross(across);
        let length = cross.length();
        let spans_a_plane =
            length.is_finite() && length > COLLINEAR_SINE * along.length() * across.length();
        // Dividing, unlike multiplying by the reciprocal, gives an axial normal exactly.
        spans_a_plane.then(|| Self::through(origin, cross / length))
    }

    /// From a normal of any length. `None` when it has none.
    pub fn from_equation(normal: DVec3, distance: f64) -> Option<Self> {
        let length = normal.length();
        length.is_normal().then(|| Self { normal: normal / length, distance: distance / length })
    }

    /// Positive in front.
    pub fn distance_to(self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.distance
    }

    pub fn project(self, point: DVec3) -> DVec3 {
        point - self.normal * self.distance_to(point)
    }

    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, distance: -self.distance }
    }

    /// The same plane, facing the same way.
    pub fn coincides_with(self, other: Self) -> bool {
        self.normal.abs_diff_eq(other.normal, SAME_DIRECTION)
            && (self.distance - other.distance).abs() < ON_PLANE
    }

    /// Two unit vectors in the plane whose cross product is the normal. Axial for an axial plane.
    pub fn tangents(self) -> [DVec3; 2] {
        let up = if self.normal.z.abs() > 0.9 { DVec3::Y } else { DVec3::Z };
        let first = up.cross(self.normal).normalize();
        [first, self.normal.cross(first)]
    }
}
