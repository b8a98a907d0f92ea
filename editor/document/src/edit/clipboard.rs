//! The selection as a map of its own, and another map put into this one.

use std::collections::BTreeSet;

use super::containers::copy_entities;
use super::copies::{is_own_to_a_copy, rename_copies};
use super::soundness::is_second_world;
use super::{Edit, Outcome};
use crate::objects::whole_groups;
use crate::{Conversion, Document, EntityId, ObjectId, Selection, hierarchy, links};

/// Brushes of a part of an entity come as world brushes. Whole entities and groups stay so.
pub fn copy(edit: &Edit<'_>) -> Outcome<Document> {
    let (from, extent) = (&edit.document, edit.selected_extent()?);
    let mut entities = whole_groups(from, &extent, edit.container);
    entities.extend(extent.entities);
    let mut copy = Document::new(from.dialect(), from.header_game());
    let world = copy.world();
    let owners = copy_entities(&mut copy, from, entities, Some(world))?;
    for primitive in extent.primitives.into_iter().map(|id| &from[id]) {
        if primitive.broken().is_none() {
            let owner = *owners.get(&primitive.owner()).unwrap_or(&world);
            copy.add_primitive(owner, primitive.shape().clone());
        }
    }
    Ok(copy)
}

/// Adds everything in `from` but its world's keys and its layers, in this map's dialect, and
/// selects it. Names change only if one of them is taken.
pub fn paste(edit: &mut Edit<'_>, from: &Document) -> Outcome {
    paste_with_owners(edit, from).map(drop)
}

/// Returns each entity of `from` with its copy.
pub(super) fn paste_with_owners(
    edit: &mut Edit<'_>,
    from: &Document,
) -> Outcome<Vec<(EntityId, EntityId)>> {
    let mut conversion = Conversion::new(edit.game, from.dialect(), edit.document.dialect());
    let shapes: Vec<_> = from
        .primitives()
        .filter_map(|(_, it)| Some((it.owner(), conversion.shape(it.shape())?)))
        .collect();
    let filled: BTreeSet<_> = shapes.iter().map(|(owner, _)| *owner).collect();
    let is_wanted = |&id: &EntityId| {
        let has_content = filled.contains(&id)
            || (from.is_point_entity(id) && !from[id].class().is_empty())
            || hierarchy::is_group(from, id);
        has_content && !is_second_world(from, id) && !hierarchy::is_layer(from, id)
    };
    let entities: BTreeSet<_> = from.entities().map(|(id, _)| id).filter(is_wanted).collect();
    let has_clash = !names(edit, from).is_disjoint(&names(edit, &edit.document));

    let owners = copy_entities(&mut edit.document, from, entities, Some(edit.container))?;
    let points = owners.iter().filter(|&(&id, _)| from.is_point_entity(id));
    let mut pasted: Vec<ObjectId> = points.map(|(_, &copy)| copy.into()).collect();
    for (owner, shape) in shapes {
        let owner = *owners.get(&owner).unwrap_or(&edit.container);
        pasted.push(edit.document.add_primitive(owner, shape).into());
    }
    let mut losses = conversion.losses();
    if pasted.is_empty() {
        return Err(losses.pop().unwrap_or("there is nothing in it to paste".into()).into());
    }
    losses.into_iter().for_each(|loss| edit.note(loss));
    edit.selection = Selection::of(pasted);
    if has_clash {
        rename_copies(edit, &Vec::from_iter(owners.values().copied()))?;
    }
    Ok(Vec::from_iter(owners))
}

/// Names and teams, as the game compares them.
fn names(edit: &Edit<'_>, document: &Document) -> BTreeSet<String> {
    let mentions = document.entities().flat_map(|(_, entity)| links::mentions(edit.game, entity));
    let own = mentions.filter(|mention| is_own_to_a_copy(edit.game, mention));
    own.map(|mention| edit.game.profile.links.folded(mention.name).into_owned()).collect()
}
