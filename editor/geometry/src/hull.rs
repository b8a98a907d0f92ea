//! The smallest brush around a set of points.
//!
//! The hull's triangles are found in whole numbers, so no rounding can tangle them. Triangles that
//! lie in one plane, to within a tolerance, then become one face.

use std::collections::BTreeSet;

use glam::DVec3;

use crate::tolerance::{SAME_VERTEX, UNBOUNDED};
use crate::{Aabb, Brush, BrushError, Face, Plane, Surface, polygon};

/// As many as q3map2 takes.
const MOST_FACES: usize = 1024;
/// The finest lattice on which a determinant across the whole world fits in 128 bits.
const LATTICE_STEPS_PER_UNIT: f64 = 1e6;

/// Each of the `known` faces that bounds the hull is used as it is, and those come first, in their
/// order. `surface` is asked for every other plane.
pub fn around(
    points: &[DVec3],
    known: &[Face],
    surface: impl Fn(Plane) -> Surface,
) -> Result<Brush, BrushError> {
    if !points.iter().all(|point| point.abs().cmplt(DVec3::splat(UNBOUNDED)).all()) {
        return Err(BrushError::Unbounded);
    }
    let mut triangles: Vec<_> =
        triangles(points)?.into_iter().map(|corners| corners.map(|index| points[index])).collect();
    // The largest triangle of a face pins its plane down best.
    let area = |corners: &[DVec3; 3]| polygon::area_vector(*corners).length();
    triangles.sort_by(|a, b| area(b).total_cmp(&area(a)));

    let holds = |face: &Face, corners: &[DVec3; 3]| {
        corners.iter().all(|&corner| face.plane().distance_to(corner).abs() < SAME_VERTEX)
    };
    let is_behind = |face: &Face| {
        triangles.as_flattened().iter().all(|&it| face.plane().distance_to(it) < SAME_VERTEX)
    };
    let (mut kept, mut added) = (Vec::<(usize, Face)>::new(), Vec::new());
    for corners @ &[a, b, c] in &triangles {
        let Some(plane) = Plane::from_points([a, c, b]) else { continue };
        if kept.iter().map(|(_, face)| face).chain(&added).any(|face| holds(face, corners)) {
            continue;
        }
        match known.iter().position(|face| holds(face, corners) && is_behind(face)) {
            Some(index) => kept.push((index, known[index])),
            None => added.extend(Face::from_points([a, c, b], surface(plane))),
        }
        if kept.len() + added.len() > MOST_FACES {
            return Err(BrushError::TooComplex);
        }
    }
    kept.sort_by_key(|&(index, _)| index);
    let faces: Vec<_> = kept.into_iter().map(|(_, face)| face).chain(added).collect();
    if faces.len() < 4 {
        return Err(BrushError::Empty);
    }
    Brush::new(faces)?.pruned()?.checked()
}

type Lattice = [i128; 3];

fn normal([a, b, c]: [Lattice; 3]) -> Lattice {
    let [u, v] = [b, c].map(|to| [0, 1, 2].map(|axis| to[axis] - a[axis]));
    [[1, 2], [2, 0], [0, 1]].map(|[i, j]| u[i] * v[j] - u[j] * v[i])
}

struct Triangle {
    corners: [usize; 3],
    origin: Lattice,
    normal: Lattice,
}

impl Triangle {
    /// Positive in front.
    fn height(&self, point: Lattice) -> i128 {
        (0..3).map(|axis| self.normal[axis] * (point[axis] - self.origin[axis])).sum()
    }
}

/// As indices into `points`, anticlockwise seen from outside.
fn triangles(points: &[DVec3]) -> Result<Vec<[usize; 3]>, BrushError> {
    let lattice: Vec<Lattice> = points
        .iter()
        .map(|point| (*point * LATTICE_STEPS_PER_UNIT).round().to_array().map(|it| it as i128))
        .collect();
    let triangle = |corners: [usize; 3]| Triangle {
        corners,
        origin: lattice[corners[0]],
        normal: normal(corners.map(|index| lattice[index])),
    };
    let first = |test: &dyn Fn(Lattice) -> bool| {
        lattice.iter().position(|&point| test(point)).ok_or(BrushError::Empty)
    };
    let second = first(&|point| point != lattice[0])?;
    let third = first(&|point| normal([lattice[0], lattice[second], point]) != [0; 3])?;
    // A triangle's two sides are a closed hull, and the first point off its plane opens it up.
    let mut hull = vec![triangle([0, second, third]), triangle([0, third, second])];
    let apex = first(&|point| hull[0].height(point) != 0)?;
    let mut order = Vec::from_iter(0..lattice.len());
    if order.len() > MOST_FACES {
        // With the outermost first, the rest mostly lie inside and never become corners.
        let center = Aabb::from_points(points.iter().copied()).center();
        let reach = |index: usize| points[index].distance_squared(center);
        order.sort_by(|&one, &other| reach(other).total_cmp(&reach(one)));
    }
    for index in [apex].into_iter().chain(order) {
        let lit = hull.extract_if(.., |triangle| triangle.height(lattice[index]) > 0);
        let edges: BTreeSet<_> =
            lit.flat_map(|Triangle { corners: [a, b, c], .. }| [(a, b), (b, c), (c, a)]).collect();
        let horizon = edges.iter().filter(|&&(from, to)| !edges.contains(&(to, from)));
        hull.extend(horizon.map(|&(from, to)| triangle([from, to, index])));
        if hull.len() > 8 * MOST_FACES {
            return Err(BrushError::TooComplex);
        }
    }
    Ok(hull.into_iter().map(|triangle| triangle.corners).collect())
}
