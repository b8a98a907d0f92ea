//! Making layers and groups, and moving things between them.

use std::collections::{BTreeMap, BTreeSet};

use super::{Edit, Outcome, link_ids};
use crate::hierarchy::{self, Kind, NAME_KEY, NUMBER_KEY, ORDER_KEY, Switch, TYPE_KEY};
use crate::objects::{Extent, whole_groups};
use crate::{Changes, Document, Entity, EntityId, ObjectId, Selection, assembly};

impl Edit<'_> {
    /// Adds an entity to the current layer or the open group.
    pub fn add_entity(&mut self, entity: Entity) -> Outcome<EntityId> {
        let id = self.document.add_entity(entity);
        set_parent(&mut self.document, id, self.container)?;
        Ok(id)
    }

    /// The groups that are selected whole, nested ones included.
    pub fn selected_groups(&self) -> BTreeSet<EntityId> {
        let extent = Extent::of(&self.document, self.game, &self.selection);
        whole_groups(&self.document, &extent, self.container)
    }
}

pub(super) fn set_parent(document: &mut Document, id: EntityId, parent: EntityId) -> Outcome {
    let link = hierarchy::kind(&document[parent]).zip(hierarchy::number(&document[parent]));
    if link.is_none() && parent != document.world() {
        return Err(format!("that layer or group has no `{NUMBER_KEY}` to be found by").into());
    }
    document.update_entity(id, |entity| {
        for kind in [Kind::Layer, Kind::Group] {
            match link.filter(|&(wanted, _)| wanted == kind) {
                Some((_, number)) => entity.set(kind.word(), &number.to_string())?,
                None => entity.remove(kind.word()),
            }
        }
        Ok(())
    })
}

fn checked_name(name: &str) -> Outcome<&str> {
    Some(name.trim()).filter(|name| !name.is_empty()).ok_or_else(|| "give it a name".into())
}

fn add_container(edit: &mut Edit<'_>, kind: Kind, name: &str) -> Outcome<EntityId> {
    let mut entity = Entity::new("func_group")?;
    entity.set(TYPE_KEY, kind.word())?;
    entity.set(NAME_KEY, checked_name(name)?)?;
    entity.set(NUMBER_KEY, &edit.document.hierarchy.free_number().to_string())?;
    if edit.document.dialect().is_idtech4() {
        // Without it, dmap would leave the container's brushes out of the world.
        let world = edit.document.world();
        edit.document.update_entity(world, |world| world.set("moveFuncGroups", "1"))?;
    }
    Ok(edit.document.add_entity(entity))
}

/// The layer of that name, whatever its case.
pub fn layer_named(document: &Document, name: &str) -> Option<EntityId> {
    let has_name = |&id: &EntityId| hierarchy::name(document, id).eq_ignore_ascii_case(name.trim());
    hierarchy::layers(document).into_iter().find(has_name)
}

fn check_layer_name(document: &Document, name: &str, own: Option<EntityId>) -> Outcome {
    match layer_named(document, name) {
        Some(other) if Some(other) != own => Err(format!("there is a layer {name} already").into()),
        _ => Ok(()),
    }
}

/// An empty layer, last in the list.
pub fn add_layer(edit: &mut Edit<'_>, name: &str) -> Outcome<EntityId> {
    check_layer_name(&edit.document, name, None)?;
    let orders = hierarchy::layers(&edit.document).into_iter().skip(1);
    let last = orders.filter_map(|id| edit.document[id].number(ORDER_KEY)).fold(-1.0, f64::max);
    let id = add_container(edit, Kind::Layer, name)?;
    let order = (last as i64).saturating_add(1).to_string();
    edit.document.update_entity(id, |layer| layer.set(ORDER_KEY, &order))?;
    Ok(id)
}

