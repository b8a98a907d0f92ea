//! Layers and groups, read from the keys that TrenchBroom stores them in.
//!
//! Both are `func_group` entities, called containers here, and the world is the default layer.
//! A container holds its loose primitives itself; other entities name it by its number.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;
use std::sync::Arc;

use crate::objects::Extent;
use crate::{Document, Entity, EntityId, ObjectId};

pub(crate) const TYPE_KEY: &str = "_tb_type";
pub(crate) const NAME_KEY: &str = "_tb_name";
pub(crate) const NUMBER_KEY: &str = "_tb_id";
pub(crate) const ORDER_KEY: &str = "_tb_layer_sort_index";
pub const DEFAULT_LAYER_NAME: &str = "Default layer";
/// A group nested deeper than this, as one that holds itself is, counts as the world's.
const DEEPEST_NESTING: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Layer,
    Group,
}

impl Kind {
    pub fn name(self) -> &'static str {
        self.word().trim_start_matches("_tb_")
    }

    /// The container's type, and also the key by which its members name it.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Layer => "_tb_layer",
            Self::Group => "_tb_group",
        }
    }
}

/// What a layer can be set to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Hidden,
    Locked,
    Omitted,
}

impl Switch {
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Hidden => "_tb_layer_hidden",
            Self::Locked => "_tb_layer_locked",
            Self::Omitted => "_tb_layer_omit_from_export",
        }
    }

    pub fn is_on(self, layer: &Entity) -> bool {
        layer.get(self.key()) == Some("1")
    }
}

/// `None` for all but layers and groups, so also for the world and a plain `func_group`.
pub fn kind(entity: &Entity) -> Option<Kind> {
    let word = entity.get(TYPE_KEY).filter(|_| entity.is_group())?;
    [Kind::Layer, Kind::Group].into_iter().find(|kind| kind.word() == word)
}

/// Whether a key is an editor's own record, which no game reads.
pub fn is_editor_key(key: &str) -> bool {
    key.starts_with("_tb_")
}

pub(crate) fn number(entity: &Entity) -> Option<u64> {
    kind(entity).and(entity.get(NUMBER_KEY)?.trim().parse().ok())
}

fn parent_number(entity: &Entity) -> Option<u64> {
    entity.get(Kind::Layer.word()).or_else(|| entity.get(Kind::Group.word()))?.trim().parse().ok()
}

/// Containers and their members by number. The document keeps it up to date.
#[derive(Clone, Debug, Default)]
pub(crate) struct Index {
    containers: Arc<BTreeSet<(u64, EntityId)>>,
    members: Arc<BTreeMap<u64, Arc<BTreeSet<EntityId>>>>,
}

impl Index {
    pub fn update(&mut self, id: EntityId, before: Option<&Entity>, after: Option<&Entity>) {
        let [old, new] = [before, after].map(|entity| entity.and_then(number));
        if old != new {
            let containers = Arc::make_mut(&mut self.containers);
            old.map(|number| containers.remove(&(number, id)));
            containers.extend(new.map(|number| (number, id)));
        }
        let [old, new] = [before, after].map(|entity| entity.and_then(parent_number));
        if old != new {
            let members = Arc::make_mut(&mut self.members);
            if let Some(old) = old.and_then(|number| members.get_mut(&number)) {
                Arc::make_mut(old).remove(&id);
            }
            if let Some(number) = new {
                Arc::make_mut(members.entry(number).or_default()).insert(id);
            }
        }
    }

    /// One that no container has and no stray member names.
    pub fn free_number(&self) -> u64 {
        let named = self.members.keys().next_back().copied();
        let highest = self.containers.last().map(|&(number, _)| number).max(named).unwrap_or(0);
        let is_free = |number: &u64| self.container(*number).is_none();
        highest.checked_add(1).or_else(|| (1..u64::MAX).find(is_free)).unwrap_or_default()
    }

    fn container(&self, number: u64) -> Option<EntityId> {
        let found = self.containers.range((number, EntityId(0))..).next();
        found.filter(|(found, _)| *found == number).map(|&(_, id)| id)
    }
}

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

/// The closed groups of which everything is in `extent`, nested ones included.
pub fn whole_groups(document: &Document, extent: &Extent, open: EntityId) -> BTreeSet<EntityId> {
    if containers(document).next().is_none() {
        return BTreeSet::new();
    }
    let of_primitives = extent.primitives.iter().filter_map(|&id| document.owner(id.into()));
    let owners: BTreeSet<_> = of_primitives.chain(extent.entities.iter().copied()).collect();
    let around = |&id: &EntityId| ancestors(document, id.into()).chain([id]);
    let mut groups: BTreeSet<_> = owners.iter().flat_map(around).collect();
    let is_taken = |id: &ObjectId| match *id {
        ObjectId::Entity(id) => extent.entities.contains(&id),
        ObjectId::Primitive(id) => {
            extent.primitives.contains(&id) || document[id].broken().is_some()
        }
    };
    groups.retain(|&id| {
        is_group(document, id)
            && !is_within(document, open.into(), id)
            && contents(document, id).iter().all(is_taken)
    });
    groups
}
