//! One side of a brush: a plane, the points it was authored with, and what is drawn on it.

use glam::{DVec2, DVec3};

use crate::tolerance::{tidy, tidy_point};
use crate::{Plane, Projection, TextureLock, Transform, UvMap};

/// A material's name as the map spells it. Interned, so it is cheap to copy, compare and hash.
pub type MaterialName = ustr::Ustr;

/// The contents, flags and value that Quake II and Quake III faces may carry.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FaceFlags {
    pub contents: u32,
    pub flags: u32,
    pub value: f32,
}

impl FaceFlags {
    /// The contents bit that makes a brush detail.
    pub const DETAIL: u32 = 0x800_0000;
}

/// Everything about a face but its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    pub material: MaterialName,
    pub projection: Projection,
    /// Absent differs from zero: Quake II then takes the texture's own flags.
    pub flags: Option<FaceFlags>,
}

/// These define no plane.
const NO_POINTS: [DVec3; 3] = [DVec3::ZERO; 3];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Face {
    plane: Plane,
    /// Or [`NO_POINTS`]. An `Option` would add 8 bytes to each of a huge map's million faces.
    points: [DVec3; 3],
    pub surface: Surface,
}

impl Face {
    /// From three points that run clockwise seen from outside. `None` when they are in line.
    pub fn from_points(points: [DVec3; 3], surface: Surface) -> Option<Self> {
        Some(Self { plane: Plane::from_points(points)?, points, surface })
    }

    pub fn from_plane(plane: Plane, surface: Surface) -> Self {
        Self { plane, points: NO_POINTS, surface }
    }

    pub fn plane(&self) -> Plane {
        self.plane
    }

    /// The points that define the plane, unless it was given as an equation.
    pub fn points(&self) -> Option<[DVec3; 3]> {
        (self.points != NO_POINTS).then_some(self.points)
    }

    pub fn uv_map(&self, texture_size: DVec2) -> UvMap {
        self.surface.projection.uv_map(self.plane.normal, texture_size)
    }

    /// The same plane, facing the other way.
    pub fn flipped(&self) -> Self {
        Self {
            plane: self.plane.flipped(),
            points: [0, 2, 1].map(|index| self.points[index]),
            surface: self.surface,
        }
    }

    /// Moved outward along its normal. The projection is left as it is.
    pub fn pushed(&self, distance: f64) -> Self {
        let points = self
            .points()
            .map(|points| points.map(|point| tidy_point(point + self.plane.normal * distance)));
        let plane = Plane { distance: self.plane.distance + distance, ..self.plane };
        points
            .and_then(|points| Self::from_points(points, self.surface))
            .unwrap_or(Self::from_plane(plane, self.surface))
    }

    /// `anchor` is a point on the face, where a texture that cannot follow exactly stays right.
    pub(crate) fn transformed(
        &self,
        transform: &Transform,
        lock: TextureLock,
        anchor: DVec3,
    ) -> Option<Self> {
        let mut moved = match self.points() {
            Some([a, b, c]) => {
                let points = if transform.mirrors() { [a, c, b] } else { [a, b, c] };
                Self::from_points(points.map(|point| transform.point(point)), self.surface)?
            }
            None => {
                let gradient = transform.gradient(self.plane.normal);
                let distance = self.plane.distance + gradient.dot(transform.affine().translation);
                let plane = if transform.keeps_axes() {
                    Plane {
                        normal: gradient,
                        distance: if distance == self.plane.distance {
                            distance
                        } else {
                            tidy(distance)
                        },
                    }
                } else {
                    Plane::from_equation(gradient, distance)?
                };
                Self::from_plane(plane, self.surface)
            }
        };
        if lock == TextureLock::On {
            // The size cancels out, so a missing texture cannot spoil the alignment.
            let map = self.uv_map(DVec2::ONE).transformed(transform);
            let anchor = transform.affine().transform_point3(anchor);
            moved.surface.projection =
                self.surface.projection.showing(&map, moved.plane, anchor, DVec2::ONE);
        }
        Some(moved)
    }
}
