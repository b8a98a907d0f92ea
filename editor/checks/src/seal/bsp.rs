//! The room that the walls leave: a tree of convex cells, and the portals between open ones.
//!
//! Crowded cells are halved along an axis, and the rest are cut by their walls' own planes. Each
//! doubt is settled in favour of solid, so rounding can close a crack but never open one.

use std::sync::atomic::{AtomicBool, Ordering};

use glam::DVec3;
use jamb_document::PrimitiveId;
use jamb_geometry::{Aabb, Axis, Plane, Ray, polygon};

use super::cell::Cell;
use super::wall::{NARROWEST, Wall};

/// A cell that sticks out of a wall by no more than this is part of it.
const SLIVER: f64 = NARROWEST / 4.0;
/// A wall that reaches no deeper than this into a cell only touches it.
const TOUCHING: f64 = 1e-4;
/// The empty shell around the walls.
const MARGIN: f64 = 64.0;
/// A cell with more walls than this is halved first.
const CROWD: usize = 4;
/// Walls that all cross each other make cells by the cube of their number. Real maps need a few
/// nodes for each wall, and q3map2 gives up long before this.
const MOST_NODES: usize = 1 << 19;
const MOST_NODES_PER_WALL: usize = 16;

/// The place of a leaf among the nodes.
pub(crate) type CellId = usize;

#[derive(Clone, Copy, Debug)]
enum Node {
    /// What is behind the plane comes right after `front`.
    Split {
        plane: Plane,
        front: usize,
    },
    Solid,
    Open {
        portal: Option<PrimitiveId>,
    },
}

/// A polygon that two open cells share.
#[derive(Debug)]
pub(crate) struct Portal {
    pub cells: [CellId; 2],
    pub center: DVec3,
    pub bounds: Aabb,
}

#[derive(Debug)]
pub(crate) struct BspTree {
    /// False when there were too many cells, and some were taken for solid unseen.
    pub is_complete: bool,
    nodes: Vec<Node>,
    portals: Vec<Portal>,
    /// For each node, its places in `portals`.
    exits: Vec<Vec<u32>>,
}

/// How a wall lies to a cell.
enum Overlap {
    None,
    Whole,
    /// With the wall's plane that cuts most off the cell.
    Part(Plane),
}

impl BspTree {
    /// Everything beyond the walls' bounds. It is in no tree.
    pub const VOID: CellId = 0;
    const ROOT: usize = 1;

    /// `None` when `cancel` was set before it was done.
    pub fn new(walls: Vec<&Wall>, cancel: &AtomicBool) -> Option<Self> {
        let bounds = Aabb::enclosing(walls.iter().map(|wall| wall.bounds));
        let bounds = bounds.unwrap_or(Aabb::from_points([DVec3::ZERO])).grown(MARGIN);
        let mut nodes = vec![Node::Open { portal: None }; 2];
        let mut borders = Vec::from_iter(sides(bounds).map(|it| ([Self::ROOT, Self::VOID], it)));
        let most_nodes = MOST_NODES + MOST_NODES_PER_WALL * walls.len();
        let mut pending = vec![(Self::ROOT, Cell::cuboid(bounds), walls, None)];
        while nodes.len() < most_nodes
            && let Some((node, cell, mut walls, mut portal)) = pending.pop()
        {
            if cancel.load(Ordering::Relaxed) {
                return None;
            }
            let (mut is_solid, mut best_cut) = (false, None::<(f64, Plane)>);
            walls.retain(|wall| match overlap(wall, &cell) {
                Overlap::None => false,
                Overlap::Whole => {
                    is_solid |= wall.portal.is_none();
                    portal = portal.or(wall.portal);
                    false
                }
                Overlap::Part(plane) => {
                    let volume = shared_size(wall.bounds, cell.bounds).element_product();
                    best_cut = best_cut.filter(|best| best.0 >= volume).or(Some((volume, plane)));
                    true
                }
            });
            let Some((_, own_plane)) = best_cut.filter(|_| !is_solid) else {
                nodes[node] = if is_solid { Node::Solid } else { Node::Open { portal } };
                continue;
            };
            let plane = halving_plane(&walls, cell.bounds).unwrap_or(own_plane);
            let ([ahead, behind], border) = cell.split(plane);
            let front = nodes.len();
            nodes[node] = Node::Split { plane, front };
            nodes.extend([Node::Solid; 2]);
            borders.push(([front, front + 1], border));
            pending.push((front, ahead, walls.clone(), portal));
            pending.push((front + 1, behind, walls, portal));
        }

        let mut bsp = Self {
            is_complete: pending.is_empty(),
            exits: vec![Vec::new(); nodes.len()],
            nodes,
            portals: Vec::new(),
        };
        for (sides, border) in borders {
            if cancel.load(Ordering::Relaxed) {
                return None;
            }
            bsp.add_portals(sides, border);
        }
        Some(bsp)
    }

