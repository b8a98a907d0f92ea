//! The state of what a script can move.

use jamb_script::ThreadNumber;

use crate::engines::idtech4::keys::Keys;
use crate::engines::idtech4::motion::{Timing, duration_ms, snap};
use crate::math::Pose;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Travel,
    Turn,
}

#[derive(Clone, Debug)]
pub struct Mover {
    /// Each command rounds these, and the rounding stays.
    pub times: Timing,
    /// Zero when moves go by time.
    pub speed: f32,
    pub goal: Pose,
    /// What `waitFor` would wait for.
    pub last_command: Option<Channel>,
    /// By channel.
    pub waiters: [Option<ThreadNumber>; 2],
    pub faces_along_splines: bool,
}

impl Mover {
    pub fn new(keys: &Keys, pose: Pose) -> Self {
        let time = |key, default| duration_ms(keys.number_or(key, default)).max(0);
        Self {
            times: Timing {
                total_ms: time("move_time", 1.0),
                accel_ms: time("accel_time", 0.0),
                decel_ms: time("decel_time", 0.0),
            },
            speed: keys.number("move_speed").max(0.0),
            goal: pose,
            last_command: None,
            waiters: [None; 2],
            faces_along_splines: !keys.flag("disableSplineAngles"),
        }
    }

    /// A new command forgets whoever waited for the last one on its channel.
    pub fn command(&mut self, channel: Channel) {
        self.last_command = Some(channel);
        self.waiters[channel as usize] = None;
    }

    /// The timing of a command. Only a move has a `distance`.
    pub fn plan(&mut self, distance: Option<f32>) -> Timing {
        let Timing { mut total_ms, accel_ms, decel_ms } = self.times;
        if distance.is_none() && total_ms == 0 {
            total_ms = 1;
        }
        let (accel_ms, decel_ms, rounding_ms) =
            (snap(accel_ms), snap(decel_ms), snap(accel_ms) - accel_ms + snap(decel_ms) - decel_ms);
        let ramps_ms = accel_ms + decel_ms;
        total_ms += rounding_ms;
        if let Some(distance) = distance.filter(|_| self.speed > 0.0) {
            let cruise = (distance - ramps_ms as f32 * 0.5 * 0.001 * self.speed).max(0.0);
            total_ms = (ramps_ms as f32 + 1000.0 * cruise / self.speed) as i32;
        }
        self.times = Timing { total_ms: snap(total_ms), accel_ms, decel_ms };
        let total_ms = snap(total_ms.max(1));
        if ramps_ms <= total_ms {
            return Timing { total_ms, accel_ms, decel_ms };
        }
        let accel_ms =
            snap((i64::from(accel_ms) * i64::from(total_ms) / i64::from(ramps_ms)) as i32);
        Timing { total_ms, accel_ms, decel_ms: total_ms - accel_ms }
    }

    /// Takes up the last command for a thread to wait on, if there is one.
    pub fn add_waiter(&mut self, thread: ThreadNumber) -> bool {
        let Some(channel) = self.last_command.take() else { return false };
        self.waiters[channel as usize] = Some(thread);
        true
    }
}
