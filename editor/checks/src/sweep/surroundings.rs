//! Finds what stands in a part of the map.

use std::collections::BTreeSet;

use glam::DAffine3;
use jamb_assets::Game;
use jamb_assets::profile::MoverKind;
use jamb_document::assembly::Assembly;
use jamb_document::{Document, EntityId, ObjectId, ObjectIndex, PrimitiveId, objects, scenery};
use jamb_geometry::Aabb;
use jamb_sim::Level;

use super::leaf::{Polygon, polygons};

/// A brush, a patch or a model that stands still.
pub(super) struct Obstacle {
    pub id: ObjectId,
    /// In the world. Those far from the region that was asked about are left out.
    pub faces: Vec<Polygon>,
}

/// `a brush`, `another door`.
pub fn describe_obstacle(document: &Document, game: &Game, obstacle: ObjectId) -> &'static str {
    match obstacle {
        ObjectId::Entity(id)
            if document.contains(obstacle) && objects::is_hinged_door(document, game, id) =>
        {
            "another door"
        }
        ObjectId::Entity(_) => "a model",
        ObjectId::Primitive(id)
            if document.primitive(id).is_some_and(|it| it.patch().is_some()) =>
        {
            "a patch"
        }
        ObjectId::Primitive(_) => "a brush",
    }
}

/// A map, and a way to find things in it. The index may be some edits behind.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub document: &'a Document,
    pub game: &'a Game,
    pub index: &'a ObjectIndex,
}

impl Surroundings<'_> {
    /// The brushes and patches whose box touches `region`.
    pub fn near(&self, region: Aabb) -> BTreeSet<PrimitiveId> {
        let indexed = self.index.near(region).into_iter().filter_map(|id| match id {
            ObjectId::Primitive(id) => Some(id),
            ObjectId::Entity(_) => None,
        });
        let touches = |id: &PrimitiveId| {
            self.document
                .primitive(*id)
                .and_then(|it| it.bounds())
                .is_some_and(|it| it.intersects(region))
        };
        indexed
            .chain(self.document.changes_since(self.index.document()).primitives)
            .filter(touches)
            .collect()
    }

    /// The hinged doors of which something is drawn in `region`.
    pub fn doors_near(&self, region: Aabb) -> BTreeSet<EntityId> {
        let mut owners = self.entities_near(region);
        owners.retain(|&id| objects::is_hinged_door(self.document, self.game, id));
        owners
    }

    /// The entities of which something may be drawn in `region`.
    pub fn entities_near(&self, region: Aabb) -> BTreeSet<EntityId> {
        let mut owners: BTreeSet<_> =
            self.near(region).iter().map(|&id| self.document[id].owner()).collect();
        for id in self.index.near(region) {
            if let ObjectId::Entity(model) = id
                && self.document.contains(id)
            {
                owners.insert(model);
            }
        }
        let edited = self.document.changes_since(self.index.document()).entities;
        owners.extend(edited.into_iter().filter(|&id| self.document.is_point_entity(id)));
        owners
    }

    pub(super) fn obstacles_in(&self, region: Aabb) -> Vec<Obstacle> {
        let near = self.near(region);
        let owners = near.iter().map(|&id| self.document[id].owner());
        let level = Level::excerpt(self.document, self.game, owners);
        let still = near.into_iter().filter(|&id| self.stands_still(&level, id));
        let primitives = still.map(|id| Obstacle {
            id: id.into(),
            faces: polygons(self.document[id].shape(), &DAffine3::IDENTITY),
        });
        let models = self.entities_near(region).into_iter().map(|id| Obstacle {
            id: id.into(),
            faces: scenery::triangles(self.document, self.game, id)
                .into_iter()
                .map(Vec::from)
                .collect(),
        });
        let mut obstacles: Vec<_> = primitives.chain(models).collect();
        for obstacle in &mut obstacles {
            obstacle
                .faces
                .retain(|face| Aabb::from_points(face.iter().copied()).intersects(region));
        }
        obstacles.retain(|it| matches!(it.id, ObjectId::Primitive(_)) || !it.faces.is_empty());
        obstacles
    }

    /// Whether it is solid, and where it is drawn while nobody works it.
    fn stands_still(&self, level: &Level, id: PrimitiveId) -> bool {
        let owner = self.document[id].owner();
        if Assembly::of(self.document, &self.game.profile, owner).is_some() {
            return false;
        }
        let Some(number) = level.number_of(owner) else { return false };
        let (entity, mover) = (&level.entities[number], level.mover_of(number));
        let rests_here = match mover {
            Some(mover) => {
                matches!(mover.kind(), MoverKind::SlidingDoor | MoverKind::Button)
                    && !mover.starts_open
            }
            None => !entity.has_model || entity.is_scenery(),
        };
        // What is bound to a mover, as a handle is, goes with it.
        rests_here
            && entity.value("bind").is_none()
            && objects::is_solid(self.game, self.document[id].shape())
    }
}
