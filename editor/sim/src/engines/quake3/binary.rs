//! Movers with two ends: using them, arriving, and closing by timer.

use jamb_assets::profile::{
    AreaPortal, Effect, MoverKind, Reversal, TeamMotion, ToggleClose, WhenOpen,
};

use super::state::{Game, START_DELAY_MS, Think, User};
use super::trajectory::{Trajectory, short_way};
use crate::level::Mover;
use crate::log::{Cause, LogKind, Refusal, Sound};
use crate::math::Pose;
use crate::mover_state::MoverState::{self, Pos1, Pos2, ToPos1, ToPos2};

impl Game<'_> {
    /// Gives one mover a state, and poses it at once.
    pub(super) fn enter(&mut self, index: usize, state: MoverState, start_ms: i32) {
        let mover = self.mover(index);
        let rules = &mover.class.rules;
        let is_hinged = mover.kind() == MoverKind::HingedDoor;
        if !mover.has_two_ends() && mover.kind() != MoverKind::Train {
            return;
        }
        let last_angles = self.world.bodies[index].pose().angles;
        let motion = self.motion(index);
        let is_back = matches!(state, Pos2 | ToPos1);
        let end = |is_open: bool| {
            let pose = motion.ends[usize::from(is_open)];
            if is_hinged { pose.angles } else { pose.position }
        };
        let from = end(is_back);
        let mut change = end(!is_back) - from;
        if rules.swings_short_way {
            change = short_way(change);
        }
        let mut duration_ms = motion.durations_ms[usize::from(is_back)];
        if motion.is_quiet && is_hinged {
            duration_ms *= 2;
        }
        motion.position.start_ms = start_ms;
        motion.angles.start_ms = start_ms;
        let trajectory = if is_hinged { &mut motion.angles } else { &mut motion.position };
        *trajectory = if state.is_between_ends() {
            Trajectory::line(from, change, start_ms, duration_ms)
        } else {
            let base = if rules.angles_lag { trajectory.rounded_end() } else { from };
            Trajectory { start_ms, duration_ms: trajectory.duration_ms, ..Trajectory::still(base) }
        };
        motion.state = state;
        if state == if is_hinged { ToPos1 } else { Pos1 } {
            motion.is_busy = false;
        }
        let mut pose = self.goal(index);
        if rules.angles_lag && state.is_between_ends() {
            pose.angles = last_angles;
        }
        self.world.bodies[index].set_pose(pose);
        if mover.has_two_ends() {
            self.world.set_state(index, state);
        }
    }

    pub(super) fn match_team(&mut self, index: usize, state: MoverState, start_ms: i32) {
        let is_quiet = self.motion(index).is_quiet;
        for &member in &self.mover(index).team {
            self.motion(member).is_quiet |= is_quiet;
            self.enter(member, state, start_ms);
        }
    }

    pub(super) fn set_off(&mut self, index: usize, state: MoverState, start_ms: i32) {
        self.match_team(index, state, start_ms);
        self.play(self.mover(index), Sound::Start);
    }

    /// `index` is a team's leader.
    pub(super) fn use_binary(&mut self, index: usize, cause: Cause, user: User) {
        let leader = self.mover(index);
        self.entity(leader.entity).user = user;
        if leader.class.rules.team == TeamMotion::Independent {
            self.world.log(leader.entity, LogKind::Used(cause));
            return self.use_each_member(index, cause == Cause::Blocked);
        }
        match self.state(index) {
            Pos1 => {
                self.world.log(leader.entity, LogKind::Used(cause));
                self.turn_away(index, cause, user);
                self.log_area_portal(leader, true);
                self.set_off(index, ToPos2, self.now_ms() + START_DELAY_MS);
            }
            Pos2 => self.use_open(index, cause),
            _ => self.reverse(index, cause),
        }
    }

    fn use_open(&mut self, index: usize, cause: Cause) {
        let leader = self.mover(index);
        let rules = &leader.class.rules;
        match leader.when_open {
            WhenOpen::Returns if rules.reversal == Reversal::Ignored => {
                self.refuse(leader.entity, Refusal::NotAtRest);
            }
            WhenOpen::Returns => self.set_timer(leader.entity, leader.wait_seconds),
            WhenOpen::Stays if rules.idle_timer_stops_server => {
                self.set_timer(leader.entity, leader.wait_seconds);
            }
            WhenOpen::Stays => self.refuse(leader.entity, Refusal::StaysOpen),
            WhenOpen::Toggles => {
                self.world.log(leader.entity, LogKind::Used(cause));
                let delayed_ms = self.now_ms() + START_DELAY_MS;
                match rules.toggle_closes {
                    ToggleClose::Delayed => self.set_off(index, ToPos1, delayed_ms),
                    ToggleClose::AtOnce => self.set_off(index, ToPos1, self.now_ms()),
                    ToggleClose::ByTimer => {
                        self.motion(index).think = Think::Return;
                        self.entity(leader.entity).due_ms = delayed_ms;
                    }
                }
            }
        }
    }

    fn reverse(&mut self, index: usize, cause: Cause) {
        let leader = self.mover(index);
        let is_ignored = match leader.reversal {
            Reversal::Ignored => cause != Cause::Blocked,
            Reversal::EachLeaf => leader.is_crusher,
            Reversal::InPlace | Reversal::Snap => false,
        };
        if is_ignored {
            if cause != Cause::Approach {
                self.refuse(leader.entity, Refusal::NotAtRest);
            }
            return;
        }
        self.world.log(leader.entity, LogKind::Used(cause));
        let now_ms = self.now_ms();
        if leader.reversal == Reversal::EachLeaf {
            for &member in &leader.team {
                let Trajectory { start_ms, duration_ms, .. } = self.leg(member);
                let mirrored_ms =
                    (now_ms - duration_ms).saturating_add(now_ms.saturating_sub(start_ms));
                self.enter(member, opposite(self.state(member)), mirrored_ms);
            }
            return self.play(leader, Sound::Start);
        }
        let mut leg = self.leg(index);
        if leader.reversal == Reversal::Snap {
            // The printed patch measures from a time that it never sets.
            leg.start_ms = 0;
        }
        self.set_off(index, opposite(self.state(index)), reversed_start_ms(leg, now_ms));
    }

    /// The trajectory that takes it from end to end.
    fn leg(&self, index: usize) -> Trajectory {
        let motion = &self.engine.motions[index];
        if self.mover(index).kind() == MoverKind::HingedDoor {
            motion.angles
        } else {
            motion.position
        }
    }

    /// The state of a team whose members move by themselves: that of the first that moves.
    pub(super) fn group_state(&self, index: usize) -> MoverState {
        let mut states = self.mover(index).team.iter().map(|&member| self.state(member));
        let at_rest = if states.clone().any(|state| state == Pos1) { Pos1 } else { Pos2 };
        states.find(|state| state.is_between_ends()).unwrap_or(at_rest)
    }

    /// `is_own` is for a use by the leader's own timer, or by its being blocked.
    fn use_each_member(&mut self, index: usize, is_own: bool) {
        let now_ms = self.now_ms();
        let closes = is_own || self.group_state(index) == ToPos2;
        for &member in &self.mover(index).team {
            let state = self.state(member);
            let (next, start_ms) = match state {
                Pos1 => (ToPos2, now_ms + START_DELAY_MS),
                Pos2 if closes => (ToPos1, now_ms + START_DELAY_MS),
                Pos2 => {
                    self.put_off_return(index, member);
                    continue;
                }
                _ => (opposite(state), reversed_start_ms(self.leg(member), now_ms)),
            };
            if state == Pos1 && member == index {
                self.log_area_portal(self.mover(index), true);
            }
            self.enter(member, next, start_ms);
            self.play(self.mover(member), Sound::Start);
        }
    }

    /// Keeps a team open for at least this member's wait.
    fn put_off_return(&mut self, index: usize, member: usize) {
        let due_ms = self.time_in(self.mover(member).wait_seconds);
        self.motion(index).think = Think::Return;
        let leader = self.entity(self.mover(index).entity);
        leader.due_ms = leader.due_ms.max(due_ms);
    }

    pub(super) fn arrive(&mut self, index: usize) {
        let mover = self.mover(index);
        let rules = &mover.class.rules;
        let entity = &self.level.entities[mover.entity];
        if rules.stay_open_never_arrives && mover.has(Effect::StayOpen, entity) {
            return;
        }
        let is_open = self.state(index) == ToPos2;
        self.enter(index, if is_open { Pos2 } else { Pos1 }, self.now_ms());
        self.play(mover, Sound::End);
        if !is_open {
            self.motion(index).is_quiet = false;
            if mover.leader == index {
                self.log_area_portal(mover, false);
            }
        } else if rules.team == TeamMotion::Independent {
            self.motion(mover.leader).think = Think::Return;
            if self.mover(mover.leader).returns() {
                self.put_off_return(mover.leader, index);
            }
        } else if mover.returns() {
            self.motion(index).think = Think::Return;
            self.set_timer(mover.entity, mover.wait_seconds);
        }
        if is_open || rules.fires_when_closed {
            let state = self.entity(mover.entity);
            if state.user == User::Nobody {
                state.user = User::Entity(mover.entity);
            }
            let user = state.user;
            self.fire(mover.entity, user);
        }
    }

    pub(super) fn close_by_timer(&mut self, index: usize) {
        if self.mover(index).class.rules.team != TeamMotion::Independent {
            self.set_off(index, ToPos1, self.now_ms());
        } else if self.group_state(index) == Pos2 {
            self.use_each_member(index, true);
        }
    }

    /// Negates a closed door's swing.
    pub(super) fn flip(&mut self, index: usize) {
        let motion = self.motion(index);
        let [rest, open] = motion.ends;
        let turn = open.angles - rest.angles;
        motion.ends[1] = Pose { angles: rest.angles - turn, ..open };
        motion.is_flipped ^= true;
    }

    fn log_area_portal(&mut self, leader: &Mover, is_open: bool) {
        if leader.class.is_door()
            && self.level.profile.area_portal == AreaPortal::WorldBrush
            && *self.level.entities[leader.entity].touches_area_portal
        {
            self.world.log(leader.entity, LogKind::AreaPortal { is_open });
        }
    }
}

fn opposite(state: MoverState) -> MoverState {
    if state == ToPos2 { ToPos1 } else { ToPos2 }
}

/// When the way back would have started, to be where `leg` is now.
fn reversed_start_ms(leg: Trajectory, now_ms: i32) -> i32 {
    now_ms - (leg.duration_ms - leg.duration_ms.min(now_ms - leg.start_ms))
}
