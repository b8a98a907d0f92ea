//! Sorts objects into small groups of neighbours, and keeps each group's meshes up to date.
//!
//! A chunk has one mesh for each [`Highlight`] of its objects. So an edit, a drag or a change of selection
//! rebuilds only meshes that hold an object concerned, and a selection is tinted or moved without touching a vertex.
//! A mesh is built when a view first needs it, so what is out of sight costs neither time nor memory.

use std::collections::HashMap;
use std::sync::OnceLock;

use jamb_document::{EntityId, FaceId, ObjectId};
use jamb_geometry::Aabb;
use jamb_render::Mesh;
use rayon::prelude::*;

const CELL_SIZE: f64 = 1024.0;
/// Bounds the cost of an edit however crowded a cell is.
const MAX_MEMBERS: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cell {
    mover: Option<EntityId>,
    place: [i32; 3],
    /// Huge objects are kept apart, or their chunks would never be out of view.
    is_huge: bool,
}

/// How an object that is shown is marked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Highlight {
    Plain,
    Selected,
    Locked,
}

impl Highlight {
    pub const ALL: [Self; 3] = [Self::Plain, Self::Selected, Self::Locked];
}

#[derive(Default)]
pub(crate) struct Part {
    pub objects: Vec<ObjectId>,
    /// `None` until it is built, and after that if there is nothing to draw.
    pub mesh: Option<Mesh>,
    is_built: bool,
    /// Those that may hide other chunks, once a view has asked.
    pub large_faces: OnceLock<Vec<FaceId>>,
}

pub(crate) struct Chunk {
    /// Its place among all chunks.
    pub number: usize,
    cell: Cell,
    members: Vec<ObjectId>,
    /// Holds every member. It only grows, which is safe.
    pub bounds: Aabb,
    /// The members whose look changed since the parts were built.
    changed: Vec<ObjectId>,
    is_stale: bool,
    /// In the order of [`Highlight::ALL`].
    pub parts: [Part; 3],
}

impl Chunk {
    /// The entity that has this chunk to itself, so that it can be posed or left out.
    pub fn mover(&self) -> Option<EntityId> {
        self.cell.mover
    }
}

#[derive(Default)]
pub(crate) struct Chunks {
    chunks: Vec<Chunk>,
    by_cell: HashMap<Cell, Vec<usize>>,
    /// Each object's chunk, by [`slot`].
    homes: Vec<Option<u32>>,
    stale: Vec<usize>,
    /// Chunks that were emptied, to be used again.
    spare: Vec<usize>,
}

fn slot(object: ObjectId) -> usize {
    match object {
        ObjectId::Entity(id) => id.index() * 2,
        ObjectId::Primitive(id) => id.index() * 2 + 1,
    }
}

impl Chunks {
    pub fn iter(&self) -> impl Iterator<Item = &Chunk> {
        self.chunks.iter()
    }

    /// Notes that an object is new or looks different.
    pub fn put(&mut self, object: ObjectId, bounds: Aabb, mover: Option<EntityId>) {
        let cell = Cell {
            mover,
            place: (bounds.center() / CELL_SIZE).floor().as_ivec3().to_array(),
            is_huge: bounds.size().max_element() > 2.0 * CELL_SIZE,
        };
        let home =
            self.home(object).filter(|&home| self.chunks[home].cell == cell).unwrap_or_else(|| {
                self.remove(object);
                let home = self.chunk_with_room(cell);
                self.chunks[home].members.push(object);
                self.homes.resize(self.homes.len().max(slot(object) + 1), None);
                self.homes[slot(object)] = Some(home as u32);
                home
            });
        let chunk = &mut self.chunks[home];
        chunk.changed.push(object);
        chunk.bounds = chunk.bounds.union(bounds);
        self.mark(home);
    }

    pub fn remove(&mut self, object: ObjectId) {
        let Some(home) = self.home(object) else { return };
        self.homes[slot(object)] = None;
        self.mark(home);
        let chunk = &mut self.chunks[home];
        chunk.members.retain(|&member| member != object);
        if chunk.members.is_empty() {
            self.spare.push(home);
            let siblings = self.by_cell.entry(chunk.cell).or_default();
            siblings.retain(|&sibling| sibling != home);
            if siblings.is_empty() {
                self.by_cell.remove(&chunk.cell);
            }
        }
    }

