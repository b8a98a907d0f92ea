//! Finding real matter under the pointer, and floors to stand on.

use glam::DVec3;
use jamb_document::{Hit, ObjectId, objects, scenery};
use jamb_geometry::{Aabb, Plane, Ray};

use crate::core::Editor;
use crate::input::Pointer;

/// The least upward part of a normal on which a player stands.
const WALKABLE: f64 = 0.7;
/// How far from a wall a player is put who is pointed at it.
const WALL_CLEARANCE: f64 = 24.0;
const DEEPEST_DROP: f64 = 8192.0;

/// The first brush or patch under the pointer that is more than a tool's volume.
pub(crate) fn solid_hit(editor: &mut Editor, pointer: &Pointer) -> Option<Hit> {
    let hits = editor.hits(pointer);
    hits.into_iter().find(|hit| match hit.object {
        ObjectId::Primitive(id) => editor
            .document()
            .primitive(id)
            .is_some_and(|it| objects::is_solid(editor.game(), it.shape())),
        ObjectId::Entity(_) => false,
    })
}

/// How far a ray goes before it meets a solid brush, patch or model that does not move.
pub(crate) fn clearance(editor: &mut Editor, ray: Ray, reach: f64) -> Option<f64> {
    let game = editor.game().clone();
    let index = editor.index();
    let document = index.document();
    let distance_to = |object| match object {
        ObjectId::Primitive(id) => {
            let is_still = game.profile.mover(document[document[id].owner()].class()).is_none();
            let hit = index.hit(&game, ray, object)?;
            (is_still && objects::is_solid(&game, document[id].shape())).then_some(hit.distance)
        }
        ObjectId::Entity(id) => {
            let triangles = scenery::triangles(document, &game, id).into_iter();
            triangles.filter_map(|triangle| ray.hit_triangle(triangle)).reduce(f64::min)
        }
    };
    let near = index.near(Aabb::new(ray.origin, ray.at(reach)));
    near.into_iter().filter_map(distance_to).reduce(f64::min).filter(|&it| it <= reach)
}

pub(crate) fn floor_below(editor: &mut Editor, point: DVec3) -> Option<DVec3> {
    let ray = Ray { origin: point, direction: DVec3::NEG_Z };
    Some(ray.at(clearance(editor, ray, DEEPEST_DROP)?))
}

/// Where the feet go of a player who is put under the pointer, on the grid. What the view does not
/// say comes from `last`. From above, the floor is the first below the height `ceiling`.
pub(crate) fn standing_place(
    editor: &mut Editor,
    pointer: &Pointer,
    last: DVec3,
    ceiling: f64,
) -> Option<DVec3> {
    let ray = pointer.ray();
    let point = match pointer.view.camera.flat_axis() {
        Some(axis) => {
            let point = Plane::through(last, axis.unit()).project(ray.origin);
            if axis.unit() == DVec3::Z { point.with_z(ceiling) } else { point }
        }
        None => match solid_hit(editor, pointer) {
            Some(hit) if hit.normal.z >= WALKABLE => hit.point,
            Some(hit) => hit.point + hit.normal * WALL_CLEARANCE,
            None => ray.at(ray.hit_plane(Plane::through(last, DVec3::Z))?),
        },
    };
    let on_grid = editor.grid().snap_point(point).with_z(point.z + WALL_CLEARANCE);
    let floor = floor_below(editor, on_grid).map_or(last.z, |floor| floor.z);
    Some(on_grid.with_z((floor * 1e3).round() / 1e3))
}
