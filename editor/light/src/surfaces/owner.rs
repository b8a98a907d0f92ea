//! What the surfaces of one entity have in common.

use glam::DVec3;
use jamb_assets::Game;
use jamb_document::{Document, EntityId, assembly, objects};
use jamb_geometry::Aabb;

use crate::Compiler;
use crate::keys::EntityRules;

pub(super) struct Owner {
    pub entity: EntityId,
    pub rules: EntityRules,
    pub is_in_world: bool,
    /// Whether a sample inside one of its opaque brushes is buried.
    pub buries: bool,
    pub displacement: DVec3,
    /// Where ericw-tools takes the light of a brush entity's buried luxels from.
    pub center: Option<DVec3>,
}

impl Owner {
    pub fn new(document: &Document, game: &Game, compiler: Compiler, id: EntityId) -> Self {
        let entity = &document[id];
        let is_detail = compiler.is_classic() && entity.has_class_starting("func_detail");
        let is_in_world = document.is_world_or_group(id) || is_detail;
        let rules = match compiler {
            Compiler::Q3map2 => {
                EntityRules::q3map2(entity, entity, &document[document.world()], is_in_world)
            }
            Compiler::Ericw => EntityRules::ericw(document, id, is_in_world, false),
            Compiler::EricwQuake2 => EntityRules::ericw(document, id, is_in_world, true),
            Compiler::Hlrad => EntityRules::hlrad(entity, is_in_world),
        };
        let buries = if compiler.is_classic() {
            rules.cast_group == 1 && !entity.has_class_starting("func_detail_illusionary")
        } else {
            is_in_world
        };
        // The classic compilers write the `origin` of an entity that has a pivot themselves.
        let is_in_place = id == document.world()
            || (compiler.is_classic()
                && (is_in_world
                    || assembly::is_leaf_class(&game.profile, entity)
                    || !objects::origin_brushes(document, game, id).is_empty()));
        let displacement = if is_in_place { DVec3::ZERO } else { entity.origin() };
        let mut center = None;
        if matches!(compiler, Compiler::Ericw | Compiler::EricwQuake2) && !is_in_world {
            let body = objects::body(document, game, id).into_iter();
            let bounds = Aabb::enclosing(body.filter_map(|part| document[part].bounds()));
            center = bounds.map(|bounds| bounds.center() + displacement);
        }
        Self { entity: id, rules, is_in_world, buries, displacement, center }
    }
}
