//! Sliding and turning buttons.

use jamb_assets::profile::{Effect, WhenOpen};

use super::rules::BUTTON_TOUCH;
use super::state::{Class, HalfLife, Think, Use};
use crate::engines::edicts::Context;
use crate::log::{Cause, LogKind, Refusal, Sound};
use crate::mover_state::MoverState;

impl Context<'_, HalfLife> {
    pub(super) fn use_button(&mut self, button: usize, made: Use) {
        if self.has_flag(button, BUTTON_TOUCH) {
            self.refuse(button, Refusal::NeedsTouch);
        } else {
            self.work_button(button, made);
        }
    }

    fn button_refusal(&self, button: usize) -> Option<Refusal> {
        match (self.state(button), self.mover(button).when_open) {
            (MoverState::Pos1, _) => self.is_locked(button).then_some(Refusal::MasterIsOff),
            (MoverState::Pos2, WhenOpen::Toggles) => None,
            (MoverState::Pos2, WhenOpen::Stays) => Some(Refusal::StaysOpen),
            _ => Some(Refusal::NotAtRest),
        }
    }

    pub(super) fn work_button(&mut self, button: usize, made: Use) {
        if let Some(refusal) = self.button_refusal(button) {
            return self.refuse(button, refusal);
        }
        self.game.users.insert(button, made.user);
        self.log(button, LogKind::Used(made.cause));
        self.play_chosen(button, "sounds", Sound::Start);
        if self.state(button) == MoverState::Pos2 {
            return self.release_button(button);
        }
        let mover = self.mover(button);
        self.set_state(button, MoverState::ToPos2);
        self.travel(button, mover.ends[1], mover.speed);
    }

    pub(super) fn bump_button(&mut self, button: usize, is_new: bool) {
        let is_touchable = self.has_flag(button, BUTTON_TOUCH);
        if self.is_locked(button) && is_new {
            self.refuse(button, Refusal::MasterIsOff);
        } else if !is_touchable && is_new {
            self.explain_bump(button);
        } else if is_touchable && !self.is_locked(button) && self.button_refusal(button).is_none() {
            let made = Use::by_player(Cause::Touch);
            if self.state(button) == MoverState::Pos2 {
                self.fire(button, Use::by_entity(button, made.user));
            }
            self.work_button(button, made);
        }
    }

    pub(super) fn release_button(&mut self, button: usize) {
        let mover = self.mover(button);
        self.set_state(button, MoverState::ToPos1);
        self.travel(button, mover.ends[0], mover.speed);
    }

    pub(super) fn button_arrived(&mut self, button: usize) {
        let mover = self.mover(button);
        if self.is_opening(button) && self.is_locked(button) {
            let text = "its master went off while it moved, so it is stuck for good";
            return self.log(button, LogKind::Warning(text.to_owned()));
        }
        if self.settle(button) {
            if mover.returns() {
                self.after(button, mover.wait_seconds, Think::Return);
            }
            return self.fire(button, self.passed_on(button));
        }
        if mover.class.has(Effect::Toggle, &self.entity(button).keys.keys()) {
            self.fire(button, self.passed_on(button));
        }
        let targets = self.named_by(button, "target").iter().copied();
        let multisources: Vec<_> =
            targets.filter(|&it| self.class(it) == Some(Class::MultiSource)).collect();
        self.use_all(button, &multisources, self.passed_on(button));
    }
}
