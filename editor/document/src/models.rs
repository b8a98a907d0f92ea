//! How an entity places and repaints its model, and where that is met by a ray.

use std::sync::Arc;

use glam::{DAffine3, DMat3, DVec3, Vec3};
use jamb_assets::materials::Sides;
use jamb_assets::models::{Format, Model, ModelRequest};
use jamb_assets::{EntityModel, Game};
use jamb_geometry::{Aabb, MaterialName, Ray};

use crate::objects::drawn_pivot;
use crate::orientation::{Body, Orientation};
use crate::{Document, Entity, EntityId};

/// A model's expression reads a key of the worldspawn by this and the key's name.
const WORLD_PREFIX: &str = "worldspawn_";

/// The model that an entity shows in this map.
pub fn chosen_model(document: &Document, game: &Game, entity: &Entity) -> Option<EntityModel> {
    let keys = |key: &str| match key.strip_prefix(WORLD_PREFIX) {
        Some(key) => document[document.world()].get(key),
        None => entity.get(key),
    };
    EntityModel::of(game, entity.class(), &keys)
}

/// The model that is drawn for an entity, with `world_from_model`: a point entity's own, or the
/// `model2` of a mover.
pub fn placed_model(
    document: &Document,
    game: &Game,
    id: EntityId,
) -> Option<(ModelRequest, DAffine3)> {
    let entity = &document[id];
    if document.is_point_entity(id) {
        let EntityModel { request, scale } = chosen_model(document, game, entity)?;
        let orientation = Orientation::of(game, entity, Body::Point);
        return Some((request, world_from_model(entity, &orientation, scale)));
    }
    let path = entity.get("model2").filter(|_| game.profile.engine.movers_carry_models())?;
    game.profile.mover(entity.class())?;
    let pivot = drawn_pivot(document, game, id).unwrap_or_default();
    Some((ModelRequest::new(path), DAffine3::from_translation(pivot)))
}

/// The entities that show another model because the worldspawn's keys have changed.
pub fn changed_by_world(earlier: &Document, document: &Document, game: &Game) -> Vec<EntityId> {
    let [old, new] = [earlier, document]
        .map(|revision| revision[revision.world()].properties().iter())
        .map(|properties| properties.map(|it| (it.key(), it.value())));
    if old.eq(new) {
        return Vec::new();
    }
    let differs =
        |entity| chosen_model(earlier, game, entity) != chosen_model(document, game, entity);
    document.entities().filter(|(_, entity)| differs(entity)).map(|(id, _)| id).collect()
}

pub fn world_from_model(entity: &Entity, orientation: &Orientation<'_>, scale: DVec3) -> DAffine3 {
    DAffine3::from_mat3_translation(
        orientation.axes(entity) * DMat3::from_diagonal(scale),
        entity.origin(),
    )
}

/// An entity's `_remap` keys: an ending of a material's name, or `*`, and what replaces it.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Remaps(Vec<(String, String)>);

impl Remaps {
    pub fn of(entity: &Entity) -> Self {
        let remaps =
            entity.properties().iter().filter(|property| property.key().starts_with("_remap"));
        let remaps = remaps.filter_map(|property| property.value().split_once(';'));
        Self(remaps.map(|(from, to)| (from.to_lowercase(), to.to_owned())).collect())
    }

    /// What takes the place of one of the model's own materials.
    pub fn material(&self, game: &Game, own: &str) -> MaterialName {
        let full_name = format!("{}{own}", game.profile.assets.texture_prefix).to_lowercase();
        let matches = self.0.iter().filter(|(from, _)| from == "*" || full_name.ends_with(from));
        let best = matches.max_by_key(|(from, _)| (from != "*", from.len()));
        best.map_or(own, |(_, to)| game.materials.name_in_map(to)).into()
    }
}

/// Models carry hulls for collision and shadows, which would hide the rest.
pub fn is_drawn(game: &Game, name: &str) -> bool {
    let material = game.materials.get(name);
    let is_unknown_tool =
        material.is_missing() && name.trim_start_matches("textures/").starts_with("common/");
    !material.is_tool() && !is_unknown_tool
}

/// A point entity's mesh, where it is drawn. A sprite has none, since it turns with the view.
#[derive(Clone, Debug)]
pub struct PlacedModel {
    model: Arc<Model>,
    /// In the model's own axes, before it is scaled.
    pub own_bounds: Aabb,
    pub scale: DVec3,
    pub world_from_model: DAffine3,
}

impl PlacedModel {
    pub fn of(document: &Document, game: &Game, id: EntityId) -> Option<Self> {
        if !document.is_point_entity(id) {
            return None;
        }
        let entity = &document[id];
        let EntityModel { request, scale } = chosen_model(document, game, entity)?;
        let model = game.models.load(&request).ok()?;
        let [min, max] = game.models.bounds(&request)?.map(|it| Vec3::from(it).as_dvec3());
        let orientation = Orientation::of(game, entity, Body::Point);
        let world_from_model = world_from_model(entity, &orientation, scale);
        let has_mesh = !matches!(model.format, Format::Sprite(_))
            && world_from_model.matrix3.determinant().is_normal()
            && world_from_model.is_finite();
        has_mesh.then_some(Self { model, own_bounds: Aabb { min, max }, scale, world_from_model })
    }

    /// Of an entity that names its model itself, and so is as large as that. The box of an item or
    /// a monster is the game's, whatever is drawn in it.
    pub fn of_prop(document: &Document, game: &Game, id: EntityId) -> Option<Self> {
        let entity = document.entity(id)?;
        if entity.get("model").is_none() || entity.is_light() {
            return None;
        }
        Self::of(document, game, id)
    }

    pub fn bounds(&self) -> Aabb {
        self.own_bounds.transformed(&self.world_from_model)
    }

    /// The distance to the nearest triangle that is drawn from this side, and its normal.
    pub(crate) fn hit(&self, game: &Game, ray: Ray) -> Option<(f64, DVec3)> {
        let model_from_world = self.world_from_model.inverse();
        let along = model_from_world.transform_vector3(ray.direction);
        let origin = model_from_world.transform_point3(ray.origin);
        let own_ray = Ray { origin, direction: along.normalize() };
        own_ray.hit_box(self.own_bounds.grown(1.0))?;
        let mut nearest = (f64::INFINITY, DVec3::ZERO);
        for surface in self.model.surfaces.iter().filter(|it| is_drawn(game, &it.material)) {
            let sides = game.materials.get(&surface.material).sides;
            let corner =
                |index: u32| Vec3::from(surface.vertices[index as usize].position).as_dvec3();
            for [a, b, c] in surface.triangles.iter().map(|triangle| triangle.map(corner)) {
                let normal = (b - a).cross(c - a);
                let is_front = normal.dot(along) < 0.0;
                if (sides == Sides::Both || is_front == (sides == Sides::Front))
                    && let Some(distance) = own_ray.hit_triangle([a, b, c])
                    && distance < nearest.0
                {
                    nearest = (distance, if is_front { normal } else { -normal });
                }
            }
        }
        let normal = (model_from_world.matrix3.transpose() * nearest.1).try_normalize()?;
        Some((nearest.0 / along.length(), normal))
    }
}
