//! Where a swinging leaf cuts into brushes, patches, models and other doors.
//!
//! The surfaces near a door are clipped against its leaf at every few degrees of the swing. Steps
//! are shorter than the leaf is thick, so nothing slips between two of them.

use std::collections::BTreeMap;

use glam::{DAffine3, DMat3, DVec3};
use jamb_document::{ObjectId, links};
use jamb_geometry::polygon::clipped;
use jamb_geometry::{Aabb, Plane, polygon};
use jamb_sim::{HingedDoor, Level};

use super::leaf::{Leaf, Polygon};
use super::surroundings::Surroundings;

const STEP_DEGREES: [f64; 2] = [0.25, 2.0];
/// Finds the first contact to a hundredth of a degree.
const HALVINGS: usize = 8;
/// Doors that are drawn this near a door's orbit may swing into it.
pub const NEIGHBOUR_REACH: f64 = 256.0;
/// Where in its swing an independent door is tried: shut, open, and then on its way.
const NEIGHBOUR_SHARES: [f64; 7] = [0.0, 1.0, 0.5, 0.33, 0.67, 0.17, 0.83];

/// One thing that a door swings into.
#[derive(Clone, Debug, PartialEq)]
pub struct Clash {
    /// A brush, a patch, a model or another hinged door.
    pub obstacle: ObjectId,
    /// Of the first contact, right-handed about the door's axis from where it is drawn.
    pub degrees: f64,
    /// Where they first touch.
    pub point: DVec3,
    /// The leaf at that moment.
    pub leaf_outline: [DVec3; 4],
    /// The convex parts of the obstacle's surface that the leaf passes through.
    pub surfaces: Vec<Vec<DVec3>>,
}

impl Surroundings<'_> {
    /// All that the door swings into, the first contact first. A door that opens away from the
    /// player is swung both ways.
    pub fn clashes(&self, door: &HingedDoor) -> Vec<Clash> {
        let Some(leaf) = Leaf::new(self.document, self.game, door) else { return Vec::new() };
        let neighbours = self.doors_near(leaf.orbit().grown(NEIGHBOUR_REACH));
        let level = Level::excerpt(self.document, self.game, neighbours.iter().copied());
        let obstacles = self.obstacles_in(leaf.orbit());
        let own_from_world = leaf.world_from_own.inverse();
        let (solids, core) = (leaf.solids(self.document), leaf.core().planes());
        let directions = if door.opens_away { &[1.0, -1.0][..] } else { &[1.0] };
        let mut clashes = Vec::new();
        for direction in directions {
            let degrees = door.degrees.clamp(-360.0, 360.0) * direction;
            let sweep = Sweep { leaf: &leaf, solids: &solids, core, degrees };
            for obstacle in &obstacles {
                let faces = obstacle.faces.iter().map(|face| {
                    face.iter().map(|&corner| own_from_world.transform_point3(corner)).collect()
                });
                clashes.extend(sweep.against_still(obstacle.id, &sweep.in_reach(faces)));
            }
            let others = neighbours.iter().filter(|&&id| id != door.id);
            for other in others.filter_map(|&id| level.hinged_door(id)) {
                clashes.extend(self.against_door(&sweep, door, &other, *direction));
            }
        }
        clashes.sort_by(|a, b| a.degrees.abs().total_cmp(&b.degrees.abs()));
        clashes
    }

    /// Whether one use sets both off.
    pub(crate) fn move_together(&self, door: &HingedDoor, other: &HingedDoor) -> bool {
        let names = [door, other].map(|it| links::name(self.game, &self.document[it.id]));
        door.team.contains(&other.id)
            || matches!(names, [Some(one), Some(another)] if one.eq_ignore_ascii_case(another))
    }

    fn against_door(
        &self,
        sweep: &Sweep,
        door: &HingedDoor,
        other: &HingedDoor,
        direction: f64,
    ) -> Option<Clash> {
        let leaf = Leaf::new(self.document, self.game, other)?;
        // A door without a hinge goes nowhere that it is meant to.
        if !leaf.orbit().intersects(sweep.leaf.orbit()) || !leaf.is_hung() {
            return None;
        }
        let (skin, shut) =
            (leaf.skin(self.document), sweep.leaf.world_from_own.inverse() * leaf.world_from_own);
        let faces_at = |share: f64| {
            let pose = shut * DAffine3::from_rotation_z((other.degrees * share).to_radians());
            sweep.in_reach(
                skin.iter().map(|face| face.iter().map(|&it| pose.transform_point3(it)).collect()),
            )
        };
        if !self.move_together(door, other) {
            return NEIGHBOUR_SHARES
                .iter()
                .find_map(|&share| sweep.against_still(other.id.into(), &faces_at(share)));
        }
        let pace = f64::from(door.duration_ms) / f64::from(other.duration_ms);
        let from_rest =
            |door: &HingedDoor, share: f64| if door.starts_open { 1.0 - share } else { share };
        sweep.against(other.id.into(), |share| {
            let others_share = from_rest(other, (from_rest(door, share) * pace).min(1.0));
            let cuts = sweep.cuts(&faces_at(others_share * direction), share);
            // A moving face is somewhere else at each step, so its cuts are not joined up.
            cuts.into_iter().map(|(face, cut)| ((face, share.to_bits()), cut)).collect()
        })
    }
}

