//! Finds entities by `targetname` and by `target` without going through the map.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use crate::{Document, Entity, EntityId};

/// The two keys by which Quake's game code ties entities together, letter for letter.
pub(crate) const NAME_KEY: &str = "targetname";
pub(crate) const TARGET_KEY: &str = "target";

/// The hash of a key with its value, for each entity that has one. The document keeps it up to date.
#[derive(Clone, Debug, Default)]
pub(crate) struct NameIndex(Arc<BTreeSet<(u64, EntityId)>>);

fn hash(key: &str, value: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one((key, value))
}

impl NameIndex {
    pub fn update(&mut self, id: EntityId, before: Option<&Entity>, after: Option<&Entity>) {
        for key in [NAME_KEY, TARGET_KEY] {
            let [old, new] = [before, after].map(|entity| entity?.get(key));
            if old == new {
                continue;
            }
            let entries = Arc::make_mut(&mut self.0);
            if let Some(old) = old {
                entries.remove(&(hash(key, old), id));
            }
            if let Some(new) = new {
                entries.insert((hash(key, new), id));
            }
        }
    }
}

impl Document {
    /// The entities whose `targetname` is exactly this, in file order.
    pub(crate) fn with_name<'a>(&'a self, name: &'a str) -> impl Iterator<Item = EntityId> {
        self.with_value(NAME_KEY, name)
    }

    /// The entities whose `target` is exactly this, in file order.
    pub(crate) fn with_target<'a>(&'a self, name: &'a str) -> impl Iterator<Item = EntityId> {
        self.with_value(TARGET_KEY, name)
    }

    fn with_value<'a>(&'a self, key: &'a str, value: &'a str) -> impl Iterator<Item = EntityId> {
        let hash = hash(key, value);
        let found = self.names.0.range((hash, EntityId(0))..=(hash, EntityId(u32::MAX)));
        found.map(|&(_, id)| id).filter(move |&id| self[id].get(key) == Some(value))
    }
}
