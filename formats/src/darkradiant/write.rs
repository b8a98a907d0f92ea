//! A file again, in which only the blocks whose meaning changed are printed afresh.

use std::collections::{BTreeMap, BTreeSet};

use super::records::{Block, Catalog, DEFAULT_LAYER, InfoFile, Node, Position, QUOTE};
use crate::text::line_end_of;

/// The lines of each block, as DarkRadiant prints them.
#[derive(Clone, Debug)]
pub struct Blocks([Vec<String>; Block::ALL.len()]);

impl Blocks {
    /// `nodes` are all of the map's entities and primitives, in file order.
    pub fn new(catalog: &Catalog, nodes: &[Node<'_>]) -> Self {
        Self(Block::ALL.map(|block| lines(block, catalog, nodes)))
    }

    fn of(&self, block: Block) -> &[String] {
        &self.0[block as usize]
    }
}

impl InfoFile {
    /// `old` is what the file meant to the map that it was read with.
    pub fn rewritten(&self, old: &Blocks, new: &Blocks) -> Vec<u8> {
        const BY_POSITION: [Block; 4] =
            [Block::NodeLayers, Block::Sets, Block::Groups, Block::NodeGroups];
        let differs = |block| old.of(block) != new.of(block);
        // A position that led nowhere in the old map could lead to a new object.
        let has_moved = BY_POSITION.into_iter().any(differs);
        let is_outdated = |block| differs(block) || (has_moved && BY_POSITION.contains(&block));
        let source = &self.stored.text;
        let line_end = line_end_of(&self.stored.text);
        let print = |block: Block| {
            let lines: String =
                new.of(block).iter().flat_map(|it| ["\t\t", it, line_end]).collect();
            format!("{}{line_end}\t{{{line_end}{lines}\t}}", block.name())
        };
        let mut text = String::new();
        let mut copied = 0;
        let mut printed = Vec::new();
        for (block, place) in self.blocks.iter().filter(|(block, _)| is_outdated(*block)) {
            text.push_str(&source[copied..place.start]);
            copied = place.end;
            if !printed.contains(block) {
                printed.push(*block);
                text.push_str(&print(*block));
            }
        }
        text.push_str(&source[copied..self.end]);
        for block in Block::ALL {
            if differs(block) && !printed.contains(&block) {
                text.extend(["\t", &print(block), line_end]);
            }
        }
        text.push_str(&source[self.end..]);
        let encoding = self.stored.encoding;
        [encoding.byte_order_mark(), encoding.encode(&text)].concat()
    }
}

fn lines(block: Block, catalog: &Catalog, nodes: &[Node<'_>]) -> Vec<String> {
    let layers = catalog.layers.iter();
    match block {
        Block::Layers => layers.map(|(id, it)| format!("Layer {id} {{ {} }}", it.name)).collect(),
        Block::LayerProperties => {
            let hidden = Vec::from_iter(layers.filter(|(_, it)| it.is_hidden).map(|(&id, _)| id));
            vec![
                format!("ActiveLayer {{ {} }}", catalog.active_layer),
                format!("HiddenLayers {{ {} }}", list(&hidden)),
            ]
        }
        Block::LayerHierarchy => {
            let parents = layers.map(|(id, it)| (id, it.parent.map_or(-1, i128::from)));
            parents.map(|(id, parent)| format!("Layer {id} Parent {{ {parent} }}")).collect()
        }
        Block::NodeLayers => {
            let line = |node: &Node<'_>| match &node.membership.layers[..] {
                [] => format!("Node {{ {DEFAULT_LAYER} }} // {}", node.label),
                layers => format!("Node {{ {} }} // {}", list(layers), node.label),
            };
            nodes.iter().map(line).collect()
        }
        Block::Sets => set_lines(catalog, nodes),
        Block::Groups => {
            let used = BTreeSet::from_iter(nodes.iter().flat_map(|node| &node.membership.groups));
            let groups = catalog.groups.iter().filter(|(id, _)| used.contains(id));
            groups.map(|(id, name)| format!("SelectionGroup {id} {{ {} }}", quoted(name))).collect()
        }
        Block::NodeGroups => {
            let line = |Node { position, label, membership }: &Node<'_>| {
                let groups = list(&membership.groups);
                format!("Node {{ {} ( {groups} ) }} // {label}", bracketed(*position))
            };
            nodes.iter().filter(|node| !node.membership.groups.is_empty()).map(line).collect()
        }
    }
}

fn set_lines(catalog: &Catalog, nodes: &[Node<'_>]) -> Vec<String> {
    let mut members = BTreeMap::<u64, String>::new();
    for node in nodes {
        for &set in &node.membership.sets {
            members.entry(set).or_default().extend([&bracketed(node.position), " "]);
        }
    }
    let line = |(count, (id, name)): (usize, (&u64, &String))| {
        let members = members.get(id).map_or("", String::as_str);
        format!("SelectionSet {count} {{ {} }}  {{ {members} }} ", quoted(name))
    };
    catalog.sets.iter().enumerate().map(line).collect()
}

fn list(numbers: &[u64]) -> String {
    Vec::from_iter(numbers.iter().map(u64::to_string)).join(" ")
}

fn bracketed(Position { entity, primitive }: Position) -> String {
    match primitive {
        Some(primitive) => format!("( {entity} {primitive} )"),
        None => format!("( {entity} )"),
    }
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', QUOTE))
}
