//! Going straight to a goal, in a time that the timer measures.

use glam::Vec3;

use super::state::{Quake, Think};
use crate::engines::edicts::Context;
use crate::log::Sound;
use crate::math::Pose;
use crate::mover_state::MoverState;

/// A shorter move stands still for this many seconds, and then jumps.
pub const SHORTEST_TRAVEL: f32 = 0.1;

impl Context<'_, Quake> {
    pub(super) fn travel(&mut self, entity: usize, goal: Pose) {
        let pose = self.pose(entity);
        let way = goal.position - pose.position;
        let turn = goal.angles - pose.angles;
        let distance = if turn == Vec3::ZERO { way.length() } else { turn.length() };
        let seconds = distance / self.mover(entity).speed;
        let edict = &mut self.edicts[entity];
        edict.goal = goal;
        edict.halt();
        if seconds >= SHORTEST_TRAVEL {
            edict.velocity = way * (1.0 / seconds);
            edict.spin = turn * (1.0 / seconds);
        }
        self.after(entity, seconds.max(SHORTEST_TRAVEL), Think::Arrive);
    }

    /// Sets a door, a button or a plat going towards one of its ends.
    pub(super) fn set_off(&mut self, entity: usize, state: MoverState) {
        self.set_state(entity, state);
        self.travel(entity, self.mover(entity).ends[usize::from(state == MoverState::ToPos2)]);
    }

    pub(super) fn set_off_audibly(&mut self, entity: usize, state: MoverState) {
        self.set_off(entity, state);
        self.play(entity, Sound::Start);
    }

    pub(super) fn snap_to_goal(&mut self, entity: usize) {
        self.set_pose(entity, self.edicts[entity].goal);
        self.edicts[entity].halt();
    }

    /// Puts it in the state of the end that it has reached. Returns whether that is the far one.
    pub(super) fn settle(&mut self, entity: usize) -> bool {
        let is_open = self.is_opening(entity);
        self.set_state(entity, if is_open { MoverState::Pos2 } else { MoverState::Pos1 });
        is_open
    }
}
