//! Finds an opening that is there already, among brushes, patches and models.

use std::f64::consts::PI;

use glam::{DVec2, DVec3};
use jamb_document::ObjectId;
use jamb_document::edit::{Doorway, TRIM_DEPTH};
use jamb_geometry::tolerance::{FLUSH, SAME_DIRECTION, tidy};
use jamb_geometry::{Aabb, Axis, Plane, Ray, polygon};

use super::probe::{
    CLEARANCE, Contact, DIRECTIONS, FARTHEST_OPENING, SILL_SNAP, WallProbe, along, facing, flatten,
    in_world, is_upright,
};

/// Larger gaps are rooms, and deeper ones are corridors.
const LARGEST_OPENING: f64 = 320.0;
const DEEPEST_REVEAL: f64 = 64.0;
/// The mouth of a corridor is taken to be this deep.
const CORRIDOR_MOUTH: f64 = 16.0;
/// Rays across the top of an opening, to find an arch.
const ARCH_RAYS: u32 = 36;
/// The most sides that a leaf is cut to.
const MOST_SHOULDERS: usize = 64;
/// A side of an arch may hide this much of the opening behind it.
const ARCH_SLACK: f64 = 1.0;
/// The most planes of one patch or model that are tried for an opening's front.
const MOST_MESH_FRONTS: usize = 16;

