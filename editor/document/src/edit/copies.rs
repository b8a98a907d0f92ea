//! Duplicating and deleting.

use std::collections::{BTreeSet, HashMap};

use jamb_assets::Game;

use super::collections::regroup_copies;
use super::containers::copy_entities;
use super::{Edit, Outcome};
use crate::links::{self, FreshNames, Mention, Role};
use crate::objects::whole_groups;
use crate::{Document, Entity, EntityId, ObjectId, Selection};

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
    let new_entities = new_owners.values().map(|&id| ObjectId::from(id));
    let all = BTreeSet::from_iter(copies.iter().copied().chain(new_entities));
    regroup_copies(edit, &originals, &Vec::from_iter(all));
    edit.selection = Selection::of(copies);
    rename_copies(edit, &Vec::from_iter(new_owners.into_values()))
}

/// Gives new entities fresh names and teams. Links among them follow; links to others stay.
pub(super) fn rename_copies(edit: &mut Edit<'_>, copies: &[EntityId]) -> Outcome {
    let game = edit.game;
    let mut renames = Renames::default();
    renames.add_fresh(game, &edit.document, copies, |_| true);
    copies.iter().try_for_each(|&id| edit.document.update_entity(id, |it| renames.apply(game, it)))
}

/// What copies call the names and teams of their originals.
#[derive(Default)]
pub(super) struct Renames(HashMap<(bool, String), String>);

impl Renames {
    /// Teams and names never refer to each other, so one word may be both.
    fn label(game: &Game, mention: &Mention<'_>) -> (bool, String) {
        (mention.role == Role::Team, game.profile.links.folded(mention.name).into_owned())
    }

    /// Gives a fresh word to each name and team of these entities that `wants` one and has none yet.
    pub fn add_fresh(
        &mut self,
        game: &Game,
        document: &Document,
        entities: &[EntityId],
        wants: impl Fn(&Mention<'_>) -> bool,
    ) {
        let mut fresh = None;
        for mention in entities.iter().flat_map(|&id| links::mentions(game, &document[id])) {
            if is_own_to_a_copy(game, &mention) && wants(&mention) {
                let fresh = fresh.get_or_insert_with(|| FreshNames::new(document));
                let label = Self::label(game, &mention);
                self.0.entry(label).or_insert_with(|| fresh.like(mention.name));
            }
        }
    }

    /// Notes where `copy` has another name or team than `original`, which has since become `edited`.
    pub fn add(&mut self, game: &Game, [original, edited, copy]: [&Entity; 3]) {
        let [old, new, theirs] = [original, edited, copy].map(|entity| {
            let mut own = links::mentions(game, entity);
            own.retain(|mention| is_own_to_a_copy(game, mention));
            Vec::from_iter(own.into_iter().map(|it| (entity.properties()[it.index].key(), it)))
        });
        for ((key, old), (their_key, theirs)) in old.into_iter().zip(theirs) {
            if key == their_key && old.name != theirs.name {
                let new = new.iter().find(|(new_key, _)| *new_key == key).map(|&(_, new)| new);
                for mention in [old].into_iter().chain(new) {
                    self.0.entry(Self::label(game, &mention)).or_insert(theirs.name.into());
                }
            }
        }
    }

    pub fn apply(&self, game: &Game, entity: &mut Entity) -> Outcome {
        if self.0.is_empty() {
            return Ok(());
        }
        let new_name = |it: &Mention<'_>| self.0.get(&Self::label(game, it)).map(String::as_str);
        Ok(links::replace_names(game, entity, new_name)?)
    }
}

/// Whether a copy must not share this word with its original.
pub(super) fn is_own_to_a_copy(game: &Game, mention: &Mention<'_>) -> bool {
    match mention.role {
        Role::Name => !game.profile.links.is_game_name(mention.name),
        Role::Team => true,
        Role::Reference | Role::Echo => false,
    }
}
