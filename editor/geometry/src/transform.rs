//! Moves, turns, mirrors and scales that keep grid points on the grid whenever they can.

use glam::{DAffine3, DMat3, DVec3};

use crate::Axis;
use crate::tolerance::{SAME_DIRECTION, tidy, tidy_point};

/// Whether textures move with the faces that carry them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TextureLock {
    #[default]
    On,
    Off,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    affine: DAffine3,
}

impl Transform {
    pub fn translation(offset: DVec3) -> Self {
        Self { affine: DAffine3::from_translation(offset) }
    }

    pub fn from_affine(affine: DAffine3) -> Self {
        Self { affine }
    }

    /// Any linear map, applied about a point that stays where it is.
    pub fn linear(matrix: DMat3, about: DVec3) -> Self {
        Self { affine: DAffine3::from_mat3_translation(matrix, about - matrix * about) }
    }

    /// Right-handed. Multiples of 90° are exact.
    pub fn rotation(axis: Axis, degrees: f64, about: DVec3) -> Self {
        let (sine, cosine) = sin_cos_degrees(degrees);
        let [first, second] = axis.others();
        let mut columns = DVec3::AXES;
        columns[first.index()] = first.unit() * cosine + second.unit() * sine;
        columns[second.index()] = second.unit() * cosine - first.unit() * sine;
        Self::linear(DMat3::from_cols(columns[0], columns[1], columns[2]), about)
    }

    pub fn flip(axis: Axis, about: DVec3) -> Self {
        Self::scale(DVec3::ONE - 2.0 * axis.unit(), about)
    }

    pub fn scale(factors: DVec3, about: DVec3) -> Self {
        Self::linear(DMat3::from_diagonal(factors), about)
    }

    pub fn affine(&self) -> &DAffine3 {
        &self.affine
    }

    pub fn point(&self, point: DVec3) -> DVec3 {
        let moved = self.affine.transform_point3(point);
        // A coordinate that only changed place or sign has no noise, and keeps all its digits.
        moved.map(|value| {
            if point.abs().to_array().contains(&value.abs()) { value + 0.0 } else { tidy(value) }
        })
    }

    pub fn vector(&self, vector: DVec3) -> DVec3 {
        self.affine.transform_vector3(vector)
    }

    /// What a plane's normal or a texture's gradient becomes. Not made unit.
    pub fn gradient(&self, gradient: DVec3) -> DVec3 {
        if self.keeps_axes() {
            self.vector(gradient)
        } else {
            self.affine.matrix3.inverse().transpose() * gradient
        }
    }

    pub fn is_identity(&self) -> bool {
        self.is_translation() && tidy_point(self.affine.translation) == DVec3::ZERO
    }

    pub fn is_translation(&self) -> bool {
        self.affine.matrix3 == DMat3::IDENTITY
    }

    pub fn mirrors(&self) -> bool {
        self.affine.matrix3.determinant() < 0.0
    }

    /// False when it would squash space flat.
    pub fn is_invertible(&self) -> bool {
        self.affine.is_finite() && self.affine.matrix3.determinant().abs() > SAME_DIRECTION
    }

    /// True for moves, quarter turns and flips, which lose no precision.
    pub fn keeps_axes(&self) -> bool {
        let DMat3 { x_axis, y_axis, z_axis } = self.affine.matrix3;
        [x_axis, y_axis, z_axis].iter().all(|column| DVec3::AXES.contains(&column.abs()))
    }
}

/// Exact at multiples of 90°.
pub(crate) fn sin_cos_degrees(degrees: f64) -> (f64, f64) {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    if degrees % 90.0 == 0.0 { (sine.round() + 0.0, cosine.round() + 0.0) } else { (sine, cosine) }
}
