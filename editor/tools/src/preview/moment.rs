//! What a view draws of one moment of a run.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DAffine3, DQuat, DVec3, Vec4};
use jamb_document::EntityId;
use jamb_sim::Timeline;
use jamb_sim::idtech4::{IdTech4, Light};

use crate::camera::Camera;

/// The games state a field of view across a screen of this shape.
const STATED_ASPECT: f64 = 4.0 / 3.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Moment {
    /// `world_from_drawn` for each entity that may have moved.
    pub poses: BTreeMap<EntityId, DAffine3>,
    pub hidden: BTreeSet<EntityId>,
    pub lights: Vec<Light>,
    /// The colour and opacity laid over a first-person view.
    pub fade: Vec4,
}

impl Moment {
    pub fn of(timeline: &Timeline) -> Self {
        let (level, movers) = (timeline.level(), timeline.movers());
        let bodies = movers.iter().filter(|mover| level.entities[mover.entity].has_model);
        let poses = bodies.map(|mover| (mover.id, mover.world_from_drawn)).collect();
        let mut moment = Self { poses, ..Self::default() };
        let Some(engine) = timeline.simulation().engine::<IdTech4>() else { return moment };
        moment.fade = engine.fade();
        for prop in engine.props(level) {
            let id = level.entities[prop.entity].id;
            moment.poses.extend(prop.world_from_drawn.map(|pose| (id, pose)));
            moment.hidden.extend((!prop.is_visible).then_some(id));
            moment.lights.extend(prop.light);
        }
        moment
    }
}

/// The player's eyes, or a script's camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    pub camera: Camera,
    /// Degrees; positive leans to the right.
    pub roll: f64,
    /// Only a script's camera has one of its own.
    pub vertical_fov_degrees: Option<f64>,
}

impl Viewpoint {
    pub fn of(timeline: &Timeline) -> Option<Self> {
        let Some(scripted) = timeline.simulation().engine::<IdTech4>().and_then(IdTech4::camera)
        else {
            let eye = timeline.eye()?;
            let camera = Camera::perspective(eye.position, eye.yaw, eye.pitch);
            return Some(Self { camera, roll: 0.0, vertical_fov_degrees: None });
        };
        let angles = scripted.pose.angles.as_dvec3();
        let half_across = f64::from(scripted.field_of_view).clamp(1.0, 170.0).to_radians() / 2.0;
        let pitch = (angles.x + 180.0).rem_euclid(360.0) - 180.0;
        Some(Self {
            camera: Camera::perspective(scripted.pose.position.as_dvec3(), angles.y, pitch),
            roll: angles.z,
            vertical_fov_degrees: Some(
                2.0 * (half_across.tan() / STATED_ASPECT).atan().to_degrees(),
            ),
        })
    }

    pub fn is_scripted(&self) -> bool {
        self.vertical_fov_degrees.is_some()
    }

    pub fn up(&self) -> DVec3 {
        DQuat::from_axis_angle(self.camera.forward(), self.roll.to_radians()) * self.camera.up()
    }
}
