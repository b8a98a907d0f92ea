//! Finds entities by `targetname` and by `target` without going through the map.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use crate::{Entity, EntityId};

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
    /// Those with this key and value, in file order, and any whose hash happens to be the same.
    pub fn candidates(&self, key: &str, value: &str) -> impl Iterator<Item = EntityId> + use<'_> {
        let hash = hash(key, value);
        self.0.range((hash, EntityId(0))..=(hash, EntityId(u32::MAX))).map(|&(_, id)| id)
    }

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
