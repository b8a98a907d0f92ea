//! What the player sets off by touching, shooting and pressing the use key.

use std::sync::Arc;

use jamb_assets::profile::{Effect, MoverKind, OpenedBy, Shots, TeamMotion, UseKeyReach, WhenOpen};

use super::state::{Game, User};
use crate::collision::{Contents, Sweep};
use crate::level::{Behaviour, Mover};
use crate::log::{Cause, LogKind, Refusal};
use crate::math::{Bounds, Pose, axes};
use crate::mover_state::MoverState::{Pos1, Pos2, ToPos1, ToPos2};
use crate::player::Side;

/// A plat that a player stands on leaves the top this long after they step off.
const PLAT_LINGER_SECONDS: f32 = 1.0;

impl Game<'_> {
    pub(super) fn touch(&mut self, bodies_touched: &[usize]) {
        let spawned = Arc::clone(&self.engine.spawned);
        // All are found before any acts, since a teleporter moves the player.
        let touching: Vec<_> =
            spawned.volumes.iter().copied().filter(|&entity| self.is_in_volume(entity)).collect();
        let before = std::mem::take(&mut self.engine.touching);
        for &entity in &touching {
            let is_new = !before.contains(&entity);
            match self.level.entities[entity].mover {
                Some(index) => self.enter_field(index, is_new),
                None => self.enter_trigger(entity, is_new),
            }
        }
        for &entity in bodies_touched {
            if let Some(index) = self.level.entities[entity].mover {
                self.touch_mover(index, !self.engine.pressing.contains(&entity));
            }
        }
        self.engine.touching = touching;
        bodies_touched.clone_into(&mut self.engine.pressing);
    }

    fn is_in_volume(&self, entity: usize) -> bool {
        let source = &self.level.entities[entity];
        let Some(player) = &self.world.player else { return false };
        if self.engine.entities[entity].is_spent {
            return false;
        }
        let Some(index) = source.mover else {
            return self.world.player_overlaps(entity, Pose::at(source.origin));
        };
        let Some(mut field) = self.mover(index).field else { return false };
        if let Some(parent) = self.engine.spawned.parents[index] {
            let body = &self.world.bodies[parent];
            let arm = field.centre() - self.level.entities[body.entity].origin;
            let centre = body.pose().position + axes(body.pose().angles) * arm;
            field = field.moved(centre - field.centre());
        }
        field.touches(&player.world_box())
    }

    fn enter_field(&mut self, index: usize, is_new: bool) {
        let leader = self.mover(index);
        let rules = &leader.class.rules;
        if leader.opened_by != Some(OpenedBy::Approach) {
            return;
        }
        let state = if rules.team == TeamMotion::Independent {
            self.group_state(index)
        } else {
            self.state(index)
        };
        let field = rules.field.as_ref();
        let interval_ms = field.map_or(0, |field| i32::from(field.interval_ms));
        let now_ms = self.now_ms();
        let is_used = match state {
            _ if interval_ms > 0 => now_ms >= self.entity(leader.entity).field_rests_until_ms,
            Pos1 => true,
            _ if leader.kind() == MoverKind::Plat => false,
            Pos2 => leader.when_open != WhenOpen::Stays,
            ToPos1 => field.is_none_or(|field| !field.ignored_while_closing),
            _ => false,
        };
        if !is_used {
            return;
        }
        self.entity(leader.entity).field_rests_until_ms = now_ms + interval_ms;
        let logged = self.world.log.len();
        self.use_mover(index, Cause::Approach, User::Player);
        // A door is used in every step of standing near it. Its refusal is worth one line.
        let is_refusal = |kind: &LogKind| matches!(kind, LogKind::Refused(_));
        if !is_new && self.world.log.get(logged).is_some_and(|entry| is_refusal(&entry.kind)) {
            self.world.log.remove(logged);
        }
    }

    fn enter_trigger(&mut self, entity: usize, is_new: bool) {
        let state = *self.entity(entity);
        if state.is_disabled {
            return;
        }
        match self.behaviour(entity) {
            Some(Behaviour::Multiple { .. }) if is_new && self.is_for_other_side(entity) => {
                self.refuse(entity, Refusal::WrongSide);
            }
            Some(Behaviour::Multiple { .. }) if self.is_for_other_side(entity) => {}
            Some(Behaviour::Multiple { wait_seconds } | Behaviour::Sensor { wait_seconds }) => {
                self.trigger(entity, wait_seconds, User::Player);
            }
            Some(Behaviour::Push { velocity }) => {
                if let Some(player) = &mut self.world.player {
                    player.velocity = velocity;
                }
                if is_new {
                    self.world.log(entity, LogKind::Launched);
                }
            }
            Some(Behaviour::Teleport { destination, is_for_spectators: false }) => {
                self.teleport(entity, destination);
            }
            Some(Behaviour::Hurt { damage, interval_ms }) if state.due_ms <= 0 => {
                self.set_timer(entity, interval_ms as f32 / 1000.0);
                self.world.hurt_player(entity, damage);
            }
            _ => {}
        }
    }

    fn touch_mover(&mut self, index: usize, is_new: bool) {
        let mover = self.mover(index);
        let leader = self.mover(mover.leader);
        let holds_plat = mover.kind() == MoverKind::Plat
            && !self.motion(index).is_held
            && !mover.has(Effect::IgnoresRider, &self.level.entities[mover.entity]);
        if holds_plat && self.state(index) == Pos2 {
            self.set_timer(mover.entity, PLAT_LINGER_SECONDS);
        }
        if !mover.has_two_ends() || self.state(index) != Pos1 {
            return;
        }
        let refusal = match leader.opened_by {
            Some(OpenedBy::Touch) => return self.use_mover(index, Cause::Touch, User::Player),
            Some(OpenedBy::Approach) => return,
            Some(OpenedBy::UseKey) => Refusal::NeedsUseKey,
            None => awaited(leader),
        };
        if is_new {
            self.refuse(mover.entity, refusal);
        }
    }

    /// One shot, in a game where `health` may take several.
    pub(super) fn hit(&mut self, entity: usize) {
        let level = self.level;
        let mover = level.mover_of(entity).filter(|mover| mover.is_shootable);
        let (Some(damage), Some(mover)) = (level.profile.server.shot_damage, mover) else {
            return self.shoot(entity);
        };
        if self.entity(entity).is_immune {
            return self.refuse(entity, Refusal::NotShootable);
        }
        let health = level.entities[entity].number("health").unwrap_or(0.0) as i32;
        let state = self.entity(entity);
        state.damage_taken = state.damage_taken.saturating_add(damage.into());
        let left = health.saturating_sub(state.damage_taken);
        if left > 0 {
            return self.world.log(entity, LogKind::Note(format!("has {left} health left")));
        }
        state.damage_taken = 0;
        state.is_immune = mover.wait_seconds < 0.0;
        self.shoot(entity);
    }

    /// Whether a trigger's flags are for the side that the player is not on.
    fn is_for_other_side(&self, trigger: usize) -> bool {
        const AXIS_ONLY: u32 = 1;
        const ALLIES_ONLY: u32 = 2;
        let wanted = match self.level.entities[trigger].keys.spawnflags() {
            _ if self.level.profile.server.axis_start.is_none() => return false,
            flags if flags & AXIS_ONLY != 0 => Side::Axis,
            flags if flags & ALLIES_ONLY != 0 => Side::Allies,
            _ => return false,
        };
        self.world.player.as_ref().is_some_and(|player| player.side != wanted)
    }

    pub(super) fn shoot(&mut self, entity: usize) {
        let Some(index) = self.level.entities[entity].mover else { return };
        let mover = self.mover(index);
        let toggles =
            mover.class.rules.shots == Shots::AlsoToggle && mover.when_open == WhenOpen::Toggles;
        if !mover.is_shootable {
            return self.refuse(entity, Refusal::NotShootable);
        } else if self.state(index) != Pos1 && !toggles {
            return self.refuse(entity, Refusal::NotAtRest);
        }
        self.use_mover(index, Cause::Shot, self.event_user());
    }

    pub(super) fn press_use_key(&mut self) {
        let level = self.level;
        let use_key = level.profile.server.use_key;
        if use_key.measured == UseKeyReach::ByField {
            let is_near = |mover: &&Mover| mover.class.is_door() && self.is_in_volume(mover.entity);
            let near: Vec<_> = level.movers.iter().filter(is_near).collect();
            for door in &near {
                self.use_mover(door.leader, Cause::UseKey, User::Player);
            }
            if !near.is_empty() {
                return;
            }
        }
        let Some(entity) = self.within_reach() else { return };
        let Some(index) = level.entities[entity].mover else { return };
        let mover = self.mover(index);
        let leader = self.mover(mover.leader);
        let rules = &leader.class.rules;
        let is_near_origin = self.world.player.as_ref().is_some_and(|player| {
            player.origin.distance(level.entities[entity].origin) < f32::from(use_key.reach)
        });
        let refusal = match leader.opened_by {
            _ if rules.is_tried => return self.try_door(index, Cause::UseKey, User::Player),
            None if leader.has_two_ends() => awaited(leader),
            Some(OpenedBy::UseKey) if use_key.measured == UseKeyReach::ByField => return,
            Some(OpenedBy::UseKey) if use_key.fails_near_origin && is_near_origin => {
                Refusal::OriginTooNear
            }
            Some(OpenedBy::UseKey)
                if rules.use_key_waits_for_rest && self.state(index).is_between_ends() =>
            {
                Refusal::NotAtRest
            }
            Some(OpenedBy::UseKey) if rules.use_key_only_opens && self.state(index) == Pos2 => {
                Refusal::NeedsTrigger
            }
            Some(OpenedBy::UseKey) => return self.use_as_key_would(index, Cause::UseKey),
            _ => Refusal::IgnoresUseKey,
        };
        self.refuse(entity, refusal);
    }

    /// Where members move by themselves, the key neither reverses an opening door nor works a
    /// button that is not at rest.
    pub(super) fn use_as_key_would(&mut self, index: usize, cause: Cause) {
        let mover = self.mover(index);
        if mover.class.rules.team == TeamMotion::Independent {
            if !mover.has(Effect::OpenByUseKey, &self.level.entities[mover.entity]) {
                return self.refuse(mover.entity, Refusal::IgnoresUseKey);
            }
            let state = self.group_state(mover.leader);
            if state == ToPos2 || state != Pos1 && !mover.class.is_door() {
                return self.refuse(mover.entity, Refusal::NotAtRest);
            }
        }
        self.use_mover(index, cause, User::Player);
    }

    /// The entity on the line of sight, if the use key reaches it.
    fn within_reach(&self) -> Option<usize> {
        let use_key = self.level.profile.server.use_key;
        let reach = f32::from(use_key.reach);
        if use_key.measured != UseKeyReach::FromOrigin {
            return self.world.aimed_at(reach);
        }
        let player = self.world.player.as_ref()?;
        let start = player.eye();
        let end = start + axes(player.aim()).x_axis * (reach + start.distance(player.origin));
        let sweep =
            Sweep { start, end, extent: Bounds::default(), stopped_by: Contents::stops_shots };
        let hit = self.world.sweep(&sweep);
        (hit.entity != 0 && sweep.end_of(&hit).distance(player.origin) <= reach)
            .then_some(hit.entity)
    }
}

/// What a mover that no player can work is waiting for.
fn awaited(leader: &Mover) -> Refusal {
    if leader.is_locked {
        Refusal::Locked
    } else if leader.is_shootable {
        Refusal::NeedsShot
    } else {
        Refusal::NeedsTrigger
    }
}
