//! Doors, secret doors and buttons.

use jamb_assets::profile::{OpenedBy, WhenOpen};

use super::rules::{SECRET_PAUSE_SECONDS, secret_stops};
use super::state::{Class, GOLD_KEY, Quake, Think, key_of};
use crate::engines::edicts::Context;
use crate::log::{Cause, LogKind, Refusal, Sound};
use crate::math::Pose;
use crate::mover_state::MoverState;

/// How long a door rests after it has answered a touch.
const TOUCH_REST_SECONDS: f32 = 2.0;

impl Context<'_, Quake> {
    pub(super) fn use_door(&mut self, door: usize, cause: Cause) {
        let leader = self.leader(door);
        // A chain that has been used shows its message no more.
        self.edicts[leader].count = 1;
        let closes = self.mover(leader).when_open == WhenOpen::Toggles && self.is_opening(leader);
        if closes || !self.is_opening(leader) {
            self.log(leader, LogKind::Used(cause));
        }
        for member in self.team(leader) {
            match self.class(member) {
                Some(Class::Door) if closes => self.go_back(member),
                Some(Class::Door) => self.open_door(member),
                _ => {}
            }
        }
    }

    fn open_door(&mut self, door: usize) {
        match self.state(door) {
            MoverState::ToPos2 => {}
            MoverState::Pos2 => self.postpone(door, self.mover(door).wait_seconds),
            _ => {
                self.set_off_audibly(door, MoverState::ToPos2);
                self.fire(door);
            }
        }
    }

    /// Sends a door, a button or a plat back to its first end.
    pub(super) fn go_back(&mut self, entity: usize) {
        self.edicts[entity].is_immune = false;
        self.set_off(entity, MoverState::ToPos1);
        if self.class(entity) != Some(Class::Button) {
            self.play(entity, Sound::Start);
        }
    }

    pub(super) fn door_arrived(&mut self, door: usize) {
        self.play(door, Sound::End);
        if self.settle(door) && self.mover(door).returns() {
            self.after(door, self.mover(door).wait_seconds, Think::Return);
        }
    }

    pub(super) fn door_blocked(&mut self, door: usize) {
        let mover = self.mover(door);
        self.world.hurt_player(door, mover.damage);
        if mover.backs_off() {
            self.log(door, LogKind::Used(Cause::Blocked));
            if self.state(door) == MoverState::ToPos1 {
                self.open_door(door);
            } else {
                self.go_back(door);
            }
        }
    }

    pub(super) fn bump_door(&mut self, door: usize, is_new: bool) {
        let leader = self.leader(door);
        let key = key_of(self.entity(door));
        if self.edicts[door].is_off {
            return;
        }
        if key == 0 && self.state(door) == MoverState::Pos1 {
            if self.mover(leader).opened_by == Some(OpenedBy::Touch)
                && key_of(self.entity(leader)) == 0
            {
                return self.use_door(door, Cause::Touch);
            } else if is_new {
                self.explain_bump(door);
            }
        }
        // A chain with a field rests on that, and its message is cleared before it can be touched.
        if self.mover(leader).field.is_some() || !self.act_and_rest(leader, TOUCH_REST_SECONDS) {
            return;
        }
        let speaker = self.team(leader).filter(|&it| self.text(it, "message").is_some()).last();
        if self.edicts[leader].count == 0
            && let Some(speaker) = speaker
        {
            self.print_message(speaker);
        }
        if key != 0 {
            self.unlock_door(door, key);
        }
    }

    fn unlock_door(&mut self, door: usize, key: u32) {
        if self.game.keys & key == 0 {
            let refusal =
                if key == GOLD_KEY { Refusal::NeedsGoldKey } else { Refusal::NeedsSilverKey };
            return self.refuse(door, refusal);
        }
        self.game.keys &= !key;
        // Only this door and the next round the chain stop asking for the key.
        let next = self.team(door).skip_while(|&member| member != door).nth(1);
        let next = next.unwrap_or(self.leader(door));
        self.edicts[door].is_off = true;
        self.edicts[next].is_off = true;
        self.use_door(door, Cause::Touch);
    }

    pub(super) fn press_button(&mut self, button: usize, cause: Cause) {
        if !self.is_opening(button) {
            self.log(button, LogKind::Used(cause));
            self.set_off_audibly(button, MoverState::ToPos2);
        }
    }

    pub(super) fn button_arrived(&mut self, button: usize) {
        if self.settle(button) {
            self.after(button, self.mover(button).wait_seconds, Think::Return);
            self.fire(button);
        }
    }

    pub(super) fn use_secret_door(&mut self, door: usize, cause: Cause) {
        if self.pose(door).position != self.entity(door).origin {
            return self.refuse(door, Refusal::NotAtRest);
        }
        self.log(door, LogKind::Used(cause));
        // Its message is not shown again.
        self.edicts[door].is_off = true;
        self.edicts[door].count = 0;
        self.fire(door);
        self.start_secret_leg(door);
    }

    /// The four legs are back, aside, and the same two in reverse.
    pub(super) fn start_secret_leg(&mut self, door: usize) {
        let [first, second] = secret_stops(self.entity(door));
        let leg = self.edicts[door].count as usize % 4;
        self.set_state(door, if leg < 2 { MoverState::ToPos2 } else { MoverState::ToPos1 });
        self.play(door, Sound::Start);
        self.travel(door, Pose::at([first, second, first, self.entity(door).origin][leg]));
    }

    pub(super) fn secret_door_arrived(&mut self, door: usize) {
        self.play(door, Sound::End);
        self.edicts[door].count += 1;
        if self.edicts[door].count % 2 == 1 {
            self.after(door, SECRET_PAUSE_SECONDS, Think::SecretLeg);
        } else if self.settle(door) && self.mover(door).returns() {
            self.after(door, self.mover(door).wait_seconds, Think::SecretLeg);
        }
    }

    pub(super) fn bump_secret_door(&mut self, door: usize, is_new: bool) {
        if is_new && self.state(door) == MoverState::Pos1 {
            self.explain_bump(door);
        }
        if !self.edicts[door].is_off && self.act_and_rest(door, TOUCH_REST_SECONDS) {
            self.print_message(door);
        }
    }
}
