//! How a texture lies on a face: the forms that maps store, and the affine map they share.

use glam::{DMat2, DVec2, DVec3};

use crate::tolerance::{PROJECTION_AXIS_LEAD, SAME_DIRECTION, tidy};
use crate::transform::sin_cos_degrees;
use crate::{Plane, Transform};

/// A face keeps the form its file has, so that nothing is lost by opening it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// Along the world axis nearest the normal. It cannot shear.
    Legacy { offset: DVec2, rotation: f64, scale: DVec2 },
    /// Valve 220: free axes. `rotation` is only a label.
    Valve { axes: [DVec3; 2], offset: DVec2, rotation: f64, scale: DVec2 },
    /// Free axes too, on a face in the legacy syntax: the file keeps them in its three points.
    Quark { axes: [DVec3; 2], offset: DVec2, rotation: f64, scale: DVec2 },
    /// brushDef: in the plane of the face, and in repeats, so the texture's size plays no part.
    Matrix([DVec3; 2]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProjectionKind {
    Legacy,
    Valve,
    Matrix,
}

/// World point to texture coordinates, in repeats, with v running down the texture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UvMap {
    pub gradients: [DVec3; 2],
    pub offset: DVec2,
}

impl UvMap {
    pub fn uv(&self, point: DVec3) -> DVec2 {
        DVec2::from(self.gradients.map(|gradient| gradient.dot(point))) + self.offset
    }

    /// The map that gives moved points the coordinates that they had before.
    pub fn transformed(&self, transform: &Transform) -> Self {
        let gradients = self.gradients.map(|gradient| transform.gradient(gradient));
        let shift = gradients.map(|gradient| gradient.dot(transform.affine().translation));
        Self { gradients, offset: self.offset - DVec2::from(shift) }
    }

    /// The step on `plane` that adds one to u alone, and the one for v. `None` when the texture
    /// is edge on to the plane.
    pub fn steps_on(&self, plane: Plane) -> Option<[DVec3; 2]> {
        let [u, v] = self.gradients;
        let area = u.cross(v).dot(plane.normal);
        (area.abs() > SAME_DIRECTION * u.length() * v.length())
            .then(|| [v.cross(plane.normal) / area, plane.normal.cross(u) / area])
    }

    /// With `matrix` applied to the coordinates, about `pivot`.
    pub(crate) fn mixed(&self, matrix: DMat2, pivot: DVec2) -> Self {
        let [u, v] = self.gradients;
        Self {
            gradients: [0, 1].map(|axis| u * matrix.x_axis[axis] + v * matrix.y_axis[axis]),
            offset: matrix * (self.offset - pivot) + pivot,
        }
    }

    pub fn scaled(&self, by: DVec2) -> Self {
        Self {
            gradients: [self.gradients[0] * by.x, self.gradients[1] * by.y],
            offset: self.offset * by,
        }
    }
}

impl Projection {
    /// Upright and unshifted, with `scale` world units to a texel.
    pub fn world_aligned(
        kind: ProjectionKind,
        normal: DVec3,
        scale: f64,
        texture_size: DVec2,
    ) -> Self {
        let (offset, rotation, scale) = (DVec2::ZERO, 0.0, DVec2::splat(scale));
        match kind {
            ProjectionKind::Legacy => Self::Legacy { offset, rotation, scale },
            ProjectionKind::Valve => {
                Self::Valve { axes: legacy_axes(normal).0, offset, rotation, scale }
            }
            ProjectionKind::Matrix => {
                let repeats = (scale * texture_size).recip();
                Self::Matrix([DVec3::X * repeats.x, DVec3::Y * repeats.y])
            }
        }
    }

    /// Whether every number stays finite in a compiler, which reads 32-bit floats.
    pub fn is_finite(&self) -> bool {
        let fits = |number: f64| (number as f32).is_finite();
        match *self {
            Self::Legacy { offset, rotation, scale } => {
                [offset.x, offset.y, rotation, scale.x, scale.y].into_iter().all(fits)
            }
            Self::Valve { axes, offset, rotation, scale }
            | Self::Quark { axes, offset, rotation, scale } => {
                axes.iter().flat_map(DVec3::to_array).all(fits)
                    && Self::Legacy { offset, rotation, scale }.is_finite()
            }
            Self::Matrix(rows) => rows.iter().flat_map(DVec3::to_array).all(fits),
        }
    }

