//! Plats and trains.

use super::state::{Quake, Think};
use crate::engines::edicts::Context;
use crate::log::{Cause, LogKind, Refusal, Sound};
use crate::mover_state::MoverState;

/// A plat leaves the top this long after the player has left it.
const LINGER_SECONDS: f32 = 1.0;
/// A train that has no `wait` at a corner rests this long.
const SHORTEST_REST: f32 = 0.1;

impl Context<'_, Quake> {
    pub(super) fn use_plat(&mut self, plat: usize, cause: Cause) {
        if self.edicts[plat].think.is_some() {
            return self.refuse(plat, Refusal::AlreadyStarted);
        }
        self.log(plat, LogKind::Used(cause));
        self.edicts[plat].is_off = false;
        self.go_back(plat);
    }

    pub(super) fn enter_plat_field(&mut self, plat: usize) {
        match self.state(plat) {
            MoverState::Pos1 => {
                self.log(plat, LogKind::Used(Cause::Approach));
                self.set_off_audibly(plat, MoverState::ToPos2);
            }
            MoverState::Pos2 if !self.edicts[plat].is_off => self.postpone(plat, LINGER_SECONDS),
            _ => {}
        }
    }

    pub(super) fn plat_arrived(&mut self, plat: usize) {
        self.play(plat, Sound::End);
        if self.settle(plat) {
            self.after(plat, self.mover(plat).wait_seconds, Think::Return);
        }
    }

    pub(super) fn plat_blocked(&mut self, plat: usize) {
        self.world.hurt_player(plat, 1);
        self.log(plat, LogKind::Used(Cause::Blocked));
        let back = if self.is_opening(plat) { MoverState::ToPos1 } else { MoverState::ToPos2 };
        self.set_off_audibly(plat, back);
    }

    pub(super) fn find_path(&mut self, train: usize) {
        let Some(corner) = self.find(train, "target") else {
            return self.log(train, LogKind::Error("its target names no corner".to_owned()));
        };
        self.set_pose(train, self.mover(train).pose_at_corner(self.entity(corner)));
        self.edicts[train].next_corner = self.find(corner, "target");
        if self.mover(train).waits_for_use {
            self.edicts[train].is_off = true;
        } else {
            self.after(train, SHORTEST_REST, Think::LeaveCorner);
        }
    }

    pub(super) fn use_train(&mut self, train: usize, cause: Cause) {
        if !std::mem::take(&mut self.edicts[train].is_off) {
            return self.refuse(train, Refusal::AlreadyStarted);
        }
        self.log(train, LogKind::Used(cause));
        self.leave_corner(train);
    }

    pub(super) fn leave_corner(&mut self, train: usize) {
        let next = self.edicts[train].next_corner;
        let Some(corner) = next.filter(|&corner| self.text(corner, "target").is_some()) else {
            let text = "its next corner is missing or has no target, which stops the game. \
                        To park a train, give that corner a target and a wait of -1";
            return self.log(train, LogKind::Error(text.to_owned()));
        };
        self.edicts[train].corner = Some(corner);
        self.edicts[train].next_corner = self.find(corner, "target");
        self.play(train, Sound::Start);
        self.travel(train, self.mover(train).pose_at_corner(self.entity(corner)));
    }

    pub(super) fn train_arrived(&mut self, train: usize) {
        let wait = self.edicts[train].corner.and_then(|it| self.entity(it).nonzero("wait"));
        if wait.is_some() {
            self.play(train, Sound::End);
        }
        self.after(train, wait.unwrap_or(SHORTEST_REST), Think::LeaveCorner);
    }
}
