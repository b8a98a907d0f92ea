//! Doors, buttons and rotating brushes.

use glam::Vec3;
use jamb_assets::profile::{OpenedBy, WhenOpen};

use super::state::{Class, Quake2};
use crate::engines::edicts::Context;
use crate::log::{Cause, LogKind, Refusal};
use crate::mover_state::MoverState;

const MESSAGE_INTERVAL: f32 = 5.0;
const ROTATING_HURTS: u32 = 16;

impl Context<'_, Quake2> {
    pub(super) fn use_door(&mut self, door: usize, cause: Cause) {
        if self.leader(door) != door {
            return self.refuse(door, Refusal::NotTeamLeader);
        }
        let closes = self.mover(door).when_open == WhenOpen::Toggles && self.is_opening(door);
        if closes || !self.is_opening(door) {
            self.log(door, LogKind::Used(cause));
        }
        self.drive_team(door, !closes);
    }

    fn drive_team(&mut self, door: usize, opens: bool) {
        for member in self.team(door) {
            if self.class(member).is_none() || !self.mover(member).has_two_ends() {
                continue;
            }
            // A door that has been used shows its message no more.
            self.edicts[member].count = 1;
            if opens {
                self.open_door(member);
            } else {
                self.set_off(member, MoverState::ToPos1);
            }
        }
    }

    fn open_door(&mut self, door: usize) {
        let wait = self.mover(door).wait_seconds;
        match self.state(door) {
            MoverState::Pos1 | MoverState::ToPos1 => {
                self.set_off(door, MoverState::ToPos2);
                self.fire(door);
                self.set_area_portals(door, true);
            }
            MoverState::Pos2 if wait >= 0.0 => self.postpone(door, wait),
            _ => {}
        }
    }

    pub(super) fn set_area_portals(&mut self, door: usize, is_open: bool) {
        for &target in self.named_by(door, "target") {
            if self.class(target) == Some(Class::AreaPortal) {
                self.set_area_portal(target, is_open);
            }
        }
    }

    pub(super) fn set_area_portal(&mut self, portal: usize, is_open: bool) {
        if std::mem::replace(&mut self.edicts[portal].is_off, !is_open) == is_open {
            self.log(portal, LogKind::AreaPortal { is_open });
        }
    }

    pub(super) fn door_blocked(&mut self, door: usize) {
        self.world.hurt_player(door, self.mover(door).damage);
        if self.mover(door).backs_off() {
            self.log(self.leader(door), LogKind::Used(Cause::Blocked));
            self.drive_team(door, self.state(door) == MoverState::ToPos1);
        }
    }

    /// For doors and buttons.
    pub(super) fn bump_mover(&mut self, entity: usize, is_new: bool) {
        let leader = self.leader(entity);
        if self.mover(leader).opened_by == Some(OpenedBy::Touch) {
            return self.use_entity(leader, Cause::Touch);
        } else if is_new && self.state(entity) == MoverState::Pos1 {
            self.explain_bump(entity);
        }
        let speaks = self.class(entity) == Some(Class::Door)
            && self.edicts[entity].count == 0
            && self.text(entity, "targetname").is_some();
        if speaks && self.act_and_rest(entity, MESSAGE_INTERVAL) {
            self.print_message(entity);
        }
    }

    pub(super) fn press_button(&mut self, button: usize, cause: Cause) {
        if !self.is_opening(button) {
            self.log(button, LogKind::Used(cause));
            self.set_off(button, MoverState::ToPos2);
        }
    }

    pub(super) fn use_rotating(&mut self, entity: usize, cause: Cause) {
        self.log(entity, LogKind::Used(cause));
        let rate = self.mover(entity).rate;
        let edict = &mut self.edicts[entity];
        edict.spin = if edict.is_moving() { Vec3::ZERO } else { rate };
    }

    pub(super) fn bump_rotating(&mut self, entity: usize) {
        if self.has_flag(entity, ROTATING_HURTS) && self.edicts[entity].is_moving() {
            self.world.hurt_player(entity, self.mover(entity).damage);
        }
    }
}
