//! Finds a document's objects by place, and follows its edits at the cost of what they touched.

use std::collections::BTreeMap;

use glam::{DAffine3, DVec3};
use jamb_assets::Game;
use jamb_geometry::{Aabb, Axis, Ray, SpatialIndex};

use crate::models::{PlacedModel, changed_by_world};
use crate::{Document, EntityId, FaceId, ObjectId, Shape, objects};

#[derive(Clone, Debug)]
pub struct ObjectIndex {
    document: Document,
    space: SpatialIndex<ObjectId>,
    /// The meshes of point entities, which may reach far past their boxes.
    models: BTreeMap<EntityId, PlacedModel>,
    model_space: SpatialIndex<EntityId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub object: ObjectId,
    /// Only on a brush.
    pub face: Option<FaceId>,
    pub distance: f64,
    pub point: DVec3,
    pub normal: DVec3,
}

impl ObjectIndex {
    /// Make a new one when the game changes, since its definitions give point entities their size.
    pub fn new(document: &Document, game: &Game) -> Self {
        let mut space = SpatialIndex::default();
        let entities = document.entities().map(|(id, _)| ObjectId::from(id));
        for id in entities.chain(document.primitives().map(|(id, _)| id.into())) {
            if let Some(bounds) = objects::bounds(document, game, id) {
                space.insert(id, bounds);
            }
        }
        let mut index = Self {
            document: document.clone(),
            space,
            models: BTreeMap::new(),
            model_space: SpatialIndex::default(),
        };
        for (id, _) in document.entities() {
            index.update_model(document, game, id);
        }
        index
    }

    fn update_model(&mut self, document: &Document, game: &Game, id: EntityId) {
        if let Some(old) = self.models.remove(&id) {
            self.model_space.remove(id, old.bounds());
        }
        if let Some(new) = PlacedModel::of(document, game, id) {
            self.model_space.insert(id, new.bounds());
            self.models.insert(id, new);
        }
    }

    pub fn follow(&mut self, document: &Document, game: &Game) {
        let changes = document.changes_since(&self.document);
        let restyled = changed_by_world(&self.document, document, game);
        for &id in changes.entities.iter().chain(&restyled) {
            self.update_model(document, game, id);
        }
        for id in changes.objects() {
            let [old, new] =
                [&self.document, document].map(|revision| objects::bounds(revision, game, id));
            if old != new {
                if let Some(bounds) = old {
                    self.space.remove(id, bounds);
                }
                if let Some(bounds) = new {
                    self.space.insert(id, bounds);
                }
            }
        }
        self.document = document.clone();
    }

    /// The revision that it describes.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// In id order, those whose box, or whose model's box, touches `region`.
    pub fn near(&self, region: Aabb) -> Vec<ObjectId> {
        let mut found = self.space.touching(region);
        found.extend(self.model_space.touching(region).into_iter().map(ObjectId::from));
        found.sort_unstable();
        found.dedup();
        found
    }

    pub fn model(&self, id: EntityId) -> Option<&PlacedModel> {
        self.models.get(&id)
    }

    /// The meshes that the ray meets, in no order. `poses` has `world_from_drawn` for the entities
    /// that a run shows elsewhere.
    pub fn model_hits(
        &self,
        game: &Game,
        ray: Ray,
        poses: &BTreeMap<EntityId, DAffine3>,
    ) -> Vec<Hit> {
        let at_rest = self.model_space.along(ray).into_iter().filter(|id| !poses.contains_key(id));
        let hit = |id| {
            let mut model = self.models.get(&id)?.clone();
            let pose = poses.get(&id).copied().unwrap_or_default();
            model.world_from_model = pose * model.world_from_model;
            let (distance, normal) = model.hit(game, ray)?;
            Some(Hit { object: id.into(), face: None, distance, point: ray.at(distance), normal })
        };
        at_rest.chain(poses.keys().copied()).filter_map(hit).collect()
    }

    /// Every brush, patch and entity's box that the ray enters, nearest first.
    pub fn hits(&self, game: &Game, ray: Ray) -> Vec<Hit> {
        let mut hits: Vec<_> =
            self.space.along(ray).into_iter().filter_map(|id| self.hit(game, ray, id)).collect();
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance).then(b.object.cmp(&a.object)));
        hits
    }

    pub fn hit(&self, game: &Game, ray: Ray, object: ObjectId) -> Option<Hit> {
        let hit = |distance, normal, face| Hit {
            object,
            face,
            distance,
            point: ray.at(distance),
            normal,
        };
        let signed_axis = |direction: DVec3| Axis::nearest(direction).unit() * direction.signum();
        let ObjectId::Primitive(id) = object else {
            let bounds = objects::bounds(&self.document, game, object)?;
            let distance = ray.hit_box(bounds).filter(|&distance| distance > 0.0)?;
            return Some(hit(
                distance,
                signed_axis((ray.at(distance) - bounds.center()) / bounds.size()),
                None,
            ));
        };
        match self.document[id].shape() {
            Shape::Brush(brush) => {
                let (distance, face) = brush.hit(ray)?;
                Some(hit(
                    distance,
                    brush.faces()[face].plane().normal,
                    Some(FaceId { brush: id, face }),
                ))
            }
            Shape::Patch(patch) => Some(hit(patch.hit(ray)?, signed_axis(-ray.direction), None)),
            Shape::Broken(_) => None,
        }
    }
}
