//! One step on the ground or in the air.

use glam::Vec3;

use super::step::{STEP_SECONDS, Step, WALKABLE, clip};
use crate::collision::Contents;
use crate::math::{axes, unit};
use crate::player::STEP_MS;

const JUMP_INPUT: i8 = 10;
const FRICTION: f32 = 6.0;
const GROUND_PROBE: f32 = 0.25;

impl Step<'_> {
    pub(super) fn run(&mut self) {
        if self.up < JUMP_INPUT {
            self.player.is_jump_held = false;
        }
        self.measure_depth();
        self.crouch();
        self.probe_ground();
        self.player.timer_ms = (self.player.timer_ms - STEP_MS).max(0);
        self.player.has_knockback &= self.player.timer_ms > 0;
        if self.depth > 1 {
            self.swim();
        } else {
            self.jump();
            self.apply_friction();
            match (self.player.ground, self.ground_plane) {
                (Some(_), Some(normal)) => self.walk(normal),
                _ => self.fall(),
            }
        }
        self.probe_ground();
        self.player.velocity = self.player.velocity.map(f32::round_ties_even);
    }

    fn crouch(&mut self) {
        let (was_crouched, height) = (self.player.is_crouched, self.player.eye_height());
        self.player.is_crouched = self.up < 0;
        if was_crouched && self.up >= 0 {
            self.player.is_crouched = self.world.is_stuck(self.player);
        }
        self.player.eye_lag += self.player.eye_height() - height;
    }

    fn probe_ground(&mut self) {
        let (origin, velocity) = (self.player.origin, self.player.velocity);
        let (hit, _) = self.sweep(origin, origin - Vec3::Z * GROUND_PROBE);
        let is_leaving = velocity.z > 0.0 && velocity.dot(hit.normal) > 10.0;
        let has_plane = !(hit.is_free() || is_leaving || hit.all_solid && self.is_buried());
        self.ground_plane = has_plane.then_some(hit.normal);
        let had_ground = self.player.ground.take().is_some();
        if has_plane && hit.normal.z >= WALKABLE {
            if !had_ground && self.fall_speed > 200.0 {
                self.player.timer_ms = 250;
                self.contacts.landing_speed = Some(self.fall_speed);
            }
            self.player.ground = Some(hit.entity);
            self.is_slick = hit.contents == Contents::Slick;
            self.touch(hit.entity);
        }
    }

    /// Whether the player is stuck here and a unit away in every direction.
    fn is_buried(&self) -> bool {
        (0..27).all(|index| {
            let offset = Vec3::from_array([1, 3, 9].map(|place| (index / place % 3 - 1) as f32));
            let point = self.player.origin + offset;
            self.sweep(point, point).0.all_solid
        })
    }

    fn jump(&mut self) {
        if self.player.ground.is_none() || self.up < JUMP_INPUT {
            return;
        }
        if self.player.is_jump_held {
            self.up = 0;
        } else {
            self.player.is_jump_held = true;
            self.player.velocity.z = self.pace.jump_speed;
            (self.player.ground, self.ground_plane) = (None, None);
        }
    }

    fn has_grip(&self) -> bool {
        self.player.ground.is_some() && !self.player.has_knockback && !self.is_slick
    }

    pub(super) fn apply_friction(&mut self) {
        let velocity = self.player.velocity;
        let is_walking = self.player.ground.is_some();
        let speed = if is_walking { velocity.with_z(0.0) } else { velocity }.length();
        if speed < 1.0 {
            self.player.velocity = Vec3::new(0.0, 0.0, velocity.z);
            return;
        }
        let mut loss = speed * f32::from(self.depth) * STEP_SECONDS;
        if self.has_grip() && self.depth <= 1 {
            loss += speed.max(self.pace.stop_speed) * FRICTION * STEP_SECONDS;
        }
        self.player.velocity *= (speed - loss).max(0.0) / speed;
    }

    /// Speed for each unit of input, such that a diagonal is no faster than a straight run.
    pub(super) fn input_scale(&self) -> f32 {
        let input = self.player.input;
        let inputs = Vec3::from_array([input.forward, input.right, self.up].map(f32::from));
        if inputs == Vec3::ZERO {
            return 0.0;
        }
        let fastest = self.pace.run_speed * inputs.abs().max_element();
        (f64::from(fastest) / (127.0 * f64::from(inputs.length()))) as f32
    }

    /// The level direction and the speed that the input asks for, along a plane if one is given.
    fn wish(&self, plane: Option<Vec3>) -> (Vec3, f32) {
        let view = axes(self.player.view);
        let [forward, right] = [view.x_axis, -view.y_axis].map(|axis| {
            let level = axis.with_z(0.0);
            unit(plane.map_or(level, |normal| clip(level, normal)))
        });
        let input = self.player.input;
        let wish = forward * f32::from(input.forward) + right * f32::from(input.right);
        (unit(wish), wish.length() * self.input_scale())
    }

    pub(super) fn accelerate(&mut self, direction: Vec3, speed: f32, rate: f32) {
        let room = speed - self.player.velocity.dot(direction);
        if room > 0.0 {
            self.player.velocity += direction * room.min(rate * STEP_SECONDS * speed);
        }
    }

    fn walk(&mut self, normal: Vec3) {
        let (direction, speed) = self.wish(Some(normal));
        let speed =
            if self.player.is_crouched { speed.min(self.pace.crouched_speed) } else { speed };
        self.accelerate(direction, speed, if self.has_grip() { 10.0 } else { 1.0 });
        if !self.has_grip() {
            self.player.velocity.z -= self.world.level.gravity * STEP_SECONDS;
        }
        let velocity = self.player.velocity;
        self.player.velocity = unit(clip(velocity, normal)) * velocity.length();
        if self.player.velocity.x != 0.0 || self.player.velocity.y != 0.0 {
            self.step_slide(false);
        }
    }

    pub(super) fn fall(&mut self) {
        let (direction, speed) = self.wish(None);
        self.accelerate(direction, speed, 1.0);
        if let Some(normal) = self.ground_plane {
            self.player.velocity = clip(self.player.velocity, normal);
        }
        self.step_slide(true);
    }
}