pub fn rename_container(edit: &mut Edit<'_>, id: EntityId, name: &str) -> Outcome {
    if id == edit.document.world() {
        return Err("the default layer keeps its name".into());
    } else if hierarchy::is_layer(&edit.document, id) {
        check_layer_name(&edit.document, name, Some(id))?;
    }
    let name = checked_name(name)?;
    Ok(edit.document.update_entity(id, |entity| entity.set(NAME_KEY, name))?)
}

pub fn set_layer_switch(edit: &mut Edit<'_>, id: EntityId, switch: Switch, is_on: bool) -> Outcome {
    edit.document.update_entity(id, |layer| {
        if is_on {
            layer.set(switch.key(), "1")?
        } else {
            layer.remove(switch.key())
        }
        Ok(())
    })
}

/// Swaps a layer with its neighbour in the list.
pub fn reorder_layer(edit: &mut Edit<'_>, id: EntityId, goes_up: bool) -> Outcome {
    let mut layers = hierarchy::layers(&edit.document).split_off(1);
    let from = layers.iter().position(|&it| it == id).ok_or("the default layer stays first")?;
    let to = from.checked_add_signed(if goes_up { -1 } else { 1 }).filter(|&to| to < layers.len());
    layers.swap(from, to.ok_or("that layer can go no farther")?);
    for (order, id) in layers.into_iter().enumerate() {
        edit.document.update_entity(id, |layer| layer.set(ORDER_KEY, &order.to_string()))?;
    }
    Ok(())
}

/// Removes a layer or group. What it held goes to its parent, or to the default layer.
pub fn dissolve(edit: &mut Edit<'_>, id: EntityId) -> Outcome {
    if id == edit.document.world() {
        return Err("the default layer cannot be removed".into());
    }
    let members = hierarchy::members(&edit.document, id).into_iter().map(ObjectId::from);
    let held = members.chain(edit.document.primitives_of(id).map(|(id, _)| id.into())).collect();
    move_objects(edit, held, hierarchy::container_of(&edit.document, id.into()))?;
    edit.document.remove_entity(id);
    Ok(())
}

fn move_objects(edit: &mut Edit<'_>, objects: BTreeSet<ObjectId>, to: EntityId) -> Outcome {
    let mut moved = BTreeMap::new();
    for object in objects {
        match object {
            ObjectId::Entity(id) => set_parent(&mut edit.document, id, to)?,
            ObjectId::Primitive(id) => {
                moved.insert(object, edit.document.move_primitive(id, to).into());
            }
        }
    }
    for (old, new) in moved {
        edit.selection.replace(old, new);
    }
    Ok(())
}

/// The selection as things that can change container: outermost whole groups, entities, and
/// loose primitives. A part of a brush entity takes the rest along.
pub fn selected_roots(edit: &Edit<'_>) -> Outcome<BTreeSet<ObjectId>> {
    let (document, groups) = (&edit.document, edit.selected_groups());
    let root = |&id: &ObjectId| {
        let is_taken =
            |id: &EntityId| groups.contains(id) || !hierarchy::is_container(document, *id);
        hierarchy::ancestors(document, id).take_while(is_taken).last().map_or(id, ObjectId::from)
    };
    let mut roots: BTreeSet<_> = edit.selection.objects().iter().map(root).collect();
    let owners = BTreeSet::from_iter(edit.selection.owners(document));
    let parts = assembly::parts_around(document, &edit.game.profile, &owners).into_iter();
    for part in parts.map(ObjectId::from) {
        let whole_groups =
            hierarchy::ancestors(document, part).take_while(|id| groups.contains(id));
        roots.insert(whole_groups.last().map_or(part, ObjectId::from));
    }
    roots.retain(|&id| hierarchy::parent(document, id).is_some());
    if roots.is_empty() { Err("select something first".into()) } else { Ok(roots) }
}

