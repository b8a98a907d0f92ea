//! Where a mover that is no hinged door runs into something in plain sight.
//!
//! Such movers are built to go into walls: a door into its jamb, an axle into its bearing. So what
//! one touches at rest is its mounting and no obstacle, and neither is what lies behind that.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DAffine3, DVec3};
use jamb_assets::Game;
use jamb_document::{Document, EntityId, ObjectId, Shape, objects};
use jamb_geometry::polygon::{self, clipped};
use jamb_geometry::{Aabb, Plane, Ray};
use jamb_sim::{Leg, Motion, MoverSummary};

use super::leaf::{Polygon, seen_parts, solids};
use super::surroundings::{Obstacle, Surroundings};

/// A mover that rests this near something is mounted on it.
const MOUNTING_GAP: f64 = 4.0;
/// How far before a surface it is asked whether that lies in the open.
const PROBE_DISTANCE: f64 = 0.5;
/// What stands less than this above a lowered lift's deck is level with it.
const LEVEL_WITH_DECK: f64 = 1.0;
const STEP_DEGREES: f64 = 3.0;
const SHORTEST_STEP: f64 = 2.0;
const MOST_STEPS: f64 = 256.0;
const MOST_LEGS: usize = 64;
const HALVINGS: usize = 10;

/// One thing that a mover runs into.
#[derive(Clone, Debug, PartialEq)]
pub struct TravelClash {
    /// A brush, a patch or a model.
    pub obstacle: ObjectId,
    /// The index of the leg on which they first touch, and the share of it.
    pub leg: usize,
    pub share: f64,
    pub point: DVec3,
    /// The convex parts of the obstacle's surface that the mover goes in by.
    pub surfaces: Vec<Vec<DVec3>>,
}

impl TravelClash {
    /// When it happens: `after 24 units`, `at 30°`, `after corner 2`.
    pub fn when(&self, mover: &MoverSummary) -> String {
        let leg = &mover.legs[self.leg];
        let distance = leg.offset().length();
        match mover.motion {
            Motion::Path { .. } => format!("after corner {}", self.leg + 1),
            _ if distance == 0.0 => format!("at {:.0}°", leg.degrees() * self.share),
            _ => format!("after {:.0} units", distance * self.share),
        }
    }
}

/// The height of the largest level face that a mover is drawn with: where a rider stands.
pub fn deck_height(document: &Document, game: &Game, id: EntityId) -> Option<f64> {
    let parts = objects::body(document, game, id);
    let model = objects::model_hull(document, game, id);
    let brushes = parts.iter().filter_map(|&part| document[part].brush()).chain(&model);
    let tops = brushes.flat_map(|brush| {
        let tops = brush.visible_faces().filter(|(_, face)| face.plane().normal.z > 0.99);
        tops.map(|(face, _)| (brush.face_area(face).round(), brush.face_center(face).z))
    });
    let largest = tops.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    largest.map(|(_, height)| height).or_else(|| Some(document.primitive_bounds(id)?.max.z))
}

/// A mover's convex parts, as they are drawn.
struct Body {
    parts: Vec<(Aabb, Vec<Plane>)>,
    bounds: Aabb,
}

impl Body {
    fn of(document: &Document, game: &Game, id: EntityId) -> Option<Self> {
        let model = objects::model_hull(document, game, id).map(Shape::from);
        let seen = seen_parts(document, game, id);
        let mut parts = Vec::new();
        for shape in seen.iter().map(|&part| document[part].shape()).chain(&model) {
            let bounds = shape.bounds()?;
            parts.extend(solids(shape, &DAffine3::IDENTITY).into_iter().map(|it| (bounds, it)));
        }
        Some(Self { bounds: Aabb::enclosing(parts.iter().map(|(bounds, _)| *bounds))?, parts })
    }

