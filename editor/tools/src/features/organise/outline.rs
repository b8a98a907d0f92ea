//! The map as a tree of layers, groups, entities and primitives, flattened into a list's rows.
//!
//! The rows are made again only when the tree, the search or what is unfolded changes.

use std::collections::BTreeSet;

use jamb_document::edit::Outcome;
use jamb_document::{Document, EntityId, ObjectId, Selection, hierarchy, search};

use super::groups;
use crate::command::FeatureCommand;
use crate::core::{Editor, Notice};

#[derive(Clone, Debug)]
pub enum OutlineAction {
    Select {
        nodes: Vec<Node>,
        extends: bool,
    },
    /// Selects what a search matches.
    Find(String),
}

type Command = FeatureCommand<OutlineAction>;

pub(crate) const COMMANDS: &[Command] =
    &[Command::new("select matching", "Select matching", |words| {
        Ok(OutlineAction::Find(words.rest()?))
    })
    .help(
        "Selects what has all the words in its class, keys, values or materials. \
         `class:`, `key:`, `value:`, `material:` or `KEY=` before a word narrows it.",
    )
    .usage("WORD...")
    .menu("Select")];

impl OutlineAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        match self {
            Self::Select { mut nodes, extends } => {
                nodes.retain(|node| node.is_in(editor.document()));
                select(editor, &nodes, extends)
            }
            Self::Find(query) => {
                let found = Vec::from_iter(
                    search::find(editor.document(), &query).into_iter().map(Node::Object),
                );
                if found.is_empty() {
                    return Err(format!("nothing matches {query}").into());
                }
                select(editor, &found, false)?;
                editor.notify(Notice::Done(format!("{} found", found.len())));
                Ok(())
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Node {
    Object(ObjectId),
    /// The primitives that a layer or group holds itself, which would bury its entities.
    Loose(EntityId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub node: Node,
    pub depth: usize,
    /// How many rows it has or would have right under it.
    pub children: usize,
    pub is_unfolded: bool,
}

#[derive(Default)]
pub struct Outline {
    query: String,
    /// Those that the mapper folded or unfolded, against how they start.
    toggled: BTreeSet<Node>,
    rows: Vec<Row>,
    matches: Vec<ObjectId>,
    /// The map that the rows show; `None` when they are out of date.
    shown: Option<Document>,
}

impl Node {
    /// The node that stands for an object's parent.
    pub fn above(document: &Document, id: ObjectId) -> Option<Self> {
        let parent = hierarchy::parent(document, id)?;
        let is_loose =
            matches!(id, ObjectId::Primitive(_)) && hierarchy::is_container(document, parent);
        Some(if is_loose { Self::Loose(parent) } else { Self::Object(parent.into()) })
    }

    fn is_in(self, document: &Document) -> bool {
        match self {
            Self::Object(id) => document.contains(id),
            Self::Loose(id) => document.contains(id.into()),
        }
    }

    /// Itself and the nodes above it.
    fn path(self, document: &Document) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| match *node {
            Self::Object(id) => Self::above(document, id),
            Self::Loose(container) => Some(Self::Object(container.into())),
        })
    }

    fn children(self, document: &Document) -> Vec<Self> {
        let primitives = |id| document.primitives_of(id).map(|(id, _)| Self::Object(id.into()));
        match self {
            Self::Object(ObjectId::Primitive(_)) => Vec::new(),
            Self::Object(ObjectId::Entity(id)) if hierarchy::is_container(document, id) => {
                let mut members = hierarchy::members(document, id);
                members.sort_by_key(|&id| !hierarchy::is_group(document, id));
                let loose = primitives(id).next().map(|_| Self::Loose(id));
                loose
                    .into_iter()
                    .chain(members.into_iter().map(|id| Self::Object(id.into())))
                    .collect()
            }
            Self::Object(ObjectId::Entity(id)) | Self::Loose(id) => primitives(id).collect(),
        }
    }

    /// The primitives and point entities that it stands for.
    pub fn contents(self, document: &Document) -> Vec<ObjectId> {
        match self {
            Self::Object(ObjectId::Entity(id)) => hierarchy::contents(document, id),
            Self::Object(primitive) => vec![primitive],
            Self::Loose(id) => document.primitives_of(id).map(|(id, _)| id.into()).collect(),
        }
    }

    /// The innermost layer or group that it is, or is in.
    pub fn container(self, document: &Document) -> EntityId {
        match self {
            Self::Object(ObjectId::Entity(id)) if hierarchy::is_container(document, id) => id,
            Self::Object(id) => hierarchy::container_of(document, id),
            Self::Loose(id) => id,
        }
    }
}

impl Outline {
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// What the search found; nothing without one.
    pub fn matches(&self) -> &[ObjectId] {
        &self.matches
    }

    pub fn search(&mut self, query: &str) {
        if query.trim() != self.query {
            self.query = query.trim().to_owned();
            self.toggled.clear();
            self.shown = None;
        }
    }

