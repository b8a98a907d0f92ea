//! Duplicating and deleting.

use std::collections::BTreeMap;

use super::containers::copy_entities;
use super::{Edit, Outcome};
use crate::links::{self, FreshNames};
use crate::{EntityId, ObjectId, Selection, hierarchy};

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
    let mut entities = hierarchy::whole_groups(&edit.document, &extent, edit.container);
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
    let game = edit.game;
    let mut fresh = None;
    // By whether it is a team and the lower-case old name, since the two never refer to each other.
    let mut renamed = BTreeMap::new();
    for &id in copies {
        let entity = &edit.document[id];
        for property in entity.properties().iter().filter(|it| !it.value().is_empty()) {
            // On anything but a mover, `team` may mean the side that it belongs to.
            let is_side = game.profile.mover(entity.class()).is_none();
            let is_team = links::is_team_key(game, property.key()) && !is_side;
            if is_team || links::is_name_key(game, property.key()) {
                let fresh = fresh.get_or_insert_with(|| FreshNames::new(&edit.document));
                renamed
                    .entry((is_team, property.value().to_ascii_lowercase()))
                    .or_insert_with(|| fresh.like(property.value()));
            }
        }
    }
    for &id in copies {
        edit.document.update_entity(id, |entity| -> Outcome {
            for index in 0..entity.properties().len() {
                let (key, value) =
                    (entity.properties()[index].key(), entity.properties()[index].value());
                let is_team = links::is_team_key(game, key);
                let is_own_model =
                    game.profile.links.unique_names && key.eq_ignore_ascii_case("model");
                let is_link = is_team
                    || is_own_model
                    || links::is_name_key(game, key)
                    || links::is_target_key(game, entity, key);
                if let Some(name) =
                    renamed.get(&(is_team, value.to_ascii_lowercase())).filter(|_| is_link)
                {
                    entity.set_value_at(index, name)?;
                }
            }
            Ok(())
        })?;
    }
    Ok(())
}
