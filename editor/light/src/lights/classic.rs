//! A point of light as ericw-tools and sdHLRAD work it out.

use glam::Vec3;

use super::sample::{ENDLESS, Receiver, Sample};
use crate::math::fingerprint;

/// An amount below this is lost in a tile's sums.
pub(crate) const FAINTEST: f32 = 0.004;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Falloff {
    /// What is lost with each unit.
    Linear(f32),
    Inverse,
    /// Of the distance plus `offset`, or of `nearest` if that is more.
    InverseSquare {
        offset: f32,
        nearest: f32,
    },
    /// The inverse square from this distance on, and nothing nearer.
    Beyond(f32),
}

/// How a light's strength depends on the cosine off its axis.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Beam {
    pub axis: Vec3,
    /// It fades out from the first of these cosines to the second.
    pub inner: f32,
    pub outer: f32,
    /// The share of it that is multiplied by that cosine.
    pub angle_share: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ClassicLight {
    pub origin: Vec3,
    /// Not negative.
    pub intensity: f32,
    pub falloff: Falloff,
    /// The share of it that is multiplied by the cosine at the sample.
    pub angle_share: f32,
    pub beam: Option<Beam>,
    /// An amount of this or less is dropped.
    pub cutoff: f32,
}

impl Beam {
    /// All that is in front of a surface.
    pub fn ahead(axis: Vec3, angle_share: f32) -> Self {
        Self { axis, inner: -0.01, outer: -0.01, angle_share }
    }
}

impl ClassicLight {
    /// Light that falls off by the inverse square and the cosine.
    pub fn physical(origin: Vec3, intensity: f32, nearest: f32) -> Self {
        Self {
            origin,
            intensity,
            falloff: Falloff::InverseSquare { offset: 0.0, nearest },
            angle_share: 1.0,
            beam: None,
            cutoff: FAINTEST,
        }
    }

    pub fn fingerprint(&self) -> u64 {
        let (kind, first, second) = match self.falloff {
            Falloff::Linear(loss) => (0, loss, 0.0),
            Falloff::Inverse => (1, 0.0, 0.0),
            Falloff::InverseSquare { offset, nearest } => (2, offset, nearest),
            Falloff::Beyond(nearest) => (3, 0.0, nearest),
        };
        let Beam { axis, inner, outer, angle_share } =
            self.beam.unwrap_or(Beam::ahead(Vec3::ZERO, 0.0));
        let numbers = [
            self.intensity,
            self.angle_share,
            self.cutoff,
            first,
            second,
            inner,
            outer,
            angle_share,
        ];
        fingerprint(kind, numbers.into_iter().chain(self.origin.to_array()).chain(axis.to_array()))
    }

    pub fn reach(&self) -> f32 {
        let reach = match self.falloff {
            Falloff::Linear(loss) => self.intensity / loss,
            Falloff::Inverse => self.intensity / self.cutoff,
            Falloff::InverseSquare { .. } | Falloff::Beyond(_) => {
                (self.intensity / self.cutoff).sqrt()
            }
        };
        reach.min(ENDLESS)
    }

    /// False when the whole box is behind its beam.
    pub fn may_face(&self, center: Vec3, half_size: Vec3) -> bool {
        self.beam.is_none_or(|Beam { axis, outer, .. }| {
            let farthest = (center - self.origin).length() + half_size.length();
            let ahead = axis.dot(center - self.origin) + axis.abs().dot(half_size);
            ahead >= outer.min(0.0) * farthest
        })
    }

    /// What arrives if nothing is in the way, and where the shadow ray ends.
    #[inline]
    pub fn amount(&self, sample: Sample, receiver: &Receiver) -> Option<(f32, Vec3)> {
        let towards = self.origin - sample.position;
        let distance = towards.length().max(0.01);
        let direction = towards / distance;
        let mut amount = match self.falloff {
            Falloff::Linear(loss) => self.intensity - distance * loss,
            Falloff::Inverse => self.intensity / distance,
            Falloff::InverseSquare { offset, nearest } => {
                self.intensity / (distance + offset).max(nearest).powi(2)
            }
            Falloff::Beyond(nearest) if distance < nearest => return None,
            Falloff::Beyond(_) => self.intensity / (distance * distance),
        };
        amount *= sample.angle_term(receiver, direction, self.angle_share);
        if let Some(Beam { axis, inner, outer, angle_share }) = self.beam {
            let cosine = -direction.dot(axis);
            if cosine < outer {
                return None;
            } else if cosine < inner {
                amount *= (cosine - outer) / (inner - outer);
            }
            amount *= 1.0 - angle_share + angle_share * cosine;
        }
        (amount > self.cutoff).then_some((amount, self.origin))
    }
}