    /// Notes that an object may have been selected, deselected, hidden or shown.
    pub fn reconsider(&mut self, object: ObjectId) {
        if let Some(home) = self.home(object) {
            self.mark(home);
        }
    }

    /// Notes that an object looks different, in the same place.
    pub fn outdate(&mut self, object: ObjectId) {
        if let Some(home) = self.home(object) {
            for part in &mut self.chunks[home].parts {
                if part.objects.binary_search(&object).is_ok() {
                    part.is_built = false;
                }
            }
        }
    }

    /// Notes that any object may look different.
    pub fn outdate_all(&mut self) {
        for part in self.chunks.iter_mut().flat_map(|chunk| &mut chunk.parts) {
            part.is_built = false;
        }
    }

    pub fn is_shown(&self, object: ObjectId) -> bool {
        let mut parts = self.home(object).into_iter().flat_map(|home| &self.chunks[home].parts);
        parts.any(|part| part.objects.binary_search(&object).is_ok())
    }

    pub fn reconsider_all(&mut self) {
        (0..self.chunks.len()).for_each(|index| self.mark(index));
    }

    /// Sorts the members of stale chunks into their parts, and drops the meshes that this outdates.
    /// `highlight_of` is `None` for a hidden object.
    pub fn refresh(&mut self, highlight_of: impl Fn(ObjectId) -> Option<Highlight> + Sync) {
        let mut stale = std::mem::take(&mut self.stale);
        stale.sort_unstable();
        let mut rest = self.chunks.iter_mut();
        let mut next = 0;
        let mut stale: Vec<&mut Chunk> = stale
            .into_iter()
            .filter_map(|index| rest.nth(index - std::mem::replace(&mut next, index + 1)))
            .collect();
        stale.par_iter_mut().with_min_len(8).for_each(|chunk| chunk.refresh(&highlight_of));
    }

    /// Builds on all cores the missing meshes that `is_needed` picks, by chunk and by whether the part is the selected
    /// one. Returns how many objects that took. `between_rounds` runs after each large round of uploads.
    pub fn build(
        &mut self,
        is_needed: impl Fn(&Chunk, bool) -> bool,
        build: impl Fn(&[ObjectId]) -> Option<Mesh> + Sync,
        between_rounds: impl Fn(),
    ) -> usize {
        const PARTS_PER_ROUND: usize = 128;
        let mut wanted = Vec::new();
        for chunk in &mut self.chunks {
            let needs = Highlight::ALL.map(|highlight| {
                let is_selected = highlight == Highlight::Selected;
                let part = &chunk.parts[highlight as usize];
                !part.is_built && !part.objects.is_empty() && is_needed(chunk, is_selected)
            });
            wanted.extend(chunk.parts.iter_mut().zip(needs).filter(|it| it.1).map(|it| it.0));
        }
        for round in wanted.chunks_mut(PARTS_PER_ROUND) {
            round.par_iter_mut().for_each(|part| {
                part.mesh = build(&part.objects);
                part.is_built = true;
            });
            if round.len() == PARTS_PER_ROUND {
                between_rounds();
            }
        }
        wanted.iter().map(|part| part.objects.len()).sum()
    }

    fn home(&self, object: ObjectId) -> Option<usize> {
        self.homes.get(slot(object)).copied().flatten().map(|home| home as usize)
    }

    fn mark(&mut self, index: usize) {
        if !std::mem::replace(&mut self.chunks[index].is_stale, true) {
            self.stale.push(index);
        }
    }

    fn chunk_with_room(&mut self, cell: Cell) -> usize {
        let siblings = self.by_cell.entry(cell).or_default();
        if let Some(&index) =
            siblings.iter().rev().find(|&&index| self.chunks[index].members.len() < MAX_MEMBERS)
        {
            return index;
        }
        let index = self.spare.pop().unwrap_or_else(|| {
            self.chunks.push(Chunk {
                number: self.chunks.len(),
                cell,
                members: Vec::new(),
                bounds: Aabb::EMPTY,
                changed: Vec::new(),
                is_stale: false,
                parts: Default::default(),
            });
            self.chunks.len() - 1
        });
        self.chunks[index].cell = cell;
        self.chunks[index].bounds = Aabb::EMPTY;
        siblings.push(index);
        index
    }
}

