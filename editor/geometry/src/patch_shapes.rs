//! New patches: the stock shapes, and those that cover a face. They have no texture coordinates yet.

use glam::{DVec2, DVec3};

use crate::tolerance::tidy_point;
use crate::{Aabb, Axis, ControlPoint, MaterialName, Patch};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatchShape {
    Flat,
    /// A quarter of a cylinder.
    Bevel,
    /// Half of a cylinder.
    EndCap,
    Cylinder,
    Cone,
    Sphere,
}

/// Outlines in the unit square, anticlockwise.
const BEVEL: [[f64; 2]; 3] = [[1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
const END_CAP: [[f64; 2]; 5] = [[1.0, 0.0], [1.0, 1.0], [0.5, 1.0], [0.0, 1.0], [0.0, 0.0]];
const RING: [[f64; 2]; 9] = [
    [1.0, 0.5],
    [1.0, 1.0],
    [0.5, 1.0],
    [0.0, 1.0],
    [0.0, 0.5],
    [0.0, 0.0],
    [0.5, 0.0],
    [1.0, 0.0],
    [1.0, 0.5],
];

/// For each row, the share of the outline's size and the share of the way along the axis.
const STRAIGHT: [[f64; 2]; 3] = [[1.0, 0.0], [1.0, 0.5], [1.0, 1.0]];
const TAPERED: [[f64; 2]; 3] = [[1.0, 0.0], [0.5, 0.5], [0.0, 1.0]];
const ROUNDED: [[f64; 2]; 5] = [[0.0, 0.0], [1.0, 0.0], [1.0, 0.5], [1.0, 1.0], [0.0, 1.0]];

impl Patch {
    /// Fills `bounds`, facing outward. A curve runs round `axis`, and bulges upward when that is
    /// level. A flat patch lies on the side that the top, front or side view sees.
    pub fn of_shape(shape: PatchShape, bounds: Aabb, axis: Axis, material: MaterialName) -> Self {
        let place = |[right, up]: [f64; 2], out: f64| {
            let shares = match axis {
                Axis::X => DVec3::new(out, right, up),
                Axis::Y => DVec3::new(right, 1.0 - out, up),
                Axis::Z => DVec3::new(right, up, out),
            };
            bounds.min + bounds.size() * shares
        };
        let (outline, rows): (&[[f64; 2]], &[[f64; 2]]) = match shape {
            PatchShape::Flat => {
                return Self::from_positions(material, [3, 3], |column, row| {
                    place([column as f64 / 2.0, row as f64 / 2.0], 1.0)
                });
            }
            PatchShape::Bevel => (&BEVEL, &STRAIGHT),
            PatchShape::EndCap => (&END_CAP, &STRAIGHT),
            PatchShape::Cylinder => (&RING, &STRAIGHT),
            PatchShape::Cone => (&RING, &TAPERED),
            PatchShape::Sphere => (&RING, &ROUNDED),
        };
        Self::from_positions(material, [outline.len(), rows.len()], |column, row| {
            let [size, out] = rows[row];
            place(outline[column].map(|share| 0.5 + (share - 0.5) * size), out)
        })
    }

    /// Flat patches that together cover a convex polygon: one for three or four corners.
    pub fn covering(corners: &[DVec3], material: MaterialName) -> Vec<Self> {
        // Starting at the lowest edge stands the rows upright on a wall.
        let count = corners.len();
        let height = |index: usize| corners[index].z + corners[(index + 1) % count].z;
        let start = (0..count).min_by(|&a, &b| height(a).total_cmp(&height(b))).unwrap_or(0);
        let corner = |index: usize| corners[(start + index.min(count - 1)) % count];
        let quad = |second: usize| {
            Self::from_positions(material, [3, 3], |column, row| {
                let [across, along] = [column, row].map(|index| index as f64 / 2.0);
                let (foot, head) = (
                    corner(0).lerp(corner(second), across),
                    corner(second + 2).lerp(corner(second + 1), across),
                );
                foot.lerp(head, along)
            })
        };
        (1..count.saturating_sub(1)).step_by(2).map(quad).collect()
    }

    /// Both sides must be odd, and at least 3.
    pub(crate) fn from_positions(
        material: MaterialName,
        [width, height]: [usize; 2],
        position: impl Fn(usize, usize) -> DVec3,
    ) -> Self {
        let points = (0..width * height).map(|index| ControlPoint {
            position: tidy_point(position(index / height, index % height)),
            uv: DVec2::ZERO,
        });
        Self::new(material, width, points.collect()).expect("both sides are odd")
    }
}
