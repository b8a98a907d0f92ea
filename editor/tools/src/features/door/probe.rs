//! Feels out the map under the pointer for a doorway: a wall to cut, or an opening that is there.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use jamb_assets::Game;
use jamb_document::edit::{DoorKind, Doorway, Outcome, TRIM_DEPTH};
use jamb_document::{Document, Hit, ObjectId, ObjectIndex, PrimitiveId, objects};
use jamb_geometry::tolerance::{FLUSH, SAME_DIRECTION, tidy};
use jamb_geometry::{Aabb, Axis, Brush, Plane, Ray};

use crate::core::{Editor, Grid};
use crate::input::Pointer;

/// Larger gaps are rooms, and deeper ones are corridors.
const LARGEST_OPENING: f64 = 320.0;
const DEEPEST_REVEAL: f64 = 64.0;
/// The mouth of a corridor is taken to be this deep.
const CORRIDOR_MOUTH: f64 = 16.0;
const THICKEST_WALL: f64 = 256.0;
const FARTHEST_OPENING: f64 = 2048.0;
/// A doorway that ends this near above the floor is taken down to it.
const SILL_SNAP: f64 = 24.0;
/// Sills, lamps and pilasters stand no farther out of a wall than this.
const FITTING_DEPTH: f64 = 24.0;
/// How far probes keep from the surface that they run along.
const CLEARANCE: f64 = 0.5;
/// Rays across the top of an opening, to find an arch.
const ARCH_RAYS: u32 = 36;
const DIRECTIONS: [DVec2; 4] = [DVec2::NEG_X, DVec2::NEG_Y, DVec2::X, DVec2::Y];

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
}

fn flatten(front: Plane, point: DVec3) -> DVec2 {
    front.tangents().map(|tangent| tidy(tangent.dot(point))).into()
}

fn along(front: Plane, offset: DVec2) -> DVec3 {
    let [right, up] = front.tangents();
    right * offset.x + up * offset.y
}

/// `height` is above the front.
fn in_world(front: Plane, place: DVec2, height: f64) -> DVec3 {
    along(front, place) + front.normal * (front.distance + height)
}

