//! One entity as the game finds it in the compiled map.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use glam::{DAffine3, DMat3, DVec3, EulerRot, Vec3};
use jamb_assets::clip_model::{ClipModel, spawn_axes};
use jamb_assets::profile::{Profile, read_number, spawn_angles};
use jamb_document::{Entity, EntityId};

use crate::collision::{Contents, Shape, Solid, Tracing};
use crate::math::{Bounds, Pose};

/// Classes that do nothing in a running game, or nothing but mark a place, by how they start.
const INERT_CLASSES: [&str; 12] = [
    "worldspawn",
    "func_group",
    "func_detail",
    "func_static",
    "func_illusionary",
    "light",
    "info_",
    "pos_",
    "path_corner",
    "misc_model",
    "misc_teleporter_dest",
    "target_position",
];

/// Brush classes that the player passes through, by how they start.
const PASSABLE_CLASSES: [&str; 9] = [
    "trigger_",
    "sensor_",
    "env_afx_",
    "func_areaportal",
    "func_illusionary",
    "func_detail_illusionary",
    "func_ladder",
    "func_water",
    "func_door",
];

pub struct LevelEntity {
    pub id: EntityId,
    /// In lower case.
    pub class: String,
    /// The class whose code the game runs for it. Empty if the game removes it, or lacks its class.
    pub spawn_class: String,
    pub keys: Entity,
    /// What its id Tech 4 definition gives, by lower-case key.
    pub(crate) inherited: Option<Arc<BTreeMap<String, String>>>,
    /// Where the game spawns it.
    pub origin: Vec3,
    /// The same, before it is rounded to 32 bits.
    pub spawn_point: DVec3,
    /// The point of the drawn brushes that the game puts at `origin`.
    pub pivot: DVec3,
    /// How the editor has already turned it: a model is drawn at its angles, and brushes are not.
    pub(crate) drawn_axes: DMat3,
    /// Whether it has brushes or patches of its own outside the world, or is a mover that is a model.
    pub has_model: bool,
    /// Whether the profile says that its brushes do not stop the player.
    pub(crate) is_passable: bool,
    /// Whether an id Tech 4 model, or a box in its keys, gives it its shape.
    pub(crate) has_clip_model: bool,
    /// About the pivot, and a unit larger than the brushes on every side.
    pub local_bounds: Bounds,
    /// About the pivot.
    pub shape: Shape,
    /// Its index in the level's movers.
    pub mover: Option<usize>,
    /// Whether an area portal brush of the world touches it. Finding out walks the map's brushes.
    pub(crate) touches_area_portal: LazyLock<bool, Box<dyn FnOnce() -> bool + Send>>,
}

impl LevelEntity {
    pub fn number(&self, key: &str) -> Option<f32> {
        self.value(key).map(|text| read_number(text) as f32)
    }

    /// The map's value, or else its definition's.
    pub fn value(&self, key: &str) -> Option<&str> {
        let inherited = || Some(self.inherited.as_ref()?.get(&key.to_ascii_lowercase())?.as_str());
        self.keys.get(key).or_else(inherited)
    }

    pub(crate) fn values<'a>(&'a self) -> impl Fn(&str) -> Option<&'a str> {
        |key| self.value(key)
    }

    /// The pitch, yaw and roll with which id Tech 4 spawns it.
    pub(crate) fn spawn_axes_angles(&self) -> Vec3 {
        if self.value("rotation").is_none() {
            return Vec3::Y * self.number("angle").unwrap_or(0.0);
        }
        let (yaw, pitch, roll) =
            glam::DQuat::from_mat3(&spawn_axes(&self.values())).normalize().to_euler(EulerRot::ZYX);
        DVec3::new(pitch, yaw, roll).map(f64::to_degrees).as_vec3()
    }

    /// Gives an entity without brushes its shape.
    pub(crate) fn set_clip_model(&mut self, model: ClipModel) {
        let [min, max] = model.mesh.bounds.map(|corner| corner.as_vec3());
        self.local_bounds = Bounds { min, max }.grown(Vec3::ONE);
        self.has_clip_model = true;
        self.drawn_axes = model.axes;
        let solid = |triangle| Solid::from_triangle(triangle, Contents::Solid);
        self.shape = Shape::lazy(Tracing::BRUSHES, move || {
            model.mesh.triangles.iter().copied().filter_map(solid).collect()
        });
    }

    /// For a key whose 0 means the default.
    pub fn nonzero(&self, key: &str) -> Option<f32> {
        self.number(key).filter(|number| *number != 0.0)
    }

    /// The name that makes a door wait to be fired, and that a team's leader may take over.
    pub(crate) fn team_name(&self, profile: &Profile) -> Option<&str> {
        if profile.server.any_name_counts {
            profile.links.name_keys().find_map(|key| self.keys.get(key))
        } else {
            self.keys.get(&profile.links.name_key)
        }
    }

    /// From `angles` or `angle`.
    pub fn angles(&self) -> Vec3 {
        spawn_angles(&self.keys.keys()).as_vec3()
    }

    /// About the pivot, and exactly as large as the brushes.
    pub fn drawn_bounds(&self) -> Bounds {
        self.local_bounds.grown(Vec3::NEG_ONE)
    }

    /// Takes the brushes from where they are drawn to where they are at `pose`.
    pub fn world_from_drawn(&self, pose: Pose) -> DAffine3 {
        pose.world_from_local()
            * DAffine3::from_mat3(self.drawn_axes.inverse())
            * DAffine3::from_translation(-self.pivot)
    }

    pub fn is_inert(&self) -> bool {
        INERT_CLASSES.iter().any(|start| self.class.starts_with(start))
    }

    /// Whether it stands still and stops the player. A door class that the game lacks does not:
    /// the game would not spawn it.
    pub fn is_scenery(&self) -> bool {
        self.has_model
            && self.mover.is_none()
            && !self.is_passable
            && !self.spawn_class.is_empty()
            && !PASSABLE_CLASSES.iter().any(|start| self.class.starts_with(start))
    }
}
