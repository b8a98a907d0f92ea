//! The Dark Mod's doors: movers that turn and slide between a closed and an open pose.

use glam::Vec3;
use jamb_script::{EventCall, Reply};

use super::context::{Context, EntityEvent};
use super::motion::{Motion, duration_ms, the_short_way};
use crate::log::{Cause, LogKind};
use crate::math::Pose;
use crate::mover_state::MoverState::{self, Pos1, Pos2, Rest, ToPos1, ToPos2};

#[derive(Clone, Debug)]
pub struct HingedDoor {
    /// In the master's frame.
    closed: Pose,
    /// From closed to open.
    travel: Pose,
    full_time_ms: i32,
    auto_close_seconds: f32,
    /// `Rest` is part of the way open.
    state: MoverState,
    opens_next: bool,
    is_locked: bool,
}

impl HingedDoor {
    /// 0 when closed, 1 when open. The turn tells, if there is one.
    fn openness(&self, pose: Pose) -> f32 {
        let (whole, done) = if self.travel.angles == Vec3::ZERO {
            (self.travel.position, pose.position - self.closed.position)
        } else {
            // Measured from half way, so that a door of 180 degrees is not taken for one of -180.
            let half = self.travel.angles / 2.0;
            (self.travel.angles, half + the_short_way(pose.angles - self.closed.angles - half))
        };
        if whole == Vec3::ZERO {
            f32::from(self.state == Pos2)
        } else {
            (done.dot(whole) / whole.length_squared()).clamp(0.0, 1.0)
        }
    }
}

impl Context<'_> {
    /// Runs once binds are made, since the poses are in the master's frame.
    pub fn hang_door(&mut self, entity: usize) {
        let (keys, closed) = (self[entity].keys.clone(), self[entity].placement.local);
        let Some(class) = self.world.level.profile.mover(keys.text("classname")) else { return };
        let swing = class.swing_angles.as_ref();
        let turn = swing.map_or(keys.vector("rotate"), |swing| {
            keys.vector_or(&swing.key, glam::DVec3::from(swing.default).as_vec3())
        });
        let travel = Pose {
            position: keys.vector(class.slide_key.as_deref().unwrap_or_default()),
            angles: the_short_way(turn),
        };
        let part =
            Pose { position: keys.vector("start_position"), angles: keys.vector("start_rotate") };
        let (state, offset) = match (part != Pose::default(), keys.flag("open")) {
            (true, _) => (Rest, part),
            (false, true) => (Pos2, travel),
            (false, false) => (Pos1, Pose::default()),
        };
        self[entity].hinge = Some(Box::new(HingedDoor {
            closed,
            travel,
            full_time_ms: duration_ms(keys.profile_number(class.speed.as_ref())),
            auto_close_seconds: keys.profile_number(class.wait.as_ref()),
            state,
            opens_next: state == Pos1 || (state == Rest && keys.flag("first_frob_open")),
            is_locked: keys.flag("locked"),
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
        self.start_timer(entity);
    }

    fn set_swing_state(&mut self, entity: usize, state: MoverState) {
        self[entity].hinge.iter_mut().for_each(|door| door.state = state);
        if let Some(body) = self[entity].body {
            self.world.set_state(body, state);
        }
    }

    /// Opens or closes from wherever it is, in the share of its time that is left.
    pub fn swing(&mut self, entity: usize, opens: bool) {
        let state = &mut self[entity];
        let (Some(door), Some(mover)) = (&mut state.hinge, &mut state.mover) else { return };
        let (pose, was_closed) = (state.placement.local, door.state == Pos1);
        let (heading, end) = if opens { (ToPos2, Pos2) } else { (ToPos1, Pos1) };
        if door.state == heading || door.state == end {
            return;
        } else if opens && door.is_locked {
            return self.note(entity, "is locked");
        }
        let (openness, wanted) = (door.openness(pose), f32::from(opens));
        let position = door.closed.position + door.travel.position * wanted;
        let rough = door.travel.angles * (wanted - openness);
        let turn = rough
            + the_short_way(door.closed.angles + door.travel.angles * wanted - pose.angles - rough);
        let angles = pose.angles + if door.travel.angles == Vec3::ZERO { Vec3::ZERO } else { turn };
        door.opens_next = !opens;
        mover.times.total_ms =
            (door.full_time_ms as f32 * (wanted - openness).abs()).round() as i32;
        mover.speed = state.keys.number("translate_speed").max(0.0);
        // `waitFor` waits for the channel commanded last, and a channel with no way to go would end that.
        if position == pose.position {
            self.begin_move(entity, position);
            self.begin_turn(entity, angles, true);
        } else {
            self.begin_turn(entity, angles, true);
            self.begin_move(entity, position);
        }
        self.cancel(entity, |entity_event| {
            matches!(entity_event, EntityEvent::Open | EntityEvent::Close)
        });
        self.set_swing_state(entity, heading);
        if was_closed && self[entity].keys.flag("trigger_on_open") {
            self.fire_targets(entity);
        }
    }

    /// Notices that both channels have arrived.
    pub fn settle_hinged_door(&mut self, entity: usize) {
        let (end, key) = match self[entity].hinge.as_ref().map(|door| door.state) {
            _ if !self[entity].placement.is_still() => return,
            Some(ToPos2) => (Pos2, "trigger_when_opened"),
            Some(ToPos1) => (Pos1, "trigger_on_close"),
            _ => return,
        };
        self.set_swing_state(entity, end);
        self.start_timer(entity);
        if self[entity].keys.flag(key) {
            self.fire_targets(entity);
        }
    }

    fn start_timer(&mut self, entity: usize) {
        let (seconds, entity_event) = match self[entity].hinge.as_deref() {
            Some(HingedDoor { state: Pos2, auto_close_seconds, .. }) => {
                (*auto_close_seconds, EntityEvent::Close)
            }
            Some(HingedDoor { state: Pos1, .. }) => {
                (self[entity].keys.number_or("auto_open_time", -1.0), EntityEvent::Open)
            }
            _ => return,
        };
        if seconds >= 0.0 {
            self.schedule(duration_ms(seconds), entity, entity_event);
        }
    }

    pub fn activate_hinged_door(&mut self, entity: usize, cause: Cause) {
        self.log(entity, LogKind::Used(cause));
        self.toggle_hinged_door(entity);
    }

    /// A moving door stops, and goes back the next time.
    fn toggle_hinged_door(&mut self, entity: usize) {
        let Some(door) = &self[entity].hinge else { return };
        if !door.state.is_between_ends() {
            self.swing(entity, door.opens_next);
        } else if self[entity].keys.flag_or("interruptable", true) {
            self.stop_moving(entity);
            self.stop_turning(entity);
            self.set_swing_state(entity, Rest);
        }
    }

    pub fn hinged_door_event(&mut self, entity: usize, call: &EventCall<'_>) -> Option<Reply> {
        let state = &mut self[entity];
        let door = state.hinge.as_mut()?;
        match call.event.name.as_str() {
            "IsOpen" => return Some((door.state != Pos1).into()),
            "IsLocked" => return Some(door.is_locked.into()),
            "GetFractionalPosition" => return Some(door.openness(state.placement.local).into()),
            "Open" => self.swing(entity, true),
            "Close" => self.swing(entity, false),
            "ToggleOpen" => self.toggle_hinged_door(entity),
            "Lock" => door.is_locked = true,
            "Unlock" => door.is_locked = false,
            "ToggleLock" => door.is_locked = !door.is_locked,
            _ => return None,
        }
        Some(Reply::NOTHING)
    }
}
