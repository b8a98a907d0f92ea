//! Spending a step's velocity: sliding along what is in the way, and climbing stairs.

use glam::Vec3;

use super::step::{STEP_SECONDS, Step, WALKABLE, clip};
use crate::math::unit;

const MOST_BUMPS: usize = 4;
const MOST_PLANES: usize = 5;
/// A velocity leaves a plane when it goes away from it at least this fast.
const LEAVING_SPEED: f32 = 0.1;
/// Normals with a greater dot product are one plane, met again.
const SAME_PLANE: f32 = 0.99;

impl Step<'_> {
    pub(super) fn step_slide(&mut self, has_gravity: bool) {
        let (start, start_velocity) = (self.player.origin, self.player.velocity);
        if !self.slide(has_gravity) {
            return;
        }
        let (below, _) = self.sweep(start, start - Vec3::Z * self.pace.step_height);
        if self.player.velocity.z > 0.0 && (below.is_free() || below.normal.z < WALKABLE) {
            return;
        }
        let (above, raised) = self.sweep(start, start + Vec3::Z * self.pace.step_height);
        if above.all_solid {
            return;
        }
        (self.player.origin, self.player.velocity) = (raised, start_velocity);
        self.slide(has_gravity);
        let origin = self.player.origin;
        let (landing, lowered) = self.sweep(origin, origin - Vec3::Z * (raised.z - start.z));
        if !landing.all_solid {
            self.player.origin = lowered;
        }
        if !landing.is_free() {
            self.player.velocity = clip(self.player.velocity, landing.normal);
            let climbed = self.player.origin.z - start.z;
            if climbed > 2.0 {
                self.player.eye_lag =
                    (self.player.eye_lag + climbed).min(2.0 * self.pace.step_height);
            }
        }
    }

    /// Returns whether anything was in the way.
    fn slide(&mut self, has_gravity: bool) -> bool {
        let mut velocity = self.player.velocity;
        let mut end_velocity = velocity;
        if has_gravity {
            end_velocity.z -= self.world.level.gravity * STEP_SECONDS;
            velocity.z = (velocity.z + end_velocity.z) * 0.5;
            velocity = self.ground_plane.map_or(velocity, |normal| clip(velocity, normal));
        }
        let unobstructed_velocity = end_velocity;
        let mut planes = Vec::with_capacity(MOST_PLANES);
        planes.extend(self.ground_plane);
        planes.push(unit(velocity));
        let (mut seconds_left, mut is_obstructed) = (STEP_SECONDS, false);
        for _ in 0..MOST_BUMPS {
            let origin = self.player.origin;
            let (hit, end) = self.sweep(origin, origin + velocity * seconds_left);
            if hit.all_solid {
                self.player.velocity = velocity.with_z(0.0);
                return true;
            }
            self.player.origin = end;
            if hit.is_free() {
                break;
            }
            is_obstructed = true;
            self.touch(hit.entity);
            seconds_left -= seconds_left * hit.fraction;
            let deflected = if planes.len() >= MOST_PLANES {
                None
            } else if planes.iter().any(|plane| hit.normal.dot(*plane) > SAME_PLANE) {
                Some((velocity + hit.normal, end_velocity))
            } else {
                planes.push(hit.normal);
                deflect(velocity, end_velocity, &planes)
            };
            let Some(deflected) = deflected else {
                self.player.velocity = Vec3::ZERO;
                return true;
            };
            (velocity, end_velocity) = deflected;
        }
        self.player.velocity = match (self.player.timer_ms > 0, has_gravity) {
            (true, _) => unobstructed_velocity,
            (false, true) => end_velocity,
            (false, false) => velocity,
        };
        is_obstructed
    }
}

/// Both velocities, turned to run along all the planes. `None` in a corner of three.
fn deflect(velocity: Vec3, end_velocity: Vec3, planes: &[Vec3]) -> Option<(Vec3, Vec3)> {
    let Some(first) = planes.iter().position(|plane| velocity.dot(*plane) < LEAVING_SPEED) else {
        return Some((velocity, end_velocity));
    };
    let (mut along, mut end_along) =
        (clip(velocity, planes[first]), clip(end_velocity, planes[first]));
    for (second, &plane) in planes.iter().enumerate() {
        if second == first || along.dot(plane) >= LEAVING_SPEED {
            continue;
        }
        (along, end_along) = (clip(along, plane), clip(end_along, plane));
        if along.dot(planes[first]) >= 0.0 {
            continue;
        }
        let crease = unit(planes[first].cross(plane));
        (along, end_along) = (crease * crease.dot(velocity), crease * crease.dot(end_velocity));
        let mut others = (0..planes.len()).filter(|third| ![first, second].contains(third));
        if others.any(|third| along.dot(planes[third]) < LEAVING_SPEED) {
            return None;
        }
    }
    Some((along, end_along))
}
