//! Rays, for picking and dragging. Every result is a distance along the ray.

use glam::DVec3;

use crate::tolerance::SAME_DIRECTION;
use crate::{Aabb, Plane};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    pub origin: DVec3,
    /// A unit vector.
    pub direction: DVec3,
}

impl Ray {
    pub fn at(self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// From either side.
    pub fn hit_plane(self, plane: Plane) -> Option<f64> {
        let approach = plane.normal.dot(self.direction);
        let distance = -plane.distance_to(self.origin) / approach;
        (approach.abs() > SAME_DIRECTION && distance >= 0.0).then_some(distance)
    }

    /// Zero when the ray starts inside.
    pub fn hit_box(self, bounds: Aabb) -> Option<f64> {
        let (mut enter, mut leave) = (0.0_f64, f64::INFINITY);
        for axis in 0..3 {
            let (to_min, to_max) =
                (bounds.min[axis] - self.origin[axis], bounds.max[axis] - self.origin[axis]);
            if self.direction[axis] != 0.0 {
                let (first, second) =
                    (to_min / self.direction[axis], to_max / self.direction[axis]);
                (enter, leave) = (enter.max(first.min(second)), leave.min(first.max(second)));
            } else if to_min > 0.0 || to_max < 0.0 {
                return None;
            }
        }
        (enter <= leave).then_some(enter)
    }

    /// From either side.
    pub fn hit_triangle(self, corners: [DVec3; 3]) -> Option<f64> {
        let plane = Plane::from_points(corners)?;
        let distance = self.hit_plane(plane)?;
        let point = self.at(distance);
        let is_inside = (0..3).all(|index| {
            let (from, to) = (corners[index], corners[(index + 1) % 3]);
            (point - from).cross(to - from).dot(plane.normal) >= 0.0
        });
        is_inside.then_some(distance)
    }

    /// How far along a line, from `point` in the unit `direction`, the ray passes nearest.
    /// `None` when they are parallel.
    pub fn nearest_on_line(self, point: DVec3, direction: DVec3) -> Option<f64> {
        let cosine = self.direction.dot(direction);
        let offset = self.origin - point;
        let sine_squared = 1.0 - cosine * cosine;
        (sine_squared > SAME_DIRECTION)
            .then(|| (offset.dot(direction) - cosine * offset.dot(self.direction)) / sine_squared)
    }
}
