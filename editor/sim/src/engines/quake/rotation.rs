//! Hipnotic's rotation: a point entity turns a model that is not solid, and slides unseen solid
//! blocks along with it.

use std::sync::Arc;

use glam::Vec3;

use super::state::{Class, Controller, Phase, Quake, Think};
use crate::engines::edicts::Context;
use crate::log::{Cause, LogKind, Refusal, Sound};
use crate::math::{Pose, axes};
use crate::mover_state::MoverState;

const STAY_OPEN: u32 = 1;
const TOGGLE: u32 = 1;
const START_ON: u32 = 2;
const WALL_VISIBLE: u32 = 1;
const WALL_HURTS: u32 = 2;
const WALL_NOT_SOLID: u32 = 4;
const SHORT_TICK: f32 = 0.01;
const LONG_TICK: f32 = 0.02;
/// A block is given the velocity that would close its lag in a twenty-fifth of a second.
const WALL_RESPONSE: f32 = 25.0;
const HURT_INTERVAL: f32 = 0.5;

impl Context<'_, Quake> {
    pub(super) fn spawn_part(&mut self, part: usize, class: Class) {
        let Some(body) = self.edicts[part].body else { return };
        let is_wall = class == Class::MoveWall;
        self.world.bodies[body].is_solid = is_wall && !self.has_flag(part, WALL_NOT_SOLID);
        self.world.bodies[body].is_visible = !is_wall || self.has_flag(part, WALL_VISIBLE);
        if is_wall {
            self.follow_level_time(part);
        }
    }

    pub(super) fn follow_level_time(&mut self, wall: usize) {
        self.edicts[wall].own_time = Some(self.clock.time);
        self.after(wall, LONG_TICK, Think::FollowLevelTime);
    }

    pub(super) fn spawn_controller(&mut self, entity: usize, class: Class) {
        let is_door = class == Class::RotateDoor;
        let state = if is_door { MoverState::Pos1 } else { MoverState::Moving };
        for part in self.shown_parts(entity) {
            if let Some(body) = self.edicts[part].body {
                self.world.bodies[body].state = Some(state);
            }
        }
        if !is_door {
            self.controller(entity).angles = self.entity(entity).angles();
            self.after(entity, 0.1_f32, Think::LinkSpinner);
        } else if self.text(entity, "target").is_none() {
            self.log(entity, LogKind::Error("it has no target".to_owned()));
        }
    }

    fn controller(&mut self, entity: usize) -> &mut Controller {
        self.game.controllers.entry(entity).or_default()
    }

    /// The parts whose state is their controller's.
    fn shown_parts(&self, controller: usize) -> Vec<usize> {
        let parts = self.named_by(controller, "target").iter().copied();
        let is_shown =
            |&it: &usize| matches!(self.class(it), Some(Class::RotateObject | Class::MoveWall));
        parts.filter(is_shown).collect()
    }

    fn note_parts(&mut self, entity: usize) {
        let pivot = self.entity(entity).origin;
        let mut parts = Vec::new();
        for &part in self.named_by(entity, "target") {
            let mut place = self.pose(part).position;
            if self.class(part) == Some(Class::MoveWall) {
                place += self.entity(part).local_bounds.centre();
                self.game.owners.insert(part, entity);
            }
            parts.push((part, place - pivot));
        }
        self.controller(entity).parts = Some(parts.into());
    }

    fn carry(&mut self, entity: usize) {
        let pivot = self.entity(entity).origin;
        let angles = self.controller(entity).angles;
        let parts = self.controller(entity).parts.as_ref().map_or_else(Arc::default, Arc::clone);
        let turn = axes(angles);
        for &(part, offset) in parts.iter() {
            let turned = turn * offset;
            match self.class(part) {
                Some(Class::RotateObject) => {
                    self.set_pose(part, Pose { position: turned + pivot, angles });
                }
                Some(Class::MoveWall) => {
                    let lag = turned - offset - self.pose(part).position;
                    self.edicts[part].velocity = lag * WALL_RESPONSE;
                }
                Some(_) => self.set_position(part, turned + pivot),
                None => {}
            }
        }
    }

    fn stop_parts(&mut self, entity: usize) {
        for &part in self.named_by(entity, "target") {
            self.edicts[part].velocity = Vec3::ZERO;
        }
    }

    /// Seconds since the last tick.
    fn tick(&mut self, entity: usize) -> f32 {
        let time = self.clock.time;
        time - std::mem::replace(&mut self.controller(entity).last_tick, time)
    }

    fn swing_seconds(&self, door: usize) -> f32 {
        self.entity(door).nonzero("speed").unwrap_or(2.0)
    }

    fn set_phase(&mut self, door: usize, phase: Phase) {
        self.controller(door).phase = phase;
        let (state, sound) = match phase {
            Phase::Off => (MoverState::Pos1, Sound::End),
            Phase::Rising => (MoverState::ToPos2, Sound::Start),
            Phase::On => (MoverState::Pos2, Sound::End),
            Phase::Falling => (MoverState::ToPos1, Sound::Start),
        };
        self.play(door, sound);
        for part in self.shown_parts(door) {
            match self.edicts[part].body {
                // A dozen blocks would drown the log.
                Some(body) if self.class(part) == Some(Class::MoveWall) => {
                    self.world.bodies[body].state = Some(state);
                }
                _ => self.set_state(part, state),
            }
        }
    }

    pub(super) fn use_rotate_door(&mut self, door: usize, cause: Cause) {
        let phase = match self.controller(door).phase {
            Phase::Off => Phase::Rising,
            Phase::On => Phase::Falling,
            Phase::Rising | Phase::Falling => return self.refuse(door, Refusal::NotAtRest),
        };
        self.log(door, LogKind::Used(cause));
        if self.controller(door).parts.is_none() {
            self.note_parts(door);
        }
        self.set_phase(door, phase);
        self.controller(door).end = self.clock.time + self.swing_seconds(door);
        self.tick(door);
        self.after(door, SHORT_TICK, Think::SwingDoor);
    }

    pub(super) fn swing_door(&mut self, door: usize) {
        let seconds = self.tick(door);
        let open = self.entity(door).angles();
        let rate = open * (1.0 / self.swing_seconds(door));
        let time = self.clock.time;
        let controller = self.controller(door);
        let (rate, goal) =
            if controller.phase == Phase::Rising { (rate, open) } else { (-rate, Vec3::ZERO) };
        let is_under_way = time < controller.end;
        controller.angles = if is_under_way { controller.angles + rate * seconds } else { goal };
        self.carry(door);
        let next = if is_under_way { Think::SwingDoor } else { Think::FinishSwing };
        self.after(door, SHORT_TICK, next);
    }

    pub(super) fn finish_swing(&mut self, door: usize) {
        let is_open = self.controller(door).phase == Phase::Rising;
        if !is_open && self.has_flag(door, STAY_OPEN) {
            return self.reverse_group(door);
        }
        self.set_phase(door, if is_open { Phase::On } else { Phase::Off });
        self.stop_parts(door);
    }

    fn reverse_group(&mut self, door: usize) {
        let Some(group) = self.text(door, "group") else { return self.reverse(door) };
        for &other in Arc::clone(&self.edicts.members).iter() {
            if self.class(other) == Some(Class::RotateDoor)
                && self.text(other, "group") == Some(group)
            {
                self.reverse(other);
            }
        }
    }

    fn reverse(&mut self, door: usize) {
        let was_closing = self.controller(door).phase == Phase::Falling;
        self.set_phase(door, if was_closing { Phase::Rising } else { Phase::Falling });
        let time = self.clock.time;
        let left = self.controller(door).end - time;
        self.controller(door).end = time + self.swing_seconds(door) - left;
        self.tick(door);
        self.after(door, LONG_TICK, Think::SwingDoor);
    }

    pub(super) fn link_spinner(&mut self, entity: usize) {
        self.note_parts(entity);
        if self.has_flag(entity, START_ON) {
            self.start_spinner(entity, Phase::On);
        }
    }

    fn start_spinner(&mut self, entity: usize, phase: Phase) {
        self.controller(entity).phase = phase;
        self.controller(entity).throttle = 0.0;
        self.tick(entity);
        self.after(entity, LONG_TICK, Think::Spin);
    }

    pub(super) fn use_rotate_entity(&mut self, entity: usize, cause: Cause) {
        let ramps = self.entity(entity).nonzero("speed").is_some();
        let toggles = self.has_flag(entity, TOGGLE);
        let controller = self.controller(entity);
        match controller.phase {
            Phase::Off => self.start_spinner(entity, if ramps { Phase::Rising } else { Phase::On }),
            Phase::Falling => controller.phase = Phase::Rising,
            _ if !toggles => return self.refuse(entity, Refusal::AlreadyStarted),
            Phase::Rising => controller.phase = Phase::Falling,
            Phase::On if ramps => {
                controller.throttle = 1.0;
                controller.phase = Phase::Falling;
            }
            Phase::On => {
                controller.phase = Phase::Off;
                self.edicts[entity].think = Some(Think::Nothing);
            }
        }
        self.log(entity, LogKind::Used(cause));
    }

    pub(super) fn spin(&mut self, entity: usize) {
        let mut seconds = self.tick(entity);
        let keys = self.entity(entity);
        let change = keys.nonzero("speed").map_or(0.0, |speed| (1.0 / speed) * seconds);
        let rate = keys.keys.vector("rotate").unwrap_or_default().as_vec3();
        let controller = self.controller(entity);
        if controller.phase == Phase::Rising {
            controller.throttle = (controller.throttle + change).min(1.0);
            seconds *= controller.throttle;
        } else if controller.phase == Phase::Falling {
            controller.throttle -= change;
            if controller.throttle < 0.0 {
                controller.phase = Phase::Off;
                return self.stop_parts(entity);
            }
            seconds *= controller.throttle;
        }
        let wrapped = |it: f32| if (0.0..=360.0).contains(&it) { it } else { it.rem_euclid(360.0) };
        controller.angles = (controller.angles + rate * seconds).map(wrapped);
        self.carry(entity);
        self.after(entity, LONG_TICK, Think::Spin);
    }

    pub(super) fn wall_blocked(&mut self, wall: usize) {
        let Some(&owner) = self.game.owners.get(&wall) else { return };
        if self.act_and_rest(owner, HURT_INTERVAL) {
            if self.class(owner) == Some(Class::RotateDoor) {
                self.log(owner, LogKind::Used(Cause::Blocked));
                self.reverse_group(owner);
            }
            self.world.hurt_player(wall, self.wall_damage(wall, owner));
        }
    }

    pub(super) fn bump_wall(&mut self, wall: usize) {
        let owner = self.game.owners.get(&wall).copied().unwrap_or(wall);
        let damage = self.wall_damage(wall, owner);
        if self.has_flag(wall, WALL_HURTS) && damage != 0 && self.act_and_rest(owner, HURT_INTERVAL)
        {
            self.world.hurt_player(wall, damage);
        }
    }

    fn wall_damage(&self, wall: usize, owner: usize) -> i32 {
        let stated = [wall, owner].into_iter().find_map(|it| self.entity(it).nonzero("dmg"));
        let usual = if self.class(owner) == Some(Class::RotateDoor) { 2.0 } else { 0.0 };
        stated.unwrap_or(usual).max(0.0) as i32
    }
}
