//! Point lights and spotlights.

use glam::{DVec3, Vec3};
use jamb_geometry::Aabb;

use super::sample::{ENDLESS, Receiver, Sample};
use crate::math::fingerprint;
use crate::surfaces::Solids;

/// What a `light` of 1 gives at a distance of 1.
const POINT_SCALE: f32 = 7500.0;
/// What a linear `light` of 1 gives at its origin.
const LINEAR_SCALE: f32 = POINT_SCALE / 8000.0;
/// Nothing is brighter than it is at this distance.
const NEAREST: f32 = 16.0;
/// The width of a spotlight's soft rim.
const CONE_RIM: f32 = 32.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct PointLight {
    pub origin: Vec3,
    /// Above 0.
    pub intensity: f32,
    /// What a linear light loses with each unit. `None` is the inverse square.
    pub fade: Option<f32>,
    /// What the cosine is divided by. `None` takes no notice of the angle.
    pub angle_scale: Option<f32>,
    pub extra_distance: f32,
    /// An amount of this or less is dropped.
    pub cutoff: f32,
    /// A spotlight's axis, and its radius at a distance of 1.
    pub cone: Option<(Vec3, f32)>,
}

impl PointLight {
    pub fn new(origin: Vec3, intensity: f32) -> Self {
        Self {
            origin,
            intensity,
            fade: None,
            angle_scale: Some(1.0),
            extra_distance: 0.0,
            cutoff: 1.0,
            cone: None,
        }
    }

    pub fn fingerprint(&self) -> u64 {
        let Self { origin, intensity, fade, angle_scale, extra_distance, cutoff, cone } = *self;
        let (axis, spread) = cone.unwrap_or_default();
        let [fade, angle_scale] = [fade, angle_scale].map(Option::unwrap_or_default);
        let numbers = [intensity, fade, angle_scale, extra_distance, cutoff, spread];
        fingerprint((), numbers.into_iter().chain(origin.to_array()).chain(axis.to_array()))
    }

    pub fn reach(&self) -> f32 {
        let reach = match self.fade {
            Some(fade) => (self.intensity * LINEAR_SCALE - self.cutoff) / fade,
            None => (self.intensity * POINT_SCALE / self.cutoff).sqrt(),
        };
        reach.clamp(0.0, ENDLESS)
    }

    /// What arrives if nothing is in the way, and where the shadow ray ends.
    #[inline]
    pub fn amount(&self, sample: Sample, receiver: &Receiver) -> Option<(f32, Vec3)> {
        let towards = self.origin - sample.position;
        let height = receiver.cosine(towards.dot(sample.normal));
        if height < 0.0 {
            return None;
        }
        let squared = towards.length_squared();
        let cosine = height / squared.sqrt().max(1e-6);
        let angle = self.angle_scale.map_or(1.0, |scale| (cosine / scale).min(1.0));
        let distance = (squared + self.extra_distance * self.extra_distance).sqrt().max(NEAREST);
        let mut amount = match self.fade {
            Some(fade) => (self.intensity * LINEAR_SCALE * angle - distance * fade).max(0.0),
            None => self.intensity * POINT_SCALE * angle / (distance * distance),
        };
        if let Some((axis, spread)) = self.cone {
            let along = -towards.dot(axis);
            let aside = (towards + axis * along).length();
            amount *= ((along.max(0.0) * spread - aside) / CONE_RIM).clamp(0.0, 1.0);
        }
        (amount > self.cutoff).then_some((amount, self.origin))
    }
}

/// Where q3map2 moves a buried light to; `None` when it is lost.
pub(super) fn unburied(origin: Vec3, solids: &Solids) -> Option<Vec3> {
    const OFFSETS: [f64; 4] = [0.0, 0.0, 2.0, -2.0];
    let mut origin = origin.as_dvec3();
    if solids.within(Aabb::from_points([origin])).is_free(origin) {
        return Some(origin.as_vec3());
    }
    // The moves add up.
    let solids = solids.within(Aabb::around(origin, DVec3::splat(64.0)));
    let mut is_free = false;
    for attempt in 0..64 {
        let offset = DVec3::from([16, 4, 1].map(|period| OFFSETS[attempt / period % 4]));
        is_free = solids.is_free(origin + offset);
        if is_free {
            origin += offset;
        }
    }
    is_free.then(|| origin.as_vec3())
}