/// One leaf's swing, in the leaf's own axes.
struct Sweep<'a> {
    leaf: &'a Leaf,
    solids: &'a [Vec<Plane>],
    core: [Plane; 6],
    degrees: f64,
}

impl Sweep<'_> {
    /// Without what the leaf cannot get to, and what it may graze.
    fn in_reach(&self, faces: impl IntoIterator<Item = Polygon>) -> Vec<Polygon> {
        let (core, corner) = (self.leaf.core(), DVec3::splat(self.leaf.radius()));
        let orbit = Aabb::new((-corner).with_z(core.min.z), corner.with_z(core.max.z)).planes();
        let mut faces: Vec<_> = faces.into_iter().map(|face| clipped(face, &orbit)).collect();
        faces.retain(|face| !face.is_empty());
        for room in self.leaf.grazing_room() {
            let mut outside = Vec::new();
            for mut face in faces {
                if clipped(face.clone(), &room.planes()).is_empty() {
                    outside.push(face);
                    continue;
                }
                for plane in room.planes() {
                    outside.push(clipped(face.clone(), &[plane.flipped()]));
                    face = clipped(face, &[plane]);
                }
            }
            outside.retain(|face| !face.is_empty());
            faces = outside;
        }
        faces
    }

    /// The parts of the faces that are inside the leaf at a share of its swing, by face.
    fn cuts(&self, faces: &[Polygon], share: f64) -> Vec<(usize, Polygon)> {
        let turn = DMat3::from_rotation_z((self.degrees * share).to_radians());
        let turned = |plane: &Plane| Plane { normal: turn * plane.normal, ..*plane };
        let core = self.core.each_ref().map(turned);
        let mut cuts = Vec::new();
        for (index, face) in faces.iter().enumerate() {
            let is_clear =
                |plane: &Plane| face.iter().all(|&corner| plane.distance_to(corner) > 0.0);
            if core.iter().any(is_clear) {
                continue;
            }
            let within = clipped(face.clone(), &core);
            for solid in self.solids.iter().filter(|_| !within.is_empty()) {
                let cut = clipped(within.clone(), &Vec::from_iter(solid.iter().map(turned)));
                cuts.extend((!cut.is_empty()).then_some((index, cut)));
            }
        }
        cuts
    }

    fn against_still(&self, obstacle: ObjectId, faces: &[Polygon]) -> Option<Clash> {
        faces.first().and_then(|_| self.against(obstacle, |share| self.cuts(faces, share)))
    }

    /// `cuts_at` gives the cuts at a share of the swing. Those with one key lie in one plane.
    fn against<Key: Ord>(
        &self,
        obstacle: ObjectId,
        cuts_at: impl Fn(f64) -> Vec<(Key, Polygon)>,
    ) -> Option<Clash> {
        let step = (0.8 * self.leaf.thickness() / self.leaf.radius()).to_degrees();
        let steps =
            (self.degrees.abs() / step.clamp(STEP_DEGREES[0], STEP_DEGREES[1])).ceil().max(1.0);
        let (mut first, mut by_face) = (None, BTreeMap::<Key, Vec<Polygon>>::new());
        for share in (0..=steps as u32).map(|index| f64::from(index) / steps) {
            for (face, cut) in cuts_at(share) {
                first.get_or_insert(share);
                by_face.entry(face).or_default().push(cut);
            }
        }
        let mut touching = first?;
        let mut free = (touching - 1.0 / steps).max(0.0);
        for _ in 0..HALVINGS {
            let middle = free.midpoint(touching);
            *(if cuts_at(middle).is_empty() { &mut free } else { &mut touching }) = middle;
        }
        let contact = Aabb::from_points(cuts_at(touching).into_iter().flat_map(|(_, cut)| cut));
        let in_world = |point| self.leaf.world_from_own.transform_point3(point);
        let joined =
            by_face.into_values().map(|cuts| polygon::hull(&cuts)).filter(|it| it.len() >= 3);
        Some(Clash {
            obstacle,
            degrees: self.degrees * touching,
            point: in_world(contact.center()),
            leaf_outline: self.leaf.outline(self.degrees * touching),
            surfaces: joined.map(|corners| corners.into_iter().map(in_world).collect()).collect(),
        })
    }
}
