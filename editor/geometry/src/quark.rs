//! QuArK's texture alignment, which a file keeps in the three points of a face's plane.

use glam::{DVec2, DVec3};

use crate::projection::settle_vector;
use crate::tolerance::{SAME_TEXELS, UNBOUNDED, tidy_point};
use crate::{Plane, Projection, UvMap};

/// How far across and up the texture the second and third points lie, as ericw-tools reads them.
const TEXELS_APART: f64 = 128.0;

impl Projection {
    /// From the points at the texture's corner, across it, and up it. `None` when they are in line.
    pub fn from_quark_points([corner, across, up]: [DVec3; 3]) -> Option<Self> {
        let right = (across - corner) / TEXELS_APART;
        let down = (corner - up) / TEXELS_APART;
        let normal = right.cross(down);
        let gradients =
            [down.cross(normal), normal.cross(right)].map(|it| it / normal.length_squared());
        let scale = DVec2::from(gradients.map(DVec3::length_recip));
        scale.is_finite().then(|| Self::Quark {
            axes: gradients.map(|it| settle_vector(it.normalize(), DVec3::ZERO)),
            offset: -DVec2::from(gradients.map(|it| it.dot(corner))),
            rotation: 0.0,
            scale,
        })
    }

    /// The same look, with Valve 220's axes in place of QuArK's points.
    pub fn without_quark(self) -> Self {
        match self {
            Self::Quark { axes, offset, rotation, scale } => {
                Self::Valve { axes, offset, rotation, scale }
            }
            other => other,
        }
    }

    /// Undoes [`Self::without_quark`].
    pub(crate) fn into_quark(self) -> Self {
        match self {
            Self::Valve { axes, offset, rotation, scale } => {
                Self::Quark { axes, offset, rotation, scale }
            }
            other => other,
        }
    }
}

/// These take a map to texels.
impl UvMap {
    /// The points on `plane` at the texture's corner, across it, and up it. `None` when the
    /// texture is edge on to the plane, or so nearly that they would lie outside any world.
    pub fn quark_points(&self, plane: Plane) -> Option<[DVec3; 3]> {
        let [right, down] = self.steps_on(plane)?;
        let on_plane = plane.project(DVec3::ZERO);
        let texel = self.uv(on_plane);
        let corner = on_plane - right * texel.x - down * texel.y;
        let points = [corner, corner + right * TEXELS_APART, corner - down * TEXELS_APART];
        points.iter().all(|it| it.abs().max_element() < UNBOUNDED).then(|| points.map(tidy_point))
    }

    /// Whether these points, in the order of [`Self::quark_points`], already say this map.
    pub fn has_quark_points(&self, points: [DVec3; 3]) -> bool {
        /// An error at the points grows over a face that is many times their span.
        const MARGIN: f64 = 0.01;
        let wanted = [DVec2::ZERO, DVec2::X * TEXELS_APART, DVec2::NEG_Y * TEXELS_APART];
        let mut pairs = points.into_iter().zip(wanted);
        pairs.all(|(point, texel)| self.uv(point).distance(texel) < SAME_TEXELS * MARGIN)
    }
}
