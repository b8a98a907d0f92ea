//! Finds entities by `targetname` and by `target` without going through the map.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use crate::{Entity, EntityId};

/// The two keys by which Quake's game code ties entities together, letter for letter.
pub(crate) const NAME_KEY: &str = "targetname";
pub(crate) const TARGET_KEY: &str = "target";

/// The hash of a key with its value, for each entity that has one. The document keeps it up to date.
#[derive(Clone, Debug)]
pub(crate) struct NameIndex(Arc<Vec<Arc<Bucket>>>);

type Bucket = BTreeSet<(u64, EntityId)>;

/// A new revision copies the list of buckets and the one that it changes, and shares the rest.
const BUCKETS: usize = 256;

impl Default for NameIndex {
    fn default() -> Self {
        Self(Arc::new(std::iter::repeat_n(Arc::default(), BUCKETS).collect()))
    }
}

fn hash(key: &str, value: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one((key, value))
}

impl NameIndex {
    /// Those with this key and value, in file order, and any whose hash happens to be the same.
    pub fn candidates(&self, key: &str, value: &str) -> impl Iterator<Item = EntityId> + use<'_> {
        let hash = hash(key, value);
        self.0[hash as usize % BUCKETS]
            .range((hash, EntityId(0))..=(hash, EntityId(u32::MAX)))
            .map(|&(_, id)| id)
    }

    fn bucket_mut(&mut self, hash: u64) -> &mut Bucket {
        Arc::make_mut(&mut Arc::make_mut(&mut self.0)[hash as usize % BUCKETS])
    }

    pub fn update(&mut self, id: EntityId, before: Option<&Entity>, after: Option<&Entity>) {
        for key in [NAME_KEY, TARGET_KEY] {
            let [old, new] = [before, after].map(|entity| entity?.get(key));
            if old == new {
                continue;
            }
            if let Some(old) = old {
                let hash = hash(key, old);
                self.bucket_mut(hash).remove(&(hash, id));
            }
            if let Some(new) = new {
                let hash = hash(key, new);
                self.bucket_mut(hash).insert((hash, id));
            }
        }
    }
}