    pub fn toggle(&mut self, node: Node) {
        if !self.toggled.remove(&node) {
            self.toggled.insert(node);
        }
        self.shown = None;
    }

    /// Returns whether the rows were made again.
    pub fn follow(&mut self, document: &Document) -> bool {
        let is_current = self.shown.as_ref().is_some_and(|shown| {
            let changes = document.changes_since(shown);
            let keeps_its_place = |id| {
                shown.contains(id) == document.contains(id)
                    && hierarchy::parent(shown, id) == hierarchy::parent(document, id)
            };
            changes.is_empty()
                || (self.query.is_empty()
                    && changes.objects().all(keeps_its_place)
                    && hierarchy::layers(shown) == hierarchy::layers(document))
        });
        self.shown = Some(document.clone());
        if !is_current {
            self.make_rows(document);
        }
        !is_current
    }

    fn make_rows(&mut self, document: &Document) {
        let is_searching = !self.query.is_empty();
        self.matches = if is_searching { search::find(document, &self.query) } else { Vec::new() };
        let matches: BTreeSet<_> = self.matches.iter().map(|&id| Node::Object(id)).collect();
        let on_the_way = holders(document, &Selection::of(self.matches.iter().copied()));
        let leads_to_a_match = |node: &Node| matches.contains(node) || on_the_way.contains(node);

        let layers = hierarchy::layers(document);
        let has_one_layer = layers.len() == 1;
        let layers = layers.into_iter().rev().map(|id| Node::Object(id.into()));
        let layers = layers.filter(|node| !is_searching || leads_to_a_match(node));
        let mut pending: Vec<_> = layers.map(|node| (node, 0)).collect();
        self.rows.clear();
        while let Some((node, depth)) = pending.pop() {
            let mut children = node.children(document);
            if on_the_way.contains(&node) {
                children.retain(leads_to_a_match);
            }
            let starts_unfolded = on_the_way.contains(&node) || (depth == 0 && has_one_layer);
            let is_unfolded = starts_unfolded != self.toggled.contains(&node);
            self.rows.push(Row { node, depth, children: children.len(), is_unfolded });
            if is_unfolded {
                pending.extend(children.into_iter().rev().map(|child| (child, depth + 1)));
            }
        }
    }

    /// Unfolds the way to a node, and returns its row; `None` when the search leaves it out.
    pub fn reveal(&mut self, document: &Document, node: Node) -> Option<usize> {
        let mut row = None;
        for step in Vec::from_iter(node.path(document)).into_iter().rev() {
            self.follow(document);
            row = self.rows.iter().position(|row| row.node == step);
            if step != node && !self.rows[row?].is_unfolded {
                self.toggle(step);
            }
        }
        row
    }
}

/// The nodes that have something selected under them.
pub fn holders(document: &Document, selection: &Selection) -> BTreeSet<Node> {
    let parents = selection.objects().iter().filter_map(|&id| Node::above(document, id));
    BTreeSet::from_iter(parents).into_iter().flat_map(|node| node.path(document)).collect()
}

/// Selects what these nodes stand for, as far as it can be picked, and without the rest of their
/// groups. Nodes that are all in one group open it.
fn select(editor: &mut Editor, nodes: &[Node], extends: bool) -> Outcome {
    let document = editor.document().clone();
    let group_around = |node: &Node| {
        let around = match *node {
            Node::Object(id) => hierarchy::container_of(&document, id),
            Node::Loose(id) => id,
        };
        Some(around).filter(|&id| hierarchy::is_group(&document, id))
    };
    let around: BTreeSet<_> = nodes.iter().map(group_around).collect();
    let group = if around.len() == 1 { around.first().copied().flatten() } else { None };
    let mut reach = editor.visibility().clone();
    if !extends {
        reach.open_group = group;
    }
    let can_pick = |&id: &ObjectId| reach.can_pick(&document, editor.game(), id);
    let mut chosen = Vec::new();
    let mut left_out = Vec::new();
    for &node in nodes {
        let contents = node.contents(&document);
        // A group moves as one, even with a part of it hidden.
        let is_group = matches!(node, Node::Object(ObjectId::Entity(id)) if hierarchy::is_group(&document, id));
        let comes_whole = is_group && contents.iter().any(can_pick);
        for id in contents {
            if comes_whole || can_pick(&id) {
                chosen.push(id);
            } else {
                left_out.push(id);
            }
        }
    }
    if chosen.is_empty() {
        return Err("nothing there can be selected: it is hidden, locked or empty".into());
    } else if reach.open_group != editor.visibility().open_group {
        groups::open(editor, group);
    }
    let mut selection = if extends { editor.selection().clone() } else { Selection::default() };
    selection.extend(chosen);
    editor.select(selection);
    editor.warn_of_left_out(left_out);
    Ok(())
}
