//! Sweeping a box through convex solids, as Quake III does.

mod solid;
mod tree;

use std::sync::{Arc, LazyLock};

use glam::Vec3;

pub use self::solid::{Contents, Solid};
use self::tree::Tree;
use crate::math::{Bounds, Pose, axes};

/// How near a game lets a box come to a solid.
#[derive(Clone, Copy, Debug)]
pub struct Tracing {
    /// A sweep stops this far short of what it hits.
    margin: f32,
    /// A sweep that would end at least this far from a solid does not hit it.
    clearance: f32,
}

impl Tracing {
    /// Quake III.
    pub const BRUSHES: Self = Self { margin: 0.125, clearance: 0.125 };
    /// Quake II.
    pub const FINE_BRUSHES: Self = Self { margin: 1.0 / 32.0, clearance: 1.0 / 32.0 };
    /// Quake and Half-Life, where only a sweep that would cross a surface hits it.
    pub const HULLS: Self = Self { margin: 1.0 / 32.0, clearance: 1.0 / 256.0 };
}

/// A box on its way from one place to another.
#[derive(Clone, Copy, Debug)]
pub struct Sweep {
    pub start: Vec3,
    pub end: Vec3,
    /// The box, about the point that travels.
    pub extent: Bounds,
    pub stopped_by: fn(Contents) -> bool,
}

/// How far a sweep got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// 1 when nothing was in the way.
    pub fraction: f32,
    pub normal: Vec3,
    /// The box was inside one solid all the way.
    pub all_solid: bool,
    pub contents: Contents,
    /// The number of the entity that was hit; 0 is the world.
    pub entity: usize,
}

impl Hit {
    pub const NONE: Self = Self {
        fraction: 1.0,
        normal: Vec3::ZERO,
        all_solid: false,
        contents: Contents::Empty,
        entity: 0,
    };

    pub fn is_free(&self) -> bool {
        self.fraction == 1.0
    }
}

impl Sweep {
    /// Where the box ends up.
    pub fn end_of(&self, hit: &Hit) -> Vec3 {
        if hit.is_free() { self.end } else { self.start + hit.fraction * (self.end - self.start) }
    }

    /// Contains everything that the sweep could hit.
    pub fn region(&self) -> Bounds {
        let min = self.start.min(self.end) + self.extent.min;
        Bounds { min, max: self.start.max(self.end) + self.extent.max }.grown(Vec3::ONE)
    }
}

const TRIANGLE_HALF_THICKNESS: f32 = 1.0 / 32.0;

/// The solids of the world or of one entity. They are not built until something sweeps them.
#[derive(Clone)]
pub struct Shape(Arc<LazyLock<Tree, Builder>>, Tracing);

type Builder = Box<dyn FnOnce() -> Tree + Send>;

impl Shape {
    pub fn lazy(tracing: Tracing, solids: impl FnOnce() -> Vec<Solid> + Send + 'static) -> Self {
        Self(Arc::new(LazyLock::new(Box::new(|| Tree::new(solids())))), tracing)
    }

    pub fn is_built(&self) -> bool {
        LazyLock::get(&self.0).is_some()
    }

    pub fn bounds(&self) -> Bounds {
        self.0.bounds()
    }

    /// The box keeps its size in the shape's frame, so it turns with a turned shape.
    pub fn sweep(&self, pose: Pose, sweep: &Sweep) -> Hit {
        let centre = sweep.extent.centre();
        let half_size = sweep.extent.max - centre;
        let turn = (pose.angles != Vec3::ZERO).then(|| axes(pose.angles));
        let [start, end] = [sweep.start, sweep.end].map(|point| {
            let offset = point + centre - pose.position;
            turn.map_or(offset, |turn| turn.transpose() * offset)
        });
        let region = Bounds { min: start.min(end), max: start.max(end) }.grown(half_size + 1.0);
        let mut hit = Hit::NONE;
        self.0.for_each_touching(&region, |solid| {
            if (sweep.stopped_by)(solid.contents) && !hit.all_solid {
                // A line would enter and leave a triangle at the same point, and so miss it.
                let least = if solid.is_triangle() { TRIANGLE_HALF_THICKNESS } else { 0.0 };
                let half_size = half_size.max(Vec3::splat(least));
                clip_to_solid(solid, start, end, half_size, self.1, &mut hit);
            }
        });
        Hit { normal: turn.map_or(hit.normal, |turn| turn * hit.normal), ..hit }
    }
}

fn clip_to_solid(
    solid: &Solid,
    start: Vec3,
    end: Vec3,
    half_size: Vec3,
    tracing: Tracing,
    hit: &mut Hit,
) {
    let (mut enter, mut leave, mut normal) = (-1.0_f32, 1.0_f32, Vec3::ZERO);
    let (mut starts_outside, mut ends_outside) = (false, false);
    for side in solid.sides() {
        let distance = side.distance + side.normal.abs().dot(half_size);
        let (before, after) = (start.dot(side.normal) - distance, end.dot(side.normal) - distance);
        starts_outside |= before > 0.0;
        ends_outside |= after > 0.0;
        if before > 0.0 && (after >= tracing.clearance || after >= before) {
            return;
        }
        if before <= 0.0 && after <= 0.0 {
            continue;
        }
        let crossing = |margin: f32| {
            ((f64::from(before) + f64::from(margin)) / f64::from(before - after)) as f32
        };
        if before > after {
            let fraction = crossing(-tracing.margin).max(0.0);
            if fraction > enter {
                (enter, normal) = (fraction, side.normal);
            }
        } else {
            leave = leave.min(crossing(tracing.margin));
        }
    }
    let contents = solid.contents;
    if !starts_outside {
        // A box that starts in a patch may leave it, as in the game; it is only found to be there.
        if !ends_outside && (start == end || !solid.is_triangle()) {
            *hit = Hit { fraction: 0.0, all_solid: true, contents, ..Hit::NONE };
        }
    } else if -1.0 < enter && enter < leave && enter < hit.fraction {
        *hit = Hit { fraction: enter, normal, contents, ..Hit::NONE };
    }
}
