//! A convex solid with the bevel planes that a compiler gives it.

use std::sync::OnceLock;

use glam::{DVec3, Vec3};
use jamb_geometry::Aabb;

use crate::math::Bounds;

/// The compiler takes a normal this close to an axis for that axis.
const AXIAL_NORMAL: f64 = 0.00025;
/// The compiler takes an axial plane this close to a whole distance for being there.
const WHOLE_DISTANCE: f64 = 0.005;
const SMALLEST_AREA: f64 = 1e-6;
const SAME_NORMAL: f64 = 0.00001;
const SAME_DISTANCE: f64 = 0.01;
/// A bevel may cut this much off the solid.
const BEVEL_OVERHANG: f64 = 0.1;
/// Shorter edges, and shorter cross products of unit vectors, give no bevel.
const SHORTEST_BEVELLED: f64 = 0.5;

/// What fills a solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    /// Stops nothing; a trigger's volume.
    Empty,
    Solid,
    /// Solid, with no friction.
    Slick,
    /// Stops the player but not a shot.
    PlayerClip,
    /// Solid, and climbed by a Quake II player who faces it.
    Ladder,
    ClipLadder,
    Water,
    Slime,
    Lava,
}

impl Contents {
    pub fn stops_player(self) -> bool {
        matches!(self, Self::Solid | Self::Slick | Self::PlayerClip) || self.is_ladder()
    }

    pub fn stops_shots(self) -> bool {
        matches!(self, Self::Solid | Self::Slick | Self::Ladder)
    }

    pub fn is_ladder(self) -> bool {
        matches!(self, Self::Ladder | Self::ClipLadder)
    }

    pub fn is_liquid(self) -> bool {
        matches!(self, Self::Water | Self::Slime | Self::Lava)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    pub normal: Vec3,
    pub distance: f32,
}

/// A face's outward normal, and its corners in order.
type Face = (DVec3, Vec<DVec3>);

#[derive(Clone, Debug)]
pub struct Solid {
    form: Form,
    pub(super) bounds: Bounds,
    pub(super) contents: Contents,
}

#[derive(Clone, Debug)]
enum Form {
    Brush(Box<[Side]>),
    /// Patches have many, and a player meets few, so their sides wait until then.
    Triangle([Vec3; 3], OnceLock<Box<[Side]>>),
}

impl Solid {
    pub fn from_faces(faces: &[Face], contents: Contents) -> Self {
        let corners = faces.iter().flat_map(|(_, corners)| corners).copied();
        Self::new(Form::Brush(bevelled_sides(faces)), corners, contents)
    }

    /// A piece of a patch: solid from both sides, with no thickness. `None` if it has no area.
    pub fn from_triangle(corners: [DVec3; 3], contents: Contents) -> Option<Self> {
        let rounded = corners.map(|corner| corner.as_vec3());
        let [a, b, c] = rounded.map(|corner| corner.as_dvec3());
        let form = Form::Triangle(rounded, OnceLock::new());
        ((b - a).cross(c - a).length() > SMALLEST_AREA)
            .then(|| Self::new(form, corners.into_iter(), contents))
    }

    fn new(form: Form, corners: impl Iterator<Item = DVec3>, contents: Contents) -> Self {
        let [min, max] = snapped_bounds(corners).map(|corner| corner.as_vec3());
        Self { form, bounds: Bounds { min, max }, contents }
    }

    pub(super) fn is_triangle(&self) -> bool {
        matches!(self.form, Form::Triangle(..))
    }

    /// The six axial planes, the other faces, then the edge bevels. The order breaks ties.
    pub(super) fn sides(&self) -> &[Side] {
        match &self.form {
            Form::Brush(sides) => sides,
            Form::Triangle(corners, sides) => sides.get_or_init(|| {
                let [a, b, c] = corners.map(|corner| corner.as_dvec3());
                let normal = (b - a).cross(c - a).normalize();
                let rim =
                    |from: DVec3, to: DVec3| ((to - from).cross(normal).normalize(), vec![from]);
                let (front, back) = ((normal, vec![a, b, c]), (-normal, vec![a]));
                bevelled_sides(&[front, back, rim(a, b), rim(b, c), rim(c, a)])
            }),
        }
    }
}

fn bevelled_sides(faces: &[Face]) -> Box<[Side]> {
    let corners = || faces.iter().flat_map(|(_, corners)| corners).copied();
    let [min, max] = snapped_bounds(corners());
    let mut planes: Vec<(DVec3, f64)> = (0..3)
        .flat_map(|axis| [(-DVec3::AXES[axis], -min[axis]), (DVec3::AXES[axis], max[axis])])
        .collect();
    for (normal, corners) in faces {
        if let (false, Some(corner)) = (is_axial(*normal), corners.first()) {
            planes.push((*normal, normal.dot(*corner)));
        }
    }
    let is_box = planes.len() == 6;
    for (_, polygon) in faces.iter().filter(|_| !is_box) {
        for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            for normal in bevel_normals(*from - *to) {
                let distance = normal.dot(*from);
                let is_this = |(known, at): &(DVec3, f64)| {
                    known.abs_diff_eq(normal, SAME_NORMAL) && (at - distance).abs() < SAME_DISTANCE
                };
                if corners().all(|corner| normal.dot(corner) - distance <= BEVEL_OVERHANG)
                    && !planes.iter().any(is_this)
                {
                    planes.push((normal, distance));
                }
            }
        }
    }
    let to_side = |(normal, distance): (DVec3, f64)| Side {
        normal: normal.as_vec3() + 0.0,
        distance: distance as f32,
    };
    planes.into_iter().map(to_side).collect()
}

fn snapped_bounds(corners: impl Iterator<Item = DVec3>) -> [DVec3; 2] {
    let bounds = Aabb::from_points(corners);
    [bounds.min, bounds.max].map(|corner| corner.map(snap_distance))
}

fn is_axial(direction: DVec3) -> bool {
    direction.to_array().iter().filter(|part| part.abs() < AXIAL_NORMAL).count() >= 2
}

fn snap_distance(distance: f64) -> f64 {
    if (distance - distance.round()).abs() < WHOLE_DISTANCE { distance.round() } else { distance }
}

fn bevel_normals(edge: DVec3) -> impl Iterator<Item = DVec3> {
    let direction = edge.normalize_or_zero();
    let is_bevelled = edge.length() >= SHORTEST_BEVELLED && !is_axial(direction);
    let signed_axes = DVec3::AXES.into_iter().flat_map(|axis| [-axis, axis]);
    signed_axes
        .filter(move |_| is_bevelled)
        .map(move |axis| direction.cross(axis))
        .filter(|normal| normal.length() >= SHORTEST_BEVELLED)
        .map(DVec3::normalize)
}
