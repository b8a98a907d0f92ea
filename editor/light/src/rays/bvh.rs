//! A bounding volume hierarchy for shadow rays. Each step tests four boxes or four triangles at once.

use glam::{Vec2, Vec3, Vec4};

use crate::math::Vec3x4;

/// How far past its edges a triangle reaches, so that no ray slips between two of them.
const SEAM: f32 = 0.01;
/// Hits are reported from this far behind a ray's origin, which may lie on a wall.
const BEHIND: f32 = 0.2;
/// The least product of twice a triangle's area and the ray's cosine. Below it, rounding decides.
const GRAZING: f32 = 0.01;
/// Marks a child as a place in `leaves`.
const LEAF: u32 = 1 << 31;
const BINS: usize = 16;
/// Deeper than this, ranges are halved, so that no input makes the tree a list.
const MAX_COSTED_DEPTH: usize = 24;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    pub origin: Vec3,
    /// Of length 1.
    pub direction: Vec3,
    pub length: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    /// Its place among the triangles that the tree was built from.
    pub triangle: usize,
    pub distance: f32,
    /// Of the second and the third corner.
    pub weights: Vec2,
    pub is_front: bool,
}

/// What one thread keeps between rays.
#[derive(Default)]
pub(crate) struct Cursor {
    pending: Vec<u32>,
    /// With the distance at which the ray enters each.
    pending_by_distance: Vec<(u32, f32)>,
    /// The leaf that stopped the last ray. It usually stops that ray's neighbour too.
    last_stop: Option<usize>,
}

#[derive(Default)]
pub(crate) struct Bvh {
    nodes: Vec<Node>,
    leaves: Vec<Leaf>,
}

struct Node {
    /// For each axis, the children's low and high sides. An unused lane has an empty box.
    sides: [[Vec4; 2]; 3],
    children: [u32; 4],
}

/// An unused lane has no area.
struct Leaf {
    corner: Vec3x4,
    edges: [Vec3x4; 2],
    /// [`SEAM`] as a share of the triangle.
    slack: Vec4,
    triangles: [u32; 4],
}

#[derive(Clone, Copy)]
struct Bounds {
    min: Vec3,
    max: Vec3,
}

#[derive(Clone, Copy)]
struct Item {
    triangle: u32,
    bounds: Bounds,
}

impl Bvh {
    /// Triangles run anticlockwise seen from the front.
    pub fn new(triangles: &[[Vec3; 3]]) -> Self {
        let mut items = Vec::from_iter((0..).zip(triangles).map(|(triangle, &[a, b, c])| Item {
            triangle,
            bounds: Bounds { min: a.min(b).min(c) - 5.0 * SEAM, max: a.max(b).max(c) + 5.0 * SEAM },
        }));
        let mut tree = Self::default();
        tree.add_node(triangles, &mut items, 0);
        tree
    }

    fn add_node(&mut self, triangles: &[[Vec3; 3]], items: &mut [Item], depth: usize) -> u32 {
        let mut groups = vec![items];
        while groups.len() < 4 {
            let splittable = (0..groups.len()).filter(|&index| groups[index].len() > 4);
            let Some(largest) = splittable.max_by_key(|&index| groups[index].len()) else { break };
            let group = groups.swap_remove(largest);
            let middle = partition(group, depth);
            groups.extend(<[_; 2]>::from(group.split_at_mut(middle)));
        }
        let place = self.nodes.len();
        self.nodes
            .push(Node { sides: [[Vec4::INFINITY, Vec4::NEG_INFINITY]; 3], children: [0; 4] });
        for (lane, group) in groups.into_iter().enumerate() {
            let bounds = Bounds::around(group);
            let child = if group.len() > 4 {
                self.add_node(triangles, group, depth + 1)
            } else {
                self.leaves.push(Leaf::new(triangles, group));
                (self.leaves.len() - 1) as u32 | LEAF
            };
            let node = &mut self.nodes[place];
            node.children[lane] = child;
            for (axis, [low, high]) in node.sides.iter_mut().enumerate() {
                low[lane] = bounds.min[axis];
                high[lane] = bounds.max[axis];
            }
        }
        place as u32
    }

    /// Whether `stops` accepts any hit. It is asked in no order, and may be asked twice about one.
    pub fn any_hit(
        &self,
        ray: Ray,
        cursor: &mut Cursor,
        mut stops: impl FnMut(Hit) -> bool,
    ) -> bool {
        let origin = Vec3x4::splat(ray.origin);
        let direction = Vec3x4::splat(ray.direction);
        let length = Vec4::splat(ray.length);
        if let Some(leaf) = cursor.last_stop
            && self.leaves[leaf].any_hit(origin, direction, length, &mut stops)
        {
            return true;
        }
        let slabs = Slabs::new(ray);
        cursor.pending.clear();
        let mut next = 0;
        loop {
            if next & LEAF == 0 {
                let node = &self.nodes[next as usize];
                let children = &node.children;
                let mut lanes = lanes(slabs.entries(node, length).1);
                if let Some(first) = lanes.next() {
                    next = children[first];
                    for lane in lanes {
                        cursor.pending.push(children[lane]);
                    }
                    continue;
                }
            } else {
                let leaf = (next & !LEAF) as usize;
                if self.leaves[leaf].any_hit(origin, direction, length, &mut stops) {
                    cursor.last_stop = Some(leaf);
                    return true;
                }
            }
            let Some(pending) = cursor.pending.pop() else {
                cursor.last_stop = None;
                return false;
            };
            next = pending;
        }
    }

