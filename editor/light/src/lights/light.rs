//! One light, and what it gives to a point.

use glam::{DVec3, Vec3};
use jamb_document::EntityId;
use jamb_geometry::{Aabb, MaterialName};

use super::area::AreaLight;
use super::classic::ClassicLight;
use super::point::PointLight;
use super::sample::{ENDLESS, Receiver, Sample};
use crate::math::fingerprint;
use crate::rays::{Ray, Tracer};
use crate::tone::Layer;

/// What a mapper would edit to change a light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Source {
    Entity(EntityId),
    /// A sky or a surface light.
    Material(MaterialName),
    Bounce,
}

#[derive(Clone, Debug)]
pub(crate) struct Light {
    pub source: Source,
    /// Negative for a light that darkens.
    pub colour: Vec3,
    pub kind: Kind,
    pub layer: Layer,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Point(PointLight),
    Area(AreaLight),
    Classic(ClassicLight),
    /// sdHLRAD's diffuse light from the whole sky, which is gathered along with the bounces.
    Dome,
    /// `towards` points at it. With a `sky`, it shines through that shader alone.
    Sun {
        towards: Vec3,
        intensity: f32,
        sky: Option<MaterialName>,
        /// The share of it that is multiplied by the cosine.
        angle_share: f32,
    },
}

impl Light {
    pub fn new(source: Source, colour: Vec3, kind: Kind) -> Self {
        Self { source, colour, kind, layer: Layer::Main }
    }

    pub fn fingerprint(&self) -> u64 {
        let shape = match &self.kind {
            Kind::Point(point) => point.fingerprint(),
            Kind::Area(area) => area.fingerprint,
            Kind::Classic(light) => light.fingerprint(),
            Kind::Dome => 0,
            &Kind::Sun { towards, intensity, sky, angle_share } => {
                fingerprint(sky, [towards.x, towards.y, towards.z, intensity, angle_share])
            }
        };
        fingerprint((self.source, self.layer, shape), self.colour.to_array())
    }

    /// Where its shadow rays end and how far it reaches; `None` for a sun.
    fn envelope(&self) -> Option<(DVec3, f64)> {
        match &self.kind {
            Kind::Point(point) => Some((point.origin.as_dvec3(), point.reach().into())),
            Kind::Area(area) => Some((area.origin.as_dvec3(), area.reach.into())),
            Kind::Classic(light) => Some((light.origin.as_dvec3(), light.reach().into())),
            Kind::Dome => Some((DVec3::ZERO, 0.0)),
            Kind::Sun { .. } => None,
        }
    }

    /// Holds all that it can light.
    pub fn bounds(&self) -> Aabb {
        let (center, reach) = self.envelope().unwrap_or((DVec3::ZERO, ENDLESS.into()));
        Aabb::around(center, DVec3::splat(reach))
    }

    /// False only if it gives nothing to any of the receiver's samples in `region`.
    pub fn may_reach(&self, region: Aabb, receiver: &Receiver) -> bool {
        let (center, half_size) = (region.center(), region.size() / 2.0 + 0.1);
        let is_in_range = self.envelope().is_none_or(|(origin, reach)| {
            ((origin - center).abs() - half_size).max(DVec3::ZERO).length_squared() < reach * reach
        });
        let is_in_front = receiver.normal.filter(|_| !receiver.is_two_sided).is_none_or(|normal| {
            let normal = normal.as_dvec3();
            normal.dot(self.ray_end(center) - center) + normal.abs().dot(half_size) >= 0.0
        });
        let is_facing = match &self.kind {
            Kind::Area(area) => area.may_face(center.as_vec3(), half_size.as_vec3()),
            Kind::Classic(light) => light.may_face(center.as_vec3(), half_size.as_vec3()),
            _ => true,
        };
        is_in_range && is_in_front && is_facing
    }

    /// Where the shadow ray from `point` ends.
    pub fn ray_end(&self, point: DVec3) -> DVec3 {
        match &self.kind {
            Kind::Point(light) => light.origin.as_dvec3(),
            Kind::Area(light) => light.origin.as_dvec3(),
            Kind::Classic(light) => light.origin.as_dvec3(),
            Kind::Dome => point,
            Kind::Sun { towards, .. } => point + (towards * ENDLESS).as_dvec3(),
        }
    }

    /// In lightmap bytes.
    #[inline]
    pub fn shine_on(&self, sample: Sample, receiver: &Receiver, tracer: &mut Tracer) -> Vec3 {
        let arriving = match self.kind {
            Kind::Point(ref point) => point.amount(sample, receiver),
            Kind::Area(ref area) => area.amount(sample, receiver),
            Kind::Classic(ref light) => light.amount(sample, receiver),
            Kind::Dome => None,
            Kind::Sun { towards, intensity, sky, angle_share } => {
                let term = sample.angle_term(receiver, towards, angle_share);
                if term <= 0.0 {
                    return Vec3::ZERO;
                }
                let ray = Ray { origin: sample.position, direction: towards, length: ENDLESS };
                return self.colour * (intensity * term) * tracer.sun_transmission(ray, sky);
            }
        };
        let Some((amount, end)) = arriving else { return Vec3::ZERO };
        let (direction, length) = (end - sample.position).normalize_and_length();
        let ray = Ray { origin: sample.position, direction, length };
        self.colour * amount * tracer.transmission(ray)
    }
}
