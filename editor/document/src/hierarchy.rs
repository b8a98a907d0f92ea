//! Layers and groups, read from the keys that TrenchBroom stores them in.
//!
//! Both are `func_group` entities, called containers here, and the world is the default layer.
//! A container holds its loose primitives itself; other entities name it by its number.

use std::iter::successors;

use crate::container::parent_number;
pub use crate::container::{Kind, Switch, is_editor_key, kind};
pub(crate) use crate::container::{NAME_KEY, NUMBER_KEY, ORDER_KEY, TYPE_KEY, number};
use crate::{Document, EntityId, ObjectId};

pub const DEFAULT_LAYER_NAME: &str = "Default layer";
/// A group nested deeper than this, as one that holds itself is, counts as the world's.
const DEEPEST_NESTING: usize = 32;

pub fn is_layer(document: &Document, id: EntityId) -> bool {
    id == document.world() || document.entity(id).and_then(kind) == Some(Kind::Layer)
}

pub fn is_group(document: &Document, id: EntityId) -> bool {
    id != document.world() && document.entity(id).and_then(kind) == Some(Kind::Group)
}

pub fn is_container(document: &Document, id: EntityId) -> bool {
    id == document.world() || document.entity(id).and_then(kind).is_some()
}

pub fn name(document: &Document, container: EntityId) -> &str {
    match document[container].get(NAME_KEY) {
        _ if container == document.world() => DEFAULT_LAYER_NAME,
        name => name.unwrap_or("Unnamed"),
    }
}

/// Every layer and group but the world.
pub fn containers(document: &Document) -> impl Iterator<Item = EntityId> {
    document.hierarchy.containers.iter().map(|&(_, id)| id).filter(|&id| id != document.world())
}

/// The world, then the others in the mapper's order.
pub fn layers(document: &Document) -> Vec<EntityId> {
    let mut layers: Vec<_> = containers(document).filter(|&id| is_layer(document, id)).collect();
    layers.sort_by_key(|&id| (document[id].number(ORDER_KEY).map_or(i64::MAX, |it| it as i64), id));
    layers.insert(0, document.world());
    layers
}

/// The entity of a primitive, or the container of an entity. `None` for a layer.
pub fn parent(document: &Document, id: ObjectId) -> Option<EntityId> {
    let ObjectId::Entity(id) = id else { return document.owner(id) };
    let named_by = |&id: &EntityId| {
        let entity = document.entity(id).filter(|_| !is_layer(document, id))?;
        document.hierarchy.container(parent_number(entity)?)
    };
    let is_too_deep =
        || is_group(document, id) && successors(Some(id), named_by).nth(DEEPEST_NESTING).is_some();
    (!is_layer(document, id))
        .then(|| named_by(&id).filter(|_| !is_too_deep()).unwrap_or(document.world()))
}

/// Innermost first. The last is the object's layer.
pub fn ancestors(document: &Document, id: ObjectId) -> impl Iterator<Item = EntityId> {
    successors(parent(document, id), |&id| parent(document, id.into()))
}

/// The innermost layer or group around an object.
pub fn container_of(document: &Document, id: ObjectId) -> EntityId {
    ancestors(document, id).find(|&id| is_container(document, id)).unwrap_or(document.world())
}

/// A layer is its own.
pub fn layer_of(document: &Document, id: ObjectId) -> EntityId {
    ancestors(document, id).last().or(document.owner(id)).unwrap_or(document.world())
}

/// Whether `id` is `container`, or anywhere inside it.
pub fn is_within(document: &Document, id: ObjectId, container: EntityId) -> bool {
    id == container.into() || ancestors(document, id).any(|it| it == container)
}

/// Whether the object's layer is left out of what the compiler gets.
pub fn is_omitted(document: &Document, id: ObjectId) -> bool {
    Switch::Omitted.is_on(&document[layer_of(document, id)])
}

/// The entities and groups directly in a container, in file order.
pub fn members(document: &Document, container: EntityId) -> Vec<EntityId> {
    let is_member = |&id: &EntityId| parent(document, id.into()) == Some(container);
    if container == document.world() {
        return document.entities().map(|(id, _)| id).filter(is_member).collect();
    }
    let named = document.entity(container).and_then(number);
    let named = named.and_then(|number| document.hierarchy.members.get(&number));
    named.into_iter().flat_map(|ids| ids.iter().copied()).filter(is_member).collect()
}

/// The primitives and point entities at any depth of an entity: what stands for it in a selection.
pub fn contents(document: &Document, id: EntityId) -> Vec<ObjectId> {
    let (mut found, mut pending) = (Vec::new(), vec![id]);
    while let Some(id) = pending.pop() {
        found.extend(document.is_point_entity(id).then_some(ObjectId::from(id)));
        found.extend(document.primitives_of(id).map(|(id, _)| ObjectId::from(id)));
        pending.extend(members(document, id));
    }
    found
}

/// The groups around an object that a click would take whole, innermost first. The `open`
/// container and those around it are not among them.
pub fn closed_groups(
    document: &Document,
    id: ObjectId,
    open: EntityId,
) -> impl Iterator<Item = EntityId> {
    ancestors(document, id)
        .filter(move |&id| is_group(document, id) && !is_within(document, open.into(), id))
}
