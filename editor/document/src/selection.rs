//! What the next edit applies to: objects or faces, never both.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::{Document, EntityId, ObjectId, PrimitiveId, hierarchy};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FaceId {
    pub brush: PrimitiveId,
    pub face: usize,
}

/// Cheap to clone and, when one is a clone of the other, to compare. A brush entity is selected
/// through its primitives, so the entities in here are point entities, or the world for its keys.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    objects: Arc<BTreeSet<ObjectId>>,
    faces: Arc<BTreeSet<FaceId>>,
    /// Linking goes from the object that was picked first.
    first: Option<ObjectId>,
}

impl Selection {
    pub fn of<T: Into<ObjectId>>(objects: impl IntoIterator<Item = T>) -> Self {
        let mut objects = objects.into_iter().map(Into::into).peekable();
        Self {
            first: objects.peek().copied(),
            objects: Arc::new(objects.collect()),
            faces: Arc::default(),
        }
    }

    pub fn of_faces(faces: impl IntoIterator<Item = FaceId>) -> Self {
        Self { faces: Arc::new(faces.into_iter().collect()), ..Self::default() }
    }

    /// A point entity, or all the primitives of a brush entity.
    pub fn of_entity(document: &Document, id: EntityId) -> Self {
        let primitives: Vec<ObjectId> =
            document.primitives_of(id).map(|(id, _)| id.into()).collect();
        let itself = (primitives.is_empty() || id == document.world()).then_some(id.into());
        Self::of(primitives.into_iter().chain(itself))
    }

    /// Every point entity and sound primitive.
    pub fn all(document: &Document) -> Self {
        let entities = document
            .entities()
            .filter(|&(id, _)| document.is_point_entity(id))
            .map(|(id, _)| ObjectId::from(id));
        let primitives =
            document.primitives().filter(|(_, it)| it.broken().is_none()).map(|(id, _)| id.into());
        Self::of(entities.chain(primitives))
    }

    pub fn is_empty(&self) -> bool {
        self.objects.is_empty() && self.faces.is_empty()
    }

    pub fn objects(&self) -> &BTreeSet<ObjectId> {
        &self.objects
    }

    pub fn faces(&self) -> &BTreeSet<FaceId> {
        &self.faces
    }

    pub fn first(&self) -> Option<ObjectId> {
        self.first
    }

    pub fn contains(&self, id: impl Into<ObjectId>) -> bool {
        self.objects.contains(&id.into())
    }

    pub fn primitives(&self) -> impl Iterator<Item = PrimitiveId> {
        self.objects
            .iter()
            .filter_map(|&id| if let ObjectId::Primitive(id) = id { Some(id) } else { None })
    }

    /// Those selected as themselves. See [`Self::owners`] for those selected by their primitives.
    pub fn entities(&self) -> impl Iterator<Item = EntityId> {
        self.objects
            .iter()
            .map_while(|&id| if let ObjectId::Entity(id) = id { Some(id) } else { None })
    }

    /// The entities whose keys an edit changes, in file order. Loose brushes stand for their
    /// world, layer or group only when nothing else is selected, and no selection for the world.
    pub fn owners(&self, document: &Document) -> Vec<EntityId> {
        let primitives = self.primitives().chain(self.faces.iter().map(|face| face.brush));
        let of_primitives = primitives.filter_map(|id| document.owner(id.into()));
        let all: BTreeSet<_> = of_primitives.filter(|&id| id != document.world()).collect();
        let (containers, mut owners): (BTreeSet<_>, _) =
            all.into_iter().partition(|&id| hierarchy::is_container(document, id));
        owners.extend(self.entities().filter(|&id| document.entity(id).is_some()));
        let owners = if owners.is_empty() { containers } else { owners };
        if owners.is_empty() { vec![document.world()] } else { owners.into_iter().collect() }
    }

    pub fn extend(&mut self, objects: impl IntoIterator<Item = ObjectId>) {
        for id in objects {
            self.first.get_or_insert(id);
            Arc::make_mut(&mut self.objects).insert(id);
        }
        if !self.objects.is_empty() {
            self.faces = Arc::default();
        }
    }

    pub fn remove(&mut self, id: ObjectId) {
        Arc::make_mut(&mut self.objects).remove(&id);
        if self.first == Some(id) {
            self.first = self.objects.first().copied();
        }
    }

    /// Follows an object that has got another id.
    pub(crate) fn replace(&mut self, old: ObjectId, new: ObjectId) {
        if self.contains(old) {
            let objects = Arc::make_mut(&mut self.objects);
            objects.remove(&old);
            objects.insert(new);
            if self.first == Some(old) {
                self.first = Some(new);
            }
        }
    }

    pub fn toggle(&mut self, id: ObjectId) {
        if self.contains(id) { self.remove(id) } else { self.extend([id]) }
    }

    pub fn extend_faces(&mut self, faces: impl IntoIterator<Item = FaceId>) {
        (self.objects, self.first) = Default::default();
        Arc::make_mut(&mut self.faces).extend(faces);
    }

    pub fn toggle_face(&mut self, face: FaceId) {
        if !Arc::make_mut(&mut self.faces).remove(&face) {
            self.extend_faces([face]);
        }
    }

    /// Drops whatever `document` no longer has.
    pub fn prune(&mut self, document: &Document) {
        if !self.objects.iter().all(|&id| document.contains(id)) {
            Arc::make_mut(&mut self.objects).retain(|&id| document.contains(id));
            self.first =
                self.first.filter(|&id| document.contains(id)).or(self.objects.first().copied());
        }
        let exists = |id: &FaceId| {
            let brush = document.primitive(id.brush).and_then(|primitive| primitive.brush());
            brush.is_some_and(|brush| id.face < brush.faces().len())
        };
        if !self.faces.iter().all(exists) {
            Arc::make_mut(&mut self.faces).retain(exists);
        }
    }
}
