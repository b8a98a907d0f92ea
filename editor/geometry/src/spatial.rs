//! Finds boxes by place. A loose octree, so that moving one item costs only that item.

use glam::DVec3;

use crate::tolerance::UNBOUNDED;
use crate::{Aabb, Ray};

/// Half the side of the smallest cell. In a whole map, smaller ones would hold one brush each.
const LEAF_HALF_SIZE: f64 = 64.0;
const FINE_LEAF_HALF_SIZE: f64 = 2.0;

#[derive(Clone, Debug)]
pub struct SpatialIndex<K> {
    /// The root is first. It also holds whatever lies outside it.
    nodes: Vec<Node<K>>,
    leaf_half_size: f64,
}

#[derive(Clone, Debug)]
struct Node<K> {
    /// Everything in or under this node lies inside. It only grows, which is safe.
    bounds: Aabb,
    /// Zero means no child.
    children: [u32; 8],
    items: Vec<(K, Aabb)>,
}

impl<K> Node<K> {
    const EMPTY: Self = Self { bounds: Aabb::EMPTY, children: [0; 8], items: Vec::new() };
}

impl<K> Default for SpatialIndex<K> {
    fn default() -> Self {
        Self { nodes: vec![Node::EMPTY], leaf_half_size: LEAF_HALF_SIZE }
    }
}

impl<K: Copy + PartialEq> SpatialIndex<K> {
    /// For a job that asks about the neighbours of every item. It takes more memory, and stays
    /// quick where small items crowd together.
    pub fn fine(items: impl IntoIterator<Item = (K, Aabb)>) -> Self {
        let mut index = Self { leaf_half_size: FINE_LEAF_HALF_SIZE, ..Self::default() };
        for (key, bounds) in items {
            index.insert(key, bounds);
        }
        index
    }

    pub fn insert(&mut self, key: K, bounds: Aabb) {
        let node = self.node_for(bounds);
        node.items.push((key, bounds));
    }

    /// `bounds` must be the ones it was inserted with.
    pub fn remove(&mut self, key: K, bounds: Aabb) {
        let items = &mut self.node_for(bounds).items;
        if let Some(at) = items.iter().position(|(item, _)| *item == key) {
            items.swap_remove(at);
        }
    }

    /// The smallest cell that holds the box's centre and is at least as large as the box.
    fn node_for(&mut self, bounds: Aabb) -> &mut Node<K> {
        let (target, extent) = (bounds.center(), bounds.size().max_element());
        let (mut node, mut center, mut half_size) = (0, DVec3::ZERO, UNBOUNDED);
        loop {
            self.nodes[node].bounds = self.nodes[node].bounds.union(bounds);
            if half_size <= self.leaf_half_size || half_size < extent {
                return &mut self.nodes[node];
            }
            half_size /= 2.0;
            let is_above = target.cmpge(center);
            center += DVec3::select(is_above, DVec3::ONE, DVec3::NEG_ONE) * half_size;
            let octant = is_above.bitmask() as usize;
            if self.nodes[node].children[octant] == 0 {
                self.nodes[node].children[octant] = self.nodes.len() as u32;
                self.nodes.push(Node::EMPTY);
            }
            node = self.nodes[node].children[octant] as usize;
        }
    }

    /// Everything whose box passes `test`, which must also pass any box around such a box.
    pub fn matching(&self, test: impl Fn(Aabb) -> bool) -> Vec<K> {
        self.search(&test).collect()
    }

    /// As [`Self::matching`], but it looks no further than it is asked to.
    pub fn search(&self, test: &impl Fn(Aabb) -> bool) -> impl Iterator<Item = K> {
        let mut pending = vec![0];
        let nodes = std::iter::from_fn(move || {
            loop {
                let node = &self.nodes[pending.pop()? as usize];
                if !node.bounds.is_empty() && test(node.bounds) {
                    pending.extend(node.children.iter().filter(|&&child| child != 0));
                    return Some(node);
                }
            }
        });
        nodes.flat_map(|node| &node.items).filter(|(_, bounds)| test(*bounds)).map(|(key, _)| *key)
    }

    pub fn touching(&self, region: Aabb) -> Vec<K> {
        self.matching(|bounds| bounds.intersects(region))
    }

    pub fn along(&self, ray: Ray) -> Vec<K> {
        self.matching(|bounds| ray.hit_box(bounds).is_some())
    }
}
