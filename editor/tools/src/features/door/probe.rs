//! Feels out the map under the pointer for a wall to cut a doorway in.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use glam::{DVec2, DVec3};
use jamb_assets::Game;
use jamb_document::edit::{DoorKind, Doorway, Outcome, TRIM_DEPTH};
use jamb_document::{Document, Hit, ObjectId, ObjectIndex, PrimitiveId, objects, scenery};
use jamb_geometry::tolerance::{FLUSH, SAME_DIRECTION, tidy};
use jamb_geometry::{Aabb, Axis, Brush, Plane, Ray};

use crate::core::{Editor, Grid};
use crate::input::Pointer;

const THICKEST_WALL: f64 = 256.0;
pub(super) const FARTHEST_OPENING: f64 = 2048.0;
/// A doorway that ends this near above the floor is taken down to it.
pub(super) const SILL_SNAP: f64 = 24.0;
/// Sills, lamps and pilasters stand no farther out of a wall than this.
const FITTING_DEPTH: f64 = 24.0;
/// How far probes keep from the surface that they run along.
pub(super) const CLEARANCE: f64 = 0.5;
pub(super) const DIRECTIONS: [DVec2; 4] = [DVec2::NEG_X, DVec2::NEG_Y, DVec2::X, DVec2::Y];

/// A place on a wall or floor, and the room around it on that surface.
#[derive(Clone, Copy, Debug)]
pub(super) struct Anchor {
    pub front: Plane,
    /// Along the front's tangents, as are the limits.
    place: DVec2,
    /// Where the floor, the ceiling and other walls meet the surface.
    limits: [DVec2; 2],
}

pub(super) struct WallProbe<'a> {
    index: &'a ObjectIndex,
    game: Arc<Game>,
    is_shown: Box<dyn Fn(ObjectId) -> bool>,
    /// Of the patches and models that have been met so far.
    meshes: RefCell<BTreeMap<ObjectId, Mesh>>,
}

pub(super) type Mesh = Rc<[[DVec3; 3]]>;

/// Where a ray meets the building.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    pub distance: f64,
    /// It faces the ray.
    pub plane: Plane,
    pub object: ObjectId,
}

pub(super) fn flatten(front: Plane, point: DVec3) -> DVec2 {
    front.tangents().map(|tangent| tidy(tangent.dot(point))).into()
}

pub(super) fn along(front: Plane, offset: DVec2) -> DVec3 {
    let [right, up] = front.tangents();
    right * offset.x + up * offset.y
}

/// `height` is above the front.
pub(super) fn in_world(front: Plane, place: DVec2, height: f64) -> DVec3 {
    along(front, place) + front.normal * (front.distance + height)
}

pub(super) fn is_upright(front: Plane) -> bool {
    front.normal.z.abs() < SAME_DIRECTION
}

/// The plane of a triangle, on the side that a ray comes from.
pub(super) fn facing(triangle: [DVec3; 3], ray: Ray) -> Option<Plane> {
    let plane = Plane::from_points(triangle)?;
    Some(if plane.normal.dot(ray.direction) > 0.0 { plane.flipped() } else { plane })
}

impl Anchor {
    /// The corners of a door of the usual size here, on the floor if that is near.
    pub fn usual_corners(&self, kind: DoorKind, grid: Grid) -> [DVec2; 2] {
        let size = match kind {
            _ if !is_upright(self.front) => {
                DVec2::splat(if kind == DoorKind::Double { 128.0 } else { 64.0 })
            }
            DoorKind::Double => DVec2::new(128.0, 112.0),
            DoorKind::Drawbridge => DVec2::new(128.0, 160.0),
            _ => DVec2::new(64.0, 112.0),
        };
        let [low, high] = self.limits;
        let mut start = (self.place - size / 2.0).map(|it| grid.snap(it));
        if is_upright(self.front) && self.place.y - low.y < size.y + 2.0 * SILL_SNAP {
            start.y = low.y;
        }
        let start = start.min(high - size).max(low);
        [start, (start + size).min(high)]
    }

    /// The corners of a drag from here to the pointer, on the grid and within the limits. Seen
    /// edge on, as from above, a wall takes only the width from it.
    pub fn dragged_corners(
        &self,
        pointer: &Pointer,
        kind: DoorKind,
        grid: Grid,
    ) -> Option<[DVec2; 2]> {
        let ray = pointer.ray();
        let [low, high] = self.limits;
        let is_edge_on = pointer.view.camera.flat_axis().is_some()
            && ray.direction.dot(self.front.normal).abs() < 0.5;
        let end = flatten(
            self.front,
            if is_edge_on { ray.origin } else { ray.at(ray.hit_plane(self.front)?) },
        );
        let mut corners = [self.place, end].map(|it| it.map(|it| grid.snap(it)).max(low).min(high));
        for (corner, usual) in corners.iter_mut().zip(self.usual_corners(kind, grid)) {
            if is_edge_on {
                corner.y = usual.y;
            } else if is_upright(self.front) && corner.y - low.y <= SILL_SNAP {
                corner.y = low.y;
            }
        }
        Some(corners)
    }
}

