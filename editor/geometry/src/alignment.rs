//! The five numbers that a mapper knows a projection by, whatever form the file keeps it in.

use glam::{DQuat, DVec2, DVec3};

use crate::Projection;
use crate::projection::{legacy_axes, matrix_axes, settle, settle_pair, settle_vector, usable};
use crate::transform::sin_cos_degrees;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Alignment {
    /// In texels.
    pub shift: DVec2,
    /// World units to a texel. Negative mirrors.
    pub scale: DVec2,
    /// In degrees.
    pub rotation: f64,
}

/// One of an [`Alignment`]'s numbers. An axis is 0 across the texture and 1 down it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AlignmentField {
    Shift(usize),
    Scale(usize),
    Rotation,
}

impl Alignment {
    pub fn field(mut self, field: AlignmentField) -> f64 {
        *self.field_mut(field)
    }

    pub fn field_mut(&mut self, field: AlignmentField) -> &mut f64 {
        match field {
            AlignmentField::Shift(axis) => &mut self.shift[axis],
            AlignmentField::Scale(axis) => &mut self.scale[axis],
            AlignmentField::Rotation => &mut self.rotation,
        }
    }
}

impl Projection {
    /// A matrix's shear has no number here, and [`Self::with_alignment`] keeps it.
    pub fn alignment(&self, texture_size: DVec2) -> Alignment {
        match *self {
            Self::Legacy { offset, rotation, scale }
            | Self::Valve { offset, rotation, scale, .. }
            | Self::Quark { offset, rotation, scale, .. } => {
                Alignment { shift: offset, scale: usable(scale), rotation }
            }
            Self::Matrix(rows) => {
                let [mut across, down] = rows.map(DVec3::truncate);
                let lengths = DVec2::new(across.length(), down.length()) * texture_size;
                let mut scale = usable(lengths).recip();
                // Either axis can carry a mirror; the one that needs less of a turn does.
                if across.perp_dot(down) < 0.0 && across.x < 0.0 {
                    (scale.x, across) = (-scale.x, -across);
                } else if across.perp_dot(down) < 0.0 {
                    scale.y = -scale.y;
                }
                let rotation = (-across.y).atan2(across.x).to_degrees() + 0.0;
                Alignment {
                    shift: DVec2::new(rows[0].z, rows[1].z) * texture_size,
                    scale,
                    rotation,
                }
            }
        }
    }

    /// Numbers that do not change keep every digit.
    pub fn with_alignment(&self, new: Alignment, texture_size: DVec2) -> Self {
        let old = self.alignment(texture_size);
        let turn = new.rotation - old.rotation;
        let (offset, scale) =
            (settle_pair(new.shift, old.shift), settle_pair(new.scale, old.scale));
        let rotation = settle(new.rotation, old.rotation);
        match *self {
            Self::Legacy { .. } => Self::Legacy { offset, rotation, scale },
            Self::Valve { axes, .. } => {
                let about = -axes[0].cross(axes[1]).normalize_or(DVec3::Z);
                let turn = DQuat::from_axis_angle(about, turn.to_radians());
                let axes = axes.map(|axis| settle_vector(turn * axis, axis));
                Self::Valve { axes, offset, rotation, scale }
            }
            Self::Quark { .. } => {
                self.without_quark().with_alignment(new, texture_size).into_quark()
            }
            Self::Matrix(rows) => {
                let (sine, cosine) = sin_cos_degrees(turn);
                let (stretch, shift) = (old.scale / usable(new.scale), new.shift / texture_size);
                Self::Matrix([0, 1].map(|axis| {
                    let row = DVec2::new(cosine, -sine).rotate(rows[axis].truncate());
                    settle_vector((row * stretch[axis]).extend(shift[axis]), rows[axis])
                }))
            }
        }
    }

    /// The texture turns right-handed about this as its rotation grows.
    pub(crate) fn turning_axis(&self, normal: DVec3) -> DVec3 {
        let [first, second] = match *self {
            Self::Legacy { .. } => legacy_axes(normal).0,
            Self::Valve { axes, .. } | Self::Quark { axes, .. } => axes,
            Self::Matrix(_) => matrix_axes(normal),
        };
        second.cross(first).normalize_or(normal)
    }
}
