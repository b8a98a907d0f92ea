//! What a view draws of one moment of a run.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DAffine3, DQuat, DVec3, Vec4};
use jamb_assets::Game;
use jamb_assets::materials::expression::PARAMETER_COUNT;
use jamb_document::{EntityId, Hit, ObjectIndex};
use jamb_geometry::Ray;
use jamb_geometry::tolerance::ON_PLANE;
use jamb_sim::Timeline;
use jamb_sim::{ScriptState, ScriptedLight};

use crate::camera::Camera;

/// The games state a field of view across a screen of this shape.
const STATED_ASPECT: f64 = 4.0 / 3.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Moment {
    /// `world_from_drawn` for each entity that may have moved.
    pub poses: BTreeMap<EntityId, DAffine3>,
    pub hidden: BTreeSet<EntityId>,
    pub lights: Vec<ScriptedLight>,
    /// What scripts and triggers have made of each light's material parameters.
    pub light_parameters: BTreeMap<EntityId, [f32; PARAMETER_COUNT]>,
    /// The colour and opacity laid over a first-person view.
    pub fade: Vec4,
}

impl Moment {
    pub fn of(timeline: &Timeline) -> Self {
        let level = timeline.level();
        let movers = timeline.movers();
        let bodies = movers.iter().filter(|mover| level.entities[mover.entity].has_model);
        let poses = bodies.map(|mover| (mover.id, mover.world_from_drawn)).collect();
        let mut moment = Self { poses, ..Self::default() };
        let Some(engine) = timeline.simulation().scripts() else {
            moment.hidden.extend(movers.iter().filter(|it| !it.is_visible).map(|it| it.id));
            return moment;
        };
        moment.fade = engine.fade();
        for (entity, parameters) in engine.light_parameters() {
            moment
                .light_parameters
                .extend(level.entities.get(entity).map(|it| (it.id, parameters)));
        }
        for prop in engine.props(level) {
            let id = level.entities[prop.entity].id;
            moment.poses.extend(prop.world_from_drawn.map(|pose| (id, pose)));
            moment.hidden.extend((!prop.is_visible).then_some(id));
            moment.lights.extend(prop.light);
        }
        moment
    }

    /// Like [`ObjectIndex::hits`], with brushes found where this moment shows them.
    pub fn hits(&self, index: &ObjectIndex, game: &Game, ray: Ray) -> Vec<Hit> {
        let document = index.document();
        let mut hits = index.hits(game, ray);
        let is_away = |(id, pose): &(&EntityId, &DAffine3)| {
            !pose.abs_diff_eq(DAffine3::IDENTITY, ON_PLANE)
                && document.entity(**id).is_some()
                && !document.is_point_entity(**id)
        };
        let away: BTreeMap<_, _> = self.poses.iter().filter(is_away).collect();
        if away.is_empty() {
            return hits;
        }
        hits.retain(|hit| document.owner(hit.object).is_none_or(|id| !away.contains_key(&id)));
        for (&id, pose) in away {
            let back = pose.inverse();
            let origin = back.transform_point3(ray.origin);
            let as_drawn = Ray { origin, direction: back.transform_vector3(ray.direction) };
            let own = document
                .primitives_of(id)
                .filter_map(|(it, _)| index.hit(game, as_drawn, it.into()));
            hits.extend(own.map(|hit| Hit {
                point: ray.at(hit.distance),
                normal: pose.transform_vector3(hit.normal),
                ..hit
            }));
        }
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        hits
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
        let Some(scripted) = timeline.simulation().scripts().and_then(ScriptState::camera) else {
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
