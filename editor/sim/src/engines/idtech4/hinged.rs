//! The Dark Mod's doors, handles, buttons and levers: movers that turn and slide between a closed
//! and an open pose.

use std::sync::Arc;

use glam::{Quat, Vec3};
use jamb_script::{EventCall, FRAME_MS, Reply};

use super::components::{HingedDoor, Relations};
use super::context::{Context, NOMINAL_SECONDS};
use super::keys::Keys;
use super::motion::{Motion, duration_ms, the_short_way};
use super::queue::EntityEvent;
use crate::log::{Cause, LogKind, Refusal, Sound};
use crate::math::{Pose, axes};
use crate::mover_state::MoverState::{self, Pos1, Pos2, Rest, ToPos1, ToPos2};

/// Poses closer than this, in units and degrees, are the same.
const SAME_POSE: f32 = 0.001;

/// From closed to where a door with `open` starts.
fn start_offset(keys: &Keys, closed: Pose, travel: Pose) -> Pose {
    let mut part =
        Pose { position: keys.vector("start_position"), angles: keys.vector("start_rotate") };
    let turns = part.angles != Vec3::ZERO;
    let slides = part.position != Vec3::ZERO;
    if !turns && !slides {
        return travel;
    }
    if turns && travel.position != Vec3::ZERO {
        let whole = turn_size(travel.angles);
        if whole > 0.0 {
            part.position = travel.position * (turn_size(part.angles) / whole);
        }
    } else if slides && travel.angles != Vec3::ZERO && travel.position != Vec3::ZERO {
        // The game adds the closed angles here, and again when it poses the door.
        part.angles =
            closed.angles + travel.angles * (part.position.length() / travel.position.length());
    }
    part
}

/// In degrees, with each angle taken from 0 to 360.
fn turn_size(angles: Vec3) -> f32 {
    let angles = angles.map(|degrees| degrees.rem_euclid(360.0));
    if angles.cmpne(Vec3::ZERO).bitmask().count_ones() <= 1 {
        return angles.element_sum();
    }
    Quat::from_mat3(&axes(angles)).to_axis_angle().1.to_degrees()
}