impl<'a> WallProbe<'a> {
    pub fn new(editor: &'a mut Editor) -> Self {
        let game = editor.game().clone();
        let is_shown = Box::new(editor.shown_before_drag());
        Self { index: editor.index(), game, is_shown, meshes: RefCell::default() }
    }

    fn document(&self) -> &'a Document {
        self.index.document()
    }

    fn is_wall(&self, id: PrimitiveId) -> bool {
        self.is_fixed_solid(id) && (self.is_shown)(id.into())
    }

    fn is_fixed_solid(&self, id: PrimitiveId) -> bool {
        let document = self.document();
        self.game.profile.mover(document[document[id].owner()].class()).is_none()
            && objects::is_solid(&self.game, document[id].shape())
    }

    pub fn wall_brush(&self, object: ObjectId) -> Option<(PrimitiveId, &'a Brush)> {
        let ObjectId::Primitive(id) = object else { return None };
        let brush = self.document().primitive(id)?.brush()?;
        self.is_wall(id).then_some((id, brush))
    }

    /// The triangles of a patch or model that is part of the building. Empty for anything else.
    pub fn mesh(&self, object: ObjectId) -> Mesh {
        let triangles = || match object {
            ObjectId::Primitive(id) => match self.document()[id].patch() {
                Some(patch) if self.is_wall(id) => {
                    let mesh = patch.mesh();
                    mesh.triangles().map(|it| it.map(|at| mesh.vertices[at].position)).collect()
                }
                _ => Vec::new(),
            },
            ObjectId::Entity(id) if (self.is_shown)(object) => {
                scenery::triangles(self.document(), &self.game, id)
            }
            ObjectId::Entity(_) => Vec::new(),
        };
        self.meshes.borrow_mut().entry(object).or_insert_with(|| triangles().into()).clone()
    }

    pub fn near(&self, region: Aabb) -> Vec<ObjectId> {
        self.index.near(region)
    }

    fn wall_brushes_in(&self, region: Aabb) -> Vec<(PrimitiveId, &'a Brush)> {
        self.index.near(region).into_iter().filter_map(|id| self.wall_brush(id)).collect()
    }

    /// What a ray first meets within `reach`.
    pub fn cast(&self, origin: DVec3, direction: DVec3, reach: f64) -> Option<Contact> {
        let ray = Ray { origin, direction };
        let near = self.near(Aabb::new(origin, ray.at(reach))).into_iter();
        near.filter_map(|object| self.cast_at(object, ray, reach))
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    pub fn cast_at(&self, object: ObjectId, ray: Ray, reach: f64) -> Option<Contact> {
        let (distance, plane) = match self.wall_brush(object) {
            Some((_, brush)) => {
                brush.hit(ray).map(|(distance, face)| (distance, brush.faces()[face].plane()))?
            }
            None => {
                let region = Aabb::new(ray.origin, ray.at(reach)).grown(FLUSH);
                let mesh = self.mesh(object);
                let near = mesh.iter().filter(|&&it| Aabb::from_points(it).intersects(region));
                let hits = near.filter_map(|&it| ray.hit_triangle(it).zip(facing(it, ray)));
                hits.min_by(|a, b| a.0.total_cmp(&b.0))?
            }
        };
        (distance <= reach).then_some(Contact { distance, plane, object })
    }

    /// Where a hit on a brush would start a doorway. From above, a wall's top stands for its side.
    pub fn anchor(&self, hit: &Hit, pointer: &Pointer) -> Option<Anchor> {
        let (_, brush) = self.wall_brush(hit.object)?;
        let mut front = brush.faces()[hit.face?.face].plane();
        let mut point = hit.point;
        let size = brush.bounds().size();
        if pointer.view.camera.flat_axis() == Some(Axis::Z)
            && size.z > size.truncate().min_element()
        {
            let sides = brush.visible_faces().filter(|(_, face)| is_upright(face.plane()));
            let is_indoors = |face: usize| {
                let normal = brush.faces()[face].plane().normal;
                let center = brush.face_center(face);
                self.cast(center + normal * 2.0 * TRIM_DEPTH, DVec3::NEG_Z, size.z).is_some()
            };
            let (_, side) = sides.max_by_key(|&(face, _)| {
                (brush.face_area(face).round() as u64, is_indoors(face))
            })?;
            front = side.plane();
            point.z = brush.bounds().min.z + (2.0 * SILL_SNAP).min(size.z / 2.0);
        }
        let place = flatten(front, point);
        let [left, down, right, up] = DIRECTIONS.map(|direction| {
            let distances = [TRIM_DEPTH, FITTING_DEPTH].map(|height| {
                let origin = in_world(front, place, height + CLEARANCE);
                self.cast(origin, along(front, direction), FARTHEST_OPENING)
                    .map(|contact| contact.distance)
            });
            // Only what stops both probes is a floor or a wall.
            distances[0].zip(distances[1]).map_or(f64::INFINITY, |(near, far)| near.max(far))
        });
        let limits = [place - DVec2::new(left, down), place + DVec2::new(right, up)];
        Some(Anchor { front, place, limits: limits.map(|limit| limit.map(tidy)) })
    }

    /// How deep the solid runs behind a place on the front, through brushes that touch.
    pub fn depth_at(&self, front: Plane, place: DVec2) -> Option<f64> {
        let reach = THICKEST_WALL + TRIM_DEPTH;
        let [near, far] = [TRIM_DEPTH, -reach].map(|height| in_world(front, place, height));
        let inward = Ray { origin: near, direction: -front.normal };
        let outward = Ray { origin: far, direction: front.normal };
        let brushes = self.wall_brushes_in(Aabb::new(near, far)).into_iter();
        let mut layers: Vec<_> = brushes
            .filter_map(|(_, brush)| {
                let leaves = brush.hit(outward).map_or(reach, |(distance, _)| reach - distance);
                Some((brush.hit(inward)?.0 - TRIM_DEPTH, leaves))
            })
            .collect();
        layers.sort_by(|a, b| a.0.total_cmp(&b.0));
        let start =
            layers.first().map(|&(enters, _)| enters).filter(|&enters| enters <= TRIM_DEPTH)?;
        let end =
            layers.iter().fold(
                start,
                |end, &(enters, leaves)| if enters <= end + FLUSH { end.max(leaves) } else { end },
            );
        Some(tidy(end)).filter(|&depth| depth > FLUSH)
    }

    /// A doorway between these corners, as deep as the wall is there.
    pub fn through_wall(&self, front: Plane, corners: [DVec2; 2]) -> Outcome<Doorway> {
        let depths =
            [0.1, 0.5, 0.9].map(|share| self.depth_at(front, corners[0].lerp(corners[1], share)));
        let depth =
            depths.into_iter().flatten().reduce(f64::min).ok_or("there is no wall there")?;
        if depth > THICKEST_WALL {
            return Err(format!(
                "this is solid for more than {THICKEST_WALL} units, so a door would lead nowhere"
            )
            .into());
        }
        Ok(self.with_wall(Doorway::new(front, corners, depth)))
    }

    /// Finds what a doorway will cut, and whether anything is behind it.
    pub fn with_wall(&self, doorway: Doorway) -> Doorway {
        let near = self.wall_brushes_in(doorway.reach().union(doorway.room_behind().grown(FLUSH)));
        let opens_onto_void = self.is_void_behind(&doorway);
        Doorway { wall: near.into_iter().map(|(id, _)| id).collect(), opens_onto_void, ..doorway }
    }

    /// Looks about from just behind a doorway. Ground all round, or walls most ways, are a place
    /// that is built or being built; a stray brush is not. Hidden brushes count.
    fn is_void_behind(&self, doorway: &Doorway) -> bool {
        let Doorway { front, corners: [first, second], depth, .. } = *doorway;
        let origin = in_world(front, first.midpoint(second), -depth - TRIM_DEPTH - CLEARANCE);
        let meets_building = |direction: DVec3| {
            let ray = Ray { origin, direction };
            let reach = FARTHEST_OPENING / direction.abs().max_element();
            let near = self.near(Aabb::new(origin, ray.at(reach))).into_iter();
            let mut brushes = near.filter_map(|object| match object {
                ObjectId::Primitive(id) if self.is_fixed_solid(id) => self.document()[id].brush(),
                _ => None,
            });
            brushes.any(|brush| brush.contains_point(origin) || brush.hit(ray).is_some())
                || self.cast(origin, direction, reach).is_some()
        };
        let away = -front.normal;
        let sideways = DIRECTIONS.map(|direction| along(front, direction));
        let slanting = [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)]
            .map(|corner| (away + along(front, corner.into())).normalize());
        let directions = [away].into_iter().chain(sideways).chain(slanting);
        let looks =
            Vec::from_iter(directions.map(|direction| (direction, meets_building(direction))));
        let mut downward = looks.iter().filter(|(direction, _)| direction.z < -0.5).peekable();
        let has_ground = downward.peek().is_some() && downward.all(|&(_, is_met)| is_met);
        !has_ground && 2 * looks.iter().filter(|(_, is_met)| *is_met).count() < looks.len()
    }
}

/// The doorway that fills a box, seen from the side of its first corner.
pub(super) fn doorway_in_box(first: DVec3, second: DVec3) -> Doorway {
    let axis = (second - first).abs().min_position();
    let normal = DVec3::AXES[axis] * (first[axis] - second[axis]).signum() + 0.0;
    let front = Plane::through(first, normal);
    let corners = [first, second].map(|corner| flatten(front, corner));
    Doorway::new(front, corners, (first[axis] - second[axis]).abs())
}
