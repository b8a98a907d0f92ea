//! The state of one of The Dark Mod's two-ended movers.

use std::sync::Arc;

use glam::Vec3;

use crate::engines::idtech4::motion::the_short_way;
use crate::math::Pose;
use crate::mover_state::MoverState::{self, Pos2};

#[derive(Clone, Debug)]
pub struct HingedDoor {
    /// In the master's frame.
    pub closed: Pose,
    /// From closed to open.
    pub travel: Pose,
    pub full_time_ms: i32,
    /// `Rest` is part of the way open.
    pub state: MoverState,
    pub opens_next: bool,
    pub is_interrupted: bool,
    pub is_locked: bool,
    pub is_portal_open: bool,
    /// The end that a lever last came to. Coming back there without reaching the other is no arrival.
    pub latched_at: Option<MoverState>,
    pub relations: Arc<Relations>,
    /// The door of a handle.
    pub door: Option<usize>,
}

#[derive(Debug, Default)]
pub struct Relations {
    pub open_peers: Vec<usize>,
    pub lock_peers: Vec<usize>,
    pub handles: Vec<usize>,
    pub partner: Option<usize>,
    pub has_portal: bool,
}

impl HingedDoor {
    /// 0 when closed, 1 when open. The turn tells, if there is one.
    pub fn openness(&self, pose: Pose) -> f32 {
        let (whole, done) = if self.travel.angles == Vec3::ZERO {
            (self.travel.position, pose.position - self.closed.position)
        } else {
            // Measured from half way, so that a door of 180 degrees is not taken for one of -180.
            let half = self.travel.angles / 2.0;
            (self.travel.angles, half + the_short_way(pose.angles - self.closed.angles - half))
        };
        if whole == Vec3::ZERO {
            f32::from(self.state == Pos2)
        } else {
            (done.dot(whole) / whole.length_squared()).clamp(0.0, 1.0)
        }
    }

    /// The share of the full time that `change` is of `whole`, along its own largest component.
    pub fn time_ms(&self, change: Vec3, whole: Vec3) -> i32 {
        let axis = change.abs().max_position();
        let share = if whole[axis] == 0.0 { 1.0 } else { (change[axis] / whole[axis]).abs() };
        (self.full_time_ms as f32 * share) as i32
    }
}
