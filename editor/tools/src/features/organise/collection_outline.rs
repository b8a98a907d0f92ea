//! DarkRadiant's layers, groups and sets as a list's rows: the layers nested, each kind under a heading.

use std::collections::{BTreeMap, BTreeSet};

use jamb_document::Document;
use jamb_document::darkradiant::{self, Collection, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Item {
    Heading(Kind),
    Collection(Collection),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub item: Item,
    pub depth: usize,
    /// `None` if nothing is under it.
    pub is_unfolded: Option<bool>,
    /// How many objects it holds itself, or how many of its kind there are.
    pub size: usize,
}

#[derive(Default)]
pub struct CollectionOutline {
    /// Those that the mapper folded or unfolded, against how they start.
    toggled: BTreeSet<Item>,
    rows: Vec<Row>,
    /// The map that the rows show; `None` when they are out of date.
    shown: Option<Document>,
}

impl CollectionOutline {
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn toggle(&mut self, item: Item) {
        if !self.toggled.remove(&item) {
            self.toggled.insert(item);
        }
        self.shown = None;
    }

    pub fn follow(&mut self, document: &Document) {
        let is_current = self.shown.as_ref().is_some_and(|shown| {
            let keeps_its_place = |id| {
                shown.contains(id) == document.contains(id)
                    && shown.membership(id) == document.membership(id)
            };
            shown.darkradiant() == document.darkradiant()
                && document.changes_since(shown).objects().all(keeps_its_place)
        });
        self.shown = Some(document.clone());
        if !is_current {
            self.make_rows(document);
        }
    }

    fn make_rows(&mut self, document: &Document) {
        self.rows.clear();
        let Some(catalog) = document.darkradiant() else { return };
        let sizes = darkradiant::sizes(document);
        let mut children = BTreeMap::<Item, Vec<Item>>::new();
        for collection in Kind::ALL.into_iter().flat_map(|kind| kind.all(catalog)) {
            let parent = match collection.kind {
                Kind::Layer => catalog.layers[&collection.number].parent,
                // It is not saved, and returns if the deletion of its members is undone.
                Kind::Group if !sizes.contains_key(&collection) => continue,
                Kind::Group | Kind::Set => None,
            };
            let parent = parent.map(|number| Item::Collection(Collection { number, ..collection }));
            let above = parent.unwrap_or(Item::Heading(collection.kind));
            children.entry(above).or_default().push(Item::Collection(collection));
        }
        let mut pending =
            Vec::from_iter(Kind::ALL.into_iter().rev().map(|it| (Item::Heading(it), 0)));
        while let Some((item, depth)) = pending.pop() {
            let under = children.get(&item).map_or(&[][..], Vec::as_slice);
            let size = match item {
                Item::Heading(Kind::Layer) => catalog.layers.len(),
                Item::Heading(_) => under.len(),
                Item::Collection(collection) => sizes.get(&collection).copied().unwrap_or(0),
            };
            // A real map has hundreds of groups.
            let starts_unfolded = item != Item::Heading(Kind::Group);
            let is_unfolded = starts_unfolded != self.toggled.contains(&item);
            let fold = (!under.is_empty()).then_some(is_unfolded);
            self.rows.push(Row { item, depth, is_unfolded: fold, size });
            if is_unfolded {
                pending.extend(under.iter().rev().map(|&child| (child, depth + 1)));
            }
        }
    }
}