    pub fn kind(&self) -> ProjectionKind {
        match self {
            Self::Legacy { .. } | Self::Quark { .. } => ProjectionKind::Legacy,
            Self::Valve { .. } => ProjectionKind::Valve,
            Self::Matrix(_) => ProjectionKind::Matrix,
        }
    }

    pub fn uv_map(&self, normal: DVec3, texture_size: DVec2) -> UvMap {
        let in_texels = |axes: [DVec3; 2], offset: DVec2, scale: DVec2| {
            let scale = usable(scale);
            UvMap { gradients: [axes[0] / scale.x, axes[1] / scale.y], offset }
                .scaled(texture_size.recip())
        };
        match *self {
            Self::Legacy { offset, rotation, scale } => {
                let ([a, b], _) = legacy_axes(normal);
                let (sine, cosine) = sin_cos_degrees(rotation);
                in_texels([a * cosine - b * sine, a * sine + b * cosine], offset, scale)
            }
            Self::Valve { axes, offset, scale, .. } | Self::Quark { axes, offset, scale, .. } => {
                in_texels(axes, offset, scale)
            }
            Self::Matrix(rows) => {
                let [s, t] = matrix_axes(normal);
                UvMap {
                    gradients: rows.map(|row| s * row.x + t * row.y),
                    offset: DVec2::new(rows[0].z, rows[1].z),
                }
            }
        }
    }

    /// A projection of this one's kind that shows `map` on `plane`, with numbers as near this
    /// one's as they can be. When a legacy one cannot, it is right at `anchor`.
    pub fn showing(&self, map: &UvMap, plane: Plane, anchor: DVec3, texture_size: DVec2) -> Self {
        let texels = map.scaled(texture_size);
        match *self {
            Self::Legacy { offset: old_offset, rotation: old_rotation, scale: old_scale } => {
                let (rotation, scale) = legacy_turn_and_scale(&texels, plane.normal, old_rotation);
                let (rotation, scale) =
                    (settle(rotation, old_rotation), settle_pair(scale, old_scale));
                let unshifted = Self::Legacy { offset: DVec2::ZERO, rotation, scale }
                    .uv_map(plane.normal, DVec2::ONE);
                let anchor = plane.project(anchor);
                let offset = settle_pair(texels.uv(anchor) - unshifted.uv(anchor), old_offset);
                Self::Legacy { offset, rotation, scale }
            }
            Self::Valve { axes: old_axes, offset: old_offset, rotation, scale: old_scale } => {
                let lengths = DVec2::from(old_axes.map(DVec3::length))
                    / DVec2::from(texels.gradients.map(DVec3::length));
                let wanted = lengths.map(|it| if it.is_normal() { it } else { 1.0 })
                    * usable(old_scale).signum();
                let scale = settle_pair(wanted, old_scale);
                let axes = [0, 1].map(|index| {
                    settle_vector(texels.gradients[index] * usable(scale)[index], old_axes[index])
                });
                Self::Valve {
                    axes,
                    offset: settle_pair(texels.offset, old_offset),
                    rotation,
                    scale,
                }
            }
            Self::Quark { .. } => {
                self.without_quark().showing(map, plane, anchor, texture_size).into_quark()
            }
            Self::Matrix(old_rows) => {
                let [s, t] = matrix_axes(plane.normal);
                let offset = map.uv(plane.normal * plane.distance);
                Self::Matrix([0, 1].map(|index| {
                    let gradient = map.gradients[index];
                    settle_vector(
                        DVec3::new(gradient.dot(s), gradient.dot(t), offset[index]),
                        old_rows[index],
                    )
                }))
            }
        }
    }