    /// Cuts the border between two subtrees into the pieces that have one cell on each side.
    fn add_portals(&mut self, sides: [usize; 2], border: Vec<DVec3>) {
        let mut pending = vec![(sides, border)];
        while let Some(([near, far], corners)) = pending.pop() {
            let (plane, front, other) = match (self.nodes[near], self.nodes[far]) {
                (Node::Solid, _) | (_, Node::Solid) => continue,
                (Node::Split { plane, front }, _) => (plane, front, far),
                (_, Node::Split { plane, front }) => (plane, front, near),
                (Node::Open { .. }, Node::Open { .. }) => {
                    self.add_portal([near, far], &corners);
                    continue;
                }
            };
            let reaches = |side: f64| {
                corners.iter().any(|&corner| plane.distance_to(corner) * side > TOUCHING)
            };
            match (reaches(1.0), reaches(-1.0)) {
                (true, true) => {
                    for (child, cut) in [(front, plane.flipped()), (front + 1, plane)] {
                        let mut piece = Vec::with_capacity(corners.len() + 1);
                        polygon::clip(&corners, cut, &mut piece);
                        pending.push(([child, other], piece));
                    }
                }
                (true, false) => pending.push(([front, other], corners)),
                (false, _) => pending.push(([front + 1, other], corners)),
            }
        }
    }

    fn add_portal(&mut self, cells: [CellId; 2], corners: &[DVec3]) {
        if is_wide(corners) {
            let bounds = Aabb::from_points(corners.iter().copied());
            cells.into_iter().for_each(|cell| self.exits[cell].push(self.portals.len() as u32));
            let center = corners.iter().sum::<DVec3>() / corners.len() as f64;
            self.portals.push(Portal { cells, center, bounds });
        }
    }

    /// More than the largest [`CellId`].
    pub fn cell_limit(&self) -> usize {
        self.nodes.len()
    }

    /// `None` inside a wall.
    pub fn cell_at(&self, point: DVec3) -> Option<CellId> {
        let mut node = Self::ROOT;
        loop {
            match self.nodes[node] {
                Node::Split { plane, front } => {
                    node = front + usize::from(plane.distance_to(point) < 0.0);
                }
                Node::Solid => return None,
                Node::Open { .. } => return Some(node),
            }
        }
    }