impl Context<'_> {
    /// Binds the handle that a door names. Poses are settled after all binds are made.
    pub fn link_hinged_door(&mut self, entity: usize) {
        let keys = self[entity].keys.clone();
        if let Some(handle) = self.named(keys.text("door_handle"))
            && keys.flag_or("door_handle_bind_flag", true)
        {
            self.bind(handle, entity, true);
        }
        self.schedule(0, entity, EntityEvent::Hang);
    }

    pub fn hang_door(&mut self, entity: usize) {
        let level = Arc::clone(&self.world.level);
        let keys = self[entity].keys.clone();
        let closed = self[entity].placement.local;
        let Some(class) = self.mover_class(entity) else { return };
        let usual_turn = class.swing_angles.as_ref().map_or([0.0; 3], |swing| swing.default);
        let travel = Pose {
            position: keys.vector("translate"),
            angles: the_short_way(
                keys.vector_or("rotate", glam::DVec3::from(usual_turn).as_vec3()),
            ),
        };
        let full_time_ms = duration_ms(keys.profile_number(class.speed.as_ref()));
        let is_handle = class.rules.is_handle;
        let relations = if class.rules.pairs_by_portal && self.is_in_map(entity) {
            Relations {
                open_peers: level.open_peers_of(entity),
                lock_peers: level.lock_peers_of(entity),
                handles: level.handles_of(entity),
                partner: level.partner_of(entity),
                has_portal: level.visportal_near(entity, 0.0).is_some(),
            }
        } else {
            Relations::default()
        };
        let offset =
            if keys.flag("open") { start_offset(&keys, closed, travel) } else { Pose::default() };
        let state = match keys.flag("open") {
            false => Pos1,
            true if offset == travel => Pos2,
            true => Rest,
        };
        let goes_on_opening = state == Rest && keys.flag("first_frob_open");
        let master = self[entity].binding.map(|binding| binding.master);
        let named_by = || {
            let mut doors = level.movers.iter().map(|mover| mover.entity);
            doors.find(|&door| self[door].keys.text("door_handle") == &*self[entity].name)
        };
        let door = if is_handle { master.or_else(named_by) } else { None };
        self[entity].hinge = Some(Box::new(HingedDoor {
            closed,
            travel,
            full_time_ms,
            state,
            opens_next: state == Pos1 || goes_on_opening,
            is_interrupted: goes_on_opening,
            is_locked: keys.flag("locked") && !is_handle,
            is_portal_open: state != Pos1 || keys.flag("transparent"),
            latched_at: (keys.text("spawnclass") == "CFrobLever").then_some(if state == Pos1 {
                Pos1
            } else {
                Pos2
            }),
            relations: Arc::new(relations),
            door,
        }));
        self.jump(
            entity,
            Some(closed.position + offset.position),
            Some(closed.angles + offset.angles),
        );
        self[entity].placement.set_turn(Motion::still(closed.angles + offset.angles));
        if let Some(body) = self[entity].body {
            self.world.bodies[body].state = Some(state);
        }
        // The game sets a door up a frame after it spawns.
        self.start_timer(entity, FRAME_MS);
    }

    fn hinge(&self, entity: usize) -> Option<&HingedDoor> {
        self[entity].hinge.as_deref().filter(|_| !self[entity].is_removed)
    }

    fn is_closed(&self, entity: usize) -> bool {
        self.hinge(entity).is_none_or(|door| door.state == Pos1)
    }

    fn relations(&self, entity: usize) -> Arc<Relations> {
        self.hinge(entity).map(|door| Arc::clone(&door.relations)).unwrap_or_default()
    }

    fn is_handle(&self, entity: usize) -> bool {
        self.mover_class(entity).is_some_and(|class| class.rules.is_handle)
    }

    fn set_swing_state(&mut self, entity: usize, state: MoverState) {
        if let Some(door) = &mut self[entity].hinge {
            door.state = state;
        }
        if let Some(body) = self[entity].body {
            self.world.set_state(body, state);
        }
    }

    fn play(&mut self, entity: usize, key: &str) {
        let name = self[entity].keys.text(key).to_owned();
        if !matches!(name.as_str(), "" | "nosound") {
            self.log(entity, LogKind::Sound(Sound::Named(name)));
        }
    }

    /// A door with handles only presses them. `tells_peers` is for one that acts on its own account.
    pub fn open_hinged_door(&mut self, entity: usize, tells_peers: bool) {
        let Some(door) = self.hinge(entity) else { return };
        let relations = Arc::clone(&door.relations);
        if relations.handles.is_empty() || door.is_interrupted {
            return self.open_leaf(entity, tells_peers);
        }
        let sound = if door.is_locked { "snd_tap_locked" } else { "snd_tap_default" };
        let mut handles = relations.handles.clone();
        if tells_peers {
            let peers = relations.open_peers.iter();
            handles.extend(peers.filter_map(|&peer| self.relations(peer).handles.first().copied()));
        }
        for handle in handles {
            self.play(handle, sound);
            self.toggle_hinged_door(handle);
        }
    }

    fn open_leaf(&mut self, entity: usize, tells_peers: bool) {
        let Some(door) = self.hinge(entity) else { return };
        if door.is_locked {
            self.play(entity, "snd_locked");
            return self.log(entity, LogKind::Refused(Refusal::Locked));
        }
        let was_closed = door.state == Pos1;
        if !self.start_swing(entity, true) {
            return;
        }
        self.set_portal(entity, true);
        if was_closed {
            self.play(entity, "snd_open");
            if self[entity].keys.flag("trigger_on_open") {
                self.fire_targets(entity);
            }
        }
        if tells_peers {
            for &peer in &self.relations(entity).open_peers {
                if self.is_closed(peer) {
                    self.open_hinged_door(peer, false);
                } else {
                    self.open_leaf(peer, false);
                }
            }
        }
    }

    pub fn close_hinged_door(&mut self, entity: usize) {
        if self.start_swing(entity, false) {
            for &peer in &self.relations(entity).open_peers {
                self.start_swing(peer, false);
            }
        }
    }

    /// Sets off from the present pose, and from rest. Returns whether it has any way to go.
    fn start_swing(&mut self, entity: usize, opens: bool) -> bool {
        let state = &mut self[entity];
        let Some(door) = &mut state.hinge else { return false };
        let pose = state.placement.local;
        let share = f32::from(opens);
        let position = door.closed.position + door.travel.position * share;
        let tidy = |change: Vec3| {
            Vec3::select(change.abs().cmplt(Vec3::splat(SAME_POSE)), Vec3::ZERO, change)
        };
        let slide = tidy(position - pose.position);
        let turn =
            tidy(the_short_way(door.closed.angles + door.travel.angles * share - pose.angles));
        door.opens_next = !opens;
        door.is_interrupted = false;
        if slide == Vec3::ZERO && turn == Vec3::ZERO {
            // Told to go where it still is, a door that has only just set off goes on.
            return false;
        }
        let turn_ms = door.time_ms(turn, door.travel.angles);
        let slide_ms = door.time_ms(slide, door.travel.position);
        let speed = state.keys.number("translate_speed").max(0.0);
        if speed > 0.0 && slide != Vec3::ZERO {
            door.full_time_ms = 0;
        }
        if turn != Vec3::ZERO {
            self.set_pace(entity, turn_ms, 0.0);
            self.begin_turn(entity, pose.angles + turn, true);
        }
        if slide != Vec3::ZERO {
            self.set_pace(entity, slide_ms, speed);
            self.begin_move(entity, position);
        }
        self.set_swing_state(entity, if opens { ToPos2 } else { ToPos1 });
        true
    }

    fn set_pace(&mut self, entity: usize, total_ms: i32, speed: f32) {
        if let Some(mover) = &mut self[entity].mover {
            mover.times.total_ms = total_ms;
            mover.speed = speed;
        }
    }

    /// Notices that both channels have arrived.
    pub fn settle_hinged_door(&mut self, entity: usize) {
        let (end, sound, key) = match self.hinge(entity).map(|door| door.state) {
            _ if !self[entity].placement.is_still() => return,
            Some(ToPos2) => (Pos2, "snd_opened", "trigger_when_opened"),
            Some(ToPos1) => (Pos1, "snd_close", "trigger_on_close"),
            _ => return,
        };
        self.set_swing_state(entity, end);
        if let Some(latched_at) = self[entity].hinge.as_mut().and_then(|it| it.latched_at.as_mut())
            && std::mem::replace(latched_at, end) == end
        {
            return;
        }
        self.play(entity, sound);
        self.start_timer(entity, 0);
        if self[entity].keys.flag(key) {
            self.fire_targets(entity);
        }
        if end == Pos1 && self.relations(entity).partner.is_none_or(|it| self.is_closed(it)) {
            self.set_portal(entity, self[entity].keys.flag("transparent"));
        }
        if end == Pos2 && self.is_handle(entity) {
            self.start_swing(entity, false);
            if let Some(door) = self.hinge(entity).and_then(|handle| handle.door)
                && self.relations(door).handles.first() == Some(&entity)
                && self.is_closed(door)
            {
                self.open_leaf(door, false);
            }
        }
    }

    fn set_portal(&mut self, entity: usize, is_open: bool) {
        let relations = self.relations(entity);
        if !relations.has_portal || self.hinge(entity).is_none_or(|it| it.is_portal_open == is_open)
        {
            return;
        }
        for owner in relations.partner.into_iter().chain([entity]) {
            if let Some(door) = &mut self[owner].hinge {
                door.is_portal_open = is_open;
            }
        }
        self.log(entity, LogKind::AreaPortal { is_open });
    }

    /// Nothing cancels these timers.
    fn start_timer(&mut self, entity: usize, delay_ms: i32) {
        let (key, event) = match self.hinge(entity).map(|door| door.state) {
            Some(Pos2) => ("auto_close_time", EntityEvent::Close),
            Some(Pos1) => ("auto_open_time", EntityEvent::Open),
            _ => return,
        };
        let seconds = self[entity].keys.number_or(key, -1.0);
        if seconds >= 0.0 {
            self.schedule(delay_ms + duration_ms(seconds), entity, event);
        }
    }

    /// Frobbing a handle frobs its door.
    pub fn activate_hinged_door(&mut self, entity: usize, cause: Cause) {
        let door = self.hinge(entity).and_then(|handle| handle.door);
        let entity = if cause == Cause::UseKey { door.unwrap_or(entity) } else { entity };
        self.log(entity, LogKind::Used(cause));
        self.toggle_hinged_door(entity);
    }

    /// A moving door stops, and goes back the next time.
    pub fn toggle_hinged_door(&mut self, entity: usize) {
        let Some(door) = self.hinge(entity) else { return };
        if door.state.is_between_ends() {
            if self[entity].keys.flag("interruptable") && !self.is_handle(entity) {
                self.interrupt(entity);
            }
        } else if door.opens_next {
            self.open_hinged_door(entity, true);
        } else {
            self.close_hinged_door(entity);
        }
    }

    /// A stop is not passed on to peers.
    fn interrupt(&mut self, entity: usize) {
        self.stop_moving(entity);
        self.stop_turning(entity);
        if let Some(door) = &mut self[entity].hinge {
            door.is_interrupted = true;
        }
        self.set_swing_state(entity, Rest);
    }

    /// Whether meeting the player is a block for this entity and all that is bound to it.
    pub fn never_pushes(&self, entity: usize) -> bool {
        self.hinge(entity).is_some() && !self[entity].keys.flag_or("push_player", true)
    }

    pub fn block_hinged_door(&mut self, entity: usize) {
        let is_moving = self.hinge(entity).is_some_and(|door| door.state.is_between_ends());
        if is_moving
            && self[entity].keys.flag_or("stop_when_blocked", true)
            && !self.is_handle(entity)
        {
            self.interrupt(entity);
        }
    }

    fn set_locked(&mut self, entity: usize, is_locked: bool) {
        let relations = self.relations(entity);
        let is_refused =
            is_locked && !relations.lock_peers.iter().all(|&peer| self.is_closed(peer));
        if is_refused {
            return self.note(entity, "cannot be locked while a lock peer is open");
        } else if self.is_handle(entity) {
            return;
        }
        for &owner in relations.lock_peers.iter().chain([&entity]) {
            if let Some(door) = &mut self[owner].hinge {
                door.is_locked = is_locked;
            }
        }
        let sound = if is_locked { "snd_lock" } else { "snd_unlock" };
        self.play(entity, sound);
        if !is_locked && self[entity].keys.flag_or("open_on_unlock", true) {
            self.schedule(duration_ms(NOMINAL_SECONDS), entity, EntityEvent::Toggle);
        }
    }

    pub fn hinged_door_event(&mut self, entity: usize, call: &EventCall<'_>) -> Option<Reply> {
        let door = self.hinge(entity)?;
        let is_locked = door.is_locked;
        match call.event.name.as_str() {
            "IsOpen" => return Some((door.state != Pos1).into()),
            "IsLocked" => return Some(is_locked.into()),
            "GetFractionalPosition" => {
                return Some(door.openness(self[entity].placement.local).into());
            }
            "Open" => self.open_hinged_door(entity, true),
            "Close" => self.close_hinged_door(entity),
            "Switch" if call.argument(0).float().trunc() == 0.0 => self.close_hinged_door(entity),
            "Switch" => self.open_hinged_door(entity, true),
            "ToggleOpen" | "Operate" => self.toggle_hinged_door(entity),
            "Lock" => self.set_locked(entity, true),
            "Unlock" => self.set_locked(entity, false),
            "ToggleLock" => {
                if !self.is_closed(entity) {
                    self.close_hinged_door(entity);
                }
                self.set_locked(entity, !is_locked);
            }
            _ => return None,
        }
        Some(Reply::NOTHING)
    }
}
