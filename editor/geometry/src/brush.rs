//! A convex solid. Its planes are the truth; vertices and polygons are derived from them.

use glam::DVec3;

use crate::tolerance::{ON_PLANE, SAME_VERTEX, UNBOUNDED, tidy_point};
use crate::{Aabb, Axis, Face, Plane, Ray, Surface, TextureLock, Transform, polygon};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BrushError {
    #[error("a face's three points are in line")]
    DegenerateFace,
    #[error("its planes enclose nothing")]
    Empty,
    #[error("it is open on one side, or reaches past the edge of any world")]
    Unbounded,
    #[error("it has too many corners")]
    TooComplex,
    #[error("some of its corners are too close to tell apart")]
    Ragged,
}

/// Always closed, convex and of positive volume.
#[derive(Clone, Debug, PartialEq)]
pub struct Brush {
    faces: Box<[Face]>,
    vertices: Box<[DVec3]>,
    /// For n faces: n + 1 offsets into this same list, then each face's vertex indices.
    polygons: Box<[u16]>,
    bounds: Aabb,
}

impl Brush {
    /// Faces that repeat a plane or never touch the solid are kept, with no corners.
    pub fn new(faces: Vec<Face>) -> Result<Self, BrushError> {
        let as_index = |index: usize| u16::try_from(index).map_err(|_| BrushError::TooComplex);
        let mut vertices = Vec::<DVec3>::with_capacity(8);
        let mut polygons = Vec::with_capacity(faces.len() * 5 + 1);
        polygons.resize(faces.len() + 1, 0);
        let (mut corners, mut scratch) = (Vec::with_capacity(8), Vec::with_capacity(8));
        for index in 0..faces.len() {
            let (start, vertices_before) = (polygons.len(), vertices.len());
            polygons[index] = as_index(start)?;
            clip_face(&faces, index, &mut corners, &mut scratch);
            for &corner in &corners {
                let known =
                    vertices.iter().position(|vertex| vertex.abs_diff_eq(corner, SAME_VERTEX));
                let vertex = as_index(known.unwrap_or(vertices.len()))?;
                if known.is_none() {
                    vertices.push(corner.map(round_off));
                }
                if !polygons[start..].contains(&vertex) {
                    polygons.push(vertex);
                }
            }
            if polygons.len() - start < 3 {
                polygons.truncate(start);
                vertices.truncate(vertices_before);
            }
        }
        polygons[faces.len()] = as_index(polygons.len())?;

        let bounds = Aabb::from_points(vertices.iter().copied());
        let brush = Self {
            faces: faces.into(),
            vertices: vertices.into(),
            polygons: polygons.into(),
            bounds,
        };
        if brush.vertices.iter().any(|vertex| !vertex.abs().cmplt(DVec3::splat(UNBOUNDED)).all()) {
            Err(BrushError::Unbounded)
        } else if brush.vertices.len() < 4 || brush.is_flat() {
            Err(BrushError::Empty)
        } else {
            Ok(brush)
        }
    }

    /// A box. `surface` is asked for each side by its outward normal.
    pub fn cuboid(bounds: Aabb, surface: impl Fn(DVec3) -> Surface) -> Result<Self, BrushError> {
        let bounds = Aabb { min: tidy_point(bounds.min), max: tidy_point(bounds.max) };
        let mut faces = Vec::with_capacity(6);
        for axis in Axis::ALL {
            let [first, second] = axis.others().map(|other| other.unit() * bounds.size());
            let (low, high) = (bounds.min, bounds.max);
            let sides = [
                ([low, low + first, low + second], -axis.unit()),
                ([high, high - second, high - first], axis.unit()),
            ];
            for (points, normal) in sides {
                faces.push(
                    Face::from_points(points.map(tidy_point), surface(normal))
                        .ok_or(BrushError::Empty)?,
                );
            }
        }
        Self::new(faces)
    }

    fn is_flat(&self) -> bool {
        self.visible_faces().any(|(_, face)| {
            self.vertices.iter().all(|&vertex| face.plane().distance_to(vertex) > -SAME_VERTEX)
        })
    }

