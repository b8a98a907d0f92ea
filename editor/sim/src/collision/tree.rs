//! A bounding-volume hierarchy over solids, stored flat in depth-first order.

use super::solid::Solid;
use crate::math::Bounds;

const SOLIDS_PER_LEAF: usize = 4;

#[derive(Debug)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    solids: Vec<Solid>,
}

#[derive(Debug)]
struct Node {
    bounds: Bounds,
    /// The first node that is not below this one.
    skip_to: usize,
    /// Empty unless this is a leaf.
    solids: std::ops::Range<usize>,
}

impl Tree {
    pub fn new(mut solids: Vec<Solid>) -> Self {
        let mut nodes = Vec::new();
        split(&mut nodes, &mut solids, 0);
        Self { nodes, solids }
    }

    pub fn bounds(&self) -> Bounds {
        self.nodes[0].bounds
    }

    pub fn for_each_touching(&self, region: &Bounds, mut visit: impl FnMut(&Solid)) {
        let mut next = 0;
        while let Some(node) = self.nodes.get(next) {
            if node.bounds.touches(region) {
                let solids = self.solids[node.solids.clone()].iter();
                solids.filter(|solid| solid.bounds.touches(region)).for_each(&mut visit);
                next += 1;
            } else {
                next = node.skip_to;
            }
        }
    }
}

fn split(nodes: &mut Vec<Node>, solids: &mut [Solid], first: usize) {
    let bounds = solids.iter().map(|solid| solid.bounds).fold(Bounds::EMPTY, Bounds::union);
    let index = nodes.len();
    nodes.push(Node { bounds, skip_to: 0, solids: 0..0 });
    if solids.len() <= SOLIDS_PER_LEAF {
        nodes[index].solids = first..first + solids.len();
    } else {
        let centres = solids.iter().map(|solid| Bounds::point(solid.bounds.centre()));
        let axis = centres.fold(Bounds::EMPTY, Bounds::union).size().max_position();
        let middle = solids.len() / 2;
        let along = |solid: &Solid| solid.bounds.min[axis] + solid.bounds.max[axis];
        solids.select_nth_unstable_by(middle, |a, b| along(a).total_cmp(&along(b)));
        let (low, high) = solids.split_at_mut(middle);
        split(nodes, low, first);
        split(nodes, high, first + middle);
    }
    nodes[index].skip_to = nodes.len();
}