fn is_upright(front: Plane) -> bool {
    front.normal.z.abs() < SAME_DIRECTION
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
        Self { index: editor.index(), game, is_shown }
    }

    fn document(&self) -> &'a Document {
        self.index.document()
    }

    /// A solid brush that does not move, and is in sight.
    fn wall_brush(&self, object: ObjectId) -> Option<(PrimitiveId, &'a Brush)> {
        let ObjectId::Primitive(id) = object else { return None };
        let document = self.document();
        let primitive = self.document().primitive(id)?;
        let is_wall = self.game.profile.mover(document[primitive.owner()].class()).is_none()
            && objects::is_solid(&self.game, primitive.shape())
            && (self.is_shown)(object);
        if is_wall { Some((id, primitive.brush()?)) } else { None }
    }

    fn wall_brushes_in(&self, region: Aabb) -> Vec<(PrimitiveId, &'a Brush)> {
        self.index.near(region).into_iter().filter_map(|id| self.wall_brush(id)).collect()
    }

    /// How far away a ray first enters a brush within `reach`, and through which plane.
    fn cast(&self, origin: DVec3, direction: DVec3, reach: f64) -> Option<(f64, Plane)> {
        let ray = Ray { origin, direction };
        let brushes = self.wall_brushes_in(Aabb::new(origin, ray.at(reach))).into_iter();
        let hits = brushes.filter_map(|(_, brush)| {
            let (distance, face) = brush.hit(ray).filter(|&(distance, _)| distance <= reach)?;
            Some((distance, brush.faces()[face].plane()))
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0))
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
                    .map(|(distance, _)| distance)
            });
            // Only what stops both probes is a floor or a wall.
            distances[0].zip(distances[1]).map_or(f64::INFINITY, |(near, far)| near.max(far))
        });
        let limits = [place - DVec2::new(left, down), place + DVec2::new(right, up)];
        Some(Anchor { front, place, limits: limits.map(|limit| limit.map(tidy)) })
    }

    /// How deep the solid runs behind a place on the front, through brushes that touch.
    fn depth_at(&self, front: Plane, place: DVec2) -> Option<f64> {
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
        let room = doorway.room_behind();
        let front = doorway.front;
        let near = self.wall_brushes_in(doorway.reach().union(room.grown(FLUSH)));
        let back = Plane { distance: front.distance - doorway.depth, ..front };
        let is_in_room = |(_, brush): &(_, &Brush)| {
            brush.bounds().intersects(room.grown(-FLUSH)) && brush.reach(back).0 < -FLUSH
        };
        let has_ground = || self.cast(room.center(), DVec3::NEG_Z, FARTHEST_OPENING).is_some();
        let opens_onto_void = !near.iter().any(is_in_room) && !has_ground();
        Doorway { wall: near.into_iter().map(|(id, _)| id).collect(), opens_onto_void, ..doorway }
    }

    /// The nearest opening that a ray passes into within `reach`.
    pub fn opening(&self, ray: Ray, reach: f64) -> Option<Doorway> {
        let reach = reach.min(FARTHEST_OPENING);
        let stretches = (0..=(reach / LARGEST_OPENING) as u32).map(|index| {
            let from = f64::from(index) * LARGEST_OPENING;
            Aabb::new(ray.at(from), ray.at((from + LARGEST_OPENING).min(reach)))
                .grown(LARGEST_OPENING / 2.0)
        });
        // An opening's front is a face of one of its jambs, which lies straight to one side.
        let mut fronts = Vec::new();
        for object in stretches.flat_map(|region| self.index.near(region)) {
            let ObjectId::Primitive(id) = object else { continue };
            let Some(brush) = self.document()[id].brush() else { continue };
            for front in brush.visible_faces().map(|(_, face)| face.plane()) {
                let is_square = is_upright(front) || Axis::along(front.normal) == Some(Axis::Z);
                if !is_square || front.normal.dot(ray.direction) >= 0.0 {
                    continue;
                }
                let Some(distance) = ray.hit_plane(front).filter(|&it| it < reach - FLUSH) else {
                    continue;
                };
                let origin = ray.at(distance) - front.normal * CLEARANCE;
                let is_jamb = [DVec2::X, DVec2::NEG_X].iter().any(|&side| {
                    let hit = brush.hit(Ray { origin, direction: along(front, side) });
                    hit.is_some_and(|(distance, _)| distance < LARGEST_OPENING)
                });
                fronts.extend(
                    (is_jamb && self.wall_brush(object).is_some()).then_some((distance, front)),
                );
            }
        }
        fronts.sort_by(|a, b| a.0.total_cmp(&b.0));
        fronts.dedup_by(|a, b| a.1.coincides_with(b.1));
        fronts
            .into_iter()
            .find_map(|(distance, front)| self.opening_at(front, flatten(front, ray.at(distance))))
    }

    fn opening_at(&self, front: Plane, place: DVec2) -> Option<Doorway> {
        let probe = |from: DVec2, direction: DVec2, height: f64| {
            self.cast(in_world(front, from, height), along(front, direction), LARGEST_OPENING)
        };
        let inside = |from, direction| probe(from, direction, -CLEARANCE);
        // Measured low down and in the middle, where an arch is widest and tallest.
        let bottom = place.y - inside(place, DVec2::NEG_Y)?.0;
        let low = place.with_y(place.y.min(bottom + SILL_SNAP));
        let jambs = [inside(low, DVec2::NEG_X)?, inside(low, DVec2::X)?];
        let left = low.x - jambs[0].0;
        let right = low.x + jambs[1].0;
        let middle = low.with_x(left.midpoint(right));
        let top = middle.y + inside(middle, DVec2::Y)?.0;

        // It must be narrower than the space before it, on two sides at least.
        let sides = [middle.x - left, middle.y - bottom, right - middle.x, top - middle.y];
        let narrows = |&(direction, side): &(DVec2, f64)| {
            probe(middle, direction, CLEARANCE).is_none_or(|(distance, _)| distance > side + FLUSH)
        };
        let is_opening = DIRECTIONS.into_iter().zip(sides).filter(narrows).count() >= 2
            && (right - left).max(top - bottom) <= LARGEST_OPENING;
        // A moulding round the opening is no measure of its depth, so go on while the jambs do.
        let jamb_depth = |x: f64| self.depth_at(front, low.with_x(x));
        let depths = [jamb_depth(left - CLEARANCE), jamb_depth(right + CLEARANCE)];
        let depth =
            depths.into_iter().flatten().reduce(f64::min).filter(|&it| it <= DEEPEST_REVEAL);
        let depth = depth.unwrap_or(CORRIDOR_MOUTH);
        // A niche leads nowhere.
        let through = in_world(front, middle.with_y(bottom.midpoint(top)), -CLEARANCE);
        if !is_opening || self.cast(through, -front.normal, depth + TRIM_DEPTH).is_some() {
            return None;
        }
        let mut shoulders = Vec::<Plane>::new();
        for step in 1..ARCH_RAYS {
            let direction =
                DVec2::from_angle(std::f64::consts::PI * f64::from(step) / f64::from(ARCH_RAYS));
            let Some((_, plane)) = inside(middle.with_y(bottom.midpoint(top)), direction) else {
                continue;
            };
            let is_slanted = flatten(front, plane.normal).abs().min_element() > SAME_DIRECTION;
            if is_slanted && !shoulders.iter().any(|known| known.coincides_with(plane.flipped())) {
                shoulders.push(plane.flipped());
            }
        }
        let mut corners = [DVec2::new(left, bottom), DVec2::new(right, top)].map(|it| it.map(tidy));
        if place.x > middle.x {
            (corners[0].x, corners[1].x) = (corners[1].x, corners[0].x);
        }
        Some(Doorway { shoulders, ..Doorway::new(front, corners, depth) })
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
