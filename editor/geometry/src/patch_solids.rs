//! Closing a patch up: caps over its curved ends, and a back and rims that give it thickness.
//! The new patches share its edges' control points, so no cracks show.

use std::collections::HashMap;

use glam::DVec3;

use crate::tolerance::{SAME_VERTEX, tidy_point};
use crate::{Patch, polygon};

/// Which side of a curved edge a cap fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CapSide {
    /// Within the curve, as on top of a pillar.
    Inner,
    /// Between the curve and its corners, as beside an arch.
    Outer,
}

/// An end that encloses fewer square units than this is straight.
const SMALLEST_CAP: f64 = 0.01;
/// At a sharper point than this cosine, a thickened surface stops short of the true offset.
const SHARPEST_MITRE: f64 = 0.3;

/// One of the four sides, as grid places that run anticlockwise round the front.
struct Rim {
    places: Vec<[usize; 2]>,
    /// The same places, one row or column further in.
    within: Vec<[usize; 2]>,
}

impl Patch {
    /// With each, the way that it faces. Without a `side`, caps fill what is behind the surface.
    pub fn caps(&self, side: Option<CapSide>) -> Vec<(Self, DVec3)> {
        let mut caps = Vec::new();
        for rim in self.open_rims() {
            let curve = self.positions(&rim.places);
            let area = polygon::area_vector(curve.iter().copied());
            let Some(normal) = area.try_normalize().filter(|_| area.length() > SMALLEST_CAP) else {
                continue;
            };
            let inward: DVec3 = self
                .positions(&rim.within)
                .iter()
                .zip(&curve)
                .map(|(within, on)| within - on)
                .sum();
            // A curve that lies in the surface is the outline of something flat, and no open end.
            if inward.dot(normal).abs() < SAME_VERTEX {
                continue;
            }
            let is_convex = inward.dot(normal) > 0.0;
            let facing = if is_convex { -normal } else { normal };
            let fan = |curve: &[DVec3], hub: DVec3| {
                let cap = self.strip(curve, &vec![hub; curve.len()]);
                let swept = polygon::area_vector(curve.iter().copied().chain([hub]));
                let is_outer = curve.len() == 3 && hub == curve[1];
                let front = if is_outer { normal } else { -swept };
                (if front.dot(facing) > 0.0 { cap } else { cap.inverted() }, facing)
            };
            match side.unwrap_or(if is_convex { CapSide::Inner } else { CapSide::Outer }) {
                CapSide::Inner => caps.push(fan(&curve, hub_of(&curve))),
                CapSide::Outer => {
                    let bulges = |span: &&[DVec3]| {
                        polygon::area_vector(span.iter().copied()).dot(normal) > SMALLEST_CAP
                    };
                    let spans = curve.windows(3).step_by(2).filter(bulges);
                    caps.extend(spans.map(|span| fan(span, span[1])));
                }
            }
        }
        caps
    }

    /// The back, `thickness` behind the front, and the rims that join the two.
    pub fn thickened(&self, thickness: f64) -> (Self, Vec<Self>) {
        let mut back = self.clone();
        for (point, offset) in back.points_mut().iter_mut().zip(self.unit_offsets()) {
            // Rounded to keep the file's numbers short.
            let step = (offset * thickness / SAME_VERTEX).round() * SAME_VERTEX;
            point.position = tidy_point(point.position - step);
        }
        let rims = self
            .open_rims()
            .map(|rim| self.strip(&self.positions(&rim.places), &back.positions(&rim.places)));
        let rims = rims.collect();
        (back.inverted(), rims)
    }

    /// For each control point, the move that takes the cells round it one unit forward.
    fn unit_offsets(&self) -> Vec<DVec3> {
        let key = |position: DVec3| (position / SAME_VERTEX).round().to_array().map(|it| it as i64);
        let mut normals = HashMap::<_, Vec<DVec3>>::new();
        for column in 1..self.width() {
            for row in 1..self.height() {
                let cell = self.positions(&[
                    [column - 1, row - 1],
                    [column, row - 1],
                    [column, row],
                    [column - 1, row],
                ]);
                let Some(normal) = polygon::area_vector(cell.iter().copied()).try_normalize()
                else {
                    continue;
                };
                for corner in cell {
                    let known = normals.entry(key(corner)).or_default();
                    if !known.iter().any(|it| it.abs_diff_eq(normal, SAME_VERTEX)) {
                        known.push(normal);
                    }
                }
            }
        }
        let mitre = |around: &Vec<DVec3>| {
            let mean = around.iter().sum::<DVec3>() / around.len() as f64;
            mean.normalize_or_zero() / mean.length().max(SHARPEST_MITRE)
        };
        let offset = |position| normals.get(&key(position)).map_or(DVec3::ZERO, mitre);
        self.points().iter().map(|point| offset(point.position)).collect()
    }

    /// Leaves out a seam, where two sides meet, and a side that is a single point.
    fn open_rims(&self) -> impl Iterator<Item = Rim> {
        let (width, height) = (self.width(), self.height());
        let rim = move |side: usize, depth: usize| -> Vec<[usize; 2]> {
            match side {
                0 => (0..width).map(|column| [column, depth]).collect(),
                1 => (0..height).map(|row| [width - 1 - depth, row]).collect(),
                2 => (0..width).rev().map(|column| [column, height - 1 - depth]).collect(),
                _ => (0..height).rev().map(|row| [depth, row]).collect(),
            }
        };
        let is_open = move |&side: &usize| {
            let (own, opposite) =
                (self.positions(&rim(side, 0)), self.positions(&rim((side + 2) % 4, 0)));
            let differ = |(a, b): (&DVec3, &DVec3)| !a.abs_diff_eq(*b, SAME_VERTEX);
            own.iter().zip(opposite.iter().rev()).any(differ)
                && own.iter().zip(&own[1..]).any(differ)
        };
        (0..4).filter(is_open).map(move |side| Rim { places: rim(side, 0), within: rim(side, 1) })
    }

    fn positions(&self, places: &[[usize; 2]]) -> Vec<DVec3> {
        places.iter().map(|&[column, row]| self.point(column, row).position).collect()
    }

    /// Straight across from one of this patch's rims to `far`, continuing its front.
    fn strip(&self, rim: &[DVec3], far: &[DVec3]) -> Self {
        let mut strip = Self::from_positions(self.material, [rim.len(), 3], |column, row| {
            far[column].lerp(rim[column], row as f64 / 2.0)
        });
        strip.subdivisions = self.subdivisions.map(|[across, along]| [across.max(along), 1]);
        strip
    }
}

/// The point that an inner cap fans out from: the corner opposite a bevel's, the middle of a
/// ring, or else half way between the ends.
fn hub_of(curve: &[DVec3]) -> DVec3 {
    let (first, last) = (curve[0], curve[curve.len() - 1]);
    if let [_, corner, _] = curve {
        first + last - corner
    } else if first.abs_diff_eq(last, SAME_VERTEX) {
        curve[1..].iter().sum::<DVec3>() / (curve.len() - 1) as f64
    } else {
        first.midpoint(last)
    }
}
