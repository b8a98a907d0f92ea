//! How each entity is shown: its box, colour, facing, model and glow.

use glam::{DAffine3, DMat3, DVec3};
use jamb_assets::models::ModelRequest;
use jamb_assets::profile::Engine;
use jamb_assets::{EntityModel, Game};
use jamb_document::objects::{self, axes};
use jamb_document::{Document, Entity, EntityId};
use jamb_geometry::Aabb;
use jamb_render::{Colour, Glow};
use jamb_view::camera::Camera;

use crate::models::ModelKey;
use crate::palette::UNKNOWN_CLASS;

const ROOMY_HEIGHT: f64 = 48.0;
const DEFAULT_GLOW_RADIUS: f64 = 100.0;

/// An entity other than the world and its groups, as it is drawn, before any pose.
pub(crate) struct EntityVisual {
    pub is_point: bool,
    /// A box the size of a player, such as a start. A view from inside leaves it out.
    pub is_roomy: bool,
    /// A point entity's box, or the box around the primitives.
    pub bounds: Aabb,
    pub colour: Colour,
    pub facing: Option<DVec3>,
    /// With `world_from_model`.
    pub model: Option<(ModelKey, DAffine3)>,
    pub glow: Option<Glow>,
}

impl EntityVisual {
    pub fn new(document: &Document, game: &Game, id: EntityId) -> Option<Self> {
        let entity = document.entity(id)?;
        if document.is_world_or_group(id) {
            return None;
        }
        let class = game.definitions.class(entity.class());
        let colour = class.map_or(UNKNOWN_CLASS, |class| Colour::from_unit(class.color));
        if document.is_point_entity(id) {
            let own_box = objects::class_bounds(game, entity.class());
            let model = EntityModel::of(game, entity.class(), &entity.keys());
            let is_start = game
                .profile
                .player_starts
                .iter()
                .any(|start| start.eq_ignore_ascii_case(entity.class()));
            return Some(Self {
                is_point: true,
                is_roomy: own_box.size().z >= ROOMY_HEIGHT,
                bounds: own_box.translated(entity.origin()),
                colour,
                facing: facing(entity).or(is_start.then_some(DVec3::X)),
                model: model.map(|EntityModel { request, scale }| {
                    (ModelKey::new(request, entity), world_from_model(entity, scale))
                }),
                glow: None,
            });
        }
        let bounds = document.primitive_bounds(id)?;
        let is_mover =
            game.profile.engine == Engine::Quake3 && game.profile.mover(entity.class()).is_some();
        let mover_key = |key| if is_mover { entity.get(key) } else { None };
        let pivot = || objects::drawn_pivot(document, game, id).unwrap_or_default();
        let model = mover_key("model2").map(|path| {
            (ModelKey::new(ModelRequest::new(path), entity), DAffine3::from_translation(pivot()))
        });
        let glow = mover_key("light").or(mover_key("color")).map(|_| Glow {
            position: pivot(),
            radius: entity.number("light").unwrap_or(DEFAULT_GLOW_RADIUS),
            colour: Colour::from_unit(
                entity.vector("color").unwrap_or(DVec3::ONE).as_vec3().into(),
            ),
        });
        Some(Self { is_point: false, is_roomy: false, bounds, colour, facing: None, model, glow })
    }

    pub fn surrounds_eye(&self, camera: &Camera) -> bool {
        self.is_roomy
            && camera.flat_axis().is_none()
            && self.bounds.grown(8.0).contains_point(camera.position)
    }
}

fn facing(entity: &Entity) -> Option<DVec3> {
    match (entity.number("angle"), entity.get("angles")) {
        (Some(-1.0), None) => Some(DVec3::Z),
        (Some(-2.0), None) => Some(DVec3::NEG_Z),
        _ => ["angle", "angles", "rotation"]
            .iter()
            .find_map(|key| entity.get(key))
            .and(axes(entity).x_axis.try_normalize()),
    }
}

fn world_from_model(entity: &Entity, scale: DVec3) -> DAffine3 {
    DAffine3::from_mat3_translation(axes(entity) * DMat3::from_diagonal(scale), entity.origin())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entity(keys: &[(&str, &str)]) -> Entity {
        let mut entity = Entity::new("misc_model").unwrap();
        keys.iter().for_each(|(key, value)| entity.set(key, value).unwrap());
        entity
    }

    #[test]
    fn a_model_lands_where_the_compiler_bakes_it() {
        let keys = [("origin", "0 0 100"), ("angles", "90 90 0"), ("angle", "45")];
        let placed = world_from_model(&entity(&keys), DVec3::new(2.0, 1.0, 1.0))
            .transform_point3(DVec3::new(1.0, -3.0, 2.0));
        assert!(placed.abs_diff_eq(DVec3::new(3.0, 2.0, 98.0), 1e-9), "{placed}");
    }

    #[test]
    fn facing_follows_whichever_key_is_there() {
        let faces = |key, value, wanted| {
            facing(&entity(&[(key, value)])).unwrap().abs_diff_eq(wanted, 1e-9)
        };
        assert!(
            faces("angle", "90", DVec3::Y)
                && faces("angle", "-1", DVec3::Z)
                && faces("angles", "90 0 0", DVec3::NEG_Z)
        );
        assert!(faces("rotation", "0 -1 0 1 0 0 0 0 1", DVec3::NEG_Y));
        assert_eq!(facing(&entity(&[])), None);
    }
}