    /// The parts of these faces that are inside it at a pose, or within `gap` of it, by face.
    fn cuts(&self, faces: &[Polygon], pose: &DAffine3, gap: f64) -> Vec<(usize, Polygon)> {
        let region = self.bounds.grown(gap.max(0.0)).transformed(pose);
        let drawn_from_world = pose.inverse();
        let mut cuts = Vec::new();
        for (index, face) in faces.iter().enumerate() {
            if !Aabb::from_points(face.iter().copied()).intersects(region) {
                continue;
            }
            let face: Polygon =
                face.iter().map(|&it| drawn_from_world.transform_point3(it)).collect();
            let near = Aabb::from_points(face.iter().copied()).grown(gap.max(0.0));
            for (_, planes) in self.parts.iter().filter(|(bounds, _)| bounds.intersects(near)) {
                let grown = planes.iter().map(|it| Plane { distance: it.distance + gap, ..*it });
                let cut = clipped(face.clone(), &Vec::from_iter(grown));
                if !cut.is_empty() {
                    cuts.push((index, cut.iter().map(|&it| pose.transform_point3(it)).collect()));
                }
            }
        }
        cuts
    }

    /// Enough that no part jumps over a surface.
    fn steps_on(&self, leg: &Leg) -> u32 {
        let direction = leg.offset().normalize_or_zero().abs();
        let lengths = self.parts.iter().map(|(bounds, _)| bounds.size().dot(direction));
        let step = (0.8 * lengths.fold(f64::INFINITY, f64::min)).max(SHORTEST_STEP);
        let steps = (leg.offset().length() / step).max(leg.degrees() / STEP_DEGREES);
        steps.ceil().min(MOST_STEPS) as u32
    }
}

/// One leg, and all that stands near it.
struct Passage<'a> {
    document: &'a Document,
    body: &'a Body,
    leg: &'a Leg,
    obstacles: &'a [Obstacle],
    mountings: &'a BTreeSet<ObjectId>,
    /// Nothing below this height counts.
    lowest: f64,
    /// Whether the mover may slide into a pocket.
    is_leaf: bool,
}

impl Surroundings<'_> {
    /// All that the mover runs into, the first contact first.
    pub fn travel_clashes(&self, mover: &MoverSummary) -> Vec<TravelClash> {
        let body = Body::of(self.document, self.game, mover.id);
        let (Some(body), Some(first)) = (body, mover.legs.first()) else { return Vec::new() };
        let mut gap = MOUNTING_GAP;
        let mut lowest = f64::NEG_INFINITY;
        if let Motion::Lift { .. } = mover.motion {
            // A lift sinks into the floor, and only its deck must stay above that.
            let deck = deck_height(self.document, self.game, mover.id).unwrap_or(body.bounds.max.z);
            lowest =
                first.world_from_drawn(1.0).transform_point3(DVec3::Z * deck).z + LEVEL_WITH_DECK;
            gap = -PROBE_DISTANCE;
        }
        let rest = first.world_from_drawn(0.0);
        let near = self.scenery_in(body.bounds.grown(MOUNTING_GAP).transformed(&rest));
        let touches = |it: &Obstacle| !body.cuts(&it.faces, &rest, gap).is_empty();
        let mountings: BTreeSet<_> = near.into_iter().filter(touches).map(|it| it.id).collect();
        let mut clashes = Vec::<TravelClash>::new();
        for (index, leg) in mover.legs.iter().enumerate().take(MOST_LEGS) {
            let steps = body.steps_on(leg);
            let shares = (0..=steps).map(|step| f64::from(step) / f64::from(steps.max(1)));
            let boxes = shares.map(|share| body.bounds.transformed(&leg.world_from_drawn(share)));
            let region = boxes.fold(Aabb::EMPTY, Aabb::union).grown(2.0 * MOUNTING_GAP);
            let obstacles = self.scenery_in(region);
            let passage = Passage {
                document: self.document,
                body: &body,
                leg,
                obstacles: &obstacles,
                mountings: &mountings,
                lowest,
                is_leaf: !matches!(mover.motion, Motion::Lift { .. } | Motion::Path { .. }),
            };
            for obstacle in obstacles.iter().filter(|it| !mountings.contains(&it.id)) {
                if clashes.iter().all(|known| known.obstacle != obstacle.id) {
                    clashes.extend(passage.against(obstacle, index, steps));
                }
            }
        }
        clashes.sort_by(|a, b| a.leg.cmp(&b.leg).then(a.share.total_cmp(&b.share)));
        clashes
    }

    /// Doors and buttons are left out: they may have opened by the time that the mover comes.
    fn scenery_in(&self, region: Aabb) -> Vec<Obstacle> {
        let is_mover = |id: EntityId| self.game.profile.mover(self.document[id].class()).is_some();
        let mut obstacles = self.obstacles_in(region);
        obstacles.retain(|it| !self.document.owner(it.id).is_some_and(is_mover));
        obstacles
    }
}

