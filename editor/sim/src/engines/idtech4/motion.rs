//! One channel of motion, either position or angles, as a function of time.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec3, Mat3, Vec3};
use jamb_script::FRAME_MS;

/// Longer than any run, and short enough that sums of durations cannot overflow.
const LONGEST_DURATION_MS: i32 = 1 << 28;

pub fn duration_ms(seconds: f32) -> i32 {
    limited(jamb_script::milliseconds(seconds))
}

pub fn limited(duration_ms: i32) -> i32 {
    duration_ms.clamp(-LONGEST_DURATION_MS, LONGEST_DURATION_MS)
}

/// Rounds up to whole frames.
pub fn snap(duration_ms: i32) -> i32 {
    (limited(duration_ms) + FRAME_MS - 1) / FRAME_MS * FRAME_MS
}

/// Speeding up evenly, cruising, and slowing down evenly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    pub total_ms: i32,
    pub accel_ms: i32,
    pub decel_ms: i32,
}

impl Timing {
    pub fn steady(total_ms: i32) -> Self {
        Self { total_ms, accel_ms: 0, decel_ms: 0 }
    }

    /// The share of the way. Past the end it goes on at the top rate, unless it has slowed down.
    pub fn fraction(self, elapsed_ms: i32) -> f64 {
        let [total, accel, decel] =
            [self.total_ms.max(1), self.accel_ms, self.decel_ms].map(f64::from);
        let (elapsed, at_top_rate) = (f64::from(elapsed_ms.max(0)), total - (accel + decel) / 2.0);
        if elapsed < accel {
            elapsed * elapsed / (2.0 * accel * at_top_rate)
        } else if decel > 0.0 && elapsed > total - decel {
            1.0 - (total - elapsed).max(0.0).powi(2) / (2.0 * decel * at_top_rate)
        } else {
            (elapsed - accel / 2.0) / at_top_rate
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Path {
    Still,
    Travel {
        by: Vec3,
        timing: Timing,
    },
    /// A travel that keeps its top rate for ever.
    RunUp {
        by: Vec3,
        timing: Timing,
    },
    Spin {
        each_second: Vec3,
    },
    Sine {
        amplitude: Vec3,
        quarter_period_ms: i32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    pub from: Vec3,
    pub start_ms: i32,
    pub path: Path,
}

impl Motion {
    pub fn still(from: Vec3) -> Self {
        Self { from, start_ms: 0, path: Path::Still }
    }

    pub fn is_still(&self) -> bool {
        self.path == Path::Still
    }

    /// In 64 bits, so that a turn which has gone on for hours stays smooth.
    pub fn at(&self, time_ms: i32) -> DVec3 {
        let elapsed_ms = time_ms.saturating_sub(self.start_ms).max(0);
        let (direction, amount) = match self.path {
            Path::Still => (Vec3::ZERO, 0.0),
            Path::Travel { by, timing } => (by, timing.fraction(elapsed_ms).min(1.0)),
            Path::RunUp { by, timing } => (by, timing.fraction(elapsed_ms)),
            Path::Spin { each_second } => (each_second, f64::from(elapsed_ms) / 1000.0),
            Path::Sine { amplitude, quarter_period_ms } => (
                amplitude,
                (FRAC_PI_2 * f64::from(elapsed_ms) / f64::from(quarter_period_ms.max(1))).sin(),
            ),
        };
        self.from.as_dvec3() + direction.as_dvec3() * amount
    }

    /// When the game counts the command as done, if ever.
    pub fn arrival_ms(&self) -> Option<i32> {
        match self.path {
            Path::Travel { timing, .. } => Some(self.start_ms + timing.total_ms),
            Path::RunUp { timing, .. } if timing.accel_ms == timing.total_ms => {
                Some(self.start_ms + timing.total_ms)
            }
            _ => None,
        }
    }
}

/// Each angle from 0 up to 360.
pub fn within_full_turn(angles: DVec3) -> Vec3 {
    angles
        .map(|degrees| degrees.rem_euclid(360.0))
        .as_vec3()
        .map(|degrees| if degrees < 360.0 { degrees } else { 0.0 })
}

/// Each angle above -180 and up to 180.
pub fn the_short_way(angles: Vec3) -> Vec3 {
    within_full_turn(angles.as_dvec3())
        .map(|degrees| if degrees > 180.0 { degrees - 360.0 } else { degrees })
}

/// Pitch within ±90, yaw and roll within ±180. Looking straight up or down, the roll is zero.
pub fn angles_of(axes: Mat3) -> Vec3 {
    const LEAST_COSINE: f32 = 8192.0 * f32::EPSILON;
    let pitch = -axes.x_axis.z.clamp(-1.0, 1.0).asin();
    let (yaw, roll) = if pitch.cos() > LEAST_COSINE {
        (axes.x_axis.y.atan2(axes.x_axis.x), axes.y_axis.z.atan2(axes.z_axis.z))
    } else {
        (-axes.y_axis.x.atan2(axes.y_axis.y), 0.0)
    };
    Vec3::new(pitch, yaw, roll).map(f32::to_degrees)
}
