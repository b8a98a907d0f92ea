//! Quake's movers, whose moves are timed exactly.

use std::sync::Arc;

use glam::Vec3;
use jamb_assets::profile::{AreaPortal, Away, Effect, MoverKind, Reversal, WhenOpen};

use crate::engine::Engine;
use crate::engines::common::logic::Logic;
use crate::engines::common::movers::{
    self, Movers, PLAT_LINGER_SECONDS, add_bodies, play, state_of,
};
use crate::engines::common::train::Route;
use crate::engines::common::trajectory::{Curve, Trajectory};
use crate::engines::common::{targets, touch};
use crate::level::{Level, Mover, duration_ms};
use crate::log::{Cause, LogKind, Refusal, Sound};
use crate::math::{Pose, axes};
use crate::mover_state::MoverState;
use crate::world::World;

const FRAME_MS: i32 = 10;
/// The level time of trace time 0.
const WARM_UP_MS: i32 = 1000;
/// When trains set off and doors first match their teams.
const SET_UP_SECONDS: f32 = 0.1;
const LETHAL_DAMAGE: i32 = 99_999;

#[derive(Clone)]
pub(crate) struct Quake {
    logic: Logic,
    actors: Arc<[usize]>,
    motions: Vec<Motion>,
}

#[derive(Clone)]
struct Motion {
    trajectory: Trajectory,
    /// Whether its timer is still the one that it spawned with.
    awaits_set_up: bool,
    /// Whether it turns the other way than its keys say, to open away from the player.
    is_flipped: bool,
    is_blocked: bool,
    /// Whether a plat or a train stands until it is used.
    is_held: bool,
    route: Option<Route>,
}

impl Quake {
    pub fn spawn(world: &mut World) -> Self {
        let level = Arc::clone(&world.level);
        world.time_ms = -WARM_UP_MS;
        add_bodies(world);
        let logic = Logic::new(world).with_delay_and_message_keys();
        let mut engine = Self { actors: logic.actors(&level), logic, motions: Vec::new() };
        for (index, mover) in level.movers.iter().enumerate() {
            let awaits_set_up = mover.class.is_door() || mover.kind() == MoverKind::Train;
            if awaits_set_up {
                engine.logic.set_timer(mover.entity, SET_UP_SECONDS);
            }
            let trajectory = spawn_trajectory(&level, mover);
            engine.motions.push(Motion {
                trajectory,
                awaits_set_up,
                is_flipped: false,
                is_blocked: false,
                is_held: mover.waits_for_use,
                route: None,
            });
            engine.follow(world, index, trajectory);
            if mover.waits_for_use {
                engine.enter(world, index, MoverState::Pos2, 0);
            }
        }
        for level_time_ms in (0..=WARM_UP_MS).step_by(FRAME_MS as usize) {
            world.time_ms = level_time_ms - WARM_UP_MS;
            engine.run_frame(world);
        }
        engine
    }

    /// Puts a mover on a trajectory at once, whatever is in the way.
    fn follow(&mut self, world: &mut World, mover: usize, trajectory: Trajectory) {
        self.motions[mover].trajectory = trajectory;
        world.bodies[mover].set_pose(trajectory.at(f64::from(self.logic.now_ms)));
    }

    fn enter(&mut self, world: &mut World, index: usize, state: MoverState, start_ms: i32) {
        let mover = &world.level.movers[index];
        if !mover.has_two_ends() {
            return;
        }
        let [rest, mut open] = mover.ends;
        if self.motions[index].is_flipped {
            open.angles = rest.angles - (open.angles - rest.angles);
        }
        let trajectory = match state {
            MoverState::ToPos2 => Trajectory::between(rest, open, start_ms, mover.duration_ms),
            MoverState::ToPos1 => Trajectory::between(open, rest, start_ms, mover.duration_ms),
            MoverState::Pos2 => Trajectory::still(open),
            _ => Trajectory::still(rest),
        };
        self.follow(world, index, trajectory);
        world.set_state(index, state);
    }

    fn set_off(&mut self, world: &mut World, leader: &Mover, state: MoverState, start_ms: i32) {
        for &member in &leader.team {
            self.enter(world, member, state, start_ms);
        }
        play(world, leader, Sound::Start);
    }

    fn set_timer(&mut self, index: usize, mover: &Mover, seconds: f32) {
        self.motions[index].awaits_set_up = false;
        self.logic.set_timer(mover.entity, seconds);
    }

