//! Triggers, counters and keys.

use glam::Vec3;

use super::state::{Class, GOLD_KEY, Quake};
use super::walk::HULL;
use crate::collision::{Contents, Sweep};
use crate::engines::edicts::Context;
use crate::log::{Cause, LogKind};

const NO_TOUCH: u32 = 1;
const PUSH_ONCE: u32 = 1;
const NO_MESSAGE: u32 = 1;
/// A named teleporter works for this long after each use.
const TELEPORTER_OPEN_SECONDS: f32 = 0.2;
const TELEPORT_SPEED: f32 = 300.0;
/// For this long after a teleport the player cannot back into it.
const TELEPORT_TIMER_MS: i32 = 700;
/// An item is picked up from this much further away than its box reaches.
const ITEM_REACH: f32 = 14.0;

impl Context<'_, Quake> {
    /// Quake compares boxes, whatever the shape of a trigger's brushes.
    pub(super) fn is_in_trigger(&self, entity: usize) -> bool {
        let origin = self.pose(entity).position;
        if !matches!(self.class(entity), Some(Class::Key(_))) {
            let trigger = self.entity(entity);
            return trigger.has_model && self.player_meets(trigger.drawn_bounds().moved(origin));
        }
        // A key has the player's box, and drops to the floor. The drop is traced only once the
        // player is above or below it.
        let reach = HULL.standing.grown(Vec3::new(ITEM_REACH, ITEM_REACH, -1.0));
        let start = origin + Vec3::Z * 6.0;
        let drop = Sweep {
            start,
            end: start - Vec3::Z * 256.0,
            extent: HULL.standing,
            stopped_by: Contents::stops_player,
        };
        self.player_meets(reach.moved(drop.start).union(reach.moved(drop.end))) && {
            let floor = self.world.sweep(&drop);
            !floor.is_free() && self.player_meets(reach.moved(drop.end_of(&floor)))
        }
    }

    pub(super) fn enter(&mut self, entity: usize, is_new: bool) {
        let trigger = self.entity(entity);
        match self.class(entity) {
            Some(Class::Door) => {
                let rule = self.mover(entity).class.rules.field.as_ref();
                let seconds = rule.map_or(0.0, |rule| f32::from(rule.interval_ms) / 1000.0);
                if self.act_and_rest(entity, seconds) {
                    self.use_door(entity, Cause::Approach);
                }
            }
            Some(Class::Button) => self.press_button(entity, Cause::Approach),
            Some(Class::Plat) => self.enter_plat_field(entity),
            Some(Class::Multiple)
                if !self.has_flag(entity, NO_TOUCH)
                    && trigger.nonzero("health").is_none()
                    && self.player_faces(trigger.trigger_direction()) =>
            {
                self.trigger(entity);
            }
            Some(Class::Teleporter)
                if self.text(entity, "targetname").is_none() || self.is_resting(entity) =>
            {
                self.fire(entity);
                self.teleport_player(entity, TELEPORT_SPEED, TELEPORT_TIMER_MS);
            }
            Some(Class::Push) => {
                self.launch_player(entity, is_new);
                if self.has_flag(entity, PUSH_ONCE) {
                    self.remove(entity);
                }
            }
            Some(Class::Hurt) if !self.is_resting(entity) => {
                self.rest(entity, 1.0);
                self.world.hurt_player(entity, trigger.nonzero("dmg").unwrap_or(5.0) as i32);
            }
            Some(Class::Key(key)) if self.game.keys & key == 0 => {
                self.game.keys |= key;
                let metal = if key == GOLD_KEY { "gold" } else { "silver" };
                self.log(entity, LogKind::Print(format!("Picked up the {metal} key")));
                self.remove(entity);
                self.fire(entity);
            }
            _ => {}
        }
    }

    /// Fires a `trigger_multiple` or one of its kind, unless it is resting or spent.
    pub(super) fn trigger(&mut self, entity: usize) {
        if self.is_resting(entity) {
            return;
        }
        let trigger = self.entity(entity);
        let wait = trigger.nonzero("wait").unwrap_or(0.2);
        let repeats = trigger.class == "trigger_multiple" && wait > 0.0;
        if trigger.class == "trigger_secret" && self.text(entity, "message").is_none() {
            self.log(entity, LogKind::Print("A secret is found".to_owned()));
        }
        self.fire(entity);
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

    /// For a teleporter, resting is being open.
    pub(super) fn open_teleporter(&mut self, teleporter: usize) {
        self.rest(teleporter, TELEPORTER_OPEN_SECONDS);
    }
}