    /// Whether every edge joins exactly two faces. Welding corners that nearly meet can break that.
    pub fn is_watertight(&self) -> bool {
        let sides = (0..self.faces.len()).flat_map(|face| {
            let indices = self.corner_indices(face);
            indices.iter().zip(indices.iter().cycle().skip(1))
        });
        let mut sides: Vec<_> = sides.collect();
        sides.sort_unstable();
        sides.array_windows().all(|[a, b]| a != b)
            && sides.iter().all(|&(from, to)| sides.binary_search(&(to, from)).is_ok())
    }

    /// For new shapes. One read from a file is taken as it comes.
    pub(crate) fn checked(self) -> Result<Self, BrushError> {
        if self.is_watertight() { Ok(self) } else { Err(BrushError::Ragged) }
    }

    /// For a shape made from `source`, whose own flaws it may keep.
    pub(crate) fn no_worse_than(self, source: &Self) -> Result<Self, BrushError> {
        if source.is_watertight() { self.checked() } else { Ok(self) }
    }

    pub fn faces(&self) -> &[Face] {
        &self.faces
    }

    /// The faces that have corners, with their indices.
    pub fn visible_faces(&self) -> impl Iterator<Item = (usize, &Face)> {
        self.faces.iter().enumerate().filter(|&(index, _)| !self.corner_indices(index).is_empty())
    }

    /// Materials can change freely, since the shape does not depend on them.
    pub fn surfaces_mut(&mut self) -> impl Iterator<Item = &mut Surface> {
        self.faces.iter_mut().map(|face| &mut face.surface)
    }

    pub fn vertices(&self) -> &[DVec3] {
        &self.vertices
    }

    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// Indices into [`Self::vertices`], anticlockwise seen from outside.
    pub fn corner_indices(&self, face: usize) -> &[u16] {
        &self.polygons[usize::from(self.polygons[face])..usize::from(self.polygons[face + 1])]
    }

    /// Anticlockwise seen from outside.
    pub fn corners(&self, face: usize) -> impl ExactSizeIterator<Item = DVec3> + Clone {
        self.corner_indices(face).iter().map(|&index| self.vertices[usize::from(index)])
    }

    pub fn face_center(&self, face: usize) -> DVec3 {
        match self.corners(face).len() {
            0 => self.faces[face].plane().project(self.bounds.center()),
            count => self.corners(face).sum::<DVec3>() / count as f64,
        }
    }

    pub fn face_area(&self, face: usize) -> f64 {
        polygon::area_vector(self.corners(face)).length()
    }

    /// Each edge once, as two indices into [`Self::vertices`].
    pub fn edge_indices(&self) -> impl Iterator<Item = [u16; 2]> {
        (0..self.faces.len()).flat_map(|face| {
            let indices = self.corner_indices(face);
            let pairs = indices.iter().zip(indices.iter().cycle().skip(1));
            pairs.filter(|(from, to)| from < to).map(|(&from, &to)| [from, to])
        })
    }

    pub fn edges(&self) -> impl Iterator<Item = [DVec3; 2]> {
        self.edge_indices().map(|edge| edge.map(|index| self.vertices[usize::from(index)]))
    }

    pub fn volume(&self) -> f64 {
        let apex = self.bounds.center();
        let pyramids = self
            .visible_faces()
            .map(|(index, face)| -face.plane().distance_to(apex) * self.face_area(index));
        pyramids.sum::<f64>() / 3.0
    }

    /// The surface counts as inside.
    pub fn contains_point(&self, point: DVec3) -> bool {
        self.faces.iter().all(|face| face.plane().distance_to(point) <= ON_PLANE)
    }

    /// The least and greatest signed distance of the solid from `plane`.
    pub fn reach(&self, plane: Plane) -> (f64, f64) {
        let distances = self.vertices.iter().map(|&vertex| plane.distance_to(vertex));
        distances.fold((f64::INFINITY, f64::NEG_INFINITY), |(least, most), it| {
            (least.min(it), most.max(it))
        })
    }

