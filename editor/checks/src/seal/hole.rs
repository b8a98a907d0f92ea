//! Finds the hole on a leak's trail: the place that is narrow, ringed by walls, and looks out
//! on the void. A doorway on the way is narrow too, but little of the void shows from it.

use std::f64::consts::{PI, TAU};

use glam::DVec3;
use jamb_geometry::{Aabb, Plane, Ray, polygon};

use super::BspTree;

const RIM_RAYS: usize = 16;
const SKY_RAYS: usize = 48;
/// The trail is tried this often, or less often where it would take more than `MOST_TRIES`.
const FINEST_STEP: f64 = 4.0;
const MOST_TRIES: f64 = 200.0;
/// How far past a place to stand when judging how much of the void it opens on.
const LOOK_AHEAD: f64 = 16.0;
/// Stands for a view of the void too small for any ray to find.
const LEAST_VIEW: f64 = 0.01;
/// A hole is looked at from at least this far, where there is room.
const VIEWING_DISTANCE: f64 = 192.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Hole {
    /// A point of the trail.
    pub center: DVec3,
    /// Points on the walls around it, in order.
    pub rim: Vec<DVec3>,
    /// A place inside the map with a clear view of it.
    pub viewpoint: DVec3,
}

/// The hole, and how many of the trail's points come before it. `None` when no walls surround
/// any part of the trail: the entity is simply outside.
pub(super) fn find(bsp: &BspTree, trail: &[DVec3]) -> Option<(usize, Hole)> {
    let length: f64 = trail.array_windows().map(|[from, to]| from.distance(*to)).sum();
    let step = FINEST_STEP.max(length / MOST_TRIES);
    let mut places = Vec::new();
    for (leg, &[from, to]) in trail.array_windows().enumerate() {
        let count = (from.distance(to) / step).ceil();
        let fractions = (0..count as usize).map(|index| (index as f64 + 0.5) / count);
        places.extend(fractions.map(|part| (leg, from.lerp(to, part), (to - from).normalize())));
    }
    let mut best = None::<(f64, usize, DVec3, Vec<DVec3>)>;
    for (index, &(leg, center, heading)) in places.iter().enumerate().rev() {
        let normals = [DVec3::X, DVec3::Y, DVec3::Z, heading].into_iter();
        let rims = normals.filter(|normal| normal.dot(heading).abs() > 0.05);
        let rims = rims.filter_map(|normal| rim(bsp, center, normal));
        let rims = rims.map(|rim| (polygon::area_vector(rim.iter().copied()).length(), rim));
        let Some((area, rim)) = rims.min_by(|a, b| a.0.total_cmp(&b.0)) else { continue };
        let mut later = places[index..].iter().map(|place| place.1);
        let beyond =
            later.find(|it| it.distance(center) >= LOOK_AHEAD).or(trail.last().copied())?;
        let view = void_in_view(bsp, center) + void_in_view(bsp, beyond);
        let score = area / (view + LEAST_VIEW).powi(2);
        if best.as_ref().is_none_or(|best| score < best.0) {
            best = Some((score, leg, center, rim));
        }
    }
    let (_, leg, center, rim) = best?;
    let viewpoint = viewpoint(bsp, center, &rim, &trail[..=leg]);
    Some((leg + 1, Hole { center, rim, viewpoint }))
}

/// As nearly face on as there is room for, on the side that the trail comes from.
fn viewpoint(bsp: &BspTree, center: DVec3, rim: &[DVec3], approach: &[DVec3]) -> DVec3 {
    let size = Aabb::from_points(rim.iter().copied()).size().length();
    let wanted = (size * 1.25).max(VIEWING_DISTANCE);
    let toward = |point: &DVec3| (*point - center).normalize_or_zero();
    let normal = polygon::area_vector(rim.iter().copied()).normalize_or_zero();
    let inward = normal * normal.dot(approach.last().map(toward).unwrap_or_default()).signum();
    // A little to one side, or the trail would be seen end on.
    let aside = Plane::through(center, inward).tangents().into_iter().flat_map(|it| [it, -it]);
    let directions = aside.map(|it| (inward + it * 0.3).normalize()).chain([inward]);
    let places = directions.chain(approach.iter().rev().map(toward)).map(|direction| {
        let room = bsp.cast(Ray { origin: center, direction });
        (room.map_or(wanted, |room| wanted.min(room * 0.9)), direction)
    });
    let best = places.reduce(|best, next| if next.0 > best.0 * 1.25 { next } else { best });
    best.map_or(center, |(distance, direction)| center + direction * distance)
}

/// Where rays across `normal` meet walls, if they all do.
fn rim(bsp: &BspTree, center: DVec3, normal: DVec3) -> Option<Vec<DVec3>> {
    let [right, up] = Plane::through(center, normal).tangents();
    let rays = (0..RIM_RAYS).map(|index| {
        let (sine, cosine) = (TAU * index as f64 / RIM_RAYS as f64).sin_cos();
        Ray { origin: center, direction: right * cosine + up * sine }
    });
    rays.map(|ray| bsp.cast(ray).filter(|&distance| distance > 0.0).map(|it| ray.at(it))).collect()
}

/// The share of all directions in which no wall stands.
fn void_in_view(bsp: &BspTree, origin: DVec3) -> f64 {
    let golden_angle = PI * (3.0 - 5f64.sqrt());
    let directions = (0..SKY_RAYS).map(|index| {
        let height = 1.0 - (2 * index + 1) as f64 / SKY_RAYS as f64;
        let (sine, cosine) = (golden_angle * index as f64).sin_cos();
        DVec3::new(cosine, sine, 0.0) * (1.0 - height * height).sqrt() + DVec3::Z * height
    });
    let open = directions.filter(|&direction| bsp.cast(Ray { origin, direction }).is_none());
    open.count() as f64 / SKY_RAYS as f64
}
