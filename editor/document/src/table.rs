//! Ids, and the chunked tables that make a document cheap to clone and to compare.

use std::sync::Arc;

/// At 500,000 brushes an edit copies a list of 31 groups, one group and one chunk.
const CHUNK_SLOTS: usize = 256;
const GROUP_CHUNKS: usize = 64;

/// Stable for an entity's life. Ids rise in file order, and new entities go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityId(pub(crate) u32);

/// Stable for a brush's or patch's life. Within an entity, ids rise in file order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PrimitiveId(pub(crate) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ObjectId {
    Entity(EntityId),
    Primitive(PrimitiveId),
}

impl EntityId {
    /// Small and dense, for indexing side tables. Not the compiler's number.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl PrimitiveId {
    /// Small and dense, for indexing side tables. Not the compiler's number.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl From<EntityId> for ObjectId {
    fn from(id: EntityId) -> Self {
        Self::Entity(id)
    }
}

impl From<PrimitiveId> for ObjectId {
    fn from(id: PrimitiveId) -> Self {
        Self::Primitive(id)
    }
}

type Chunk<T> = [Option<Arc<T>>; CHUNK_SLOTS];
type Group<T> = Vec<Arc<Chunk<T>>>;

#[derive(Clone, Debug)]
pub(crate) struct Table<T> {
    groups: Arc<Vec<Arc<Group<T>>>>,
    next_slot: u32,
    len: usize,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { groups: Arc::default(), next_slot: 0, len: 0 }
    }
}

impl<T: Clone> Table<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn next_slot(&self) -> u32 {
        self.next_slot
    }

    pub fn get(&self, slot: u32) -> Option<&Arc<T>> {
        let (group, chunk, place) = address(slot);
        self.groups.get(group)?.get(chunk)?[place].as_ref()
    }

    fn slot_mut(&mut self, slot: u32) -> Option<&mut Option<Arc<T>>> {
        let (group, chunk, place) = address(slot);
        let group = Arc::make_mut(Arc::make_mut(&mut self.groups).get_mut(group)?);
        Some(&mut Arc::make_mut(group.get_mut(chunk)?)[place])
    }

    pub fn get_mut(&mut self, slot: u32) -> Option<&mut T> {
        self.slot_mut(slot)?.as_mut().map(Arc::make_mut)
    }

    /// Replaces a value without copying the old one first.
    pub fn replace(&mut self, slot: u32, value: T) {
        if let Some(Some(held)) = self.slot_mut(slot) {
            *held = Arc::new(value);
        }
    }

    pub fn push(&mut self, value: Arc<T>) -> u32 {
        let slot = self.next_slot;
        if let (group, _, 0) = address(slot) {
            let groups = Arc::make_mut(&mut self.groups);
            groups.resize_with(group + 1, Arc::default);
            Arc::make_mut(&mut groups[group]).push(Arc::new([const { None }; CHUNK_SLOTS]));
        }
        *self.slot_mut(slot).expect("its chunk exists") = Some(value);
        self.next_slot += 1;
        self.len += 1;
        slot
    }

    pub fn remove(&mut self, slot: u32) -> Option<Arc<T>> {
        let removed = self.slot_mut(slot)?.take()?;
        self.len -= 1;
        Some(removed)
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &Arc<T>)> {
        let slots =
            self.groups.iter().flat_map(|group| group.iter()).flat_map(|chunk| chunk.iter());
        (0..).zip(slots).filter_map(|(slot, value)| Some((slot, value.as_ref()?)))
    }

    /// The slots that were filled, emptied or replaced, in order. Shared chunks are skipped.
    pub fn changed_slots<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = u32> + 'a {
        let chunks =
            |table: &'a Self, group: usize| table.groups.get(group).map_or(&[][..], |it| it);
        unshared(&self.groups, &other.groups)
            .flat_map(move |group| {
                let changed = unshared(chunks(self, group), chunks(other, group));
                changed.map(move |chunk| group * GROUP_CHUNKS + chunk)
            })
            .flat_map(|chunk| (chunk * CHUNK_SLOTS) as u32..((chunk + 1) * CHUNK_SLOTS) as u32)
            .filter(|&slot| self.get(slot).map(Arc::as_ptr) != other.get(slot).map(Arc::as_ptr))
    }
}

/// A slot's group, its chunk in that group, and its place in that chunk.
fn address(slot: u32) -> (usize, usize, usize) {
    let chunk = slot as usize / CHUNK_SLOTS;
    (chunk / GROUP_CHUNKS, chunk % GROUP_CHUNKS, slot as usize % CHUNK_SLOTS)
}

/// The indices at which two lists do not hold the same allocation.
fn unshared<'a, T>(own: &'a [Arc<T>], other: &'a [Arc<T>]) -> impl Iterator<Item = usize> + 'a {
    let indices = 0..own.len().max(other.len());
    indices.filter(|&index| own.get(index).map(Arc::as_ptr) != other.get(index).map(Arc::as_ptr))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn changes_are_found_across_groups_in_both_directions() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut table = Table::default();
        for _ in 0..6 {
            let before = table.clone();
            let mut changed = BTreeSet::new();
            for _ in 0..before.next_slot().min(5) {
                let slot = random.u32(..before.next_slot());
                changed.extend(table.remove(slot).map(|_| slot));
            }
            changed.extend((0..random.u32(5000..9000)).map(|value| table.push(Arc::new(value))));
            assert!(table.changed_slots(&before).eq(changed.iter().copied()));
            assert!(before.changed_slots(&table).eq(changed));
            assert_eq!(table.iter().count(), table.len());
        }
        assert!(table.groups.len() > 1);
    }
}
