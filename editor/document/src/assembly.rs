//! Hinged doors that take several entities, as Quake's do. They are recognised by their names
//! alone, as the game finds them, so a hand-made one is as good as one from the door tool.
//!
//! A controller targets the name that its leaves and blocks share, and each leaf targets a pivot.
//! The game turns everything about the controller, wherever the pivot is. A door goes by the id of
//! its leaf.

use std::collections::BTreeSet;

use jamb_assets::profile::{DoorAssembly, Profile};
use jamb_geometry::Aabb;

use crate::name_index::{NAME_KEY, TARGET_KEY};
use crate::{Document, Entity, EntityId};

/// The parts of one door, each kind in file order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assembly {
    pub controller: EntityId,
    /// Never empty.
    pub leaves: Vec<EntityId>,
    pub blocks: Vec<EntityId>,
    /// Without any that other entities target too.
    pub pivots: Vec<EntityId>,
}

fn is(entity: &Entity, class: &str) -> bool {
    entity.class().eq_ignore_ascii_case(class)
}

/// Whether an entity has the class of a leaf. It may have no controller.
pub fn is_leaf_class(profile: &Profile, entity: &Entity) -> bool {
    profile.door_assembly.as_ref().is_some_and(|classes| is(entity, &classes.leaf))
}

/// The controller that turns this leaf.
pub fn controller(document: &Document, profile: &Profile, leaf: EntityId) -> Option<EntityId> {
    let classes = profile.door_assembly.as_ref()?;
    let entity = document.entity(leaf).filter(|entity| is(entity, &classes.leaf))?;
    document.with_target(entity.get(NAME_KEY)?).find(|&id| is(&document[id], &classes.controller))
}

/// The entity that holds a door's keys and answers to its name: its controller, or else itself.
pub fn key_holder(document: &Document, profile: &Profile, door: EntityId) -> EntityId {
    controller(document, profile, door).unwrap_or(door)
}

impl Assembly {
    /// The door that a leaf, a controller, a block or a pivot belongs to.
    pub fn of(document: &Document, profile: &Profile, part: EntityId) -> Option<Self> {
        let classes = profile.door_assembly.as_ref()?;
        let entity = document.entity(part)?;
        if is(entity, &classes.controller) {
            Self::named(document, classes, entity.get(TARGET_KEY)?)
        } else if is(entity, &classes.leaf) || is(entity, &classes.block) {
            Self::named(document, classes, entity.get(NAME_KEY)?)
        } else if is(entity, &classes.pivot) {
            let leaf = document.with_target(entity.get(NAME_KEY)?).next()?;
            let door = Self::named(document, classes, document[leaf].get(NAME_KEY)?)?;
            door.pivots.contains(&part).then_some(door)
        } else {
            None
        }
    }

    fn named(document: &Document, classes: &DoorAssembly, name: &str) -> Option<Self> {
        let controller =
            document.with_target(name).find(|&id| is(&document[id], &classes.controller))?;
        let with_brushes = |class: &str| -> Vec<EntityId> {
            let named = document.with_name(name);
            named.filter(|&id| is(&document[id], class) && !document.is_point_entity(id)).collect()
        };
        let leaves = with_brushes(&classes.leaf);
        let pivot_names: BTreeSet<_> =
            leaves.iter().filter_map(|&id| document[id].get(TARGET_KEY)).collect();
        let is_own =
            |pivot: &&str| document.with_target(pivot).all(|id| leaves.binary_search(&id).is_ok());
        let named_pivots =
            pivot_names.into_iter().filter(is_own).flat_map(|it| document.with_name(it));
        let pivots = named_pivots.filter(|&id| is(&document[id], &classes.pivot)).collect();
        let blocks = with_brushes(&classes.block);
        (!leaves.is_empty()).then_some(Self { controller, leaves, blocks, pivots })
    }

    pub fn parts(&self) -> impl Iterator<Item = EntityId> {
        let others = self.leaves.iter().chain(&self.blocks).chain(&self.pivots);
        others.copied().chain([self.controller])
    }

    /// The box around its leaves.
    pub fn bounds(&self, document: &Document) -> Option<Aabb> {
        Aabb::enclosing(self.leaves.iter().filter_map(|&id| document.primitive_bounds(id)))
    }

    /// The doors that one name fires together, this one among them.
    pub fn team(&self, document: &Document, profile: &Profile) -> Vec<Self> {
        let Some(name) = document[self.controller].get(NAME_KEY) else { return vec![self.clone()] };
        let is_controller = |id: EntityId| is(&document[id], document[self.controller].class());
        let controllers = document.with_name(name).filter(|&id| is_controller(id));
        controllers.filter_map(|id| Self::of(document, profile, id)).collect()
    }

    /// The entities whose `target` fires it.
    pub fn openers(&self, document: &Document) -> Vec<EntityId> {
        let name = document[self.controller].get(NAME_KEY);
        name.into_iter().flat_map(|name| document.with_target(name)).collect()
    }

    /// Those of its openers that are triggers around the door itself, and so move with it.
    pub fn triggers(&self, document: &Document, profile: &Profile) -> Vec<EntityId> {
        let Some((classes, own)) = profile.door_assembly.as_ref().zip(self.bounds(document)) else {
            return Vec::new();
        };
        let mut openers = self.openers(document);
        openers.retain(|&id| {
            is(&document[id], &classes.trigger)
                && document.primitive_bounds(id).is_some_and(|it| it.intersects(own))
        });
        openers
    }
}

/// All the parts of the doors whose controller, pivot or every leaf is among `taken`. A trigger
/// that several doors share comes once all of them do.
pub(crate) fn parts_around(
    document: &Document,
    profile: &Profile,
    taken: &BTreeSet<EntityId>,
) -> BTreeSet<EntityId> {
    let mut parts = BTreeSet::new();
    let Some(classes) = &profile.door_assembly else { return parts };
    let mut doors = Vec::new();
    for &id in taken {
        if parts.contains(&id) || is(&document[id], &classes.block) {
            continue;
        }
        let Some(door) = Assembly::of(document, profile, id) else { continue };
        if !door.leaves.contains(&id) || door.leaves.iter().all(|leaf| taken.contains(leaf)) {
            parts.extend(door.parts());
            doors.push(door);
        }
    }
    let mut seen_names = BTreeSet::new();
    for door in doors {
        if !seen_names.insert(document[door.controller].get(NAME_KEY)) {
            continue;
        }
        let team = door.team(document, profile);
        if team.iter().all(|it| parts.contains(&it.controller)) {
            parts.extend(team.iter().flat_map(|it| it.triggers(document, profile)));
        }
    }
    parts
}
