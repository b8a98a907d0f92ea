//! How far each mover has turned or travelled, frame by frame.

use std::collections::BTreeMap;

use glam::Vec3;
use jamb_sim::{MoverState, MoverView, Sampler};

/// A plot that changes by less than this, in degrees or units, is flat.
const LEAST_CHANGE: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Degrees,
    /// From where it was at time 0.
    Distance,
}

/// How far a mover has gone at each frame. Frames in which nothing changed are left out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Curve {
    /// Milliseconds and values, with straight lines between them.
    pub points: Vec<(i32, f32)>,
    pub lowest: f32,
    pub highest: f32,
}

impl Curve {
    fn push(&mut self, time_ms: i32, value: f32) {
        if self.points.is_empty() {
            self.lowest = value;
            self.highest = value;
        }
        self.lowest = self.lowest.min(value);
        self.highest = self.highest.max(value);
        match &mut self.points[..] {
            [.., (_, before), last] if *before == value && last.1 == value => last.0 = time_ms,
            _ => self.points.push((time_ms, value)),
        }
    }

    pub fn is_flat(&self) -> bool {
        self.highest - self.lowest < LEAST_CHANGE
    }

    pub fn at(&self, time_ms: f64) -> f32 {
        let next = self.points.partition_point(|(at_ms, _)| f64::from(*at_ms) <= time_ms);
        match (self.points.get(next.saturating_sub(1)), self.points.get(next)) {
            (Some(&(from_ms, from)), Some(&(to_ms, to))) if to_ms > from_ms => {
                from + (to - from)
                    * ((time_ms - f64::from(from_ms)) / f64::from(to_ms - from_ms)) as f32
            }
            (point, _) => point.map_or(0.0, |(_, value)| *value),
        }
    }
}

#[derive(Default)]
pub(super) struct Plot {
    pub first: Option<MoverView>,
    /// The pose's angles in the frame before, and the turns of them so far.
    angles: Vec3,
    turned: Vec3,
    /// For pitch, yaw and roll.
    pub degrees: [Curve; 3],
    pub distance: Curve,
}

impl Plot {
    pub fn push(&mut self, time_ms: i32, view: MoverView, wraps: bool) {
        let first = *self.first.get_or_insert_with(|| {
            self.angles = view.pose.angles;
            view
        });
        let change = view.pose.angles - std::mem::replace(&mut self.angles, view.pose.angles);
        self.turned = match wraps {
            true => self.turned + change.map(|it| (it + 180.0).rem_euclid(360.0) - 180.0),
            false => view.pose.angles - first.pose.angles,
        };
        // A door that starts open begins at its open angle.
        let start =
            if wraps || first.state == Some(MoverState::Moving) { 0.0 } else { first.degrees };
        for (curve, turned) in self.degrees.iter_mut().zip(self.turned.to_array()) {
            curve.push(time_ms, start as f32 + turned);
        }
        self.distance.push(time_ms, view.pose.position.distance(first.pose.position));
    }
}

/// The plots of the rows that were last asked for.
pub(super) struct Plots {
    pub sampler: Sampler,
    pub by_entity: BTreeMap<usize, Plot>,
}
