//! What can be read of a running map's scripts, and of what they do to the picture.

use std::sync::Arc;

use glam::{DAffine3, Vec3, Vec4};
use jamb_assets::materials::expression::PARAMETER_COUNT;
use jamb_script::{ConsoleLine, EntityNumber, Program, ThreadInfo};

use crate::level::Level;
use crate::math::Pose;

pub trait ScriptState {
    fn program(&self) -> &Arc<Program>;

    fn threads(&self) -> Box<dyn Iterator<Item = ThreadInfo> + '_>;

    /// The error that stopped the map, with its place in the script.
    fn failure(&self) -> Option<&ConsoleLine>;

    /// The name of an entity that a thread waits for.
    fn entity_name(&self, entity: EntityNumber) -> Option<&str>;

    /// The entities of `level` that are hidden, moved or shining.
    fn props(&self, level: &Level) -> Vec<ScriptedEntity>;

    /// The material parameters of each light, by entity. The colour is black while it is off.
    fn light_parameters(&self) -> Vec<(usize, [f32; PARAMETER_COUNT])>;

    /// The camera that has taken over the view, if any.
    fn camera(&self) -> Option<CameraView>;

    /// The colour to lay over the view. Its opacity is 0 when there is no fade.
    fn fade(&self) -> Vec4;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraView {
    pub pose: Pose,
    /// Across, in degrees.
    pub field_of_view: f32,
}

/// What a running level has made of an entity, beyond the pose of any body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScriptedEntity {
    pub entity: usize,
    pub is_visible: bool,
    /// For an entity without brushes that is not where the map puts it.
    pub world_from_drawn: Option<DAffine3>,
    pub light: Option<ScriptedLight>,
}

/// A light that is on, and that a script or a trigger works.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScriptedLight {
    pub position: Vec3,
    pub radius: f32,
    pub colour: Vec3,
}
