//! Moving without ground: swimming and spectating. Neither is checked against a recording.

use glam::Vec3;

use super::step::{STEP_SECONDS, Step, clip};
use crate::math::{axes, unit};

const SWIM_SPEED: f32 = 160.0;
const SINK_SPEED: f32 = 60.0;
/// The leap that takes a swimmer out on to a bank.
const BANK_LEAP: (f32, f32) = (200.0, 350.0);
const BANK_LEAP_MS: i32 = 400;
const SPECTATOR_SPEED_FACTOR: f32 = 2.0;
/// The share of the gap to the wished velocity that a spectator closes in a step.
const SPECTATOR_RESPONSE: f32 = 0.12;

impl Step<'_> {
    pub(super) fn measure_depth(&mut self) {
        let (origin, eye) = (self.player.origin, self.player.eye_height());
        let liquid_at = |height: f32| self.world.liquid_at(origin + Vec3::Z * height);
        let at_feet = liquid_at(-23.0);
        self.depth = at_feet.map_or(0, |_| {
            let higher = [(eye - 24.0) / 2.0, eye].into_iter().map_while(liquid_at);
            1 + higher.count() as u8
        });
        self.player.liquid = at_feet;
    }

    pub(super) fn swim(&mut self) {
        let ahead = unit(axes(self.player.view).x_axis.with_z(0.0));
        if self.player.timer_ms == 0 && self.depth == 2 && self.is_at_bank(ahead) {
            self.player.knock(ahead * BANK_LEAP.0 + Vec3::Z * BANK_LEAP.1, BANK_LEAP_MS);
        }
        if self.player.has_knockback {
            return self.fall();
        }
        self.apply_friction();
        let wish = Some(self.free_wish()).filter(|wish| *wish != Vec3::ZERO);
        let wish = wish.unwrap_or(Vec3::NEG_Z * SINK_SPEED);
        self.accelerate(unit(wish), wish.length().min(SWIM_SPEED), 4.0);
        let velocity = self.player.velocity;
        if let Some(normal) = self.ground_plane.filter(|normal| velocity.dot(*normal) < 0.0) {
            self.player.velocity = clip(velocity, normal);
        }
        self.step_slide(false);
    }

    pub(super) fn fly(&mut self) {
        let wish = self.free_wish() * SPECTATOR_SPEED_FACTOR;
        let player = &mut *self.player;
        player.velocity = player.velocity.lerp(wish, SPECTATOR_RESPONSE);
        player.origin += player.velocity * STEP_SECONDS;
        (player.ground, player.liquid, player.is_crouched) = (None, None, false);
    }

    /// Whether the swimmer is making for a wall that is low enough to climb.
    fn is_at_bank(&self, ahead: Vec3) -> bool {
        let is_free = |height: f32| {
            let start = self.player.origin + Vec3::Z * height;
            self.sweep(start, start + ahead * 15.0).0.is_free()
        };
        self.player.input.forward > 0 && !is_free(0.0) && is_free(48.0)
    }

    /// The velocity that the input asks for, along the line of sight.
    fn free_wish(&self) -> Vec3 {
        let (view, input) = (axes(self.player.view), self.player.input);
        let level = view.x_axis * f32::from(input.forward) - view.y_axis * f32::from(input.right);
        (level + Vec3::Z * f32::from(self.up)) * self.input_scale()
    }
}