    /// The nearest hit that `counts`.
    pub fn nearest(
        &self,
        ray: Ray,
        cursor: &mut Cursor,
        counts: impl Fn(Hit) -> bool,
    ) -> Option<Hit> {
        let origin = Vec3x4::splat(ray.origin);
        let direction = Vec3x4::splat(ray.direction);
        let slabs = Slabs::new(ray);
        let mut nearest = None;
        let mut length = ray.length;
        let pending = &mut cursor.pending_by_distance;
        pending.push((0, -BEHIND));
        while let Some((next, entry)) = pending.pop() {
            if entry > length {
                continue;
            } else if next & LEAF != 0 {
                let leaf = &self.leaves[(next & !LEAF) as usize];
                leaf.any_hit(origin, direction, Vec4::splat(length), &mut |hit: Hit| {
                    if hit.distance < length && counts(hit) {
                        length = hit.distance;
                        nearest = Some(hit);
                    }
                    false
                });
                continue;
            }
            let node = &self.nodes[next as usize];
            let (entries, mask) = slabs.entries(node, Vec4::splat(length));
            let first = pending.len();
            for lane in lanes(mask) {
                pending.push((node.children[lane], entries[lane]));
                // The nearest child stays on top.
                let last = pending.len() - 1;
                if last > first && pending[last - 1].1 < pending[last].1 {
                    pending.swap(last - 1, last);
                }
            }
        }
        nearest
    }
}

/// A ray as the test against boxes needs it.
struct Slabs {
    origin: Vec3x4,
    steps: Vec3x4,
    /// For each axis, which of a box's sides the ray meets first.
    near: [usize; 3],
}

impl Slabs {
    #[inline(always)]
    fn new(ray: Ray) -> Self {
        // A component of 0 would give 0 times infinity on a box's side.
        let steps = ray.direction.abs().max(Vec3::splat(1e-12)).copysign(ray.direction).recip();
        let near = [steps.x < 0.0, steps.y < 0.0, steps.z < 0.0].map(usize::from);
        Self { origin: Vec3x4::splat(ray.origin), steps: Vec3x4::splat(steps), near }
    }

    /// Where the ray enters each child's box, and a bit for each that it does enter.
    #[inline(always)]
    fn entries(&self, node: &Node, length: Vec4) -> (Vec4, u32) {
        let Self { origin, steps, near: [near_x, near_y, near_z] } = *self;
        let [x, y, z] = &node.sides;
        let entry = ((x[near_x] - origin.x) * steps.x)
            .max((y[near_y] - origin.y) * steps.y)
            .max(((z[near_z] - origin.z) * steps.z).max(Vec4::splat(-BEHIND)));
        let exit = ((x[1 - near_x] - origin.x) * steps.x)
            .min((y[1 - near_y] - origin.y) * steps.y)
            .min(((z[1 - near_z] - origin.z) * steps.z).min(length));
        (entry, entry.cmple(exit).bitmask())
    }
}

fn lanes(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = std::num::NonZero::new(mask)?.trailing_zeros();
        mask &= !(1 << lane);
        Some(lane as usize % 4)
    })
}

impl Leaf {
    fn new(triangles: &[[Vec3; 3]], items: &[Item]) -> Self {
        let ids: [u32; 4] = std::array::from_fn(|lane| items.get(lane).map_or(0, |it| it.triangle));
        let corners: [[Vec3; 3]; 4] = std::array::from_fn(|lane| {
            items.get(lane).map_or([Vec3::ZERO; 3], |it| triangles[it.triangle as usize])
        });
        let edge = |to: usize| Vec3x4::from_fn(|lane| corners[lane][to] - corners[lane][0]);
        let slack =
            corners.map(|[a, b, c]| SEAM / a.distance(b).max(b.distance(c)).max(c.distance(a)));
        Self {
            corner: Vec3x4::from_fn(|lane| corners[lane][0]),
            edges: [edge(1), edge(2)],
            slack: slack.into(),
            triangles: ids,
        }
    }