    /// The cell at a point, or `None` in a wall, and a box around the point that lies more than
    /// `margin` inside it. There is no such box for a point that is nearer to its border.
    pub fn box_in_cell(&self, point: DVec3, margin: f64) -> Option<(Option<CellId>, Aabb)> {
        let mut bounds = Aabb { min: DVec3::NEG_INFINITY, max: DVec3::INFINITY };
        let mut node = Self::ROOT;
        while let Node::Split { plane, front } = self.nodes[node] {
            let height = plane.distance_to(point);
            let room = height.abs() - margin - TOUCHING;
            if room <= 0.0 {
                return None;
            }
            let away = plane.normal * height.signum();
            let reach = room / away.abs().element_sum();
            let [low, high] = [bounds.min.max(point - reach), bounds.max.min(point + reach)];
            bounds.min = DVec3::select(away.cmpgt(DVec3::ZERO), low, bounds.min);
            bounds.max = DVec3::select(away.cmplt(DVec3::ZERO), high, bounds.max);
            node = front + usize::from(height < 0.0);
        }
        Some((matches!(self.nodes[node], Node::Open { .. }).then_some(node), bounds))
    }

    /// Whether a cell within `margin` of the point passes `test`, which gets `None` for a wall.
    pub fn any_cell_near(
        &self,
        point: DVec3,
        margin: f64,
        test: &impl Fn(Option<CellId>) -> bool,
    ) -> bool {
        self.any_cell_under(Self::ROOT, point, margin, test)
    }

    fn any_cell_under(
        &self,
        mut node: usize,
        point: DVec3,
        margin: f64,
        test: &impl Fn(Option<CellId>) -> bool,
    ) -> bool {
        while let Node::Split { plane, front } = self.nodes[node] {
            let height = plane.distance_to(point);
            if height.abs() <= margin && self.any_cell_under(front, point, margin, test) {
                return true;
            }
            node = front + usize::from(height <= margin);
        }
        test(matches!(self.nodes[node], Node::Open { .. }).then_some(node))
    }

    /// The pieces of a convex polygon that have an open cell in front, each with that cell.
    pub fn open_pieces(&self, corners: Vec<DVec3>, normal: DVec3) -> Vec<(CellId, Vec<DVec3>)> {
        let mut pieces = Vec::new();
        let mut pending = vec![(Self::ROOT, corners)];
        while let Some((node, corners)) = pending.pop() {
            let (plane, front) = match self.nodes[node] {
                Node::Split { plane, front } => (plane, front),
                Node::Solid => continue,
                Node::Open { .. } => {
                    pieces.push((node, corners));
                    continue;
                }
            };
            let reaches = |side: f64| {
                corners.iter().any(|&corner| plane.distance_to(corner) * side > NARROWEST / 2.0)
            };
            match (reaches(1.0), reaches(-1.0)) {
                (true, true) => {
                    for (child, cut) in [(front, plane.flipped()), (front + 1, plane)] {
                        pending.push((child, polygon::clipped(corners.clone(), &[cut])));
                    }
                }
                (true, false) => pending.push((front, corners)),
                (false, true) => pending.push((front + 1, corners)),
                (false, false) => {
                    pending.push((front + usize::from(plane.normal.dot(normal) < 0.0), corners));
                }
            }
        }
        pieces
    }

    /// The area portal that a cell lies in.
    pub fn area_portal_of(&self, cell: CellId) -> Option<PrimitiveId> {
        if let Node::Open { portal } = self.nodes[cell] { portal } else { None }
    }

    pub fn portals(&self) -> &[Portal] {
        &self.portals
    }

    /// Each way out of a cell, with the cell that it leads to.
    pub fn exits(&self, cell: CellId) -> impl Iterator<Item = (&Portal, CellId)> {
        let portals = self.exits[cell].iter().map(|&index| &self.portals[index as usize]);
        portals.map(move |portal| (portal, portal.cells[usize::from(portal.cells[0] == cell)]))
    }

