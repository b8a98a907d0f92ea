//! How each entity is shown: its box, colour, facing, model and glow.

use glam::{DAffine3, DVec3};
use jamb_assets::Game;
use jamb_document::models::placed_model;
use jamb_document::orientation::{Body, Orientation};
use jamb_document::{Document, EntityId, objects};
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
    /// Whether the profile has the brushes of its class drawn so.
    pub is_see_through: bool,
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
        let model = placed_model(document, game, id)
            .map(|(request, world_from_model)| (ModelKey::new(request, entity), world_from_model));
        if document.is_point_entity(id) {
            let own_box = objects::class_bounds(game, entity.class());
            let orientation = Orientation::of(game, entity, Body::Point);
            let shows_facing =
                orientation.is_stated(entity) || game.profile.is_player_start(entity.class());
            return Some(Self {
                is_point: true,
                is_roomy: own_box.size().z >= ROOMY_HEIGHT,
                bounds: own_box.translated(entity.origin()),
                colour,
                is_see_through: false,
                facing: if shows_facing { orientation.forward(entity) } else { None },
                model,
                glow: None,
            });
        }
        let bounds = document.primitive_bounds(id)?;
        let is_mover = game.profile.engine.movers_carry_models()
            && game.profile.mover(entity.class()).is_some();
        let mover_key = |key| if is_mover { entity.get(key) } else { None };
        let pivot = || objects::drawn_pivot(document, game, id).unwrap_or_default();
        let glow = mover_key("light").or(mover_key("color")).map(|_| Glow {
            position: pivot(),
            radius: entity.number("light").unwrap_or(DEFAULT_GLOW_RADIUS),
            colour: Colour::from_unit(
                entity.vector("color").unwrap_or(DVec3::ONE).as_vec3().into(),
            ),
        });
        // A mover shows its whole travel instead.
        let facing = match game.profile.mover(entity.class()) {
            Some(_) => None,
            None => Orientation::of(game, entity, Body::of(document, game, id)).forward(entity),
        };
        let mut rules = game.profile.filters.values();
        let is_see_through = rules.any(|rule| rule.see_through && rule.takes_class(entity.class()));
        Some(Self {
            is_point: false,
            is_roomy: false,
            bounds,
            colour,
            is_see_through,
            facing,
            model,
            glow,
        })
    }

    pub fn surrounds_eye(&self, camera: &Camera) -> bool {
        self.is_roomy
            && camera.flat_axis().is_none()
            && self.bounds.grown(8.0).contains_point(camera.position)
    }
}

#[cfg(test)]
mod tests {
    use jamb_document::Entity;

    use super::*;

    /// `keys` holds each key and then its value.
    fn visual(game: &str, class: &str, keys: &[&str]) -> EntityVisual {
        let game = Game::built_in(game).unwrap();
        let mut document = Document::new(game.profile.dialect, None);
        let mut entity = Entity::new(class).unwrap();
        for pair in keys.chunks(2) {
            entity.set(pair[0], pair[1]).unwrap();
        }
        let id = document.add_entity(entity);
        EntityVisual::new(&document, &game, id).unwrap()
    }

    #[test]
    fn a_model_lands_where_the_compiler_bakes_it() {
        let place = ["origin", "0 0 100", "angles", "90 90 0", "angle", "45"];
        let keys = [&place[..], &["model", "a.md3", "modelscale_vec", "2 1 1"]].concat();
        let (_, world_from_model) = visual("quake3", "misc_model", &keys).model.unwrap();
        let placed = world_from_model.transform_point3(DVec3::new(1.0, -3.0, 2.0));
        assert!(placed.abs_diff_eq(DVec3::new(3.0, 2.0, 98.0), 1e-9), "{placed}");
    }

    #[test]
    fn the_arrow_points_where_the_game_aims_the_entity() {
        for (game, class, keys, wanted) in [
            ("quake3", "info_player_start", &[][..], DVec3::X),
            ("quake3", "target_push", &["angle", "-1"], DVec3::Z),
            ("quake3", "info_null", &[], DVec3::ZERO),
            ("quake", "light", &["mangle", "90 0 0", "angle", "40"], DVec3::Y),
            ("quake", "light", &["target", "t", "angle", "40"], DVec3::ZERO),
            ("quake", "info_intermission", &["mangle", "90 0 0"], DVec3::NEG_Z),
            ("quake", "monster_ogre", &["angles", "90 0 0"], DVec3::Z),
            ("halflife", "light_spot", &["angles", "0 0 0", "pitch", "-90"], DVec3::NEG_Z),
            ("doom3", "light", &["angle", "90", "light_target", "0 64 0"], DVec3::NEG_X),
            ("doom3", "func_static", &["rotation", "0 -1 0 1 0 0 0 0 1"], DVec3::NEG_Y),
        ] {
            let facing = visual(game, class, keys).facing.unwrap_or_default();
            assert!(facing.abs_diff_eq(wanted, 1e-9), "{game} {class}: {facing}");
        }
    }
}
