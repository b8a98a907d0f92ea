//! Plats, turning plats and trains.

use glam::Vec3;

use super::rules::{CORNER_TELEPORTS, PLAT_TOGGLE};
use super::state::{HalfLife, Think, Use, User};
use crate::engines::edicts::Context;
use crate::log::{Cause, LogKind, Refusal, Sound};
use crate::mover_state::MoverState;

/// A plat leaves the top this long after the player has left it.
const LINGER_SECONDS: f32 = 1.0;
const CORNER_HOLDS: u32 = 1;
const CORNER_FIRES_ONCE: u32 = 4;

impl Context<'_, HalfLife> {
    pub(super) fn spawn_plat(&mut self, plat: usize) {
        if self.mover(plat).waits_for_use {
            self.set_pose(plat, self.mover(plat).ends[1]);
            self.set_state(plat, MoverState::Pos2);
        }
    }

    pub(super) fn use_plat(&mut self, plat: usize, made: Use) {
        let state = self.state(plat);
        if !self.mover(plat).waits_for_use {
            return self.refuse(plat, Refusal::NeedsName);
        } else if self.has_flag(plat, PLAT_TOGGLE) {
            if state.is_between_ends() {
                return self.refuse(plat, Refusal::NotAtRest);
            } else if !made.signal.switches(state == MoverState::Pos1) {
                return self.refuse(plat, Refusal::WrongSignal);
            }
        } else if !self.game.spent.insert(plat) || state != MoverState::Pos2 {
            return self.refuse(plat, Refusal::AlreadyStarted);
        }
        self.log(plat, LogKind::Used(made.cause));
        self.send_plat(plat, state == MoverState::Pos1);
    }

    pub(super) fn enter_plat_field(&mut self, plat: usize) {
        match self.state(plat) {
            MoverState::Pos1 => {
                self.log(plat, LogKind::Used(Cause::Approach));
                self.send_plat(plat, true);
            }
            MoverState::Pos2 => self.postpone(plat, LINGER_SECONDS),
            _ => {}
        }
    }

    pub(super) fn send_plat(&mut self, plat: usize, rises: bool) {
        let mover = self.mover(plat);
        let goal = mover.ends[usize::from(rises)];
        self.play_chosen(plat, "movesnd", Sound::Start);
        self.set_state(plat, if rises { MoverState::ToPos2 } else { MoverState::ToPos1 });
        self.travel(plat, goal, mover.speed);
        if mover.class.swing.is_some() {
            self.turn_on_the_way(plat, goal.angles);
        }
    }

    fn turn_on_the_way(&mut self, plat: usize, goal: Vec3) {
        let turn = goal - self.pose(plat).angles;
        let edict = &mut self.edicts[plat];
        let seconds = edict.due - edict.own_time.unwrap_or(0.0);
        if f64::from(seconds) >= 0.1 {
            edict.spin = turn / seconds;
        } else {
            // It keeps its velocity for that second too, and overshoots.
            edict.spin = turn;
            self.postpone(plat, 1.0);
        }
    }

    pub(super) fn plat_arrived(&mut self, plat: usize) {
        self.play_chosen(plat, "stopsnd", Sound::End);
        if self.settle(plat) && !self.has_flag(plat, PLAT_TOGGLE) {
            self.after(plat, self.mover(plat).wait_seconds, Think::Return);
        }
    }

    pub(super) fn plat_blocked(&mut self, plat: usize) {
        self.world.hurt_player(plat, 1);
        self.log(plat, LogKind::Used(Cause::Blocked));
        self.send_plat(plat, !self.is_opening(plat));
    }

    pub(super) fn spawn_train(&mut self, train: usize) {
        let Some(corner) = self.find(train, "target") else {
            let text = "its target names no corner, so it stands still";
            return self.log(train, LogKind::Warning(text.to_owned()));
        };
        self.set_pose(train, self.mover(train).pose_at_corner(self.entity(corner)));
        self.edicts[train].corner = Some(corner);
        self.edicts[train].next_corner = self.find(corner, "target");
        if self.mover(train).waits_for_use {
            self.edicts[train].is_off = true;
        } else {
            self.after(train, 0.1, Think::LeaveCorner);
        }
    }

    pub(super) fn use_train(&mut self, train: usize, cause: Cause) {
        self.log(train, LogKind::Used(cause));
        let edict = &mut self.edicts[train];
        edict.is_off ^= true;
        if !edict.is_off {
            return self.leave_corner(train);
        }
        if edict.count > 0 {
            edict.next_corner = edict.corner;
        }
        edict.due = 0.0;
        edict.halt();
        self.play_chosen(train, "stopsnd", Sound::End);
    }

    pub(super) fn leave_corner(&mut self, train: usize) {
        let next = self.edicts[train].next_corner.filter(|&it| !self.edicts.is_removed[it]);
        let Some(corner) = next else { return self.play_chosen(train, "stopsnd", Sound::End) };
        let last = self.edicts[train].corner.replace(corner);
        if let Some(speed) = last.and_then(|last| self.entity(last).nonzero("speed")) {
            self.game.train_speeds.insert(train, speed);
        }
        self.edicts[train].next_corner = self.find(corner, "target");
        self.edicts[train].count = 1;
        let mover = self.mover(train);
        let goal = mover.pose_at_corner(self.entity(corner));
        let speed = self.game.train_speeds.get(&train).copied().unwrap_or(mover.speed);
        // Corners in one place, or that all teleport, go round without taking any time.
        self.guarded(train, 1, |context| {
            if context.has_flag(corner, CORNER_TELEPORTS) {
                context.set_pose(train, goal);
                context.train_arrived(train);
            } else {
                context.play_chosen(train, "movesnd", Sound::Start);
                context.travel(train, goal, speed);
            }
        });
    }

    pub(super) fn train_arrived(&mut self, train: usize) {
        let Some(corner) = self.edicts[train].corner else { return };
        if !self.has_flag(corner, CORNER_FIRES_ONCE) || self.game.spent.insert(corner) {
            let made = Use::by_entity(train, Some(User::Entity(train)));
            self.use_all(train, self.named_by(corner, "message"), made);
        }
        if self.has_flag(corner, CORNER_HOLDS) || self.edicts[train].is_off {
            self.edicts[train].is_off = true;
            self.edicts[train].due = 0.0;
        } else if let Some(wait) = self.entity(corner).nonzero("wait") {
            self.after(train, wait, Think::LeaveCorner);
        } else {
            return self.leave_corner(train);
        }
        self.play_chosen(train, "stopsnd", Sound::End);
    }
}
