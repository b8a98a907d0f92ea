//! What the file holds.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use crate::text::Stored;

/// The layer that is always there.
pub const DEFAULT_LAYER: u64 = 0;

/// The layers, groups and sets that there are, each by its number.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Catalog {
    /// No layer is its own ancestor.
    pub layers: BTreeMap<u64, Layer>,
    /// Where new objects go.
    pub active_layer: u64,
    pub groups: BTreeMap<u64, String>,
    pub sets: BTreeMap<u64, String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layer {
    pub name: String,
    pub parent: Option<u64>,
    /// Its own switch: a layer inside a hidden one can still be shown.
    pub is_hidden: bool,
}

/// What one entity, brush or patch is in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Membership {
    /// In rising order. With none, it is in the default layer.
    pub layers: Vec<u64>,
    /// Innermost first.
    pub groups: Vec<u64>,
    pub sets: Vec<u64>,
}

/// Where an object is in the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub entity: u64,
    /// Counted through the whole map, and not within the entity.
    pub primitive: Option<u64>,
}

/// An object as the file lists it.
#[derive(Clone, Debug)]
pub struct Node<'a> {
    pub position: Position,
    /// A comment for whoever reads the file.
    pub label: String,
    pub membership: &'a Membership,
}

/// What a file says.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    pub catalog: Catalog,
    /// For each entity and then each of its primitives, in file order.
    pub(super) node_layers: Vec<Vec<u64>>,
    pub(super) node_groups: HashMap<Position, Vec<u64>>,
    pub(super) node_sets: HashMap<Position, Vec<u64>>,
}

impl Contents {
    /// How many objects the map had when the file was written.
    pub fn node_count(&self) -> usize {
        self.node_layers.len()
    }

    /// Of the object that is `index`th among entities and primitives. Unknown numbers are dropped.
    pub fn membership(&self, index: usize, position: Position) -> Membership {
        fn known<T>(numbers: Option<&Vec<u64>>, table: &BTreeMap<u64, T>) -> Vec<u64> {
            numbers.into_iter().flatten().copied().filter(|it| table.contains_key(it)).collect()
        }
        let mut layers = known(self.node_layers.get(index), &self.catalog.layers);
        layers.sort_unstable();
        layers.dedup();
        Membership {
            layers,
            groups: known(self.node_groups.get(&position), &self.catalog.groups),
            sets: known(self.node_sets.get(&position), &self.catalog.sets),
        }
    }
}

/// A file's text, with where its blocks are.
#[derive(Clone, Debug)]
pub struct InfoFile {
    pub(super) stored: Stored,
    /// Those that Jamb understands, each from its name to its closing brace.
    pub(super) blocks: Vec<(Block, Range<usize>)>,
    /// Where the last brace is.
    pub(super) end: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Block {
    Layers,
    LayerProperties,
    LayerHierarchy,
    NodeLayers,
    Sets,
    Groups,
    NodeGroups,
}

impl Block {
    pub(super) const ALL: [Self; 7] = [
        Self::Layers,
        Self::LayerProperties,
        Self::LayerHierarchy,
        Self::NodeLayers,
        Self::Sets,
        Self::Groups,
        Self::NodeGroups,
    ];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Layers => "Layers",
            Self::LayerProperties => "LayerProperties",
            Self::LayerHierarchy => "LayerHierarchy",
            Self::NodeLayers => "NodeToLayerMapping",
            Self::Sets => "SelectionSets",
            Self::Groups => "SelectionGroups",
            Self::NodeGroups => "SelectionGroupNodeMapping",
        }
    }
}

/// Stands for a double quote in the name of a group or a set.
pub(super) const QUOTE: &str = "&quot;";
