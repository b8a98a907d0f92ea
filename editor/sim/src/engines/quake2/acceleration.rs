//! A slide that speeds up and slows down. Speeds here are units a frame.

use jamb_assets::profile::MoverKind;

use crate::level::{LevelEntity, Mover};

/// What a plat's `accel` and `decel` are when it has none.
const PLAT_RATE: f32 = 5.0;

/// A slider's top speed, and what it gains and loses in a frame.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub speed: f32,
    pub accel: f32,
    pub decel: f32,
}

impl Pace {
    /// Only a plat has its keys divided by ten. A door's `speed` thus counts for each frame, and
    /// not for each second, as soon as its `accel` or `decel` differs from it.
    pub fn of(mover: &Mover, entity: &LevelEntity) -> Self {
        let rates = ["accel", "decel"].map(|key| entity.nonzero(key));
        let tenth = |number: f32| (f64::from(number) * 0.1) as f32;
        let written = mover.class.speed.as_ref().map(|key| key.read(&entity.keys.keys()) as f32);
        let written = written.unwrap_or(mover.speed);
        let (speed, [accel, decel]) = match mover.kind() {
            MoverKind::Plat => (tenth(mover.speed), rates.map(|it| it.map_or(PLAT_RATE, tenth))),
            MoverKind::SlidingDoor | MoverKind::Button => {
                // A team rescales these along with the speed.
                let rescaled = |rate: Option<f32>| match rate {
                    Some(rate) if rate != written => rate * (mover.speed / written),
                    _ => mover.speed,
                };
                (mover.speed, rates.map(rescaled))
            }
            _ => (mover.speed, [mover.speed; 2]),
        };
        Self { speed, accel, decel }
    }

    /// If so, the slider does not accelerate, and `speed` is units a second.
    pub fn is_steady(self) -> bool {
        self.speed == self.accel && self.speed == self.decel
    }
}

/// How far it takes to reach `speed`, or to stop from it.
fn run_up(speed: f32, rate: f32) -> f32 {
    speed * (speed / rate + 1.0) / 2.0
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub remaining: f32,
    /// For the coming frame.
    pub speed: f32,
    /// The fastest that this move has room for.
    peak: f32,
    braking_distance: f32,
    /// For the frame after the one in which braking begins; else 0.
    first_braked_speed: f32,
}

impl Progress {
    /// At rest, that far from the goal.
    pub fn restart(&mut self, remaining: f32) {
        self.remaining = remaining;
        self.speed = 0.0;
    }

    /// Counts the frame that has passed and chooses the next one's speed. Returns false if that
    /// frame would reach the goal.
    pub fn advance(&mut self, pace: Pace) -> bool {
        self.remaining -= self.speed;
        if self.speed == 0.0 {
            self.plan(pace);
        }
        self.choose_speed(pace);
        self.remaining > self.speed
    }

    fn plan(&mut self, pace: Pace) {
        self.peak = pace.speed;
        if self.remaining < pace.accel {
            self.speed = self.remaining;
            return;
        }
        if self.remaining - run_up(pace.speed, pace.accel) - run_up(pace.speed, pace.decel) < 0.0 {
            // The speed whose two run-ups add up to the whole way.
            let slowness = f64::from((pace.accel + pace.decel) / (pace.accel * pace.decel));
            let root = (1.0 + 2.0 * slowness * f64::from(self.remaining)).sqrt();
            self.peak = ((root - 1.0) / slowness) as f32;
        }
        self.braking_distance = run_up(self.peak, pace.decel);
    }

    fn choose_speed(&mut self, pace: Pace) {
        let room = self.remaining - self.braking_distance;
        let would_overrun = |it: &Self| it.remaining - it.speed < it.braking_distance;
        if room < 0.0 && self.first_braked_speed != 0.0 {
            self.speed = std::mem::take(&mut self.first_braked_speed);
        } else if room <= 0.0 {
            if room < 0.0 && self.speed > pace.decel {
                self.speed -= pace.decel;
            }
        } else if self.speed == self.peak && would_overrun(self) {
            self.split_frame(room, self.peak, pace);
        } else if self.speed < pace.speed {
            let mean = (self.speed + self.peak) / 2.0;
            self.speed = (self.speed + pace.accel).min(pace.speed);
            if would_overrun(self) {
                let braking_share = self.split_frame(room, mean, pace);
                self.speed = mean * (1.0 - braking_share) + self.peak * braking_share;
            }
        }
    }

    /// For a frame that covers `room` at `speed` and then begins to brake. Returns the share of
    /// its distance that lies beyond that point.
    fn split_frame(&mut self, room: f32, speed: f32, pace: Pace) -> f32 {
        let beyond = self.peak * (1.0 - room / speed);
        let share = beyond / (room + beyond);
        self.first_braked_speed = self.peak - pace.decel * share;
        share
    }
}
