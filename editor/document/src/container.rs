//! The keys that make a `func_group` a layer or a group, as TrenchBroom stores them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::{Entity, EntityId};

pub(crate) const TYPE_KEY: &str = "_tb_type";
pub(crate) const NAME_KEY: &str = "_tb_name";
pub(crate) const NUMBER_KEY: &str = "_tb_id";
pub(crate) const ORDER_KEY: &str = "_tb_layer_sort_index";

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

pub(crate) fn parent_number(entity: &Entity) -> Option<u64> {
    entity.get(Kind::Layer.word()).or_else(|| entity.get(Kind::Group.word()))?.trim().parse().ok()
}

/// Containers and their members by number. The document keeps it up to date.
#[derive(Clone, Debug, Default)]
pub(crate) struct ContainerIndex {
    pub containers: Arc<BTreeSet<(u64, EntityId)>>,
    pub members: Arc<BTreeMap<u64, Arc<BTreeSet<EntityId>>>>,
}

impl ContainerIndex {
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

    pub fn container(&self, number: u64) -> Option<EntityId> {
        let found = self.containers.range((number, EntityId(0))..).next();
        found.filter(|(found, _)| *found == number).map(|&(_, id)| id)
    }
}
