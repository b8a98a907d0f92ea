//! What a use does to each kind of entity.

use glam::Vec3;
use jamb_assets::profile::{Effect, MoverKind, WhenUsed};

use super::state::{Game, User};
use super::trajectory::{Curve, Trajectory};
use crate::level::Behaviour;
use crate::log::{Cause, Cue, LogKind, Refusal, Sound};
use crate::math::{Pose, axes};
use crate::mover_state::MoverState;

const AIM_REACH: f32 = 8192.0;
const TELEPORT_SPEED: f32 = 400.0;
const TELEPORT_KNOCKBACK_MS: i32 = 160;

impl Game<'_> {
    pub(super) fn use_entity(&mut self, entity: usize, cause: Cause, user: User) {
        let source = &self.level.entities[entity];
        if self.entity(entity).is_spent {
            return;
        }
        if let Some(index) = source.mover {
            return self.use_mover(index, cause, user);
        }
        let text_of = |key| source.keys.get(key).unwrap_or_default().to_owned();
        match self.behaviour(entity) {
            Some(Behaviour::Multiple { wait_seconds }) => self.trigger(entity, wait_seconds, user),
            Some(Behaviour::Sensor { .. } | Behaviour::Hurt { .. }) => {
                self.entity(entity).is_disabled ^= true;
            }
            Some(Behaviour::Relay) => self.fire(entity, user),
            Some(Behaviour::WaitingRelay { .. }) if self.entity(entity).is_disabled => {
                self.refuse(entity, Refusal::Inactive);
            }
            Some(Behaviour::WaitingRelay { seconds: 0.0, event }) => {
                self.fire_event(entity, event, user);
            }
            Some(Behaviour::Delay { seconds } | Behaviour::WaitingRelay { seconds, .. }) => {
                self.entity(entity).user = user;
                self.set_timer(entity, seconds);
            }
            Some(Behaviour::Activator { activates }) => self.activate(entity, activates),
            Some(Behaviour::Print) => self.world.log(entity, LogKind::Print(text_of("message"))),
            Some(Behaviour::Speaker) => {
                self.world.log(entity, LogKind::Sound(Sound::Named(text_of("noise"))));
            }
            Some(Behaviour::Teleport { destination, .. }) if !source.has_model => {
                self.teleport(entity, destination);
            }
            _ => {}
        }
    }

    /// Fires, and then rests; for good unless the wait is positive.
    pub(super) fn trigger(&mut self, entity: usize, wait_seconds: f32, user: User) {
        let state = *self.entity(entity);
        if state.due_ms > 0 || state.is_disabled || state.is_spent {
            return;
        }
        self.fire(entity, user);
        if wait_seconds > 0.0 {
            self.set_timer(entity, wait_seconds);
        } else {
            self.entity(entity).is_spent = true;
        }
    }

    pub(super) fn run_relay_timer(&mut self, entity: usize) {
        if !self.take_timer(entity) {
            return;
        }
        let user = self.entity(entity).user;
        match self.behaviour(entity) {
            Some(Behaviour::Delay { .. }) => self.fire(entity, user),
            Some(Behaviour::WaitingRelay { event, .. }) => self.fire_event(entity, event, user),
            Some(Behaviour::Always) => self.fire(entity, User::Entity(entity)),
            _ => {}
        }
    }

    /// Switches the entities whose `activatename` is this one's target.
    fn activate(&mut self, entity: usize, activates: Option<bool>) {
        let level = self.level;
        let Some(name) = level.entities[entity].keys.get(&level.profile.links.target_key) else {
            return;
        };
        for &target in level.named(name) {
            let own_name = level.entities[target].keys.get("activatename");
            if own_name.is_some_and(|own| own.eq_ignore_ascii_case(name)) {
                self.world.log(entity, LogKind::Fired { target });
                let state = self.entity(target);
                state.is_disabled = !activates.unwrap_or(state.is_disabled);
            }
        }
    }

    pub(super) fn teleport(&mut self, by: usize, destination: Pose) {
        let Some(player) = &mut self.world.player else { return };
        player.origin = destination.position;
        player.knock(axes(destination.angles).x_axis * TELEPORT_SPEED, TELEPORT_KNOCKBACK_MS);
        player.face(destination.angles);
        self.world.log(by, LogKind::Teleported);
        if self.world.player.as_ref().is_some_and(|player| self.world.is_stuck(player)) {
            self.warn(by, "its destination leaves no room for the player");
        }
    }

    /// A use of a team's member is a use of its leader.
    pub(super) fn use_mover(&mut self, member: usize, cause: Cause, user: User) {
        let index = self.mover(member).leader;
        let mover = self.mover(index);
        if mover.has_two_ends() && !self.accepts_use(member, user) {
            return;
        }
        let is_held = self.motion(index).is_held;
        if mover.class.rules.named_waits_for_use && !is_held && cause != Cause::Approach {
            return self.refuse(mover.entity, Refusal::AlreadyStarted);
        }
        match mover.kind() {
            MoverKind::Train => self.use_train(index, cause, user),
            MoverKind::Plat if is_held => {
                self.world.log(mover.entity, LogKind::Used(cause));
                self.motion(index).is_held = false;
                self.set_off(index, MoverState::ToPos1, self.now_ms());
            }
            _ if mover.has_two_ends() => self.use_binary(index, cause, user),
            _ => self.use_endless(index, cause),
        }
    }

    /// Logs why not, if it does not.
    pub(super) fn accepts_use(&mut self, member: usize, user: User) -> bool {
        let level = self.level;
        let index = self.mover(member).leader;
        let leader = self.mover(index);
        let needs_aim = [self.mover(member), leader]
            .iter()
            .any(|mover| mover.has(Effect::NeedsAim, &level.entities[mover.entity]));
        if needs_aim && user == User::Player {
            let aimed = self.world.aimed_at(AIM_REACH).and_then(|entity| level.mover_of(entity));
            if aimed.is_none_or(|aimed| aimed.leader != index) {
                self.refuse(leader.entity, Refusal::NeedsAim);
                return false;
            }
        }
        if leader.class.offers(Effect::Inactive) && self.entity(leader.entity).is_disabled {
            self.refuse(leader.entity, Refusal::Inactive);
            self.fire_key(leader.entity, "targetinactive", user);
            return false;
        }
        true
    }

    /// Enemy Territory's use of a door by a player, or by a firing that has a user.
    pub(super) fn try_door(&mut self, member: usize, cause: Cause, user: User) {
        let door = self.mover(member);
        let leader = self.mover(door.leader);
        if !self.motion(member).is_still() {
            return self.refuse(door.entity, Refusal::NotAtRest);
        } else if self.motion(member).is_busy {
            return self.refuse(door.entity, Refusal::Busy);
        } else if leader.is_locked {
            return self.refuse(door.entity, Refusal::Locked);
        } else if door.class.is_door() && self.refuses_side(door.entity, user) {
            return;
        }
        match cause {
            Cause::UseKey if door.class.is_door() => {
                let player = self.world.player.as_ref();
                let is_quiet = player.is_some_and(|it| it.is_crouched || it.input.is_walking);
                self.motion(door.leader).is_quiet = is_quiet;
            }
            Cause::FiredBy(source) => {
                let source = self.level.entities[source].mover;
                let is_quiet = source.is_some_and(|it| self.engine.motions[it].is_quiet);
                self.motion(door.leader).is_quiet |= is_quiet;
            }
            _ => {}
        }
        self.motion(door.leader).is_busy = true;
        self.use_binary(door.leader, cause, user);
        if door.class.is_door() {
            self.fire(leader.entity, user);
        }
    }

    fn use_endless(&mut self, index: usize, cause: Cause) {
        let leader = self.mover(index);
        let now_ms = self.now_ms();
        let when_used = leader.class.rules.when_used;
        if when_used == WhenUsed::Starts {
            self.world.log(leader.entity, LogKind::Used(cause));
            self.motion(index).angles.delta = leader.rate;
            let body = &mut self.world.bodies[index];
            if !std::mem::replace(&mut body.is_visible, true) {
                body.is_solid = true;
                self.world.log(leader.entity, LogKind::Cue(Cue::Show));
            }
        } else if when_used == WhenUsed::Switches || leader.class.offers(Effect::StartOn) {
            self.world.log(leader.entity, LogKind::Used(cause));
            for &member in &leader.team {
                let rate = self.mover(member).rate;
                let angles = &mut self.motion(member).angles;
                let base = angles.at(f64::from(now_ms)) % 360.0;
                let delta = if angles.delta == Vec3::ZERO { rate } else { Vec3::ZERO };
                *angles = Trajectory {
                    curve: Curve::Endless,
                    base,
                    delta,
                    start_ms: now_ms,
                    duration_ms: 0,
                };
            }
        } else {
            self.warn(leader.entity, "a use makes this class jump to 0 0 0");
            self.motion(index).position = Trajectory::still(Vec3::ZERO);
            self.place(index);
        }
    }
}
