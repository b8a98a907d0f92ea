//! The curves that movers follow, walked by arc length.

use glam::{DVec3, Vec3};
use jamb_script::{direction_angles, leading_number};

use super::keys::Keys;

const SAMPLES_PER_SEGMENT: usize = 128;
/// Far more than a key's value can hold in the game.
const MAX_POINTS: usize = 1024;

/// Weights of the four points around a segment, for the powers 0 to 3 of the parameter.
type Basis = [[f64; 4]; 4];
const CATMULL_ROM: (Basis, f64) =
    ([[0., 2., 0., 0.], [-1., 0., 1., 0.], [2., -5., 4., -1.], [-1., 3., -3., 1.]], 2.0);
const B_SPLINE: (Basis, f64) =
    ([[1., 4., 1., 0.], [-3., 0., 3., 0.], [3., -6., 3., 0.], [-1., 3., -3., 1.]], 6.0);

#[derive(Debug)]
pub struct Spline {
    /// Each segment's cubic, lowest power first.
    segments: Vec<[DVec3; 4]>,
    /// The length up to each sample.
    lengths: Vec<f64>,
}

impl Spline {
    /// From an entity's `curve_KIND` key: `n ( x y z ... )`.
    pub fn from_keys(keys: &Keys) -> Option<Self> {
        let (key, value) = keys.with_prefix("curve_").next()?;
        let (basis, divisor) =
            if key.eq_ignore_ascii_case("curve_CatmullRomSpline") { CATMULL_ROM } else { B_SPLINE };
        let (count, list) = value.split_once('(')?;
        let numbers: Vec<_> = list
            .split(')')
            .next()?
            .split_whitespace()
            .map(|word| f64::from(leading_number(word)))
            .collect();
        let count = (leading_number(count) as usize).min(MAX_POINTS);
        let mut points: Vec<_> =
            numbers.chunks_exact(3).take(count).map(DVec3::from_slice).collect();
        let (&[first, second], &[before_last, last]) =
            (points.first_chunk()?, points.last_chunk()?);
        points.insert(0, 2.0 * first - second);
        points.push(2.0 * last - before_last);
        let blend = |weights: [f64; 4], around: &[DVec3]| {
            weights.iter().zip(around).map(|(weight, point)| weight * point).sum::<DVec3>()
                / divisor
        };
        let segments =
            points.windows(4).map(|around| basis.map(|weights| blend(weights, around))).collect();
        let mut spline = Self { segments, lengths: vec![0.0] };
        let (step, mut length) = (1.0 / SAMPLES_PER_SEGMENT as f64, 0.0);
        for sample in 0..spline.segments.len() * SAMPLES_PER_SEGMENT {
            length += spline.evaluate((sample as f64 + 0.5) * step).1.length() * step;
            spline.lengths.push(length);
        }
        Some(spline)
    }

    pub fn segment_count(&self) -> usize {
        self.segments.len()
    }

    /// The point and the tangent; the parameter counts segments.
    fn evaluate(&self, parameter: f64) -> (DVec3, DVec3) {
        let index = (parameter as usize).min(self.segments.len() - 1);
        let ([a, b, c, d], t) = (self.segments[index], parameter - index as f64);
        (a + (b + (c + d * t) * t) * t, b + (2.0 * c + 3.0 * d * t) * t)
    }

    /// The position at a share of the whole length, and the angles that face along the curve there.
    pub fn at(&self, share: f64) -> (Vec3, Vec3) {
        let last = self.lengths.len() - 1;
        let length = share.clamp(0.0, 1.0) * self.lengths[last];
        let after = self.lengths.partition_point(|sample| *sample <= length).clamp(1, last);
        let (low, high) = (self.lengths[after - 1], self.lengths[after]);
        let between = if high > low { (length - low) / (high - low) } else { 0.0 };
        let (point, tangent) =
            self.evaluate(((after - 1) as f64 + between) / SAMPLES_PER_SEGMENT as f64);
        (point.as_vec3(), direction_angles(tangent.as_vec3()))
    }
}
