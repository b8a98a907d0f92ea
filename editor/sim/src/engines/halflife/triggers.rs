//! Triggers, conveyors and the use key.

use glam::Vec3;
use jamb_assets::profile::{MoverKind, OpenedBy};

use super::rules::{PUSH_ONCE, push_of};
use super::state::{Class, HalfLife, Use, User};
use crate::engines::edicts::Context;
use crate::log::{Cause, LogKind, Refusal};
use crate::math::{Bounds, axes};

const NO_CLIENTS: u32 = 2;
const HURT_FIRES_ONCE: u32 = 1;
const HURT_NO_CLIENTS: u32 = 8;
/// `dmg` is for a whole second.
const HURT_INTERVAL: f32 = 0.5;
const CONVEYOR_ONLY_LOOKS: u32 = 1;
const USE_KEY_REACH: f32 = 64.0;
/// The cosine of the widest angle from the line of sight at which the use key finds something.
const USE_KEY_CONE: f32 = 0.7;

impl Context<'_, HalfLife> {
    pub(super) fn is_in_trigger(&self, entity: usize) -> bool {
        self.world.player_overlaps(entity, self.pose(entity))
    }

    pub(super) fn enter(&mut self, entity: usize, is_new: bool) {
        let takes_players = !self.has_flag(entity, NO_CLIENTS) && !self.is_locked(entity);
        match self.class(entity) {
            Some(Class::Plat) => self.enter_plat_field(entity),
            Some(Class::Door | Class::Button) if is_new => {
                self.use_entity(entity, Use::by_player(Cause::Approach));
            }
            Some(Class::Multiple | Class::Teleporter) if is_new && self.is_locked(entity) => {
                self.refuse(entity, Refusal::MasterIsOff);
            }
            Some(Class::Multiple) if takes_players => self.trigger(entity, Some(User::Player)),
            Some(Class::Teleporter) if takes_players => self.teleport_player(entity, 0.0, 0),
            Some(Class::Push) => self.push_player(entity, is_new),
            Some(Class::Hurt) if !self.has_flag(entity, HURT_NO_CLIENTS) => self.hurt(entity),
            _ => {}
        }
    }

    fn trigger(&mut self, entity: usize, user: Option<User>) {
        if self.is_resting(entity) {
            return;
        }
        self.fire(entity, Use::by_entity(entity, user));
        self.print_message(entity);
        let wait = self.entity(entity).nonzero("wait").unwrap_or(0.2);
        let repeats = self.entity(entity).class == "trigger_multiple" && wait > 0.0;
        self.rest(entity, if repeats { wait } else { f32::INFINITY });
    }

    pub(super) fn count_use(&mut self, counter: usize, made: Use) {
        self.edicts[counter].count = self.edicts[counter].count.saturating_sub(1);
        if self.edicts[counter].count == 0 && !self.is_locked(counter) {
            self.trigger(counter, made.user);
        }
    }

    fn push_player(&mut self, entity: usize, is_new: bool) {
        let push = push_of(self.entity(entity));
        let is_once = self.has_flag(entity, PUSH_ONCE);
        let Some(player) = &mut self.world.player else { return };
        if is_once {
            player.velocity += push;
            self.remove(entity);
        } else {
            *player.gait.next_drift.get_or_insert_default() += push;
        }
        if is_new {
            self.log(entity, LogKind::Launched);
        }
    }

    pub(super) fn ride_conveyor(&mut self, conveyor: usize) {
        let sign = if self.edicts[conveyor].is_off { -1.0 } else { 1.0 };
        let push = push_of(self.entity(conveyor)) * sign;
        if !self.has_flag(conveyor, CONVEYOR_ONLY_LOOKS)
            && let Some(player) = &mut self.world.player
            && player.ground == Some(conveyor)
        {
            *player.gait.next_drift.get_or_insert_default() += push;
        }
    }

    fn hurt(&mut self, entity: usize) {
        if !self.act_and_rest(entity, HURT_INTERVAL) {
            return;
        }
        let damage = self.entity(entity).number("dmg").unwrap_or(0.0) * HURT_INTERVAL;
        self.world.hurt_player(entity, damage as i32);
        if !self.has_flag(entity, HURT_FIRES_ONCE) || self.game.spent.insert(entity) {
            self.fire(entity, Use::by_entity(entity, Some(User::Player)));
        }
    }

    /// The box by which the game finds a brush entity. A turned one's is a cube about its hinge.
    fn search_box(&self, entity: usize) -> Bounds {
        let pose = self.pose(entity);
        let mut bounds = self.entity(entity).local_bounds;
        if pose.angles != Vec3::ZERO && self.mover(entity).is_solid {
            let reach = bounds.min.abs().max(bounds.max.abs()).max_element();
            bounds = Bounds::default().grown(Vec3::splat(reach));
        }
        bounds.moved(pose.position).grown(Vec3::ONE)
    }

    /// Where the game takes a mover's centre to be: half its size from that box's lowest corner.
    pub(super) fn nominal_centre(&self, entity: usize) -> Vec3 {
        self.search_box(entity).min + self.entity(entity).local_bounds.size() / 2.0
    }

    /// Uses whatever is within reach and nearest the line of sight, even through a wall.
    pub(super) fn use_what_is_in_sight(&mut self) {
        let Some(player) = &self.world.player else { return };
        let sight = axes(player.aim()).x_axis;
        let mut best = None;
        let mut best_cosine = USE_KEY_CONE;
        for mover in &self.level.movers {
            let is_button = mover.kind() == MoverKind::Button && !mover.has_health;
            if self.class(mover.entity).is_none()
                || !is_button && mover.opened_by != Some(OpenedBy::UseKey)
            {
                continue;
            }
            let bounds = self.search_box(mover.entity);
            let nearest = player.origin.max(bounds.min).min(bounds.max);
            let half_size = self.entity(mover.entity).local_bounds.size() / 2.0;
            let to_centre = self.nominal_centre(mover.entity) - player.eye();
            let to_box = to_centre - to_centre.max(-half_size).min(half_size);
            let cosine = to_box.normalize_or(Vec3::Z).dot(sight);
            if nearest.distance(player.origin) <= USE_KEY_REACH && cosine > best_cosine {
                best = Some(mover.entity);
                best_cosine = cosine;
            }
        }
        if let Some(entity) = best {
            self.use_entity(entity, Use::by_player(Cause::UseKey));
        } else if let Some(entity) = self.aim_use_key() {
            self.refuse(entity, Refusal::OutOfReach);
        }
    }
}
