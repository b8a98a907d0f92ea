//! The grid that drags snap to.

use glam::DVec3;
use jamb_geometry::tolerance::{ON_PLANE, tidy};
use jamb_geometry::{Aabb, Axis, Plane};

pub const FINEST_STEP: f64 = 0.125;
pub const COARSEST_STEP: f64 = 256.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    /// A power of two.
    pub step: f64,
    pub snaps: bool,
    pub is_shown: bool,
}

impl Default for Grid {
    fn default() -> Self {
        Self { step: 16.0, snaps: true, is_shown: true }
    }
}

impl Grid {
    /// What things snap to. With snapping off that is still the finest step, so that a drag never
    /// writes a number of seventeen digits.
    pub fn snap_step(self) -> f64 {
        if self.snaps { self.step } else { FINEST_STEP }
    }

    pub fn snap(self, value: f64) -> f64 {
        (value / self.snap_step()).round() * self.snap_step() + 0.0
    }

    pub fn snap_point(self, point: DVec3) -> DVec3 {
        point.map(|value| self.snap(value))
    }

    /// On the grid along the two axes that the plane spreads over, and on the plane.
    pub fn snap_on_plane(self, point: DVec3, plane: Plane) -> DVec3 {
        let mut snapped = self.snap_point(point);
        let axis = Axis::nearest(plane.normal).index();
        snapped[axis] = tidy(snapped[axis] - plane.distance_to(snapped) / plane.normal[axis]);
        snapped
    }

    /// The smallest box on the grid that holds `bounds`. It may be flat.
    pub fn enclose(self, bounds: Aabb) -> Aabb {
        let step = self.snap_step();
        Aabb {
            min: ((bounds.min + ON_PLANE) / step).floor() * step,
            max: ((bounds.max - ON_PLANE) / step).ceil() * step,
        }
    }
}