    /// How far a ray gets before it meets a wall; `None` when it meets none.
    pub fn cast(&self, ray: Ray) -> Option<f64> {
        let mut later = Vec::with_capacity(16);
        let (mut node, mut from, mut until) = (Self::ROOT, 0.0, f64::INFINITY);
        loop {
            match self.nodes[node] {
                Node::Solid => return Some(from),
                Node::Open { .. } => (node, from, until) = later.pop()?,
                Node::Split { plane, front } => {
                    let height = plane.distance_to(ray.origin);
                    let approach = plane.normal.dot(ray.direction);
                    let is_behind = height < 0.0;
                    let [own, other] = [is_behind, !is_behind].map(|it| front + usize::from(it));
                    let crosses = approach != 0.0 && (approach > 0.0) == is_behind;
                    let crossing = if crosses { -height / approach } else { f64::INFINITY };
                    if crossing >= until {
                        node = own;
                    } else if crossing <= from {
                        node = other;
                    } else {
                        later.push((other, crossing, until));
                        (node, until) = (own, crossing);
                    }
                }
            }
        }
    }

    pub fn is_clear(&self, from: DVec3, to: DVec3) -> bool {
        let Some(direction) = (to - from).try_normalize() else { return true };
        self.cast(Ray { origin: from, direction }).is_none_or(|hit| hit >= from.distance(to))
    }
}

fn sides(bounds: Aabb) -> impl Iterator<Item = Vec<DVec3>> {
    const CORNERS: [[usize; 4]; 6] =
        [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
    CORNERS.into_iter().map(move |side| side.map(|corner| bounds.corners()[corner]).to_vec())
}

/// Whether a convex polygon is at least [`NARROWEST`] across in every direction.
fn is_wide(corners: &[DVec3]) -> bool {
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    let mut lines =
        edges.filter_map(|(&from, &to)| Some((from, (to - from).try_normalize()?))).peekable();
    lines.peek().is_some()
        && lines.all(|(from, along)| {
            corners.iter().any(|&corner| (corner - from).cross(along).length() >= NARROWEST)
        })
}

fn shared_size(first: Aabb, second: Aabb) -> DVec3 {
    first.max.min(second.max) - first.min.max(second.min)
}

fn overlap(wall: &Wall, cell: &Cell) -> Overlap {
    if shared_size(wall.bounds, cell.bounds).min_element() <= TOUCHING {
        return Overlap::None;
    }
    let (mut overlap, mut most_cut_off) = (Overlap::Whole, SLIVER);
    for &plane in &wall.planes {
        let (least, most) = cell.reach(plane);
        if least >= -TOUCHING {
            return Overlap::None;
        } else if most > most_cut_off {
            (overlap, most_cut_off) = (Overlap::Part(plane), most);
        }
    }
    overlap
}

/// An axial plane along the side of a middle wall, if one leaves fewer walls on both its sides.
fn halving_plane(walls: &[&Wall], cell: Aabb) -> Option<Plane> {
    if walls.len() <= CROWD {
        return None;
    }
    let mut sides = Vec::with_capacity(2 * walls.len());
    let candidates = Axis::ALL.into_iter().filter_map(|axis| {
        let span = |bounds: Aabb| [bounds.min[axis.index()], bounds.max[axis.index()]];
        let [start, end] = span(cell.grown(-1.0));
        sides.clear();
        sides.extend(
            walls.iter().flat_map(|wall| span(wall.bounds)).filter(|&at| start < at && at < end),
        );
        let middle = sides.len().checked_sub(1)? / 2;
        let distance = *sides.select_nth_unstable_by(middle, f64::total_cmp).1;
        let count = |is_there: &dyn Fn([f64; 2]) -> bool| {
            walls.iter().filter(|wall| is_there(span(wall.bounds))).count()
        };
        let ahead = count(&|[_, high]| high > distance + TOUCHING);
        let behind = count(&|[low, _]| low < distance - TOUCHING);
        let cost = ahead.max(behind) + ahead + behind;
        (ahead.max(behind) < walls.len()).then_some((cost, Plane { normal: axis.unit(), distance }))
    });
    let (cost, plane) = candidates.min_by_key(|&(cost, _)| cost)?;
    // Halving a heap of walls that all overlap would only multiply them.
    (4 * cost < 9 * walls.len()).then_some(plane)
}
