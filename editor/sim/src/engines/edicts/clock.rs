//! The level's clock, in the widths that the games use: rounding decides in which frame a timer runs.

#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    /// Seconds at the start of the frame.
    pub now: f64,
    /// The frame's length.
    pub step: f64,
    /// What the game's code takes for the present.
    pub time: f32,
}

impl Clock {
    /// A frame of Quake and Half-Life, at 100 a second.
    pub const EXACT_STEP: f64 = 0.01_f32 as f64;

    pub fn set(&mut self, now: f64) {
        self.now = now;
        self.time = now as f32;
    }

    /// Quake and Half-Life: whether a timer runs in this frame. It then sees its own moment.
    pub fn reach_exactly(&mut self, due: f32) -> bool {
        let is_due = due > 0.0 && f64::from(due) <= self.now + self.step;
        if is_due {
            self.time = due.max(self.now as f32);
        }
        is_due
    }

    /// Quake II: whether a timer runs in this frame, which it may do a millisecond early.
    pub fn reach_by_frame(&mut self, due: f32) -> bool {
        due > 0.0 && f64::from(due) <= f64::from(self.time) + 0.001
    }
}