    /// The same look in another form, as far as that form can store it.
    pub fn converted(
        &self,
        kind: ProjectionKind,
        plane: Plane,
        anchor: DVec3,
        texture_size: DVec2,
    ) -> Self {
        if kind == self.kind() {
            return *self;
        }
        if matches!(self, Self::Quark { .. }) {
            return self.without_quark().converted(kind, plane, anchor, texture_size);
        }
        let template = match (*self, Self::world_aligned(kind, plane.normal, 1.0, texture_size)) {
            (Self::Legacy { rotation, scale, .. }, Self::Valve { axes, offset, .. }) => {
                Self::Valve { axes, offset, rotation, scale }
            }
            (Self::Valve { rotation, .. }, Self::Legacy { offset, scale, .. }) => {
                Self::Legacy { offset, rotation, scale }
            }
            (_, plain) => plain,
        };
        template.showing(&self.uv_map(plane.normal, texture_size), plane, anchor, texture_size)
    }
}

/// Compilers read a scale of 0 as 1.
pub(crate) fn usable(scale: DVec2) -> DVec2 {
    scale.map(|it| if it == 0.0 { 1.0 } else { it })
}

/// The legacy texture axes for a normal, and the axis that they project along.
pub(crate) fn legacy_axes(normal: DVec3) -> ([DVec3; 2], DVec3) {
    let candidates = [
        ([DVec3::X, DVec3::NEG_Y], DVec3::Z),
        ([DVec3::Y, DVec3::NEG_Z], DVec3::X),
        ([DVec3::X, DVec3::NEG_Z], DVec3::Y),
    ];
    candidates[1..].iter().fold(candidates[0], |best, &later| {
        if later.1.dot(normal).abs() > best.1.dot(normal).abs() + PROJECTION_AXIS_LEAD {
            later
        } else {
            best
        }
    })
}

pub(crate) fn matrix_axes(normal: DVec3) -> [DVec3; 2] {
    /// The compiler's own threshold for a floor or a ceiling.
    const LEVEL: f64 = 1e-6;
    let is_level = normal.x.abs() < LEVEL && normal.y.abs() < LEVEL;
    let s = if is_level { DVec3::Y } else { DVec3::Z.cross(normal).normalize() };
    [s, s.cross(normal)]
}

/// Two answers fit, half a turn apart; this gives the one nearer `old_rotation`.
fn legacy_turn_and_scale(texels: &UvMap, normal: DVec3, old_rotation: f64) -> (f64, DVec2) {
    let (axes, along) = legacy_axes(normal);
    let in_plane = axes.map(|axis| axis - along * (axis.dot(normal) / along.dot(normal)));
    let [u_row, v_row] =
        texels.gradients.map(|gradient| DVec2::from(in_plane.map(|step| gradient.dot(step))));
    let angle = (-u_row.y).atan2(u_row.x).to_degrees();
    let change = tidy(angle - old_rotation + 90.0).rem_euclid(180.0) - 90.0;
    let candidates = [old_rotation + change, old_rotation + change + 180.0].map(|rotation| {
        let (sine, cosine) = sin_cos_degrees(rotation);
        let scale =
            DVec2::new(u_row.dot(DVec2::new(cosine, -sine)), v_row.dot(DVec2::new(sine, cosine)))
                .recip();
        (rotation, scale.map(|it| if it.is_normal() { it } else { 1.0 }))
    });
    // After a real turn, two negative scales are a needless way to say half a turn.
    let (rotation, scale) =
        candidates[usize::from(change != 0.0 && candidates[0].1.max_element() < 0.0)];
    (if change == 0.0 { rotation } else { rotation.rem_euclid(360.0) }, scale)
}

/// Keeps the old number when only noise differs, and otherwise rounds the noise away.
pub(crate) fn settle(new: f64, old: f64) -> f64 {
    /// A brushDef gradient is about 0.001 and multiplies coordinates of 60,000.
    const DECIMALS: f64 = 1e12;
    if (new - old).abs() <= 1e-10 * old.abs().max(1e-3) {
        old
    } else if new.abs() < 1.0 && (tidy(new) - new).abs() > 1e-11 {
        (new * DECIMALS).round() / DECIMALS
    } else {
        tidy(new)
    }
}

pub(crate) fn settle_pair(new: DVec2, old: DVec2) -> DVec2 {
    DVec2::new(settle(new.x, old.x), settle(new.y, old.y))
}

pub(crate) fn settle_vector(new: DVec3, old: DVec3) -> DVec3 {
    DVec3::new(settle(new.x, old.x), settle(new.y, old.y), settle(new.z, old.z))
}
