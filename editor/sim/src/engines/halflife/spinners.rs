//! Fans and pendulums.

use glam::Vec3;

use super::state::{HalfLife, Pendulum, Think};
use crate::engines::edicts::Context;
use crate::log::{Cause, LogKind};
use crate::math::unit;

const TICK: f64 = 0.1;
const FAN_RAMPS: u32 = 16;
const FAN_HURTS: u32 = 32;
const PENDULUM_RETURNS: u32 = 16;
/// A damped pendulum stops once it can go no faster than this many degrees a second.
const SLOWEST_SWING: f32 = 30.0;

impl Context<'_, HalfLife> {
    pub(super) fn use_fan(&mut self, fan: usize, cause: Cause) {
        self.log(fan, LogKind::Used(cause));
        if self.edicts[fan].spin != Vec3::ZERO {
            self.after(fan, TICK, Think::SpinDown);
        } else if self.has_flag(fan, FAN_RAMPS) {
            self.after(fan, TICK, Think::SpinUp);
        } else {
            self.hold_spin(fan, self.mover(fan).rate);
        }
    }

    /// A mover moves only while it has a timer, so a fan keeps one that does nothing.
    pub(super) fn hold_spin(&mut self, fan: usize, spin: Vec3) {
        self.edicts[fan].spin = spin;
        self.after(fan, 10.0, Think::KeepSpinning);
    }

    pub(super) fn ramp_fan(&mut self, fan: usize, think: Think) {
        let full = self.mover(fan).rate;
        let friction = self.entity(fan).nonzero("fanfriction").map_or(1.0, |it| it / 100.0);
        let change = full * if think == Think::SpinUp { friction } else { -friction };
        let spin = self.edicts[fan].spin + change;
        if think == Think::SpinUp && spin.length() >= full.length() {
            self.hold_spin(fan, full);
        } else if think == Think::SpinDown && spin.dot(full) <= 0.0 {
            self.hold_spin(fan, Vec3::ZERO);
        } else {
            self.edicts[fan].spin = spin;
            self.after(fan, TICK, think);
        }
    }

    pub(super) fn bump_fan(&mut self, fan: usize) {
        if self.has_flag(fan, FAN_HURTS) {
            self.strike_player(fan, self.edicts[fan].spin.length() / 10.0);
        }
    }

    pub(super) fn bump_pendulum(&mut self, entity: usize) {
        let damage = self.mover(entity).damage;
        if damage > 0 {
            let rate = self.pendulum(entity).rate;
            self.strike_player(entity, (damage as f32 * rate * 0.01).abs());
        }
    }

    /// The blow also throws the player off, as fast as it hurts.
    fn strike_player(&mut self, entity: usize, damage: f32) {
        let centre = self.nominal_centre(entity);
        self.world.hurt_player(entity, damage as i32);
        if let Some(player) = &mut self.world.player {
            player.velocity = unit(player.origin - centre) * damage;
        }
    }

    pub(super) fn pendulum(&mut self, entity: usize) -> &mut Pendulum {
        self.game.pendulums.entry(entity).or_default()
    }

    /// Which of pitch, yaw and roll it swings in.
    fn swing_axis(&self, entity: usize) -> Vec3 {
        let [start, end] = self.mover(entity).ends;
        unit(end.angles - start.angles).abs()
    }

    pub(super) fn use_pendulum(&mut self, entity: usize, cause: Cause) {
        let mover = self.mover(entity);
        if mover.travel == 0.0 {
            return;
        }
        self.log(entity, LogKind::Used(cause));
        if self.pendulum(entity).rate == 0.0 {
            let last_tick = self.clock.time;
            *self.pendulum(entity) = Pendulum { rate: 0.0, cap: mover.speed, last_tick };
            self.after(entity, TICK, Think::Swing);
        } else if self.has_flag(entity, PENDULUM_RETURNS) {
            let axis = self.swing_axis(entity);
            let from_start = (self.pose(entity).angles - mover.ends[0].angles).dot(axis);
            self.edicts[entity].spin = axis * mover.speed;
            self.after(entity, from_start / mover.speed, Think::StopAtStart);
        } else {
            self.stop_pendulum(entity, self.pose(entity).angles);
        }
    }

    pub(super) fn stop_pendulum(&mut self, entity: usize, angles: Vec3) {
        self.set_angles(entity, angles);
        self.pendulum(entity).rate = 0.0;
        self.edicts[entity].halt();
        self.edicts[entity].think = Some(Think::Nothing);
    }

    pub(super) fn swing(&mut self, entity: usize) {
        let mover = self.mover(entity);
        let axis = self.swing_axis(entity);
        let [start, end] = mover.ends.map(|end| end.angles);
        let centre = start + (end - start) * 0.5;
        let pull = mover.speed * mover.speed / (2.0 * mover.travel);
        let is_past_centre = (self.pose(entity).angles - centre).dot(axis) > 0.0;
        let damping = self.entity(entity).nonzero("damp").map(|damp| damp * 0.001);
        let time = self.clock.time;

        let mut pendulum = *self.pendulum(entity);
        let seconds = time - std::mem::replace(&mut pendulum.last_tick, time);
        pendulum.rate += if is_past_centre { -pull } else { pull } * seconds;
        pendulum.rate = pendulum.rate.min(mover.speed).max(-mover.speed);
        self.edicts[entity].spin = axis * pendulum.rate;
        self.after(entity, TICK, Think::Swing);
        if let Some(damping) = damping {
            pendulum.cap -= damping * pendulum.cap * seconds;
            pendulum.rate = pendulum.rate.min(pendulum.cap).max(-pendulum.cap);
        }
        *self.pendulum(entity) = pendulum;
        if damping.is_some() && pendulum.cap < SLOWEST_SWING {
            self.stop_pendulum(entity, centre);
        }
    }
}
