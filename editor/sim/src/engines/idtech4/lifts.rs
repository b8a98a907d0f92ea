//! `func_bobbing`, `func_pendulum` and `func_riser`: movers that follow one formula.

use glam::Vec3;
use jamb_script::Run;

use super::class::Class;
use super::context::Context;
use super::motion::{Motion, Path, Timing, duration_ms};
use crate::log::{Cause, LogKind};

impl Context<'_> {
    /// `phase` is a delay in seconds, not a share of the cycle.
    pub fn start_swaying(&mut self, entity: usize) {
        let keys = self[entity].keys.clone();
        let is_pendulum = self[entity].class == Class::Pendulum;
        if is_pendulum && keys.get("freq").is_some() && keys.number("freq") <= 0.0 {
            return self.fail(format!("Invalid frequency on entity '{}'", self[entity].name));
        }
        let Some(mover) = self.world.level.mover_of(entity) else { return };
        let path = Path::Sine { amplitude: mover.rate, quarter_period_ms: mover.duration_ms / 4 };
        let start_ms = duration_ms(keys.number("phase"));
        let placement = &mut self[entity].placement;
        if is_pendulum {
            placement.set_turn(Motion { from: placement.local.angles, start_ms, path });
        } else {
            placement.set_travel(Motion { from: placement.local.position, start_ms, path });
        }
    }

    /// Each activation takes it further up. It never returns.
    pub fn activate_riser(&mut self, entity: usize, cause: Cause) {
        if !self[entity].is_hidden && self[entity].keys.flag("hide") {
            return self.set_hidden(entity, true);
        }
        self.set_hidden(entity, false);
        let Some(class) = self.mover_class(entity) else { return };
        let [rate, seconds] =
            [&class.height, &class.speed].map(|key| self[entity].keys.profile_number(key.as_ref()));
        let path = Path::Travel {
            by: Vec3::Z * rate * seconds,
            timing: Timing::steady(duration_ms(seconds).max(1)),
        };
        let start_ms = self.engine.now_ms;
        let placement = &mut self[entity].placement;
        placement.set_travel(Motion { from: placement.local.position, start_ms, path });
        self.log(entity, LogKind::Used(cause));
    }
}
