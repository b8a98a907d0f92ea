//! Duplicating and deleting.

use std::collections::HashMap;

use jamb_assets::Game;

use super::containers::copy_entities;
use super::{Edit, Outcome};
use crate::links::{self, FreshNames, Mention, Role};
use crate::objects::whole_groups;
use crate::{EntityId, ObjectId, Selection};

/// A door's hinge goes with its last leaf.
pub fn delete(edit: &mut Edit<'_>) -> Outcome {
    let extent = edit.selected_extent()?;
    for id in extent.entities {
        if edit.document.is_point_entity(id) {
            edit.document.remove_entity(id);
        }
    }
    extent.primitives.into_iter().for_each(|id| edit.document.remove_primitive(id));
    edit.selection = Selection::default();
    Ok(())
}

/// Copies in place, and selects the copies. A whole entity or group gives a new one; a part of
/// one stays in it.
pub fn duplicate(edit: &mut Edit<'_>) -> Outcome {
    let extent = edit.selected_extent()?;
    let mut entities = whole_groups(&edit.document, &extent, edit.container);
    entities.extend(extent.entities);
    let originals = edit.document.clone();
    let new_owners = copy_entities(&mut edit.document, &originals, entities, None)?;
    let points = new_owners.iter().filter(|&(&id, _)| originals.is_point_entity(id));
    let mut copies: Vec<ObjectId> = points.map(|(_, &copy)| copy.into()).collect();
    for id in extent.primitives {
        let (owner, shape) = (edit.document[id].owner(), edit.document[id].shape().clone());
        if shape.bounds().is_some() {
            copies.push(
                edit.document
                    .add_primitive_like(id, *new_owners.get(&owner).unwrap_or(&owner), shape)
                    .into(),
            );
        }
    }
    edit.selection = Selection::of(copies);
    rename_copies(edit, &Vec::from_iter(new_owners.into_values()))
}

/// Gives new entities fresh names and teams. Links among them follow; links to others stay.
pub(super) fn rename_copies(edit: &mut Edit<'_>, copies: &[EntityId]) -> Outcome {
    let (game, rules) = (edit.game, &edit.game.profile.links);
    let mut fresh = None;
    // Teams and names never refer to each other, so one word may be both.
    let label = |it: &Mention<'_>| (it.role == Role::Team, rules.folded(it.name).into_owned());
    let mut renamed = HashMap::new();
    for mention in copies.iter().flat_map(|&id| links::mentions(game, &edit.document[id])) {
        if is_own_to_a_copy(game, &mention) {
            let fresh = fresh.get_or_insert_with(|| FreshNames::new(&edit.document));
            renamed.entry(label(&mention)).or_insert_with(|| fresh.like(mention.name));
        }
    }
    if renamed.is_empty() {
        return Ok(());
    }
    for &id in copies {
        edit.document.update_entity(id, |entity| {
            links::replace_names(game, entity, |it| renamed.get(&label(it)).map(String::as_str))
        })?;
    }
    Ok(())
}

/// Whether a copy must not share this word with its original.
pub(super) fn is_own_to_a_copy(game: &Game, mention: &Mention<'_>) -> bool {
    match mention.role {
        Role::Name => !game.profile.links.is_game_name(mention.name),
        Role::Team => true,
        Role::Reference | Role::Echo => false,
    }
}
