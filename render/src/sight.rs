//! Tests boxes against a frame's frustum and its walls.

use glam::{DAffine3, DVec3};

use crate::draw::{WorldBox, world_box};
use crate::runs::Run;
use crate::{Frame, Instance, Occluder, Projector};

/// What one frame can see of one showing of a mesh.
#[derive(Clone, Copy)]
pub(crate) struct Sight<'a> {
    pub projector: &'a Projector,
    pub occluder: Option<&'a dyn Occluder>,
    world_from_mesh: &'a DAffine3,
}

impl<'a> Sight<'a> {
    pub fn of(frame: &Frame<'a>, projector: &'a Projector, instance: &'a Instance) -> Self {
        Self { world_from_mesh: &instance.world_from_mesh, ..Self::of_world(frame, projector) }
    }

    pub fn of_world(frame: &Frame<'a>, projector: &'a Projector) -> Self {
        Self { projector, occluder: frame.occluder, world_from_mesh: &DAffine3::IDENTITY }
    }

    pub fn through_walls(self) -> Self {
        Self { occluder: None, ..self }
    }

    /// How far the nearest point of a box in the mesh is, unless none of it can be seen.
    pub fn distance(&self, min: DVec3, max: DVec3) -> Option<f64> {
        let WorldBox { centre, half_size } = world_box(self.world_from_mesh, min, max);
        let is_seen = self.projector.sees_box(centre, half_size)
            && !self.occluder.is_some_and(|it| it.hides(centre - half_size, centre + half_size));
        let camera = &self.projector.camera;
        is_seen.then(|| match self.projector.is_perspective() {
            true => ((centre - camera.eye).abs() - half_size).max(DVec3::ZERO).length(),
            false => (centre - camera.eye).dot(camera.forward),
        })
    }

    pub fn distance_to(&self, run: &Run) -> Option<f64> {
        self.distance(run.min.as_dvec3(), run.max.as_dvec3())
    }
}
