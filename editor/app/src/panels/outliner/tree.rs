//! What the outliner lists, and how that follows the map and the selection.

use std::collections::{BTreeMap, BTreeSet};

use jamb_document::{Document, EntityId, ObjectId, Selection, State, hierarchy};
use jamb_tools::Editor;
use jamb_tools::features::organise::outline::{self, Node, Outline};

#[derive(Default)]
pub struct Tree {
    pub outline: Outline,
    pub search: String,
    /// The selection that `holders` was worked out for.
    pub selection: Selection,
    /// The nodes that have something selected in them.
    pub holders: BTreeSet<Node>,
    /// Whether all of a node is hidden, and locked, at one visibility revision.
    pub out_of_reach: (u64, BTreeMap<Node, [bool; 2]>),
    /// Where a range that is chosen with Shift starts.
    pub anchor: Option<Node>,
    /// The layer or group whose name is being typed, and whether its field has yet to be focused.
    pub renaming: Option<(Node, bool)>,
    /// The part of the list that was on screen in the last frame, in rows.
    pub in_view: std::ops::Range<usize>,
}

impl Tree {
    /// Returns the row to scroll to, for a selection that was made elsewhere.
    pub fn follow(&mut self, editor: &Editor) -> Option<usize> {
        // Not a drag's draft, which changes at every step.
        let State { document, selection } = editor.history().current();
        self.outline.search(&self.search);
        let is_remade = self.outline.follow(document);
        if is_remade || self.out_of_reach.0 != editor.visibility_revision() {
            self.out_of_reach = (editor.visibility_revision(), BTreeMap::new());
        }
        let is_new = std::mem::replace(&mut self.selection, selection.clone()) != *selection;
        if is_new || is_remade {
            self.holders = outline::holders(document, selection);
        }
        if !is_new || !self.search.trim().is_empty() {
            return None;
        }
        let first = selection.first()?;
        let node = match (editor.closed_group_of(first), first) {
            (Some(group), _) => Node::Object(group.into()),
            (None, ObjectId::Entity(_)) => Node::Object(first),
            (None, ObjectId::Primitive(_)) => Node::above(document, first)?,
        };
        let rows = self.outline.rows().get(self.in_view.clone()).unwrap_or_default();
        if rows.iter().any(|row| row.node == Node::Object(first)) {
            return None;
        }
        self.outline.reveal(document, node).filter(|row| !self.in_view.contains(row))
    }
}

/// The layer that a node is, if it is one.
pub fn as_layer(document: &Document, node: Node) -> Option<EntityId> {
    let Node::Object(ObjectId::Entity(id)) = node else { return None };
    hierarchy::is_layer(document, id).then_some(id)
}
