//! Which groups are linked: those that share a link id.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashMap};

use crate::{Document, Entity, EntityId, hierarchy};

pub(super) const LINK_KEY: &str = "_tb_linked_group_id";
pub(super) const PLACEMENT_KEY: &str = "_tb_transformation";

pub(super) fn link_of(document: &Document, id: EntityId) -> Option<&str> {
    if hierarchy::is_group(document, id) { document[id].get(LINK_KEY) } else { None }
}

/// The groups of each link, in the order of their numbers.
pub(super) fn groups_by_link(document: &Document) -> HashMap<&str, Vec<EntityId>> {
    let mut groups = HashMap::<_, Vec<_>>::new();
    for id in hierarchy::containers(document) {
        if let Some(link) = link_of(document, id) {
            groups.entry(link).or_default().push(id);
        }
    }
    groups
}

/// Whether a group lies within a copy of itself, which no edit could keep alike.
pub(super) fn is_inside_itself(document: &Document, id: EntityId) -> bool {
    link_of(document, id).is_some_and(|link| {
        hierarchy::ancestors(document, id.into())
            .any(|outer| link_of(document, outer) == Some(link))
    })
}

/// The other groups that are linked to this one.
pub fn linked_copies(document: &Document, id: EntityId) -> impl Iterator<Item = EntityId> {
    link_of(document, id).into_iter().flat_map(move |link| {
        let is_copy =
            move |&other: &EntityId| other != id && link_of(document, other) == Some(link);
        hierarchy::containers(document).filter(is_copy)
    })
}

pub fn is_linked(document: &Document, id: EntityId) -> bool {
    linked_copies(document, id).next().is_some()
}

/// Those of `groups` that are linked. Unlike [`is_linked`] on each, it goes through the map once.
pub(super) fn linked_among(
    document: &Document,
    groups: impl IntoIterator<Item = EntityId>,
) -> BTreeSet<EntityId> {
    let copies = LazyCell::new(|| groups_by_link(document));
    let is_shared = |link: &str| copies.get(link).is_some_and(|groups| groups.len() > 1);
    groups.into_iter().filter(|&id| link_of(document, id).is_some_and(is_shared)).collect()
}

pub(super) fn forget_link(group: &mut Entity) {
    group.remove(LINK_KEY);
    group.remove(PLACEMENT_KEY);
}
