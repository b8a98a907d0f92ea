//! What is under the pointer, and where a new thing would land.

use glam::{DVec2, DVec3};
use jamb_assets::Game;
use jamb_document::{Hit, ObjectId, ObjectIndex, objects};
use jamb_geometry::tolerance::ON_PLANE;
use jamb_geometry::{Aabb, Axis, Plane};

use super::editor::Editor;
use crate::input::{Modifiers, Pointer};

/// Over the void, things land on the ground plane if it is nearer than this, and otherwise
/// [`VOID_DISTANCE`] ahead.
const FARTHEST_GROUND: f64 = 4096.0;
const VOID_DISTANCE: f64 = 256.0;

impl Editor {
    /// Where the pointer is or last was in the active view; its middle if it has been in none.
    pub fn pointer(&self) -> Pointer {
        let view = *self.view();
        let middle = Pointer {
            view,
            position: view.size / 2.0,
            motion: DVec2::ZERO,
            modifiers: Modifiers::NONE,
        };
        self.last_pointer.map_or(middle, |pointer| Pointer { view, ..pointer })
    }

    /// What can be picked or is selected, best first. A selected brush is met at its hidden faces
    /// too, so that it can be grabbed and pushed there.
    pub fn hits(&mut self, pointer: &Pointer) -> Vec<Hit> {
        let mut hits = self.shown_hits(pointer);
        hits.retain(|hit| self.can_pick(hit.object) || self.selection().contains(hit.object));
        hits
    }

    /// Locked things too. The nearest is first in 3D, and in 2D the smallest, since all depths
    /// overlap there.
    fn shown_hits(&mut self, pointer: &Pointer) -> Vec<Hit> {
        let is_shown = self.shown_before_drag();
        let game = self.game().clone();
        self.index();
        let Some(index) = &self.index else { return Vec::new() };
        let mut hits = self.moment.hits(index, &game, pointer.ray());
        // An entity's box counts only where its mesh is missed.
        let on_meshes = index.model_hits(&game, pointer.ray(), &self.moment.poses);
        hits.retain(|hit| on_meshes.iter().all(|it| it.object != hit.object));
        hits.extend(on_meshes);
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        hits.retain(|hit| {
            is_shown(hit.object)
                && (self.is_seen(pointer, hit) || self.selection().contains(hit.object))
        });
        if let Some(axis) = pointer.view.camera.flat_axis() {
            let area = |hit: &Hit| match hit
                .face
                .and_then(|id| Some((index.document()[id.brush].brush()?, id.face)))
            {
                Some((brush, face)) => brush.face_area(face),
                None => drawn_bounds(index, &game, hit.object).map_or(0.0, |it| {
                    axis.others().iter().map(|other| it.size()[other.index()]).product()
                }),
            };
            hits.sort_by(|a, b| area(a).total_cmp(&area(b)));
        }
        hits
    }

    /// A 2D view draws a brush's outline whichever of its faces are hidden.
    fn is_seen(&self, pointer: &Pointer, hit: &Hit) -> bool {
        pointer.view.camera.flat_axis().is_some() || hit.face.is_none_or(|it| self.shows_face(it))
    }

    pub fn hit(&mut self, pointer: &Pointer) -> Option<Hit> {
        self.hits(pointer).into_iter().find(|hit| self.is_seen(pointer, hit))
    }

    /// As [`Self::hit`], but never on a hidden face, in a 2D view either.
    pub fn surface_hit(&mut self, pointer: &Pointer) -> Option<Hit> {
        self.hits(pointer).into_iter().find(|hit| hit.face.is_none_or(|it| self.shows_face(it)))
    }

    /// The point and normal of whatever a new thing under the pointer would rest on. In 2D the
    /// depth is the bottom of the last selection.
    pub fn surface_under(&mut self, pointer: &Pointer) -> (DVec3, DVec3) {
        let ray = pointer.ray();
        if let Some(axis) = pointer.view.camera.flat_axis() {
            let mut point = ray.origin;
            point[axis.index()] =
                self.last_selection_bounds().map_or(0.0, |bounds| bounds.min[axis.index()]);
            return (point, axis.unit());
        }
        let ground = ray
            .hit_plane(Plane::through(DVec3::ZERO, DVec3::Z))
            .filter(|&distance| distance < FARTHEST_GROUND);
        self.shown_hits(pointer)
            .iter()
            .find(|hit| self.is_seen(pointer, hit))
            .map_or((ray.at(ground.unwrap_or(VOID_DISTANCE)), DVec3::Z), |hit| {
                (hit.point, hit.normal)
            })
    }

    /// The move that sets `bounds` on the surface under the pointer, on the grid along it.
    pub fn resting_offset(&mut self, pointer: &Pointer, bounds: Aabb) -> DVec3 {
        let (point, normal) = self.surface_under(pointer);
        let axis = Axis::nearest(normal).index();
        let mut offset = self.grid().snap_point(point - bounds.center());
        offset[axis] = 0.0;
        // On a slope it rests on its lowest corner, rounded away from the surface.
        let surface = Plane::through(point, normal);
        let depth = bounds
            .translated(offset)
            .corners()
            .map(|corner| -surface.distance_to(corner))
            .into_iter()
            .fold(f64::MIN, f64::max);
        offset[axis] = (depth / normal[axis].abs() - ON_PLANE).ceil() * normal[axis].signum();
        offset
    }
}

fn drawn_bounds(index: &ObjectIndex, game: &Game, id: ObjectId) -> Option<Aabb> {
    let model = if let ObjectId::Entity(id) = id { index.model(id) } else { None };
    model.map(|model| model.bounds()).or_else(|| objects::bounds(index.document(), game, id))
}