/// Moves the selection into a layer or group.
pub fn move_into_container(edit: &mut Edit<'_>, container: EntityId) -> Outcome {
    let mut roots = selected_roots(edit)?;
    roots.retain(|root| {
        !matches!(*root, ObjectId::Entity(id) if hierarchy::is_within(&edit.document, container.into(), id))
    });
    if roots.is_empty() {
        return Err("a group cannot be moved into itself".into());
    }
    move_objects(edit, roots, container)
}

/// Puts the selection in a new group, where the first of it was.
pub fn group(edit: &mut Edit<'_>, name: &str) -> Outcome<EntityId> {
    let roots = selected_roots(edit)?;
    let parent = roots.first().map(|&first| hierarchy::container_of(&edit.document, first));
    let id = add_container(edit, Kind::Group, name)?;
    set_parent(&mut edit.document, id, parent.unwrap_or(edit.container))?;
    move_objects(edit, roots, id)?;
    edit.selection = Selection::of(hierarchy::contents(&edit.document, id));
    Ok(id)
}

/// The selected groups that are not inside another of them. Refuses when there are none.
pub fn outermost_selected_groups(edit: &Edit<'_>) -> Outcome<Vec<EntityId>> {
    let groups = edit.selected_groups();
    let is_outermost =
        |&&id: &&EntityId| !groups.contains(&hierarchy::container_of(&edit.document, id.into()));
    let outermost: Vec<_> = groups.iter().filter(is_outermost).copied().collect();
    if outermost.is_empty() { Err("select a group first".into()) } else { Ok(outermost) }
}

/// Undoes one level of grouping.
pub fn ungroup(edit: &mut Edit<'_>) -> Outcome {
    outermost_selected_groups(edit)?.into_iter().try_for_each(|id| dissolve(edit, id))
}

/// Adds an entity with the same keys and no primitives. A group gets a number of its own.
pub(super) fn add_entity_like(document: &mut Document, model: &Entity) -> Outcome<EntityId> {
    let mut copy = model.copy();
    if hierarchy::kind(model).is_some() {
        copy.set(NUMBER_KEY, &document.hierarchy.free_number().to_string())?;
    }
    Ok(document.add_entity(copy))
}

/// Copies entities and groups of `from` without their primitives, and maps each to its copy.
/// They nest as they did. The outermost go to `outer`, or with `None` keep the parent they name.
pub(super) fn copy_entities(
    to: &mut Document,
    from: &Document,
    ids: BTreeSet<EntityId>,
    outer: Option<EntityId>,
) -> Outcome<BTreeMap<EntityId, EntityId>> {
    let (mut copies, with_links) =
        (BTreeMap::new(), link_ids::linked_among(from, ids.iter().copied()));
    for id in ids {
        let mut model = from[id].clone();
        if outer.is_some() {
            model.radiant_layer = None;
        }
        if !with_links.contains(&id) {
            link_ids::forget_link(&mut model);
        }
        copies.insert(id, add_entity_like(to, &model)?);
    }
    for (&id, &copy) in &copies {
        let parent = copies.get(&hierarchy::container_of(from, id.into())).copied();
        parent.or(outer).map(|parent| set_parent(to, copy, parent)).transpose()?;
    }
    Ok(copies)
}

/// An entity or group that lost its last member goes too. A layer may be empty.
pub(super) fn remove_emptied(document: &mut Document, before: &Document, changes: &Changes) {
    let holds_something = |document: &Document, id| {
        document.primitives_of(id).next().is_some() || !hierarchy::members(document, id).is_empty()
    };
    let old_parent = |&id: &EntityId| before.entity(id).and(hierarchy::parent(before, id.into()));
    let mut pending: BTreeSet<_> = changes.entities.iter().filter_map(old_parent).collect();
    pending.extend(&changes.entities);
    while let Some(id) = pending.pop_last() {
        if !hierarchy::is_layer(document, id)
            && document.entity(id).is_some()
            && !holds_something(document, id)
            && holds_something(before, id)
        {
            pending.extend(hierarchy::parent(document, id.into()));
            document.remove_entity(id);
        }
    }
}
