//! Plats and trains.

use super::rules::CORNER_TELEPORTS;
use super::state::{Class, FRAME_SECONDS, Firing, Quake2, Think};
use crate::engines::edicts::Context;
use crate::log::{Cause, LogKind, Refusal, Sound};
use crate::mover_state::MoverState;

/// A plat leaves the top this long after the player has left it.
const LINGER_SECONDS: f32 = 1.0;
const TRAIN_TOGGLE: u32 = 2;
const TRAIN_HARMLESS: u32 = 4;
/// How often a train hurts what blocks it.
const CRUSH_INTERVAL: f32 = 0.5;

impl Context<'_, Quake2> {
    pub(super) fn use_plat(&mut self, plat: usize, cause: Cause) {
        if self.edicts[plat].think.is_some() {
            return self.refuse(plat, Refusal::AlreadyStarted);
        }
        self.log(plat, LogKind::Used(cause));
        self.edicts[plat].is_off = false;
        self.set_off(plat, MoverState::ToPos1);
    }

    pub(super) fn enter_plat_field(&mut self, plat: usize) {
        match self.state(plat) {
            MoverState::Pos1 => {
                self.log(plat, LogKind::Used(Cause::Approach));
                self.set_off(plat, MoverState::ToPos2);
            }
            MoverState::Pos2 if !self.edicts[plat].is_off => self.postpone(plat, LINGER_SECONDS),
            _ => {}
        }
    }

    pub(super) fn plat_blocked(&mut self, plat: usize) {
        self.world.hurt_player(plat, self.mover(plat).damage);
        self.log(plat, LogKind::Used(Cause::Blocked));
        let back = if self.is_opening(plat) { MoverState::ToPos1 } else { MoverState::ToPos2 };
        self.set_off(plat, back);
    }

    pub(super) fn find_path(&mut self, train: usize) {
        let Some(corner) = self.find(train, "target") else {
            let text = "its target names no corner, so it stands still";
            return self.log(train, LogKind::Warning(text.to_owned()));
        };
        self.jump_to_corner(train, corner);
        self.edicts[train].is_off = self.mover(train).waits_for_use;
        if !self.edicts[train].is_off {
            self.after(train, FRAME_SECONDS, Think::LeaveCorner);
        }
    }

    fn jump_to_corner(&mut self, train: usize, corner: usize) {
        self.set_pose(train, self.mover(train).pose_at_corner(self.entity(corner)));
        self.edicts[train].next_corner = self.find(corner, "target");
    }

    pub(super) fn use_train(&mut self, train: usize, cause: Cause) {
        if !self.edicts[train].is_off && !self.has_flag(train, TRAIN_TOGGLE) {
            return self.refuse(train, Refusal::AlreadyStarted);
        }
        self.log(train, LogKind::Used(cause));
        match self.edicts[train].corner {
            _ if !self.edicts[train].is_off => self.hold_train(train),
            Some(corner) => self.head_for(train, corner),
            None => self.leave_corner(train),
        }
    }

    fn hold_train(&mut self, train: usize) {
        let edict = &mut self.edicts[train];
        edict.is_off = true;
        edict.due = 0.0;
        edict.halt();
    }

    pub(super) fn leave_corner(&mut self, train: usize) {
        let teleports = |context: &Self, corner| context.has_flag(corner, CORNER_TELEPORTS);
        if let Some(corner) = self.edicts[train].next_corner
            && teleports(self, corner)
        {
            self.jump_to_corner(train, corner);
        }
        let next = self.edicts[train].next_corner.filter(|&it| !self.edicts.is_removed[it]);
        let Some(corner) = next else { return };
        self.edicts[train].next_corner = self.find(corner, "target");
        if teleports(self, corner) {
            let text = "two corners in a row teleport it, so it stops";
            return self.log(train, LogKind::Warning(text.to_owned()));
        }
        self.game.waits.insert(train, self.entity(corner).number("wait").unwrap_or(0.0));
        self.play_for_team(train, Sound::Start);
        self.head_for(train, corner);
    }

    fn head_for(&mut self, train: usize, corner: usize) {
        self.edicts[train].corner = Some(corner);
        self.edicts[train].is_off = false;
        let goal = self.mover(train).pose_at_corner(self.entity(corner));
        // Corners in one place go round without taking any time.
        self.guarded(train, 1, |context| context.travel(train, goal));
    }

    pub(super) fn train_arrived(&mut self, train: usize) {
        let Some(corner) = self.edicts[train].corner else { return };
        if self.text(corner, "pathtarget").is_some() {
            self.fire_by(Firing { source: corner, key: "pathtarget" });
        }
        if self.edicts.is_removed[train] {
            return;
        }
        // An elevator changes the corner that a train heads for, but not the wait that it has read.
        let wait = self.game.waits.get(&train).copied().unwrap_or(0.0);
        if wait == 0.0 {
            return self.leave_corner(train);
        } else if wait > 0.0 {
            self.after(train, wait, Think::LeaveCorner);
        } else if self.has_flag(train, TRAIN_TOGGLE) {
            self.leave_corner(train);
            self.hold_train(train);
        }
        self.play_for_team(train, Sound::End);
    }

    /// Sends an idle train to the corner that the caller's `pathtarget` names.
    pub(super) fn use_elevator(&mut self, elevator: usize, cause: Cause) {
        if let Cause::FiredBy(caller) = cause
            && let Some(corner) = self.find(caller, "pathtarget")
            && let Some(train) = self.find(elevator, "target")
            && self.class(train) == Some(Class::Train)
            && self.edicts[train].due == 0.0
        {
            self.log(train, LogKind::Used(Cause::FiredBy(elevator)));
            self.head_for(train, corner);
        }
    }

    pub(super) fn train_blocked(&mut self, train: usize) {
        if !self.has_flag(train, TRAIN_HARMLESS) && self.act_and_rest(train, CRUSH_INTERVAL) {
            self.world.hurt_player(train, self.mover(train).damage);
        }
    }
}
