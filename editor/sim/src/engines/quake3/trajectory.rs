//! Motion as a formula of time, so that it can be read at any moment.

use glam::Vec3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Curve {
    #[default]
    Still,
    /// `delta` a second, until the duration is over.
    Line,
    /// `delta` a second.
    Endless,
    /// `delta` to each side, with the duration as its period.
    Sine,
}

/// A position or three angles. One that is made still keeps the rest, and can be sent on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trajectory {
    pub curve: Curve,
    pub base: Vec3,
    pub delta: Vec3,
    /// In level time.
    pub start_ms: i32,
    pub duration_ms: i32,
}

impl Trajectory {
    pub fn still(base: Vec3) -> Self {
        Self { base, ..Self::default() }
    }

    pub fn line(base: Vec3, change: Vec3, start_ms: i32, duration_ms: i32) -> Self {
        let delta = change * (1000.0 / f64::from(duration_ms)) as f32;
        Self { curve: Curve::Line, base, delta, start_ms, duration_ms }
    }

    pub fn at(&self, time_ms: f64) -> Vec3 {
        let elapsed_ms = time_ms - f64::from(self.start_ms);
        let share = match self.curve {
            Curve::Line => elapsed_ms.clamp(0.0, f64::from(self.duration_ms)) * 0.001,
            Curve::Endless => elapsed_ms * 0.001,
            Curve::Sine if self.duration_ms != 0 => {
                let cycles = elapsed_ms as f32 / self.duration_ms as f32;
                (f64::from(cycles) * std::f64::consts::TAU).sin()
            }
            Curve::Still | Curve::Sine => return self.base,
        };
        self.base + self.delta * share as f32
    }

    /// Where a line ends if all is reckoned in 32 bits, which may be a hair off its goal.
    pub fn rounded_end(&self) -> Vec3 {
        self.base + self.delta * (self.duration_ms as f32 * 0.001)
    }

    pub fn has_arrived(&self, now_ms: i32) -> bool {
        self.curve == Curve::Line && now_ms >= self.start_ms.saturating_add(self.duration_ms)
    }
}

/// Brings each angle within half a turn.
pub fn short_way(angles: Vec3) -> Vec3 {
    angles.map(|degrees| {
        let turns = ((degrees.abs() - 180.0) / 360.0).ceil().max(0.0);
        degrees - 360.0 * turns.copysign(degrees)
    })
}

/// The pitch and yaw that look along `direction`. No direction at all looks straight down.
pub fn angles_along(direction: Vec3) -> Vec3 {
    let level = direction.truncate().length();
    if level == 0.0 {
        return Vec3::X * if direction.z > 0.0 { -90.0 } else { -270.0 };
    }
    let degrees =
        |y: f32, x: f32| f64::from(y).atan2(f64::from(x)).to_degrees().rem_euclid(360.0) as f32;
    Vec3::new(-degrees(direction.z, level), degrees(direction.y, direction.x), 0.0)
}