impl Passage<'_> {
    fn against(&self, obstacle: &Obstacle, leg: usize, steps: u32) -> Option<TravelClash> {
        let mut first = None;
        let mut by_face = BTreeMap::<usize, Vec<Polygon>>::new();
        for share in (1..=steps).map(|step| f64::from(step) / f64::from(steps)) {
            for (face, cut) in self.seen_cuts(obstacle, share) {
                first.get_or_insert(share);
                by_face.entry(face).or_default().push(cut);
            }
        }
        let mut touching = first?;
        let mut free = touching - 1.0 / f64::from(steps);
        for _ in 0..HALVINGS {
            let middle = free.midpoint(touching);
            if self.seen_cuts(obstacle, middle).is_empty() {
                free = middle;
            } else {
                touching = middle;
            }
        }
        let contact = self.seen_cuts(obstacle, touching).into_iter().flat_map(|(_, cut)| cut);
        let surfaces = by_face.into_values().map(|cuts| polygon::hull(&cuts));
        Some(TravelClash {
            obstacle: obstacle.id,
            leg,
            share: touching,
            point: Aabb::from_points(contact).center(),
            surfaces: surfaces.filter(|corners| corners.len() >= 3).collect(),
        })
    }

    /// The cuts by which the mover goes into the obstacle from the open air.
    fn seen_cuts(&self, obstacle: &Obstacle, share: f64) -> Vec<(usize, Polygon)> {
        let pose = self.leg.world_from_drawn(share);
        let mut cuts = self.body.cuts(&obstacle.faces, &pose, 0.0);
        let is_straight = self.leg.degrees() == 0.0;
        cuts.retain(|(_, cut)| {
            let middle = cut.iter().sum::<DVec3>() / cut.len() as f64;
            let drawn = pose.inverse().transform_point3(middle);
            let earlier = self.leg.world_from_drawn(share - 1e-3).transform_point3(drawn);
            let back = if is_straight { -self.leg.offset() } else { earlier - middle };
            let Some(direction) = back.try_normalize() else { return false };
            let ray = Ray { origin: middle, direction };
            let is_hidden = self.is_solid_at(ray.at(PROBE_DISTANCE))
                || is_straight && self.meets_mounting(ray, back.length() * share + MOUNTING_GAP);
            let is_in_pocket = || is_straight && self.is_leaf && self.is_pocket_at(ray, &pose);
            middle.z > self.lowest && !is_hidden && !is_in_pocket()
        });
        cuts
    }

    /// Whether walls stand on both of the leaf's sides, just before the place where `back` starts.
    fn is_pocket_at(&self, back: Ray, pose: &DAffine3) -> bool {
        let bounds = self.body.bounds.transformed(pose);
        let size = bounds.size();
        let across = (0..3).filter(|&axis| back.direction[axis].abs() < 0.5);
        across.min_by(|&a, &b| size[a].total_cmp(&size[b])).is_some_and(|axis| {
            let sides = [bounds.min[axis] - MOUNTING_GAP, bounds.max[axis] + MOUNTING_GAP];
            sides.into_iter().all(|side| {
                let mut point = back.at(PROBE_DISTANCE);
                point[axis] = side;
                self.is_solid_at(point)
            })
        })
    }

    fn is_solid_at(&self, point: DVec3) -> bool {
        self.obstacles.iter().any(|obstacle| match obstacle.id {
            ObjectId::Primitive(id) => self.document[id].brush().is_some_and(|brush| {
                brush.bounds().grown(PROBE_DISTANCE).contains_point(point)
                    && brush.faces().iter().all(|it| it.plane().distance_to(point) < 0.01)
            }),
            ObjectId::Entity(_) => false,
        })
    }

    fn meets_mounting(&self, ray: Ray, reach: f64) -> bool {
        let mountings = self.obstacles.iter().filter(|it| self.mountings.contains(&it.id));
        let mut triangles = mountings.flat_map(|it| &it.faces).flat_map(|face| {
            face[1..].array_windows().map(|&[second, third]| [face[0], second, third])
        });
        triangles.any(|triangle| ray.hit_triangle(triangle).is_some_and(|it| it <= reach))
    }
}
