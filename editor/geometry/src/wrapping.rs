//! Carrying one face's texture over to another: projected straight on, or folded round the edge.

use glam::{DMat3, DQuat, DVec3};

use crate::tolerance::SAME_DIRECTION;
use crate::{FaceUvFrame, Plane, Projection, Transform, UvMap};

/// A texture projected at a more glancing angle than this cosine is only streaks.
const GLANCING: f64 = 0.05;

impl UvMap {
    /// The texture on `from`, folded about the line where that plane meets `to`. Planes that face
    /// opposite ways are folded about an upright line through `near`.
    pub fn wrapped(&self, from: Plane, to: Plane, near: DVec3) -> Self {
        let seam = from.normal.cross(to.normal);
        let (turn, about) = if seam.length() > SAME_DIRECTION.sqrt() {
            let on_seam = (to.normal * from.distance - from.normal * to.distance).cross(seam);
            let angle = from.normal.angle_between(to.normal);
            (DQuat::from_axis_angle(seam.normalize(), angle), on_seam / seam.length_squared())
        } else if from.normal.dot(to.normal) > 0.0 {
            return *self;
        } else {
            (DQuat::from_axis_angle(from.tangents()[1], std::f64::consts::PI), near)
        };
        self.transformed(&Transform::linear(DMat3::from_quat(turn), about))
    }
}

impl FaceUvFrame {
    /// What `target` needs for this face's texture to run on round the edge between them.
    pub fn wrapped_onto(&self, target: &Self) -> UvMap {
        let map = self.projection.uv_map(self.plane.normal, self.texture_size);
        map.wrapped(self.plane, target.plane, self.center)
    }

    /// The projection that shines this face's texture onto `target`. `None` when it would only
    /// graze it.
    pub fn projected_onto(&self, target: &Self) -> Option<Projection> {
        let map = self.projection.uv_map(self.plane.normal, self.texture_size);
        let beam = map.gradients[0].cross(map.gradients[1]).normalize_or_zero();
        match self.projection {
            // These choose their own axis on each face, so they never graze.
            Projection::Legacy { .. } => Some(self.projection),
            _ if beam.dot(target.plane.normal).abs() < GLANCING => None,
            _ => {
                Some(self.projection.showing(&map, target.plane, target.center, self.texture_size))
            }
        }
    }
}
