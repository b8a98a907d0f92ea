//! The triangles that a `misc_model` adds to the map.

use glam::{DVec3, Vec2, Vec3};
use jamb_assets::{EntityModel, Game};
use jamb_document::models::{Remaps, world_from_model};
use jamb_document::orientation::{Body, Orientation};
use jamb_document::{Document, Entity, EntityId};

use super::surface::{Corner, Facet, Form, Surface, SurfaceKey, bounds_of};
use crate::keys::EntityRules;
use crate::shaders::{Shader, Shaders};

pub(crate) fn is_baked_model(entity: &Entity) -> bool {
    entity.class().eq_ignore_ascii_case("misc_model")
}

/// None for a model that cannot be read, or that targets no brush entity.
pub(super) fn surfaces(
    document: &Document,
    game: &Game,
    shaders: &Shaders,
    id: EntityId,
    is_wanted: fn(&Shader) -> bool,
) -> Vec<Surface> {
    let entity = &document[id];
    let Some(EntityModel { request, scale }) =
        EntityModel::of(game, entity.class(), &entity.keys())
    else {
        return Vec::new();
    };
    let model = game.models.load(&request).ok();
    let (Some(model), Some(parent)) = (model, parent(document, entity)) else { return Vec::new() };
    let world = &document[document.world()];
    let rules = EntityRules::q3map2(entity, &document[parent], world, parent == document.world());
    let remaps = Remaps::of(entity);
    let placement = world_from_model(entity, &Orientation::of(game, entity, Body::Point), scale);
    let is_mirrored = placement.matrix3.determinant() < 0.0;
    let turn_normal = placement.matrix3.inverse().transpose();
    let mut surfaces = Vec::new();
    for (index, part) in model.surfaces.iter().enumerate() {
        let shader = shaders.get(game, remaps.material(game, &part.material));
        if !is_wanted(&shader) {
            continue;
        }
        let vertices = Vec::from_iter(part.vertices.iter().map(|vertex| {
            let normal = turn_normal * Vec3::from(vertex.normal).as_dvec3();
            let position = placement.transform_point3(Vec3::from(vertex.position).as_dvec3());
            [position, normal.normalize_or(DVec3::Z)]
        }));
        if !vertices.iter().all(|[position, _]| position.as_vec3().is_finite()) {
            continue;
        }
        let corner = |vertex: u32| Corner {
            position: vertices[vertex as usize][0],
            uv: part.vertices[vertex as usize].uv.into(),
            parameter: Vec2::new(vertex as f32, 0.0),
        };
        let facets = Vec::from_iter(part.triangles.iter().map(|&[first, second, third]| {
            let triangle =
                if is_mirrored { [first, third, second] } else { [first, second, third] };
            Facet::triangle(triangle.map(corner))
        }));
        surfaces.push(Surface {
            key: SurfaceKey::Model(id, index),
            entity: id,
            rules,
            displacement: DVec3::ZERO,
            bounds: bounds_of(&facets),
            facets,
            form: if shader.shows_vertex_light() { Form::Vertices(vertices) } else { Form::Unlit },
            face: None,
            shader,
            is_hull: false,
            is_drawn: true,
        });
    }
    surfaces
}

fn parent(document: &Document, model: &Entity) -> Option<EntityId> {
    let Some(target) = model.get("_target").or(model.get("target")) else {
        return Some(document.world());
    };
    let name = |id: EntityId| document[id].get("_targetname").or(document[id].get("targetname"));
    let mut ids = document.entities().map(|(id, _)| id);
    ids.find(|&id| name(id) == Some(target) && !document.is_point_entity(id))
}
