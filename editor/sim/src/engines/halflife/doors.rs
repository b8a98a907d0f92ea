//! Sliding and hinged doors.

use glam::Vec3;
use jamb_assets::profile::{Effect, OpenedBy, StartOpen, WhenOpen};

use super::state::{Class, HalfLife, Think, Use, User};
use crate::engines::edicts::Context;
use crate::level::direction_of;
use crate::log::{Cause, LogKind, Refusal, Sound};
use crate::math::{Pose, axes};
use crate::mover_state::MoverState;

impl Context<'_, HalfLife> {
    /// A hinged door that starts open has its closed pose at both ends.
    fn shuts_once(&self, door: usize) -> bool {
        let mover = self.mover(door);
        mover.starts_open && mover.class.rules.start_open == StartOpen::ShutsOnce
    }

    fn door_toggles(&self, door: usize) -> bool {
        let mover = self.mover(door);
        mover.when_open == WhenOpen::Toggles
            || mover.class.has(Effect::Toggle, &self.entity(door).keys.keys())
    }

    /// Why a use would do nothing now.
    fn door_refusal(&self, door: usize) -> Option<Refusal> {
        match self.state(door) {
            MoverState::Pos2 if !self.door_toggles(door) && self.edicts[door].due <= 0.0 => {
                Some(Refusal::StaysOpen)
            }
            MoverState::Pos2 if !self.door_toggles(door) => Some(Refusal::NotAtRest),
            MoverState::ToPos1 | MoverState::ToPos2 => Some(Refusal::NotAtRest),
            _ => self.is_locked(door).then_some(Refusal::MasterIsOff),
        }
    }

    pub(super) fn use_door(&mut self, door: usize, made: Use) {
        self.game.users.insert(door, made.user);
        if let Some(refusal) = self.door_refusal(door) {
            return self.refuse(door, refusal);
        }
        self.log(door, LogKind::Used(made.cause));
        if self.state(door) == MoverState::Pos2 {
            self.close_door(door);
        } else {
            self.open_door(door);
        }
    }

    pub(super) fn bump_door(&mut self, door: usize, is_new: bool) {
        let opens_to_touch = self.mover(door).opened_by == Some(OpenedBy::Touch);
        match self.door_refusal(door) {
            None if opens_to_touch => self.use_door(door, Use::by_player(Cause::Touch)),
            Some(Refusal::MasterIsOff) if is_new => self.refuse(door, Refusal::MasterIsOff),
            None if is_new => self.explain_bump(door),
            _ => {}
        }
    }

    fn open_door(&mut self, door: usize) {
        let mut goal = self.mover(door).ends[1];
        if self.mover(door).opens_away && self.user_faces_clockwise(door) {
            // The closed angles are negated along with the swing.
            goal.angles = -goal.angles;
        }
        self.start_door(door, MoverState::ToPos2, goal);
    }

    pub(super) fn close_door(&mut self, door: usize) {
        let goal = self.mover(door).ends[usize::from(self.shuts_once(door))];
        self.start_door(door, MoverState::ToPos1, goal);
    }

    fn start_door(&mut self, door: usize, state: MoverState, goal: Pose) {
        if !self.state(door).is_between_ends() {
            self.play_chosen(door, "movesnd", Sound::Start);
        }
        self.set_state(door, state);
        self.travel(door, goal, self.mover(door).speed);
    }

    /// Round the hinge, seen from above. The side on which they stand does not count.
    fn user_faces_clockwise(&self, door: usize) -> bool {
        let (position, facing) = match (self.passed_on(door).user, &self.world.player) {
            (Some(User::Player), Some(player)) => {
                (player.origin, axes(Vec3::Y * player.aim().y).x_axis)
            }
            (Some(User::Entity(user)), _) => {
                (self.pose(user).position, direction_of(self.entity(user).angles()))
            }
            (Some(User::StandIn { position, yaw }), _) => (position, axes(Vec3::Y * yaw).x_axis),
            _ => return false,
        };
        let arm = (position - self.pose(door).position).truncate();
        arm.perp_dot(arm + facing.truncate() * 10.0) < 0.0
    }

    pub(super) fn door_arrived(&mut self, door: usize) {
        let mover = self.mover(door);
        self.play_chosen(door, "stopsnd", Sound::End);
        let is_open = self.settle(door);
        let returns = mover.returns() || self.shuts_once(door) && !self.door_toggles(door);
        if is_open && returns && mover.wait_seconds > 0.0 {
            self.after(door, mover.wait_seconds, Think::Return);
        }
        let on_closing = self.named_by(door, "netname");
        if is_open && mover.starts_open {
            self.use_all(door, on_closing, self.passed_on(door));
        }
        self.fire(door, self.passed_on(door));
        if !is_open && !mover.starts_open {
            self.use_all(door, on_closing, self.passed_on(door));
        }
    }

    pub(super) fn door_blocked(&mut self, door: usize) {
        self.world.hurt_player(door, self.mover(door).damage);
        let namesakes = self.named_by(door, "targetname").iter().filter(|&&other| other != door);
        for &leaf in [&door].into_iter().chain(namesakes) {
            if self.class(leaf) == Some(Class::Door) && self.mover(leaf).wait_seconds >= 0.0 {
                self.log(leaf, LogKind::Used(Cause::Blocked));
                if self.state(leaf) == MoverState::ToPos1 {
                    self.open_door(leaf);
                } else {
                    self.close_door(leaf);
                }
            }
        }
    }
}
