//! A convex piece of the world. It is kept as its edges alone, which makes it cheap to cut.

use glam::DVec3;
use jamb_geometry::tolerance::ON_PLANE;
use jamb_geometry::{Aabb, Plane};

pub(super) struct Cell {
    edges: Vec<[DVec3; 2]>,
    pub bounds: Aabb,
}

impl Cell {
    pub fn cuboid(bounds: Aabb) -> Self {
        Self { edges: bounds.edges().collect(), bounds }
    }

    fn new(edges: Vec<[DVec3; 2]>) -> Self {
        Self { bounds: Aabb::from_points(edges.as_flattened().iter().copied()), edges }
    }

    /// The least and the greatest signed distance of the cell from `plane`.
    pub fn reach(&self, plane: Plane) -> (f64, f64) {
        if plane.normal.abs().max_element() == 1.0 {
            let [low, high] = [self.bounds.min, self.bounds.max].map(|it| plane.distance_to(it));
            return (low.min(high), low.max(high));
        }
        let distances = self.edges.as_flattened().iter().map(|&end| plane.distance_to(end));
        distances.fold((f64::INFINITY, f64::NEG_INFINITY), |(least, most), distance| {
            (least.min(distance), most.max(distance))
        })
    }

    /// The parts in front of `plane` and behind it, and the polygon where they meet.
    pub fn split(&self, plane: Plane) -> ([Self; 2], Vec<DVec3>) {
        let mut sides = [(); 2].map(|()| Vec::with_capacity(self.edges.len() + 4));
        let mut rim = Vec::<DVec3>::with_capacity(6);
        let mut add_to_rim = |point: DVec3| {
            if !rim.iter().any(|known| known.abs_diff_eq(point, ON_PLANE)) {
                rim.push(point);
            }
        };
        for &edge in &self.edges {
            let [(low, bottom), (high, top)] = match edge.map(|it| (plane.distance_to(it), it)) {
                [first, second] if first.0 <= second.0 => [first, second],
                [first, second] => [second, first],
            };
            match (high > ON_PLANE, low < -ON_PLANE) {
                (true, true) => {
                    let crossing = bottom.lerp(top, low / (low - high));
                    sides[0].push([crossing, top]);
                    sides[1].push([bottom, crossing]);
                    add_to_rim(crossing);
                }
                (true, false) => sides[0].push(edge),
                (false, true) => sides[1].push(edge),
                (false, false) => {}
            }
            for (distance, end) in [(low, bottom), (high, top)] {
                if distance.abs() <= ON_PLANE {
                    add_to_rim(end);
                }
            }
        }
        sort_around(&mut rim, plane);
        for side in &mut sides {
            side.extend(rim.iter().zip(rim.iter().cycle().skip(1)).map(|(&from, &to)| [from, to]));
        }
        (sides.map(Self::new), rim)
    }
}

/// Puts the corners of a convex polygon on `plane` in order.
fn sort_around(corners: &mut [DVec3], plane: Plane) {
    let center = corners.iter().sum::<DVec3>() / corners.len() as f64;
    let [right, up] = plane.tangents();
    // Rises with the angle, as `atan2` does, at a fraction of the cost.
    let turn = |corner: &DVec3| {
        let (x, y) = (right.dot(corner - center), up.dot(corner - center));
        (1.0 - x / (x.abs() + y.abs())).copysign(y)
    };
    corners.sort_unstable_by(|a, b| turn(a).total_cmp(&turn(b)));
}
