//! The use key, which The Dark Mod calls frobbing, and what else a player does to its buttons.

use super::class::Class;
use super::context::Context;
use crate::log::{Cause, LogKind, Refusal};
use crate::math::axes;

/// How far the use key looks. Each entity has a shorter reach of its own.
const LONGEST_REACH: f32 = 1024.0;
const USUAL_FROB_DISTANCE: f32 = 63.0;
/// For what has no such distance in the game, such as the GUI of an elevator.
const PANEL_REACH: f32 = 96.0;

impl Context<'_> {
    pub fn press_use_key(&mut self) {
        let Some(entity) = self.world.aimed_at(LONGEST_REACH) else { return };
        let class = self[entity].class;
        if self[entity].keys.flag_or("frobable", class == Class::HingedDoor) {
            let stated = self[entity].keys.number("frob_distance");
            let reach = if stated > 0.0 { stated } else { USUAL_FROB_DISTANCE };
            if self.world.aimed_at(reach).is_some() {
                self.frob(entity, false, &mut Vec::new());
            } else if class == Class::HingedDoor {
                self.log(entity, LogKind::Refused(Refusal::OutOfReach));
            }
        } else if class.moves() && self.world.aimed_at(PANEL_REACH).is_some() {
            match class {
                Class::Elevator => self.press_elevator_panel(entity),
                Class::HingedDoor => self.log(entity, LogKind::Refused(Refusal::NotFrobable)),
                _ => self.log(entity, LogKind::Refused(Refusal::IgnoresUseKey)),
            }
        }
    }

    /// `busy` holds the entities that are in the middle of passing this frob on.
    fn frob(&mut self, entity: usize, is_for_peer: bool, busy: &mut Vec<usize>) {
        if busy.contains(&entity) || self[entity].is_hidden {
            return;
        }
        busy.push(entity);
        let keys = self[entity].keys.clone();
        if let Some(master) = self.named(keys.text("frob_master")) {
            self.frob(master, is_for_peer, busy);
        } else {
            if !is_for_peer {
                for (_, name) in keys.with_prefix("frob_peer") {
                    if let Some(peer) = self.named(name) {
                        self.frob(peer, true, busy);
                    }
                }
            }
            if self[entity].class == Class::HingedDoor {
                self.activate(entity, Cause::UseKey);
            }
        }
        busy.pop();
    }

    /// A shot stands for an arrow, which presses a button unless it comes from behind.
    pub fn strike_button(&mut self, entity: usize) {
        let flight = self.world.player.as_ref().map(|player| axes(player.aim()).x_axis);
        let keys = &self[entity].keys;
        let is_from_behind = flight.is_some_and(|it| it.dot(keys.vector("translate")) < 0.0);
        if keys.flag("noimpact") || is_from_behind {
            self.log(entity, LogKind::Refused(Refusal::NotShootable));
        } else {
            self.activate(entity, Cause::Shot);
        }
    }
}