impl WallProbe<'_> {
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
        for object in stretches.flat_map(|region| self.near(region)) {
            for front in self.fronts_of(object, ray) {
                let Some(distance) = ray.hit_plane(front).filter(|&it| it < reach - FLUSH) else {
                    continue;
                };
                let origin = ray.at(distance) - front.normal * CLEARANCE;
                let is_jamb = [DVec2::X, DVec2::NEG_X].iter().any(|&side| {
                    let sideways = Ray { origin, direction: along(front, side) };
                    self.cast_at(object, sideways, LARGEST_OPENING).is_some()
                });
                if is_jamb {
                    fronts.push((distance, front));
                }
            }
        }
        fronts.sort_by(|a, b| a.0.total_cmp(&b.0));
        fronts.dedup_by(|a, b| a.1.coincides_with(b.1));
        fronts
            .into_iter()
            .find_map(|(distance, front)| self.opening_at(front, flatten(front, ray.at(distance))))
    }

    /// The upright and level planes of an object that face a ray.
    fn fronts_of(&self, object: ObjectId, ray: Ray) -> Vec<Plane> {
        let is_front = |plane: &Plane| {
            (is_upright(*plane) || Axis::along(plane.normal) == Some(Axis::Z))
                && plane.normal.dot(ray.direction) < 0.0
        };
        if let Some((_, brush)) = self.wall_brush(object) {
            return brush.visible_faces().map(|(_, face)| face.plane()).filter(is_front).collect();
        }
        let mesh = self.mesh(object);
        if mesh.is_empty() {
            return Vec::new();
        }
        let mut faces: Vec<_> = mesh
            .iter()
            .filter_map(|&it| Some((polygon::area_vector(it).length(), facing(it, ray)?)))
            .filter(|(_, plane)| is_front(plane))
            .collect();
        faces.sort_by(|a, b| b.0.total_cmp(&a.0));
        // A vault has no face at its mouth, so the sides of its box are tried as well.
        let sides = Aabb::from_points(mesh.iter().flatten().copied()).planes();
        let mut fronts: Vec<_> = sides.into_iter().filter(is_front).collect();
        for (_, plane) in faces {
            if fronts.len() < MOST_MESH_FRONTS && !fronts.iter().any(|it| it.coincides_with(plane))
            {
                fronts.push(plane);
            }
        }
        fronts
    }

    fn opening_at(&self, front: Plane, place: DVec2) -> Option<Doorway> {
        let probe = |from: DVec2, direction: DVec2, height: f64| {
            self.cast(in_world(front, from, height), along(front, direction), LARGEST_OPENING)
        };
        let inside = |from, direction| probe(from, direction, -CLEARANCE);
        // Measured low down and in the middle, where an arch is widest and tallest.
        let bottom = place.y - inside(place, DVec2::NEG_Y)?.distance;
        let low = place.with_y(place.y.min(bottom + SILL_SNAP));
        let jambs = [inside(low, DVec2::NEG_X)?, inside(low, DVec2::X)?];
        let left = low.x - jambs[0].distance;
        let right = low.x + jambs[1].distance;
        let middle = low.with_x(left.midpoint(right));
        let top = middle.y + inside(middle, DVec2::Y)?.distance;

        // It must be narrower than the space before it, on two sides at least.
        let sides = [middle.x - left, middle.y - bottom, right - middle.x, top - middle.y];
        let narrows = |&(direction, side): &(DVec2, f64)| {
            probe(middle, direction, CLEARANCE).is_none_or(|it| it.distance > side + FLUSH)
        };
        let is_opening = DIRECTIONS.into_iter().zip(sides).filter(narrows).count() >= 2
            && (right - left).max(top - bottom) <= LARGEST_OPENING;
        // A moulding round the opening is no measure of its depth, so go on while the jambs do.
        let jamb_depth = |jamb: Contact, x: f64| {
            self.depth_at(front, low.with_x(x)).or_else(|| self.mesh_depth(jamb, front))
        };
        let depths =
            [jamb_depth(jambs[0], left - CLEARANCE), jamb_depth(jambs[1], right + CLEARANCE)];
        let depth =
            depths.into_iter().flatten().reduce(f64::min).filter(|&it| it <= DEEPEST_REVEAL);
        let depth = depth.unwrap_or(CORRIDOR_MOUTH);
        // A niche leads nowhere.
        let through = in_world(front, middle.with_y(bottom.midpoint(top)), -CLEARANCE);
        if !is_opening || self.cast(through, -front.normal, depth + TRIM_DEPTH).is_some() {
            return None;
        }
        let mut corners = [DVec2::new(left, bottom), DVec2::new(right, top)].map(|it| it.map(tidy));
        if place.x > middle.x {
            (corners[0].x, corners[1].x) = (corners[1].x, corners[0].x);
        }
        let doorway = Doorway::new(front, corners, depth);
        Some(Doorway { shoulders: self.shoulders(&doorway), ..doorway })
    }

    /// How far behind the front the triangles of a jamb reach.
    fn mesh_depth(&self, jamb: Contact, front: Plane) -> Option<f64> {
        let mesh = self.mesh(jamb.object);
        let corners = mesh.iter().flatten().filter(|&&it| jamb.plane.distance_to(it).abs() < FLUSH);
        corners
            .map(|&corner| tidy(-front.distance_to(corner)))
            .reduce(f64::max)
            .filter(|&it| it > FLUSH)
    }

    /// The slanted sides of the opening, each facing away from it.
    fn shoulders(&self, doorway: &Doorway) -> Vec<Plane> {
        let front = doorway.front;
        let [first, second] = doorway.corners;
        let centre = first.midpoint(second);
        // Where the view from the centre ends, at the front and half-way through.
        let look = |towards: DVec2| {
            let direction = towards.normalize();
            let to_rim = (doorway.size() / 2.0 / direction.abs()).min_element();
            [-CLEARANCE, -doorway.depth / 2.0].map(|height| {
                let origin = in_world(front, centre, height);
                let contact = self.cast(origin, along(front, direction), to_rim - FLUSH);
                let end = centre + direction * contact.map_or(to_rim, |it| it.distance);
                let normal = contact.map_or(DVec2::ZERO, |it| -flatten(front, it.plane.normal));
                let end = in_world(front, end, 0.0);
                let is_slanted = normal.abs().min_element() > SAME_DIRECTION;
                (end, is_slanted.then(|| Plane::through(end, along(front, normal).normalize())))
            })
        };
        let fan = (1..ARCH_RAYS)
            .map(|step| DVec2::from_angle(PI * f64::from(step) / f64::from(ARCH_RAYS)));
        let fan: Vec<_> = fan.map(look).collect();
        let nearer = |[near, deep]: [(DVec3, Option<Plane>); 2]| {
            let from = in_world(front, centre, 0.0);
            if deep.0.distance(from) < near.0.distance(from) - FLUSH { deep } else { near }
        };
        let (ends, mut found): (Vec<_>, Vec<_>) = fan.into_iter().map(nearer).unzip();

        // A side that bulges into the opening would cut open space off the leaf, so it is left to
        // overlap. Corners of the leaf that still stand in the arch show sides between two rays.
        let mut shoulders = Vec::<Plane>::new();
        loop {
            let known = shoulders.len();
            for plane in found.into_iter().flatten() {
                if shoulders.len() < MOST_SHOULDERS
                    && ends.iter().all(|&end| plane.distance_to(end) < ARCH_SLACK)
                    && !shoulders.iter().any(|it| it.coincides_with(plane))
                {
                    shoulders.push(plane);
                }
            }
            if shoulders.len() == known {
                return shoulders;
            }
            let outline = polygon::clipped(doorway.outline().into(), &shoulders);
            let overlap = |corner: DVec3| {
                let plane = nearer(look(flatten(front, corner) - centre)).1;
                plane.filter(|plane| plane.distance_to(corner) > FLUSH / 2.0)
            };
            found = outline.into_iter().map(overlap).collect();
        }
    }
}