    /// Möller and Trumbore's test.
    #[inline(always)]
    fn any_hit(
        &self,
        origin: Vec3x4,
        direction: Vec3x4,
        length: Vec4,
        stops: &mut impl FnMut(Hit) -> bool,
    ) -> bool {
        let across = direction.cross(self.edges[1]);
        let determinant = self.edges[0].dot(across);
        let scale = determinant.recip();
        let from_corner = origin - self.corner;
        let along = from_corner.cross(self.edges[0]);
        let second = from_corner.dot(across) * scale;
        let third = direction.dot(along) * scale;
        let distance = self.edges[1].dot(along) * scale;
        let is_hit = determinant.abs().cmpgt(Vec4::splat(GRAZING))
            & second.min(third).min(Vec4::ONE - second - third).cmpge(-self.slack)
            & distance.cmpgt(Vec4::splat(-BEHIND))
            & distance.cmplt(length);
        lanes(is_hit.bitmask()).any(|lane| {
            stops(Hit {
                triangle: self.triangles[lane] as usize,
                distance: distance[lane],
                weights: Vec2::new(second[lane], third[lane]),
                is_front: determinant[lane] > 0.0,
            })
        })
    }
}

impl Bounds {
    const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    fn around(items: &[Item]) -> Self {
        items.iter().fold(Self::EMPTY, |bounds, item| bounds.union(item.bounds))
    }

    fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    fn center(self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    fn half_area(self) -> f32 {
        let size = self.max - self.min;
        size.x * size.y + size.y * size.z + size.z * size.x
    }
}

/// Reorders the items into two groups by the surface area heuristic, and returns the first's length.
fn partition(items: &mut [Item], depth: usize) -> usize {
    let centers = items.iter().map(|item| item.bounds.center());
    let spread = centers.fold(Bounds::EMPTY, |all, at| all.union(Bounds { min: at, max: at }));
    let scale = BINS as f32 / (spread.max - spread.min).max(Vec3::splat(SEAM));
    let bin_of = |item: &Item, axis: usize| {
        (((item.bounds.center() - spread.min) * scale)[axis] as usize).min(BINS - 1)
    };
    let mut best = (f32::INFINITY, (spread.max - spread.min).max_position(), items.len() / 2);
    for axis in 0..if depth < MAX_COSTED_DEPTH { 3 } else { 0 } {
        let mut bins = [(Bounds::EMPTY, 0_usize); BINS];
        for item in items.iter() {
            let (bounds, count) = &mut bins[bin_of(item, axis)];
            *bounds = bounds.union(item.bounds);
            *count += 1;
        }
        let join = |a: (Bounds, usize), b: (Bounds, usize)| (a.0.union(b.0), a.1 + b.1);
        let cost = |(bounds, count): (Bounds, usize)| bounds.half_area() * count.div_ceil(4) as f32;
        let mut above = bins;
        for bin in (0..BINS - 1).rev() {
            above[bin] = join(above[bin], above[bin + 1]);
        }
        let mut below = (Bounds::EMPTY, 0);
        for bin in 0..BINS - 1 {
            below = join(below, bins[bin]);
            let total = cost(below) + cost(above[bin + 1]);
            if below.1 > 0 && above[bin + 1].1 > 0 && total < best.0 {
                best = (total, axis, below.1);
            }
        }
    }
    let (_, axis, middle) = best;
    items.select_nth_unstable_by(middle, |a, b| {
        a.bounds.center()[axis].total_cmp(&b.bounds.center()[axis])
    });
    middle
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tree_finds_what_testing_every_triangle_finds() {
        let mut random = fastrand::Rng::with_seed(7);
        let mut point = |reach: f32| Vec3::from([(); 3].map(|()| (random.f32() - 0.5) * reach));
        let triangles = Vec::from_iter((0..500).map(|_| {
            let center = point(1000.0);
            [(); 3].map(|()| center + point(200.0))
        }));
        let tree = Bvh::new(&triangles);
        let mut cursor = Cursor::default();
        let mut hits = 0;
        for _ in 0..1000 {
            let ray =
                Ray { origin: point(1000.0), direction: point(1.0).normalize(), length: 700.0 };
            let exact = jamb_geometry::Ray {
                origin: ray.origin.as_dvec3(),
                direction: ray.direction.as_dvec3(),
            };
            let all = triangles.iter().filter_map(|it| exact.hit_triangle(it.map(Vec3::as_dvec3)));
            let wanted = all.filter(|&distance| distance < 700.0).min_by(f64::total_cmp);
            let found = tree.nearest(ray, &mut cursor, |hit| hit.distance >= 0.0);
            assert_eq!(found.is_some(), wanted.is_some(), "{ray:?}");
            assert_eq!(tree.any_hit(ray, &mut cursor, |hit| hit.distance >= 0.0), wanted.is_some());
            if let (Some(found), Some(wanted)) = (found, wanted) {
                assert!((f64::from(found.distance) - wanted).abs() < 0.05, "{ray:?}");
                hits += 1;
            }
        }
        assert!((200..900).contains(&hits), "{hits}");
    }
}
