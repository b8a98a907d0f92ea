//! Motion as a formula of time, so that it can be read at any moment.

use glam::Vec3;

use crate::math::Pose;

#[derive(Clone, Copy, Debug)]
pub enum Curve {
    Still,
    /// `rate` a second, until the duration is over.
    Line {
        rate: Vec3,
        duration_ms: i32,
    },
    Endless {
        rate: Vec3,
    },
    Sine {
        reach: Vec3,
        period_ms: i32,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Trajectory {
    pub base: Pose,
    pub position: Curve,
    pub angles: Curve,
    /// In level time.
    pub start_ms: i32,
}

impl Curve {
    fn offset(self, elapsed_ms: f64) -> Vec3 {
        let seconds = |elapsed_ms: f64| (elapsed_ms * 0.001) as f32;
        match self {
            Self::Still | Self::Sine { period_ms: 0, .. } => Vec3::ZERO,
            Self::Line { rate, duration_ms } => {
                rate * seconds(elapsed_ms.clamp(0.0, f64::from(duration_ms)))
            }
            Self::Endless { rate } => rate * seconds(elapsed_ms),
            Self::Sine { reach, period_ms } => {
                let cycles = elapsed_ms as f32 / period_ms as f32;
                reach * (f64::from(cycles) * std::f64::consts::TAU).sin() as f32
            }
        }
    }
}

impl Trajectory {
    pub fn still(base: Pose) -> Self {
        Self { base, position: Curve::Still, angles: Curve::Still, start_ms: 0 }
    }

    pub fn between(from: Pose, to: Pose, start_ms: i32, duration_ms: i32) -> Self {
        let per_second = (1000.0 / f64::from(duration_ms)) as f32;
        let line = |change: Vec3| Curve::Line { rate: change * per_second, duration_ms };
        let (position, angles) = (line(to.position - from.position), line(to.angles - from.angles));
        Self { base: from, position, angles, start_ms }
    }

    pub fn at(&self, time_ms: f64) -> Pose {
        let elapsed_ms = time_ms - f64::from(self.start_ms);
        Pose {
            position: self.base.position + self.position.offset(elapsed_ms),
            angles: self.base.angles + self.angles.offset(elapsed_ms),
        }
    }

    pub fn is_still(&self) -> bool {
        matches!((self.position, self.angles), (Curve::Still, Curve::Still))
    }

    pub fn is_sine(&self) -> bool {
        matches!((self.position, self.angles), (Curve::Sine { .. }, _) | (_, Curve::Sine { .. }))
    }

    pub fn has_arrived(&self, now_ms: i32) -> bool {
        let Curve::Line { duration_ms, .. } = self.position else { return false };
        now_ms >= self.start_ms.saturating_add(duration_ms)
    }
}
