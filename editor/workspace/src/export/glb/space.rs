//! From a map's units and axes to glTF's.

use glam::{DAffine3, DQuat, DVec3};
use serde_json::{Value, json};

use crate::export::meshes::y_up;

#[derive(Clone, Copy)]
pub(super) struct Space {
    pub units_per_metre: f64,
}

impl Space {
    pub fn point(self, point: DVec3) -> [f32; 3] {
        (y_up(point) / self.units_per_metre).as_vec3().into()
    }

    /// A node with this transform, which leaves out what is the default.
    pub fn node(self, name: &str, parent_from_node: &DAffine3) -> Value {
        let (scale, rotation, translation) = parts(parent_from_node);
        let mut node = json!({ "name": name });
        if translation != DVec3::ZERO {
            node["translation"] = json!(self.point(translation));
        }
        if !rotation.abs_diff_eq(DQuat::IDENTITY, 1e-9) {
            node["rotation"] = json!(quaternion(rotation));
        }
        if !scale.abs_diff_eq(DVec3::ONE, 1e-9) {
            node["scale"] = json!([scale.x, scale.z, scale.y]);
        }
        node
    }
}

pub(super) fn quaternion(rotation: DQuat) -> [f32; 4] {
    y_up(rotation.xyz()).extend(rotation.w).as_vec4().into()
}

/// Scale, rotation and translation. A transform that flattens everything has no rotation.
pub(super) fn parts(transform: &DAffine3) -> (DVec3, DQuat, DVec3) {
    let (scale, rotation, translation) = transform.to_scale_rotation_translation();
    let rotation = rotation.normalize();
    let finite = |vector: DVec3| if vector.as_vec3().is_finite() { vector } else { DVec3::ZERO };
    (
        finite(scale),
        if rotation.is_finite() { rotation } else { DQuat::IDENTITY },
        finite(translation),
    )
}