    fn use_two_ended(&mut self, world: &mut World, level: &Level, index: usize, cause: Cause) {
        let (leader, now_ms) = (&level.movers[index], self.logic.now_ms);
        let state = state_of(world, index);
        let (next, start_ms) = match (state, leader.when_open) {
            (MoverState::Pos1, _) => (MoverState::ToPos2, now_ms),
            (MoverState::Pos2, WhenOpen::Returns)
                if leader.class.rules.reversal == Reversal::Ignored =>
            {
                return world.log(leader.entity, LogKind::Refused(Refusal::NotAtRest));
            }
            (MoverState::Pos2, WhenOpen::Returns) => {
                return self.set_timer(index, leader, leader.wait_seconds);
            }
            (MoverState::Pos2, WhenOpen::Toggles) => (MoverState::ToPos1, now_ms),
            (MoverState::Pos2, WhenOpen::Stays) => {
                return world.log(leader.entity, LogKind::Refused(Refusal::StaysOpen));
            }
            _ if leader.reversal == Reversal::Ignored && cause != Cause::Blocked => {
                if cause != Cause::Approach {
                    world.log(leader.entity, LogKind::Refused(Refusal::NotAtRest));
                }
                return;
            }
            _ => {
                // The printed patch measures from a time that it never sets.
                let is_printed = leader.reversal == Reversal::Snap;
                let since_ms = if is_printed { 0 } else { self.motions[index].trajectory.start_ms };
                let left_ms = leader.duration_ms - leader.duration_ms.min(now_ms - since_ms);
                let is_opening = state == MoverState::ToPos2;
                (if is_opening { MoverState::ToPos1 } else { MoverState::ToPos2 }, now_ms - left_ms)
            }
        };
        world.log(leader.entity, LogKind::Used(cause));
        if state == MoverState::Pos1 {
            self.turn_away(world, level, leader, cause);
            log_area_portal(world, leader, true);
        }
        self.set_off(world, leader, next, start_ms);
        let noise = level.entities[leader.entity].keys.get("noise");
        if let Some(name) = noise.filter(|_| state == MoverState::Pos1) {
            play(world, leader, Sound::Named(name.to_owned()));
        }
    }

    /// Chooses which way each leaf of a closed team will swing.
    fn turn_away(&mut self, world: &World, level: &Level, leader: &Mover, cause: Cause) {
        let is_by_player = matches!(cause, Cause::Approach | Cause::Touch | Cause::UseKey);
        let player = world.player.as_ref().filter(|_| is_by_player && leader.opens_away);
        if player.is_none() && leader.class.rules.away == Away::WholeTeam {
            return;
        }
        let flips = |mover: &Mover| {
            let entity = &level.entities[mover.entity];
            let (player, swing) = (player?, mover.class.swing(&entity.keys.keys())?);
            let (axis, from_hinge) = (swing.axis.as_vec3(), player.origin - entity.origin);
            Some(if leader.class.rules.away == Away::Facing {
                axis == Vec3::Z && from_hinge.cross(axes(player.view).x_axis).z < 0.0
            } else {
                let heading = axis.cross(entity.local_bounds.centre()) * swing.degrees as f32;
                heading.dot(from_hinge) > 0.0
            })
        };
        for &member in &leader.team {
            let mover = &level.movers[member];
            let decider = match leader.class.rules.away {
                Away::WholeTeam => Some(leader),
                Away::FirstLeaf => Some(leader).filter(|_| mover.entity == leader.entity),
                Away::EachLeaf | Away::Facing => Some(mover),
            };
            self.motions[member].is_flipped =
                !mover.starts_open && decider.and_then(flips) == Some(true);
        }
    }

    fn move_team(&mut self, world: &mut World, level: &Level, index: usize) {
        let (leader, now_ms) = (&level.movers[index], self.logic.now_ms);
        let place = world.player_place();
        let is_blocked = leader.team.iter().any(|&member| {
            let trajectory = &self.motions[member].trajectory;
            let has_room = world.push_body(member, trajectory.at(f64::from(now_ms)));
            if !has_room && trajectory.is_sine() {
                world.hurt_player(level.movers[member].entity, LETHAL_DAMAGE);
            }
            !has_room && !trajectory.is_sine()
        });
        let was_blocked = std::mem::replace(&mut self.motions[index].is_blocked, is_blocked);
        if !is_blocked {
            for &member in &leader.team {
                if self.motions[member].trajectory.has_arrived(now_ms) {
                    self.arrive(world, level, member);
                }
            }
            return;
        }
        world.restore_player(place);
        for &member in &leader.team {
            let mut trajectory = self.motions[member].trajectory;
            trajectory.start_ms = trajectory.start_ms.saturating_add(FRAME_MS);
            self.follow(world, member, trajectory);
        }
        if !was_blocked {
            world.log(leader.entity, LogKind::Blocked);
        }
        world.hurt_player(leader.entity, leader.damage);
        if leader.backs_off() {
            self.use_two_ended(world, level, index, Cause::Blocked);
        }
    }

