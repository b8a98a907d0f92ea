//! What the surfaces of one entity have in common.

use glam::DVec3;
use jamb_document::{Document, EntityId};

use crate::keys::EntityRules;

pub(super) struct Owner {
    pub entity: EntityId,
    pub rules: EntityRules,
    pub is_in_world: bool,
    pub displacement: DVec3,
}

impl Owner {
    pub fn new(document: &Document, id: EntityId) -> Self {
        let entity = &document[id];
        let is_in_world = document.is_world_or_group(id);
        Self {
            entity: id,
            rules: EntityRules::of(entity, entity, &document[document.world()], is_in_world),
            is_in_world,
            displacement: if id == document.world() { DVec3::ZERO } else { entity.origin() },
        }
    }
}
