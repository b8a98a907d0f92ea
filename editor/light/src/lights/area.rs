//! A convex piece of a surface that emits light.

use std::f32::consts::{PI, TAU};

use glam::{DVec3, Vec3, Vec4};
use jamb_geometry::polygon;

use super::point::unburied;
use super::sample::{ENDLESS, Receiver, Sample};
use crate::math::{Vec3x4, fingerprint};
use crate::surfaces::Solids;

#[derive(Clone, Copy, Debug)]
pub(super) struct Emission {
    /// What a sample gets that sees nothing but the piece.
    pub power: f32,
    pub is_two_sided: bool,
    /// An amount of this or less is dropped.
    pub cutoff: f32,
    /// A sample nearer than this to the piece's plane is lit as if it were this far.
    pub nearest: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct AreaLight {
    pub origin: Vec3,
    pub reach: f32,
    pub fingerprint: u64,
    normal: Vec3,
    /// Of the plane through its origin, before that was moved out of any wall.
    plane_distance: f32,
    /// The two ends of four edges at a time. Unused lanes have no length.
    edges: Vec<[Vec3x4; 2]>,
    emission: Emission,
}

impl AreaLight {
    /// `corners` run anticlockwise seen from the front. `None` when `origin` is buried for good.
    pub(super) fn new(
        corners: &[DVec3],
        origin: DVec3,
        emission: Emission,
        solids: &Solids,
    ) -> Option<Self> {
        let (normal, area) = polygon::area_vector(corners.iter().copied()).normalize_and_length();
        let corner = |index: usize| corners.get(index).unwrap_or(&corners[0]).as_vec3();
        let edges = (0..corners.len())
            .step_by(4)
            .map(|first| [0, 1].map(|end| Vec3x4::from_fn(|lane| corner(first + lane + end))));
        let moved = unburied(origin.as_vec3(), solids)?;
        let points = corners.iter().map(|corner| corner.as_vec3()).chain([moved]);
        let mut light = Self {
            origin: moved,
            reach: ENDLESS,
            fingerprint: fingerprint(
                emission.is_two_sided,
                points.flat_map(|point| point.to_array()).chain([emission.power, emission.cutoff]),
            ),
            normal: normal.as_vec3(),
            plane_distance: normal.dot(origin) as f32,
            edges: edges.collect(),
            emission,
        };
        if emission.cutoff > 0.0 {
            light.reach = light.fast_reach(area as f32);
        }
        Some(light)
    }

    /// The first of 100, 110, 120 and so on at which a sample straight ahead is cut off.
    fn fast_reach(&self, area: f32) -> f32 {
        let distance = |step: u32| 100.0 + 10.0 * step as f32;
        let Emission { power, cutoff, .. } = self.emission;
        let as_a_point = (power * area / (PI * cutoff)).sqrt().min(ENDLESS);
        let mut range = 0..(as_a_point / 10.0) as u32;
        while !range.is_empty() {
            let middle = range.start.midpoint(range.end);
            let point = self.origin + self.normal * distance(middle);
            if self.form_factor(point, -self.normal).abs() * power <= cutoff {
                range.end = middle;
            } else {
                range.start = middle + 1;
            }
        }
        distance(range.start)
    }

    /// False when the whole box is behind it.
    pub fn may_face(&self, center: Vec3, half_size: Vec3) -> bool {
        let highest = self.normal.dot(center) + self.normal.abs().dot(half_size);
        self.emission.is_two_sided || highest - self.plane_distance >= -1.0
    }

    /// What arrives if nothing is in the way, and where the shadow ray ends.
    #[inline]
    pub fn amount(&self, sample: Sample, receiver: &Receiver) -> Option<(f32, Vec3)> {
        let Emission { power, is_two_sided, cutoff, nearest } = self.emission;
        let towards = self.origin - sample.position;
        let height = sample.position.dot(self.normal) - self.plane_distance;
        let agreement = sample.normal.dot(self.normal);
        let is_behind_piece = height < -1.0 && !is_two_sided;
        let is_coplanar = height.abs() < 3.0 && agreement > 0.9;
        let is_turned_away =
            towards.dot(sample.normal) < 0.0 || (agreement > 0.999 && !is_two_sided);
        if towards.length_squared() >= self.reach * self.reach
            || is_behind_piece
            || is_coplanar
            || (is_turned_away && !receiver.is_two_sided)
        {
            return None;
        }
        let mut point = sample.position;
        if height.abs() < nearest {
            point += self.normal * (nearest - height);
        }
        let mut amount = power * self.form_factor(point, sample.normal);
        let mut end = self.origin;
        if amount < 0.0 && (is_two_sided || receiver.is_two_sided) {
            amount = -amount;
            end -= 2.0 * self.normal;
        }
        (amount > cutoff).then_some((amount, end))
    }

    /// Lambert's formula for the share of a point's view that the polygon takes up.
    #[inline]
    fn form_factor(&self, point: Vec3, normal: Vec3) -> f32 {
        let point = Vec3x4::splat(point);
        let normal = Vec3x4::splat(normal);
        let mut sum = Vec4::ZERO;
        for &[from, to] in &self.edges {
            let from = from - point;
            let to = to - point;
            let scale = (from.dot(from) * to.dot(to)).max(Vec4::splat(1e-12)).sqrt().recip();
            sum += angle_over_sine(from.dot(to) * scale) * normal.dot(to.cross(from) * scale);
        }
        sum.element_sum() / TAU
    }
}

/// θ / sin θ from cos θ, by the series for the arc cosine in Abramowitz and Stegun, 4.4.46.
#[inline]
fn angle_over_sine(cosine: Vec4) -> Vec4 {
    const SERIES: [f32; 8] = [
        -0.001_262_491,
        0.006_670_09,
        -0.017_088_126,
        0.030_891_88,
        -0.050_174_303,
        0.088_978_99,
        -0.214_598_8,
        std::f32::consts::FRAC_PI_2,
    ];
    let size = cosine.abs().min(Vec4::ONE);
    let series = SERIES.iter().fold(Vec4::ZERO, |sum, &term| sum * size + term);
    let acute = series / (Vec4::ONE + size).sqrt();
    let is_obtuse = cosine.cmplt(Vec4::ZERO);
    if !is_obtuse.any() {
        return acute;
    }
    let sine = (Vec4::ONE - size * size).max(Vec4::splat(1e-8)).sqrt();
    Vec4::select(is_obtuse, Vec4::splat(PI) / sine - acute, acute)
}
