//! Models that are part of the building: a door can be fitted to them, and a mover can hit them.

use glam::DVec3;
use jamb_assets::clip_model::ClipModel;
use jamb_assets::profile::read_number;
use jamb_assets::{EntityModel, Game};

use crate::models::{Remaps, world_from_model};
use crate::orientation::{Body, Orientation};
use crate::{Document, Entity, EntityId};

/// In the world. Empty for an entity that is no such model.
pub fn triangles(document: &Document, game: &Game, id: EntityId) -> Vec<[DVec3; 3]> {
    if !document.is_point_entity(id) {
        return Vec::new();
    }
    let entity = &document[id];
    let triangles = match game.profile.classes.base(entity.class()).to_ascii_lowercase().as_str() {
        "misc_model" => compiled_in(game, entity),
        "func_static" => collision(game, entity, &document[document.world()]),
        _ => None,
    };
    triangles.unwrap_or_default()
}

/// What is drawn of a `misc_model`. One with a target is part of that entity, and moves with it.
fn compiled_in(game: &Game, entity: &Entity) -> Option<Vec<[DVec3; 3]>> {
    if entity.get("target").or(entity.get("_target")).is_some() {
        return None;
    }
    let EntityModel { request, scale } = EntityModel::of(game, entity.class(), &entity.keys())?;
    let model = game.models.load(&request).ok()?;
    let placement = world_from_model(entity, &Orientation::of(game, entity, Body::Point), scale);
    let remaps = Remaps::of(entity);
    let mut triangles = Vec::new();
    for surface in &model.surfaces {
        if !game.materials.get(&remaps.material(game, &surface.material)).is_tool() {
            let corner = |index: u32| {
                let position = surface.vertices[index as usize].position;
                placement.transform_point3(position.map(f64::from).into())
            };
            triangles.extend(surface.triangles.iter().map(|triangle| triangle.map(corner)));
        }
    }
    Some(triangles)
}

/// What id Tech 4 collides with of a static model that starts solid and is bound to nothing.
fn collision(game: &Game, entity: &Entity, world: &Entity) -> Option<Vec<[DVec3; 3]>> {
    let inherited = game.profile.classes.inherited_keys(entity.class())?;
    let value = |key| entity.get(key).or(inherited.get(key).map(String::as_str));
    let flag = |key| value(key).map(|text| read_number(text) != 0.0);
    let is_inlined = flag("inline") == Some(true) || inlines_statics(world);
    if flag("solid") == Some(false)
        || flag("hide") == Some(true)
        || is_inlined
        || value("bind").is_some()
    {
        return None;
    }
    let model = ClipModel::of(game, entity.class(), &entity.keys())?;
    let origin = entity.origin();
    let placed = |triangle: &[DVec3; 3]| triangle.map(|corner| origin + model.axes * corner);
    Some(model.mesh.triangles.iter().map(placed).collect())
}

/// Whether this worldspawn has id Tech 4 draw every static entity as part of the world, and collide
/// with none.
pub fn inlines_statics(world: &Entity) -> bool {
    world.number("inlineAllStatics").is_some_and(|number| number != 0.0)
}