    /// The distance at which a ray from outside enters, and through which face.
    pub fn hit(&self, ray: Ray) -> Option<(f64, usize)> {
        let (mut enter, mut leave) = (None::<(f64, usize)>, f64::INFINITY);
        for (index, face) in self.visible_faces() {
            let (height, approach) =
                (face.plane().distance_to(ray.origin), face.plane().normal.dot(ray.direction));
            let distance = -height / approach;
            if approach > 0.0 {
                leave = leave.min(distance);
            } else if approach == 0.0 && height > 0.0 {
                return None;
            } else if approach < 0.0 && enter.is_none_or(|(farthest, _)| distance > farthest) {
                enter = Some((distance, index));
            }
        }
        enter.filter(|&(distance, _)| distance >= 0.0 && distance <= leave)
    }

    /// Three points on a face, for a file: those it was authored with, or else its own corners.
    pub fn plane_points(&self, face: usize) -> [DVec3; 3] {
        self.faces[face].points().or_else(|| self.spanning_corners(face)).unwrap_or_else(|| {
            let (center, [right, up]) =
                (self.face_center(face), self.faces[face].plane().tangents());
            [center, center + up * 64.0, center + right * 64.0].map(tidy_point)
        })
    }

    /// Put back on the plane, since a welded vertex may lie a hair off it.
    fn spanning_corners(&self, face: usize) -> Option<[DVec3; 3]> {
        let points = polygon::plane_points(&self.corners(face).collect::<Vec<_>>())?;
        Some(points.map(|point| tidy_point(self.faces[face].plane().project(point))))
    }

    pub fn transformed(
        &self,
        transform: &Transform,
        lock: TextureLock,
    ) -> Result<Self, BrushError> {
        if !transform.is_invertible() {
            return Err(BrushError::Empty);
        }
        let faces = self.faces.iter().enumerate().map(|(index, face)| {
            // Authored points may be one unit apart, and off the grid those would tilt the plane
            // in a compiler that reads 32-bit floats.
            let respread = (!transform.keeps_axes() && face.points().is_some())
                .then(|| Face::from_points(self.spanning_corners(index)?, face.surface))
                .flatten();
            respread.as_ref().unwrap_or(face).transformed(transform, lock, self.face_center(index))
        });
        let moved = Self::new(faces.collect::<Option<_>>().ok_or(BrushError::DegenerateFace)?)?;
        if transform.keeps_axes() { Ok(moved) } else { moved.no_worse_than(self) }
    }

    /// With one face moved outward along its normal. Every face keeps its index.
    pub fn with_face_pushed(&self, face: usize, distance: f64) -> Result<Self, BrushError> {
        let mut faces = self.faces.to_vec();
        faces[face] = faces[face].pushed(distance);
        Self::new(faces)?.no_worse_than(self)
    }

    /// Without the faces that have no corners.
    pub fn pruned(self) -> Result<Self, BrushError> {
        let faces: Vec<Face> = self.visible_faces().map(|(_, face)| *face).collect();
        if faces.len() == self.faces.len() { Ok(self) } else { Self::new(faces) }
    }
}

/// Leaves in `corners` what the other planes spare of face `index`.
fn clip_face(faces: &[Face], index: usize, corners: &mut Vec<DVec3>, scratch: &mut Vec<DVec3>) {
    let plane = faces[index].plane();
    corners.clear();
    corners.extend(polygon::covering(plane));
    for (other_index, other) in faces.iter().enumerate() {
        if !other.plane().coincides_with(plane) {
            polygon::clip(corners, other.plane(), scratch);
            std::mem::swap(corners, scratch);
        } else if other_index < index {
            corners.clear();
        }
    }
}

/// Clipping a polygon as large as the world leaves about 1e-10 of noise.
fn round_off(value: f64) -> f64 {
    let rounded = (value * 1e4).round() / 1e4;
    if (value - rounded).abs() < 1e-8 { rounded + 0.0 } else { value }
}
