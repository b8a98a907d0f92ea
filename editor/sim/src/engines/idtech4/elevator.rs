//! `func_elevator`: a mover that goes between floors and works their doors.

use glam::Vec3;

use super::context::Context;
use super::motion::duration_ms;
use super::queue::EntityEvent;
use crate::log::{Cause, LogKind, Refusal};
use crate::mover_state::MoverState::{ToPos1, ToPos2};

/// How long it waits before it looks at an open inner door again.
const RETRY_MS: i32 = 500;
const TOUCH_DELAY_MS: i32 = 250;
const TOUCH_INTERVAL_MS: i32 = 2000;

impl Context<'_> {
    fn floor_point(&self, entity: usize, floor: i32) -> Option<Vec3> {
        let key = format!("floorPos_{floor}");
        self[entity].keys.get(&key).map(|_| self[entity].keys.vector(&key))
    }

    /// In order.
    fn floors(&self, entity: usize) -> Vec<i32> {
        const PREFIX: &str = "floorPos_";
        let keys = self[entity].keys.with_prefix(PREFIX);
        let mut floors: Vec<_> =
            keys.filter_map(|(key, _)| key[PREFIX.len()..].parse().ok()).collect();
        floors.sort_unstable();
        floors
    }

    fn door_named_by(&self, entity: usize, key: &str) -> Option<usize> {
        self.named(self[entity].keys.text(key)).filter(|&door| self[door].door.is_some())
    }

    /// The inner door, and those of these floors.
    fn doors_for(&self, entity: usize, floors: &[i32]) -> Vec<usize> {
        let keys = floors.iter().map(|floor| format!("floorDoor_{floor}"));
        let keys = std::iter::once("innerdoor".to_owned()).chain(keys);
        keys.filter_map(|key| self.door_named_by(entity, &key)).collect()
    }

    fn is_inner_door_open(&self, entity: usize) -> bool {
        self.door_named_by(entity, "innerdoor").is_some_and(|door| self.is_door_open(door))
    }

    /// In the first frame.
    pub fn start_elevator(&mut self, entity: usize) {
        if let Some(door) = self.door_named_by(entity, "innerdoor") {
            self.bind_door_team(door, entity);
        }
        self.send_elevator(entity, self[entity].keys.number_or("floor", 1.0) as i32);
    }

    pub fn send_elevator(&mut self, entity: usize, floor: i32) {
        if self.floor_point(entity, floor).is_none() {
            return;
        } else if self.is_inner_door_open(entity) {
            return self.schedule(RETRY_MS, entity, EntityEvent::GoToFloor(floor));
        }
        for door in self.doors_for(entity, &self.floors(entity)) {
            self.enable_door(door, false);
            self.send_door(door, ToPos1);
        }
        if let Some(elevator) = &mut self[entity].elevator {
            elevator.pending_floor = Some(floor);
        }
    }

    /// Its turn in a frame, before it moves.
    pub fn run_elevator(&mut self, entity: usize) {
        if self.is_inner_door_open(entity) {
            return;
        }
        let Some(elevator) = &mut self[entity].elevator else { return };
        let Some(floor) = elevator.pending_floor.take() else { return };
        elevator.last_floor = std::mem::replace(&mut elevator.floor, floor);
        if let Some(point) = self.floor_point(entity, floor) {
            self.begin_move(entity, self.master_frame(entity).to_local(point));
        }
    }

    pub fn elevator_arrived(&mut self, entity: usize) {
        let Some(floor) = self[entity].elevator.as_ref().map(|it| it.floor) else { return };
        for door in self.doors_for(entity, &[floor]) {
            self.enable_door(door, true);
        }
        let keys = &self[entity].keys;
        if keys.number_or("pauseOnFloor", -1.0) as i32 == floor {
            self.schedule(duration_ms(keys.number("pauseTime")), entity, EntityEvent::Open);
        } else {
            self.open_elevator(entity);
        }
    }

    pub fn open_elevator(&mut self, entity: usize) {
        let Some(floor) = self[entity].elevator.as_ref().map(|it| it.floor) else { return };
        for door in self.doors_for(entity, &[floor]) {
            self.send_door(door, ToPos2);
        }
        let seconds = self[entity].keys.number("returnTime");
        let home = self[entity].keys.number("returnFloor") as i32;
        if seconds > 0.0 && home != floor {
            self.schedule(duration_ms(seconds), entity, EntityEvent::GoToFloor(home));
        }
    }

    /// Where an activation or a touch sends it, if anywhere.
    fn trigger_floor(&self, entity: usize) -> Option<i32> {
        let floor = self[entity].keys.number("triggerFloor") as i32;
        let is_elsewhere = self[entity].elevator.as_ref()?.floor != floor;
        (self[entity].keys.flag("trigger") && is_elsewhere).then_some(floor)
    }

    pub fn activate_elevator(&mut self, entity: usize, cause: Cause) {
        if let Some(floor) = self.trigger_floor(entity) {
            self.log(entity, LogKind::Used(cause));
            self.send_elevator(entity, floor);
        }
    }

    pub fn touch_elevator(&mut self, entity: usize) {
        let now_ms = self.engine.now_ms;
        let Some(floor) = self.trigger_floor(entity) else { return };
        let is_still = self[entity].placement.is_still();
        let Some(elevator) = &mut self[entity].elevator else { return };
        if is_still && now_ms >= elevator.touch_rests_until_ms {
            elevator.touch_rests_until_ms = now_ms + TOUCH_INTERVAL_MS;
            self.log(entity, LogKind::Used(Cause::Touch));
            self.schedule(TOUCH_DELAY_MS, entity, EntityEvent::GoToFloor(floor));
        }
    }

    /// The preview has no GUIs, so the use key stands for their `changefloor` to the next floor.
    pub fn press_elevator_panel(&mut self, entity: usize) {
        let Some(elevator) = self[entity].elevator.as_deref() else { return };
        let floors = self.floors(entity);
        let next = floors.iter().find(|&&floor| floor > elevator.floor).or(floors.first());
        if let Some(&floor) = next {
            self.change_floor(entity, floor);
        }
    }

    /// Works the GUI of the elevator that the player stands on, or else of the nearest, as if at
    /// its landing.
    pub fn choose_floor(&mut self, floor: i32) {
        let player = self.world.player.as_ref();
        let place = player.map_or(Vec3::ZERO, |player| player.origin);
        let ground = player.and_then(|player| player.ground);
        let mut carriers = std::iter::successors(ground, |&it| Some(self[it].binding?.master));
        let is_elevator =
            |&entity: &usize| self[entity].elevator.is_some() && !self[entity].is_removed;
        let distance = |entity: usize| {
            let stops =
                self.floors(entity).into_iter().filter_map(|it| self.floor_point(entity, it));
            stops.map(|stop| stop.distance(place)).fold(f32::INFINITY, f32::min)
        };
        let nearest = || {
            let all = (0..self.engine.entities.len()).filter(is_elevator);
            all.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
        };
        if let Some(entity) = carriers.find(is_elevator).or_else(nearest) {
            self.change_floor(entity, floor);
        }
    }

    /// A GUI's `changefloor`.
    fn change_floor(&mut self, entity: usize, floor: i32) {
        let Some(elevator) = self[entity].elevator.as_deref() else { return };
        if elevator.pending_floor.is_some() || !self[entity].placement.is_still() {
            self.log(entity, LogKind::Refused(Refusal::NotAtRest));
        } else if self.floor_point(entity, floor).is_none() {
            self.note(entity, format!("has no floor {floor}"));
        } else if elevator.floor == floor {
            for door in self.doors_for(entity, &[floor]) {
                self.send_door(door, ToPos2);
            }
        } else {
            self.note(entity, format!("is sent to floor {floor}, as its GUI would send it"));
            self.send_elevator(entity, floor);
        }
    }

    pub fn block_elevator(&mut self, entity: usize) {
        if let Some(floor) = self[entity].elevator.as_ref().map(|it| it.last_floor) {
            self.send_elevator(entity, floor);
        }
    }
}
