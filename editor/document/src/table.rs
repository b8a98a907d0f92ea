//! Ids, and the chunked tables that make a document cheap to clone and to compare.

use std::sync::Arc;

/// At 100,000 brushes an edit copies a list of 400 chunks, and one of them.
const CHUNK_SLOTS: usize = 256;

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

#[derive(Clone, Debug)]
pub(crate) struct Table<T> {
    chunks: Arc<Vec<Arc<Chunk<T>>>>,
    next_slot: u32,
    len: usize,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { chunks: Arc::default(), next_slot: 0, len: 0 }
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
        self.chunks.get(slot as usize / CHUNK_SLOTS)?[slot as usize % CHUNK_SLOTS].as_ref()
    }

    fn slot_mut(&mut self, slot: u32) -> Option<&mut Option<Arc<T>>> {
        let chunks = Arc::make_mut(&mut self.chunks);
        let chunk = Arc::make_mut(chunks.get_mut(slot as usize / CHUNK_SLOTS)?);
        Some(&mut chunk[slot as usize % CHUNK_SLOTS])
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
        if (slot as usize).is_multiple_of(CHUNK_SLOTS) {
            Arc::make_mut(&mut self.chunks).push(Arc::new([const { None }; CHUNK_SLOTS]));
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
        let slots = self.chunks.iter().flat_map(|chunk| chunk.iter());
        (0..).zip(slots).filter_map(|(slot, value)| Some((slot, value.as_ref()?)))
    }

    /// The slots that were filled, emptied or replaced, in order. Shared chunks are skipped.
    pub fn changed_slots<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = u32> + 'a {
        let (own, others) = (&self.chunks, &other.chunks);
        let to_compare = if Arc::ptr_eq(own, others) { 0 } else { own.len() };
        let pairs = own[..to_compare].iter().zip(others.iter()).enumerate();
        pairs
            .filter_map(|(chunk, (own, other))| (!Arc::ptr_eq(own, other)).then_some(chunk))
            .chain(own.len().min(others.len())..own.len().max(others.len()))
            .flat_map(|chunk| (chunk * CHUNK_SLOTS) as u32..((chunk + 1) * CHUNK_SLOTS) as u32)
            .filter(|&slot| self.get(slot).map(Arc::as_ptr) != other.get(slot).map(Arc::as_ptr))
    }
}
