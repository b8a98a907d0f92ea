//! Going straight to a position or to angles, in a time that the timer measures.

use glam::Vec3;

use super::state::{Class, HalfLife, Think};
use crate::engines::edicts::Context;
use crate::log::Sound;
use crate::math::Pose;
use crate::mover_state::MoverState;

/// A slider that arrives further than this from its goal travels on, at that speed.
const NEAR_ENOUGH: f32 = 1.0 / 32.0;
const CATCH_UP_SPEED: f32 = 100.0;

impl Context<'_, HalfLife> {
    /// Hinged doors and turning buttons.
    fn turns(&self, entity: usize) -> bool {
        self.class(entity) != Some(Class::Plat) && self.mover(entity).class.swing.is_some()
    }

    /// Arrives before it returns, if it is there already.
    pub(super) fn travel(&mut self, entity: usize, goal: Pose, speed: f32) {
        let pose = self.pose(entity);
        let turns = self.turns(entity);
        let way = if turns { goal.angles - pose.angles } else { goal.position - pose.position };
        self.edicts[entity].goal = goal;
        if way == Vec3::ZERO {
            return self.arrive(entity);
        }
        let seconds = way.length() / speed;
        if turns {
            self.edicts[entity].spin = way / seconds;
        } else {
            self.edicts[entity].velocity = way / seconds;
        }
        self.after(entity, seconds, Think::Arrive);
    }

    pub(super) fn arrive(&mut self, entity: usize) {
        let goal = self.edicts[entity].goal;
        if goal.position.distance(self.pose(entity).position) > NEAR_ENOUGH {
            return self.travel(entity, goal, CATCH_UP_SPEED);
        }
        self.set_pose(entity, goal);
        self.edicts[entity].halt();
        self.edicts[entity].due = 0.0;
        match self.class(entity) {
            Some(Class::Door) => self.door_arrived(entity),
            Some(Class::Button) => self.button_arrived(entity),
            Some(Class::Plat) => self.plat_arrived(entity),
            Some(Class::Train) => self.train_arrived(entity),
            _ => {}
        }
    }

    /// Puts it in the state of the end that it has reached. Returns whether that is the far one.
    pub(super) fn settle(&mut self, entity: usize) -> bool {
        let is_open = self.is_opening(entity);
        self.set_state(entity, if is_open { MoverState::Pos2 } else { MoverState::Pos1 });
        is_open
    }

    /// Plays a sound that a key picks from a list, in which 0 is none.
    pub(super) fn play_chosen(&mut self, entity: usize, key: &str, sound: Sound) {
        if self.entity(entity).nonzero(key).is_some() {
            self.play(entity, sound);
        }
    }
}
