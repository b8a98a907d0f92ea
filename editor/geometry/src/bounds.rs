//! World axes and boxes aligned with them.

use std::fmt;
use std::str::FromStr;

use glam::{DAffine3, DVec3};

use crate::Plane;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Axis {
    X,
    Y,
    Z,
}

impl Axis {
    pub const ALL: [Self; 3] = [Self::X, Self::Y, Self::Z];

    pub fn index(self) -> usize {
        self as usize
    }

    pub fn unit(self) -> DVec3 {
        DVec3::AXES[self.index()]
    }

    /// The other two, in right-handed order.
    pub fn others(self) -> [Self; 2] {
        [1, 2].map(|step| Self::ALL[(self.index() + step) % 3])
    }

    /// The axis that `direction` runs most along.
    pub fn nearest(direction: DVec3) -> Self {
        Self::ALL[direction.abs().max_position()]
    }

    /// The axis that `direction` runs exactly along, either way.
    pub fn along(direction: DVec3) -> Option<Self> {
        let axis = Self::nearest(direction);
        let unsigned = direction.normalize_or_zero().abs();
        unsigned.abs_diff_eq(axis.unit(), crate::tolerance::SAME_DIRECTION).then_some(axis)
    }
}

impl fmt::Display for Axis {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(["X", "Y", "Z"][self.index()])
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not an axis: use x, y or z")]
pub struct UnknownAxis(String);

impl FromStr for Axis {
    type Err = UnknownAxis;

    fn from_str(text: &str) -> Result<Self, UnknownAxis> {
        let found = Self::ALL.into_iter().find(|axis| axis.to_string().eq_ignore_ascii_case(text));
        found.ok_or_else(|| UnknownAxis(text.to_owned()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    pub min: DVec3,
    pub max: DVec3,
}

impl Aabb {
    /// Holds nothing; its union with any box is that box.
    pub const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    /// The box between any two opposite corners.
    pub fn new(corner: DVec3, opposite: DVec3) -> Self {
        Self { min: corner.min(opposite), max: corner.max(opposite) }
    }

    pub fn around(center: DVec3, half_size: DVec3) -> Self {
        Self { min: center - half_size, max: center + half_size }
    }

    pub fn from_points(points: impl IntoIterator<Item = DVec3>) -> Self {
        points
            .into_iter()
            .fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    /// The box around all of them, or `None` when there are none.
    pub fn enclosing(boxes: impl IntoIterator<Item = Self>) -> Option<Self> {
        Some(boxes.into_iter().fold(Self::EMPTY, Self::union)).filter(|bounds| !bounds.is_empty())
    }

    pub fn is_empty(self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn center(self) -> DVec3 {
        (self.min + self.max) / 2.0
    }

    pub fn size(self) -> DVec3 {
        self.max - self.min
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn translated(self, offset: DVec3) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// The box around this one's moved corners.
    pub fn transformed(self, transform: &DAffine3) -> Self {
        Self::from_points(self.corners().map(|corner| transform.transform_point3(corner)))
    }

    pub fn contains_point(self, point: DVec3) -> bool {
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }

    pub fn contains(self, other: Self) -> bool {
        self.contains_point(other.min) && self.contains_point(other.max)
    }

    /// Touching counts.
    pub fn intersects(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// Bit 0 of a corner's index picks the high X, bit 1 the high Y and bit 2 the high Z.
    pub fn corners(self) -> [DVec3; 8] {
        std::array::from_fn(|index| {
            DVec3::select([1, 2, 4].map(|bit| index & bit != 0).into(), self.max, self.min)
        })
    }

    /// Facing outward.
    pub fn planes(self) -> [Plane; 6] {
        std::array::from_fn(|index| match DVec3::AXES[index / 2] {
            axis if index % 2 == 0 => Plane::through(self.min, -axis),
            axis => Plane::through(self.max, axis),
        })
    }

    pub fn edges(self) -> impl Iterator<Item = [DVec3; 2]> {
        let corners = self.corners();
        (0..8).flat_map(move |from| {
            let free_bits = [1, 2, 4].into_iter().filter(move |bit| from & bit == 0);
            free_bits.map(move |bit| [corners[from], corners[from | bit]])
        })
    }
}
