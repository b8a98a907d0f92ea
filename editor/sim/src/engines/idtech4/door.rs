//! `func_door` and `func_plat`: sliders between two ends, alone or in a team.

use glam::Vec3;
use jamb_script::{EventCall, FRAME_MS, Reply, Run, Signal};

use super::components::Door;
use super::context::{Context, number};
use super::motion::{Motion, Path, Timing, duration_ms, snap};
use super::queue::EntityEvent;
use crate::level::{direction_of, plat_field};
use crate::log::{Cause, LogKind};
use crate::math::Bounds;
use crate::mover_state::MoverState::{self, Pos1, Pos2, ToPos1, ToPos2};

/// The game's, for a door whose speed is zero or less.
const FALLBACK_SPEED: f32 = 100.0;
const PLAT_RAMP_SECONDS: f32 = 0.25;
const DEFAULT_TRIGGER_SIZE: f32 = 120.0;

impl Context<'_> {
    pub fn spawn_door(&mut self, entity: usize) {
        let keys = self[entity].keys.clone();
        if keys.get("movedir").is_none() {
            // Then `angle` is the direction of travel, not a turn.
            self.jump(entity, None, Some(Vec3::ZERO));
        }
        let direction = direction_of(Vec3::Y * keys.number_or("movedir", keys.number("angle")));
        let Some(class) = self.mover_class(entity) else { return };
        let [speed, wait_seconds, lip] =
            [&class.speed, &class.wait, &class.lip].map(|key| keys.profile_number(key.as_ref()));
        let closed = self[entity].placement.world.origin;
        let open =
            closed + direction * (direction.abs().dot(self.world_bounds(entity).size()) - lip);
        let travel_ms = match keys.get("time") {
            Some(_) => duration_ms(keys.number("time")),
            None => {
                (closed.distance(open) * 1000.0 / if speed > 0.0 { speed } else { FALLBACK_SPEED })
                    as i32
            }
        };
        self.add_slider(
            entity,
            [closed, open],
            Timing::steady(snap(travel_ms).max(1)),
            wait_seconds,
        );
        if keys.flag("start_open") {
            // The game does this in the first frame, after binds are made.
            self.schedule(1, entity, EntityEvent::StartOpen);
        }
    }

    /// It is drawn at the top, and starts at the bottom.
    pub fn spawn_plat(&mut self, entity: usize) {
        let Some(mover) = self.world.level.mover_of(entity) else { return };
        let ends = mover.ends.map(|end| end.position);
        let keys = &self[entity].keys;
        let total_ms = mover.duration_ms;
        let ramps = ["accel_time", "decel_time"]
            .map(|key| snap(duration_ms(keys.number_or(key, PLAT_RAMP_SECONDS)).max(0)));
        let room = (total_ms as f32 / (ramps[0] + ramps[1]) as f32).min(1.0);
        let [accel_ms, decel_ms] = ramps.map(|ramp_ms| (ramp_ms as f32 * room) as i32);
        self.add_slider(entity, ends, Timing { total_ms, accel_ms, decel_ms }, mover.wait_seconds);
        self.jump(entity, Some(ends[0]), None);
    }

    fn add_slider(&mut self, entity: usize, ends: [Vec3; 2], timing: Timing, wait_seconds: f32) {
        let keys = self[entity].keys.clone();
        let team_name = keys.text("team");
        let is_teammate = |other: &usize| {
            self[*other].door.is_some() && self[*other].keys.text("team") == team_name
        };
        let leader =
            (0..entity).filter(|_| !team_name.is_empty()).find(is_teammate).unwrap_or(entity);
        self[entity].door = Some(Box::new(Door {
            ends,
            timing,
            wait_seconds,
            state: Pos1,
            is_enabled: true,
            leader,
            team: Vec::new(),
            waiter: None,
            is_approached: false,
        }));
        self[leader].door.iter_mut().for_each(|door| door.team.push(entity));
    }

    fn door(&self, entity: usize) -> Option<&Door> {
        self[entity].door.as_deref()
    }

    /// The door's team, leader first.
    fn door_team(&self, entity: usize) -> Vec<usize> {
        let leader = self.door(entity).and_then(|door| self.door(door.leader));
        leader.map_or_else(Vec::new, |leader| {
            leader.team.iter().copied().filter(|door| !self[*door].is_removed).collect()
        })
    }

    fn leading_door(&self, entity: usize) -> Option<(usize, &Door)> {
        let leader = *self.door_team(entity).first()?;
        Some((leader, self.door(leader)?))
    }

    /// Moves the ends into another frame, at a bind or unbind.
    pub fn carry_door_ends(&mut self, entity: usize, convert: impl Fn(Vec3) -> Vec3) {
        self[entity].door.iter_mut().for_each(|door| door.ends = door.ends.map(&convert));
    }

    pub fn swap_door_ends(&mut self, entity: usize) {
        let Some(door) = &mut self[entity].door else { return };
        door.ends.reverse();
        door.state = Pos1;
        let rest = door.ends[0];
        self[entity].placement.set_travel(Motion::still(rest));
        self.jump(entity, Some(rest), None);
    }

    fn set_door_state(&mut self, entity: usize, state: MoverState, start_ms: i32) {
        let Some(door) = &mut self[entity].door else { return };
        let [closed, open] = door.ends;
        let travel = |from, to: Vec3| Motion {
            from,
            start_ms,
            path: Path::Travel { by: to - from, timing: door.timing },
        };
        let (motion, signal) = match state {
            ToPos2 => (travel(closed, open), Signal::Opening),
            ToPos1 => (travel(open, closed), Signal::Closing),
            Pos2 => (Motion::still(open), Signal::Open),
            _ => (Motion::still(closed), Signal::Closed),
        };
        door.waiter = None;
        let has_changed = std::mem::replace(&mut door.state, state) != state;
        self[entity].placement.travel = motion;
        if has_changed {
            self.log(entity, LogKind::State(state));
        }
        self.signal(number(entity), signal);
    }

    /// Sets this door going, and those after it in its team.
    fn start_team(&mut self, first: usize, state: MoverState, start_ms: i32) {
        for door in self.door_team(first).into_iter().skip_while(|door| *door != first) {
            self.set_door_state(door, state, start_ms);
        }
    }

    pub fn return_door(&mut self, entity: usize) {
        self.start_team(entity, ToPos1, self.engine.now_ms);
    }

    fn cancel_returns(&mut self, entity: usize) {
        self.door_team(entity)
            .into_iter()
            .for_each(|door| self.cancel(door, |entity_event| entity_event == EntityEvent::Close));
    }

    /// Starts now, or reverses in place.
    pub fn send_door(&mut self, entity: usize, heading: MoverState) {
        let now_ms = self.engine.now_ms;
        let Some((leader, door)) = self.leading_door(entity) else { return };
        match (door.state, heading) {
            (Pos1, ToPos2) => self.start_team(leader, ToPos2, now_ms),
            (Pos2, ToPos1) => {
                self.cancel_returns(leader);
                if !self[leader].keys.flag("toggle") {
                    self.return_door(leader);
                }
            }
            (ToPos1, ToPos2) | (ToPos2, ToPos1) => {
                let left_ms =
                    (self[leader].placement.travel.arrival_ms().unwrap_or(now_ms) - now_ms).max(0);
                self.start_team(leader, heading, now_ms - left_ms);
                // One that had not yet left, or is quicker than its leader, is there already.
                for door in self.door_team(leader) {
                    if self[door]
                        .placement
                        .travel
                        .arrival_ms()
                        .is_some_and(|arrival_ms| arrival_ms <= now_ms)
                    {
                        self.door_arrived(door);
                    }
                }
            }
            _ => {}
        }
    }

    pub fn use_door(&mut self, entity: usize, cause: Cause) {
        let Some((leader, door)) = self.leading_door(entity).filter(|(_, door)| door.is_enabled)
        else {
            return;
        };
        let (state, wait_seconds) = (door.state, door.wait_seconds);
        if (state, cause) != (Pos2, Cause::Approach) {
            self.log(entity, LogKind::Used(cause));
        }
        match state {
            Pos1 => self.start_team(leader, ToPos2, self.engine.now_ms + FRAME_MS),
            Pos2 if wait_seconds == -1.0 => {}
            Pos2 => {
                let delay_ms =
                    if self[leader].keys.flag("toggle") { 0 } else { duration_ms(wait_seconds) };
                self.cancel_returns(leader);
                self.door_team(leader)
                    .into_iter()
                    .for_each(|door| self.schedule(delay_ms, door, EntityEvent::Close));
            }
            ToPos1 => self.send_door(leader, ToPos2),
            _ => self.send_door(leader, ToPos1),
        }
    }

    /// What a shot or the player's approach does.
    pub fn work_door(&mut self, entity: usize, cause: Cause) {
        if self.lock_of(entity) == 0 && !self.has_failed() {
            self.fire_targets(entity);
            self.use_door(entity, cause);
        }
    }

    pub fn activate_door(&mut self, entity: usize, cause: Cause) {
        let lock = self.lock_of(entity);
        self.lock_door(entity, 0);
        if lock != 2 {
            self.work_door(entity, cause);
        }
    }

    /// One locked door locks its team.
    fn lock_of(&self, entity: usize) -> i32 {
        let mut locks =
            self.door_team(entity).into_iter().map(|door| self[door].keys.number("locked") as i32);
        locks.find(|lock| *lock != 0).unwrap_or(0)
    }

    fn lock_door(&mut self, entity: usize, lock: i32) {
        self.door_team(entity)
            .into_iter()
            .for_each(|door| self[door].keys.set("locked", &lock.to_string()));
        if lock != 0 {
            self.send_door(entity, ToPos1);
        }
    }

    pub fn door_arrived(&mut self, entity: usize) {
        let Some(door) = self.door(entity).filter(|door| door.state.is_between_ends()) else {
            return;
        };
        let (is_open, waiter, wait_seconds) =
            (door.state == ToPos2, door.waiter, door.wait_seconds);
        let (goes_on, keys) = (door.is_enabled && wait_seconds >= 0.0, self[entity].keys.clone());
        for (_, name) in keys.with_prefix(if is_open { "triggerOpened" } else { "triggerClosed" }) {
            if let Some(target) = self.named(name) {
                self.schedule(0, target, EntityEvent::Activate(self.fired_by(entity)));
            }
        }
        if let Some(thread) = waiter {
            self.release(thread, number(entity));
        }
        self.set_door_state(entity, if is_open { Pos2 } else { Pos1 }, self.engine.now_ms);
        if is_open {
            if goes_on && !keys.flag("toggle") {
                self.schedule(duration_ms(wait_seconds), entity, EntityEvent::Close);
            }
            self.fire_targets(entity);
        } else if goes_on && keys.flag("continuous") {
            self.schedule(
                duration_ms(wait_seconds),
                entity,
                EntityEvent::Activate(self.fired_by(entity)),
            );
        }
    }

    pub fn block_door(&mut self, entity: usize) {
        if self.door(entity).is_some_and(|door| door.state.is_between_ends())
            && !self[entity].keys.flag("crusher")
        {
            self.use_door(entity, Cause::Blocked);
        }
    }

    /// Opens a team's leader for a player within its reach.
    pub fn approach_door(&mut self, entity: usize, player: Bounds) {
        let Some(door) = self.door(entity).filter(|door| door.leader == entity && door.is_enabled)
        else {
            return;
        };
        let keys = &self[entity].keys;
        if keys.flag("no_touch")
            || keys.flag("toggle")
            || keys.number("health") > 0.0
            || self[entity].is_hidden
        {
            return;
        }
        let closed_bounds = |member: &usize| {
            let closed = self
                .door(*member)
                .map_or(Vec3::ZERO, |door| self.master_frame(*member).to_world(door.ends[0]));
            self.world_bounds(*member).moved(closed - self[*member].placement.world.origin)
        };
        let bounds = door.team.iter().map(closed_bounds).fold(Bounds::EMPTY, Bounds::union);
        let reach = Vec3::AXES[bounds.size().min_position()]
            * keys.number_or("triggersize", DEFAULT_TRIGGER_SIZE);
        let (is_near, was_near, state) =
            (bounds.grown(reach).touches(&player), door.is_approached, door.state);
        self[entity].door.iter_mut().for_each(|door| door.is_approached = is_near);
        if is_near && !was_near && self.lock_of(entity) != 0 {
            self.note(entity, "is locked");
        } else if is_near && state != ToPos2 {
            self.work_door(entity, Cause::Approach);
        }
    }

    pub fn approach_plat(&mut self, entity: usize, player: Bounds) {
        let Some(plat) = self.door(entity).filter(|plat| plat.state == Pos1) else { return };
        let bottom = self.master_frame(entity).to_world(plat.ends[0]);
        if !self[entity].keys.flag("no_touch")
            && plat_field(self.local_bounds(entity), bottom).touches(&player)
        {
            self.use_door(entity, Cause::Approach);
        }
    }

    pub fn is_door_open(&self, entity: usize) -> bool {
        self.door(entity).is_some_and(|door| door.state != Pos1)
    }

    pub fn enable_door(&mut self, entity: usize, is_enabled: bool) {
        for member in self.door_team(entity) {
            if let Some(door) = &mut self[member].door {
                door.is_enabled = is_enabled;
            }
        }
    }

    pub fn bind_door_team(&mut self, entity: usize, master: usize) {
        for member in self.door_team(entity) {
            self.bind(member, master, true);
        }
    }

    pub fn door_event(&mut self, entity: usize, call: &EventCall<'_>) -> Option<Reply> {
        let door = self.door(entity)?;
        match call.event.name.as_str() {
            "isOpen" => return Some((door.state != Pos1).into()),
            "isLocked" => return Some((self.lock_of(entity) as f32).into()),
            "open" => self.send_door(entity, ToPos2),
            "close" => self.send_door(entity, ToPos1),
            "lock" => self.lock_door(entity, call.float(0) as i32),
            name @ ("enable" | "disable") => {
                if name == "enable" {
                    self.note(
                        entity,
                        "is now disabled: on a door, the game's enable() does what disable() does",
                    );
                }
                self.enable_door(entity, false);
            }
            _ => return None,
        }
        Some(Reply::NOTHING)
    }
}
