//! Triggers, timers, counters and walls that come and go.

use glam::Vec3;

use super::state::{Class, FRAME_SECONDS, Firing, Quake2, Think};
use crate::engines::edicts::Context;
use crate::log::{Cause, Cue, LogKind};
use crate::math::Bounds;

const NOT_PLAYER: u32 = 2;
const WAITS_FOR_USE: u32 = 4;
const PUSH_ONCE: u32 = 1;
const NO_MESSAGE: u32 = 1;
const TIMER_STARTS_ON: u32 = 1;
const HURT_STARTS_OFF: u32 = 1;
const HURT_TOGGLES: u32 = 2;
const HURT_SLOWLY: u32 = 16;
const WALL_SPAWNS: u32 = 1;
const WALL_TOGGLES: u32 = 2;
const WALL_STARTS_ON: u32 = 4;
const SHORTEST_ALWAYS_DELAY: f32 = 0.2;
/// About a teleporter's origin.
const TELEPORTER_FIELD: Bounds =
    Bounds { min: Vec3::new(-8.0, -8.0, 8.0), max: Vec3::new(8.0, 8.0, 24.0) };
/// The player is held still for this long at the exit.
const TELEPORT_HOLD_MS: i32 = 200;

impl Context<'_, Quake2> {
    pub(super) fn spawn_trigger(&mut self, entity: usize, class: Class) {
        let keys = self.entity(entity);
        let seconds = |key| keys.number(key).unwrap_or(0.0);
        match class {
            Class::Multiple => {
                // A `trigger_once` also takes the bit that this flag had at first.
                let mask =
                    if keys.class == "trigger_once" { WAITS_FOR_USE | 1 } else { WAITS_FOR_USE };
                self.edicts[entity].is_off = self.has_flag(entity, mask);
            }
            Class::Hurt => self.edicts[entity].is_off = self.has_flag(entity, HURT_STARTS_OFF),
            Class::AreaPortal => self.edicts[entity].is_off = true,
            Class::Counter => {
                self.edicts[entity].count = keys.nonzero("count").unwrap_or(2.0) as i32
            }
            Class::Always => {
                let delay = seconds("delay").max(SHORTEST_ALWAYS_DELAY);
                self.put_off(entity, delay, Firing { source: entity, key: "target" });
            }
            Class::Timer if self.has_flag(entity, TIMER_STARTS_ON) => {
                let wait = keys.nonzero("wait").unwrap_or(1.0);
                let first = 1.0 + seconds("pausetime") + seconds("delay") + wait;
                self.after(entity, first, Think::Tick);
            }
            Class::Wall
                if self.has_flag(entity, WALL_SPAWNS | WALL_TOGGLES)
                    && !self.has_flag(entity, WALL_STARTS_ON) =>
            {
                self.edicts[entity].is_off = true;
                self.set_present(entity, false);
            }
            _ => {}
        }
    }

    /// Quake II compares boxes, whatever the shape of a trigger's brushes.
    pub(super) fn is_in_trigger(&self, entity: usize) -> bool {
        let trigger = self.entity(entity);
        if self.class(entity) == Some(Class::Teleporter) {
            self.player_meets(TELEPORTER_FIELD.moved(trigger.origin))
        } else {
            trigger.has_model && self.player_meets(trigger.local_bounds.moved(trigger.origin))
        }
    }

    pub(super) fn enter(&mut self, entity: usize, is_new: bool) {
        let trigger = self.entity(entity);
        match self.class(entity) {
            Some(Class::Door | Class::Button) => {
                let rule = self.mover(entity).class.rules.field.as_ref();
                let seconds = rule.map_or(0.0, |rule| f32::from(rule.interval_ms) / 1000.0);
                if self.act_and_rest(entity, seconds) {
                    self.use_entity(entity, Cause::Approach);
                }
            }
            Some(Class::Plat) => self.enter_plat_field(entity),
            Some(Class::Multiple)
                if !self.has_flag(entity, NOT_PLAYER)
                    && self.player_faces(trigger.trigger_direction()) =>
            {
                self.trigger(entity);
            }
            Some(Class::Teleporter) => self.teleport_player(entity, 0.0, TELEPORT_HOLD_MS),
            Some(Class::Push) => {
                self.launch_player(entity, is_new);
                if self.has_flag(entity, PUSH_ONCE) {
                    self.remove(entity);
                }
            }
            Some(Class::Hurt) if !self.is_resting(entity) => {
                let is_slow = self.has_flag(entity, HURT_SLOWLY);
                self.rest(entity, if is_slow { 1.0 } else { FRAME_SECONDS as f32 });
                self.world.hurt_player(entity, trigger.nonzero("dmg").unwrap_or(5.0) as i32);
            }
            _ => {}
        }
    }

    /// Fires a `trigger_multiple` or one of its kind, unless it is resting or spent.
    pub(super) fn trigger(&mut self, entity: usize) {
        if self.is_resting(entity) {
            return;
        }
        self.fire(entity);
        let wait = self.entity(entity).nonzero("wait").unwrap_or(0.2);
        let repeats = self.entity(entity).class == "trigger_multiple" && wait > 0.0;
        self.rest(entity, if repeats { wait } else { f32::INFINITY });
    }

    pub(super) fn count_use(&mut self, counter: usize) {
        let left = self.edicts[counter].count.saturating_sub(1);
        self.edicts[counter].count = left;
        if left > 0 && !self.has_flag(counter, NO_MESSAGE) {
            self.log(counter, LogKind::Print(format!("{left} left")));
        } else if left == 0 {
            self.trigger(counter);
        }
    }

    pub(super) fn use_hurt(&mut self, entity: usize) {
        if self.has_flag(entity, HURT_TOGGLES) {
            self.edicts[entity].is_off ^= true;
        }
    }

    pub(super) fn use_timer(&mut self, timer: usize) {
        if self.edicts[timer].due != 0.0 {
            self.edicts[timer].due = 0.0;
        } else if let Some(delay) = self.entity(timer).nonzero("delay") {
            self.after(timer, delay, Think::Tick);
        } else {
            self.tick(timer);
        }
    }

    pub(super) fn tick(&mut self, timer: usize) {
        self.fire(timer);
        self.after(timer, self.entity(timer).nonzero("wait").unwrap_or(1.0), Think::Tick);
    }

    pub(super) fn use_wall(&mut self, wall: usize) {
        let appears = self.edicts[wall].is_off;
        if appears || self.has_flag(wall, WALL_TOGGLES | WALL_STARTS_ON) {
            self.edicts[wall].is_off = !appears;
            self.set_present(wall, appears);
            self.log(wall, LogKind::Cue(if appears { Cue::Show } else { Cue::Hide }));
        }
    }
}
