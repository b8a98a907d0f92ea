//! Finds a document's objects by place, and follows its edits at the cost of what they touched.

use glam::DVec3;
use jamb_assets::Game;
use jamb_geometry::{Aabb, Axis, Ray, SpatialIndex};

use crate::{Document, FaceId, ObjectId, Shape, objects};

#[derive(Clone, Debug)]
pub struct ObjectIndex {
    document: Document,
    space: SpatialIndex<ObjectId>,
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
        Self { document: document.clone(), space }
    }

    pub fn follow(&mut self, document: &Document, game: &Game) {
        for id in document.changes_since(&self.document).objects() {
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

    /// In id order, those whose box touches `region`.
    pub fn near(&self, region: Aabb) -> Vec<ObjectId> {
        let mut found = self.space.touching(region);
        found.sort_unstable();
        found
    }

    /// Everything that the ray enters, nearest first.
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