impl Chunk {
    fn refresh(&mut self, highlight_of: impl Fn(ObjectId) -> Option<Highlight>) {
        self.is_stale = false;
        self.members.sort_unstable();
        let mut wanted = Highlight::ALL.map(|_| Vec::new());
        for &member in &self.members {
            if let Some(highlight) = highlight_of(member) {
                wanted[highlight as usize].push(member);
            }
        }
        let changed = std::mem::take(&mut self.changed);
        let mut old = std::mem::take(&mut self.parts);
        // Any old part will do: selecting a whole chunk only moves its mesh across.
        self.parts = wanted.map(|objects| {
            let is_intact = changed.iter().all(|object| objects.binary_search(object).is_err());
            match old.iter_mut().find(|part| is_intact && part.objects == objects) {
                Some(part) => std::mem::take(part),
                None => Part { objects, ..Part::default() },
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec3;
    use jamb_document::{Document, Entity};
    use jamb_formats::map::Dialect;

    use super::*;

    fn at(x: f64) -> Aabb {
        Aabb::around(DVec3::splat(x), DVec3::ONE)
    }

    fn meshed(chunks: &mut Chunks, state: impl Fn(ObjectId) -> Option<Highlight> + Sync) -> usize {
        chunks.refresh(state);
        chunks.build(|_, _| true, |_| None, || ())
    }

    /// A thousand objects in one cell, all built.
    fn crowd() -> (Chunks, Vec<ObjectId>) {
        let mut document = Document::new(Dialect::Quake3, None);
        let objects: Vec<ObjectId> =
            (0..1000).map(|_| document.add_entity(Entity::new("light").unwrap()).into()).collect();
        let mut chunks = Chunks::default();
        objects.iter().for_each(|&object| chunks.put(object, at(8.0), None));
        assert_eq!(meshed(&mut chunks, |_| Some(Highlight::Plain)), 1000);
        (chunks, objects)
    }

    fn shown(chunks: &Chunks, part: usize) -> usize {
        chunks.iter().map(|chunk| chunk.parts[part].objects.len()).sum()
    }

    #[test]
    fn selecting_costs_one_chunk_and_dragging_one_object() {
        let (mut chunks, objects) = crowd();
        let held = objects[300];
        chunks.reconsider(held);
        assert_eq!(
            meshed(&mut chunks, |object| Some(Highlight::ALL[usize::from(object == held)])),
            MAX_MEMBERS
        );
        for step in 0..50 {
            chunks.put(held, at(f64::from(step) * 400.0), None);
            assert_eq!(
                meshed(&mut chunks, |object| Some(Highlight::ALL[usize::from(object == held)])),
                1
            );
            assert_eq!((shown(&chunks, 0), shown(&chunks, 1)), (999, 1));
        }
        assert_eq!(chunks.iter().count(), 5, "emptied chunks are used again");
    }

    #[test]
    fn selecting_or_hiding_everything_builds_nothing() {
        let (mut chunks, _) = crowd();
        chunks.reconsider_all();
        assert_eq!(
            (meshed(&mut chunks, |_| Some(Highlight::Selected)), shown(&chunks, 1)),
            (0, 1000)
        );
        chunks.reconsider_all();
        assert_eq!((meshed(&mut chunks, |_| None), shown(&chunks, 1)), (0, 0));
    }

    #[test]
    fn what_is_out_of_sight_is_built_only_once_it_is_needed() {
        let (mut chunks, objects) = crowd();
        chunks.put(objects[0], at(9000.0), None);
        chunks.refresh(|_| Some(Highlight::Plain));
        let is_near = |chunk: &Chunk, _| chunk.bounds.min.x < 1000.0;
        assert_eq!(chunks.build(is_near, |_| None, || ()), MAX_MEMBERS - 1);
        assert_eq!(chunks.build(|_, _| true, |_| None, || ()), 1);
    }

    #[test]
    fn a_removed_object_is_no_longer_shown() {
        let (mut chunks, objects) = crowd();
        chunks.remove(objects[0]);
        meshed(&mut chunks, |_| Some(Highlight::Plain));
        assert_eq!(shown(&chunks, 0), 999);
    }
}
