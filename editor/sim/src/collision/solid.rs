//! A convex solid with the bevel planes that a compiler gives it.

use glam::{DVec3, Vec3};

use crate::math::Bounds;

/// The compiler takes a normal this close to an axis for that axis.
const AXIAL_NORMAL: f64 = 0.00025;
/// The compiler takes an axial plane this close to a whole distance for being there.
const WHOLE_DISTANCE: f64 = 0.005;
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
    Water,
    Slime,
    Lava,
}

impl Contents {
    pub fn stops_player(self) -> bool {
        matches!(self, Self::Solid | Self::Slick | Self::PlayerClip)
    }

    pub fn stops_shots(self) -> bool {
        matches!(self, Self::Solid | Self::Slick)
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

#[derive(Clone, Debug)]
pub struct Solid {
    /// The six axial planes, the other faces, then the edge bevels. The order breaks ties.
    pub(super) sides: Box<[Side]>,
    pub(super) bounds: Bounds,
    pub(super) contents: Contents,
}

impl Solid {
    /// From each face's outward normal and its corners in order.
    pub fn from_faces(faces: &[(DVec3, Vec<DVec3>)], contents: Contents) -> Self {
        let corners = || faces.iter().flat_map(|(_, corners)| corners).copied();
        let min = corners().fold(DVec3::INFINITY, DVec3::min).map(snap_distance);
        let max = corners().fold(DVec3::NEG_INFINITY, DVec3::max).map(snap_distance);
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
                        known.abs_diff_eq(normal, SAME_NORMAL)
                            && (at - distance).abs() < SAME_DISTANCE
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
        Self {
            sides: planes.into_iter().map(to_side).collect(),
            bounds: Bounds { min: min.as_vec3(), max: max.as_vec3() },
            contents,
        }
    }

    /// A piece of a patch: solid from both sides, with no thickness. `None` if it has no area.
    pub fn from_triangle([a, b, c]: [DVec3; 3], contents: Contents) -> Option<Self> {
        let normal = (b - a).cross(c - a).try_normalize()?;
        let mut faces = vec![(normal, vec![a, b, c]), (-normal, vec![a])];
        for (from, to) in [(a, b), (b, c), (c, a)] {
            faces.push(((to - from).cross(normal).try_normalize()?, vec![from]));
        }
        Some(Self::from_faces(&faces, contents))
    }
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