    fn arrive(&mut self, world: &mut World, level: &Level, index: usize) {
        let mover = &level.movers[index];
        if mover.kind() == MoverKind::Train {
            return self.leave_corner(world, level, index);
        }
        let is_open = state_of(world, index) == MoverState::ToPos2;
        self.enter(world, index, if is_open { MoverState::Pos2 } else { MoverState::Pos1 }, 0);
        play(world, mover, Sound::End);
        if is_open && mover.returns() {
            self.set_timer(index, mover, mover.wait_seconds);
        }
        if !is_open && mover.leader == index {
            log_area_portal(world, mover, false);
        }
        if is_open || mover.class.rules.fires_when_closed {
            targets::fire(self, world, mover.entity);
        }
    }

    fn run_timer(&mut self, world: &mut World, level: &Level, index: usize) {
        let (mover, now_ms) = (&level.movers[index], self.logic.now_ms);
        let is_set_up = std::mem::take(&mut self.motions[index].awaits_set_up);
        match (mover.kind(), is_set_up) {
            (MoverKind::Train, true) => match Route::begin(level, mover.entity) {
                Err(fault) => world.log(mover.entity, LogKind::Warning(fault.to_owned())),
                Ok(route) => {
                    self.motions[index].route = Some(route);
                    self.leave_corner(world, level, index);
                }
            },
            (MoverKind::Train, false) => self.start_leg(world, level, index),
            (_, true) => {
                let state = state_of(world, index);
                mover.team.iter().for_each(|&member| self.enter(world, member, state, now_ms));
            }
            (_, false) => self.set_off(world, mover, MoverState::ToPos1, now_ms),
        }
    }

    /// The train has reached the corner that it was heading for.
    fn leave_corner(&mut self, world: &mut World, level: &Level, index: usize) {
        let Some(number) = self.motions[index].route.as_ref().map(Route::corner) else {
            return;
        };
        let (train, corner) = (&level.movers[index], &level.entities[number]);
        self.follow(world, index, Trajectory::still(train.pose_at_corner(corner)));
        match corner.number("wait").filter(|seconds| *seconds != 0.0) {
            _ if self.motions[index].is_held => {}
            Some(..0.0) if train.class.rules.negative_wait_stays_open => {
                self.motions[index].is_held = true
            }
            Some(seconds) => self.set_timer(index, train, seconds.max(0.0)),
            None => self.start_leg(world, level, index),
        }
    }

    fn start_leg(&mut self, world: &mut World, level: &Level, index: usize) {
        let Some(route) = &mut self.motions[index].route else { return };
        let (train, from) = (&level.movers[index], &level.entities[route.corner()]);
        let Some(to) = route.go_on().map(|corner| &level.entities[corner]) else { return };
        let own_speed = from.number("speed").filter(|speed| *speed != 0.0);
        let speed = own_speed.unwrap_or(train.speed).max(1.0);
        let duration_ms = duration_ms((to.origin - from.origin).length(), speed);
        let leg = Trajectory::between(
            train.pose_at_corner(from),
            train.pose_at_corner(to),
            self.logic.now_ms,
            duration_ms,
        );
        self.follow(world, index, leg);
    }

    fn drawn_pose(&self, world: &World, index: usize, elapsed_ms: f64) -> Pose {
        let leader = &self.motions[world.level.movers[index].leader];
        if leader.trajectory.is_still() || leader.is_blocked {
            return world.bodies[index].pose();
        }
        self.motions[index].trajectory.at(f64::from(self.logic.now_ms) + elapsed_ms)
    }
}

impl Engine for Quake {
    fn boxed_clone(&self) -> Box<dyn Engine> {
        Box::new(self.clone())
    }

    fn frame_ms(&self) -> i32 {
        FRAME_MS
    }

    fn run_frame(&mut self, world: &mut World) {
        self.logic.now_ms = world.time_ms + WARM_UP_MS;
        let level = Arc::clone(&world.level);
        for &entity in Arc::clone(&self.actors).iter() {
            match level.entities[entity].mover {
                Some(index) if level.movers[index].leader == index => {
                    if !self.motions[index].trajectory.is_still() {
                        self.move_team(world, &level, index);
                    }
                    if self.logic.take_timer(entity) {
                        self.run_timer(world, &level, index);
                    }
                }
                Some(_) => {}
                None => targets::run_timer(self, world, entity),
            }
        }
        targets::run_delayed(self, world);
    }

