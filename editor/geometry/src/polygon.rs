//! Convex polygons as lists of corners, anticlockwise seen from the front.

use glam::DVec3;

use crate::Plane;
use crate::tolerance::{ON_PLANE, UNBOUNDED, tidy};

/// A square on `plane` that reaches past any world.
pub fn covering(plane: Plane) -> [DVec3; 4] {
    let [right, up] = plane.tangents().map(|tangent| tangent * (2.0 * UNBOUNDED));
    let center = plane.normal * plane.distance;
    [center - right - up, center + right - up, center + right + up, center - right + up]
}

/// Replaces `behind` with the part of `corners` that is behind `plane` or on it.
pub fn clip(corners: &[DVec3], plane: Plane, behind: &mut Vec<DVec3>) {
    behind.clear();
    let Some(&last) = corners.last() else { return };
    let (mut from, mut from_distance) = (last, plane.distance_to(last));
    for &to in corners {
        let to_distance = plane.distance_to(to);
        if from_distance.min(to_distance) < -ON_PLANE && from_distance.max(to_distance) > ON_PLANE {
            behind.push(from + (to - from) * (from_distance / (from_distance - to_distance)));
        }
        if to_distance <= ON_PLANE {
            behind.push(to);
        }
        (from, from_distance) = (to, to_distance);
    }
    if behind.len() < 3 {
        behind.clear();
    }
}

/// What lies behind all the planes. Empty when nothing does.
pub fn clipped(mut corners: Vec<DVec3>, planes: &[Plane]) -> Vec<DVec3> {
    let mut rest = Vec::new();
    for &plane in planes {
        clip(&corners, plane, &mut rest);
        std::mem::swap(&mut corners, &mut rest);
    }
    corners
}

/// Along the front normal, and as long as the area.
pub fn area_vector(corners: impl IntoIterator<Item = DVec3>) -> DVec3 {
    let mut corners = corners.into_iter();
    let Some(first) = corners.next() else { return DVec3::ZERO };
    let fan = corners.fold((DVec3::ZERO, DVec3::ZERO), |(sum, previous), corner| {
        (sum + previous.cross(corner - first), corner - first)
    });
    fan.0 / 2.0
}

/// The three corners that pin the plane down best, in the clockwise order that maps use.
pub fn plane_points(corners: &[DVec3]) -> Option<[DVec3; 3]> {
    let farthest = |score: &dyn Fn(DVec3) -> f64| {
        (0..corners.len()).max_by(|&a, &b| score(corners[a]).total_cmp(&score(corners[b])))
    };
    let first = *corners.first()?;
    let second = farthest(&|corner| corner.distance_squared(first))?;
    let third =
        farthest(&|corner| (corner - first).cross(corners[second] - first).length_squared())?;
    Some([first, corners[second.max(third)], corners[second.min(third)]])
}

/// The smallest convex polygon that holds these, which lie in one plane and face one way.
pub fn hull(polygons: &[Vec<DVec3>]) -> Vec<DVec3> {
    let area: DVec3 = polygons.iter().map(|corners| area_vector(corners.iter().copied())).sum();
    let Some(normal) = area.try_normalize() else { return Vec::new() };
    let [right, up] = Plane { normal, distance: 0.0 }.tangents();
    let mut points = polygons.concat();
    points.sort_by(|a, b| {
        tidy(a.dot(right)).total_cmp(&tidy(b.dot(right))).then(a.dot(up).total_cmp(&b.dot(up)))
    });
    let mut hull = Vec::<DVec3>::new();
    // The lower side from left to right, then the upper side back.
    for _ in 0..2 {
        let start = hull.len();
        for &point in &points {
            while let [.., before, last] = hull[start..]
                && (last - before).cross(point - before).dot(normal) <= ON_PLANE
            {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    hull
}