    fn use_entity(&mut self, world: &mut World, entity: usize, cause: Cause) {
        targets::use_entity(self, world, entity, cause);
    }

    fn shoot(&mut self, world: &mut World, entity: usize) {
        movers::shoot(self, world, entity);
    }

    fn press_use_key(&mut self, world: &mut World) {
        movers::press_use_key(self, world);
    }

    fn touch(&mut self, world: &mut World, bodies_touched: &[usize]) {
        touch::touch_all(self, world, bodies_touched);
    }

    fn simulates(&self, world: &World, entity: usize) -> bool {
        world.level.entities[entity].mover.is_some() || self.logic.behaviour(entity).is_some()
    }

    fn pose_after(&self, world: &World, body: usize, elapsed_ms: f64) -> Option<Pose> {
        if body < world.level.movers.len() {
            Some(self.drawn_pose(world, body, elapsed_ms))
        } else {
            Some(world.bodies[body].pose())
        }
    }
}

impl Movers for Quake {
    fn logic(&self) -> &Logic {
        &self.logic
    }

    fn logic_mut(&mut self) -> &mut Logic {
        &mut self.logic
    }

    fn use_mover(&mut self, world: &mut World, index: usize, cause: Cause) {
        let level = Arc::clone(&world.level);
        let index = level.movers[index].leader;
        let (mover, mut trajectory) = (&level.movers[index], self.motions[index].trajectory);
        if std::mem::take(&mut self.motions[index].is_held) {
            world.log(mover.entity, LogKind::Used(cause));
            return match mover.kind() {
                MoverKind::Train => self.start_leg(world, &level, index),
                _ => self.set_off(world, mover, MoverState::ToPos1, self.logic.now_ms),
            };
        } else if mover.class.rules.named_waits_for_use && cause != Cause::Approach {
            return world.log(mover.entity, LogKind::Refused(Refusal::AlreadyStarted));
        }
        if mover.has_two_ends() {
            return self.use_two_ended(world, &level, index, cause);
        }
        if mover.class.offers(Effect::StartOn) {
            let base = world.bodies[index].pose();
            let angles = if trajectory.is_still() {
                Curve::Endless { rate: mover.rate }
            } else {
                Curve::Still
            };
            world.log(mover.entity, LogKind::Used(cause));
            trajectory =
                Trajectory { angles, start_ms: self.logic.now_ms, ..Trajectory::still(base) };
        } else if mover.kind() == MoverKind::Train {
            let text = "a use sends a train back along its leg, which is not previewed";
            return world.log(mover.entity, LogKind::Note(text.to_owned()));
        } else {
            let text = "a use makes this class jump to 0 0 0";
            world.log(mover.entity, LogKind::Warning(text.to_owned()));
            (trajectory.base.position, trajectory.position) = (Vec3::ZERO, Curve::Still);
        }
        self.follow(world, index, trajectory);
    }

    fn shoot_mover(&mut self, world: &mut World, index: usize) {
        if state_of(world, index) == MoverState::Pos1 {
            self.use_mover(world, index, Cause::Shot);
        } else {
            world.log(world.bodies[index].entity, LogKind::Refused(Refusal::NotAtRest));
        }
    }

    fn touch_plat(&mut self, world: &mut World, index: usize) {
        if state_of(world, index) == MoverState::Pos2 && !self.motions[index].is_held {
            self.set_timer(index, &world.level.movers[index], PLAT_LINGER_SECONDS);
        }
    }
}

fn spawn_trajectory(level: &Level, mover: &Mover) -> Trajectory {
    let entity = &level.entities[mover.entity];
    let rest = Trajectory::still(mover.ends[0]);
    let sine = Curve::Sine { reach: mover.rate, period_ms: mover.duration_ms };
    let start_ms = (mover.duration_ms as f32 * entity.number("phase").unwrap_or(0.0)) as i32;
    match mover.kind() {
        MoverKind::Rotating if mover.is_on => {
            Trajectory { angles: Curve::Endless { rate: mover.rate }, ..rest }
        }
        MoverKind::Bobbing => Trajectory { position: sine, start_ms, ..rest },
        MoverKind::Pendulum => Trajectory { angles: sine, start_ms, ..rest },
        _ => rest,
    }
}

fn log_area_portal(world: &mut World, leader: &Mover, is_open: bool) {
    if leader.class.is_door()
        && world.level.profile.area_portal == AreaPortal::WorldBrush
        && *world.level.entities[leader.entity].touches_area_portal
    {
        world.log(leader.entity, LogKind::AreaPortal { is_open });
    }
}
