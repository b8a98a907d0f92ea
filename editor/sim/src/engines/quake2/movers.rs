//! Quake II's movers: velocities integrated in 100 ms frames, steered by one timer each.
//!
//! Stored values are 32-bit floats and the frame length is 64-bit, as in the game: a rounding
//! residue can cost a door a whole frame.

use std::sync::Arc;

use glam::Vec3;
use jamb_assets::profile::{MoverKind, WhenOpen};

use crate::engine::Engine;
use crate::engines::common::logic::Logic;
use crate::engines::common::movers::{
    self, Movers, PLAT_LINGER_SECONDS, add_bodies, play, state_of,
};
use crate::engines::common::train::Route;
use crate::engines::common::{targets, touch};
use crate::level::{Level, Mover};
use crate::log::{Cause, LogKind, Refusal, Sound};
use crate::math::{Pose, unit};
use crate::mover_state::MoverState;
use crate::world::World;

const FRAME_MS: i32 = 100;
const FRAME_SECONDS: f64 = 0.1;
/// A timer runs when it is due within this many seconds.
const TIMER_SLACK: f64 = 0.001;
/// The level time of trace time 0.
const WARM_UP_MS: i32 = 1000;

#[derive(Clone)]
pub(crate) struct Quake2 {
    logic: Logic,
    actors: Arc<[usize]>,
    motions: Vec<Motion>,
    /// The leader whose team is taking its turn.
    turn: Option<usize>,
}

#[derive(Clone, Default)]
struct Motion {
    velocity: Vec3,
    angular_velocity: Vec3,
    /// A slider's direction, and how far it will have left after its whole frames.
    direction: Vec3,
    remaining: f32,
    /// In level seconds. 0 or less is no timer.
    due: f32,
    /// What the timer does. It outlives the timer.
    next: Stage,
    is_immune: bool,
    is_blocked: bool,
    /// Whether a plat or a train stands until it is used.
    is_held: bool,
    route: Option<Route>,
}

#[derive(Clone, Copy, Default)]
enum Stage {
    #[default]
    Begin,
    Finish,
    Arrive,
    Return,
}

impl Motion {
    fn is_moving(&self) -> bool {
        self.velocity != Vec3::ZERO || self.angular_velocity != Vec3::ZERO
    }

    fn stop(&mut self) {
        (self.velocity, self.angular_velocity) = (Vec3::ZERO, Vec3::ZERO);
    }

    /// Positions move in eighths, as the network carries them.
    fn after_frame(&self, pose: Pose) -> Pose {
        let step = (self.velocity * FRAME_SECONDS as f32 * 8.0).map(f32::round) * 0.125;
        let turn = self.angular_velocity * FRAME_SECONDS as f32;
        Pose { position: pose.position + step, angles: pose.angles + turn }
    }
}

impl Quake2 {
    pub fn spawn(world: &mut World) -> Self {
        let level = Arc::clone(&world.level);
        world.time_ms = -WARM_UP_MS;
        add_bodies(world);
        let logic = Logic::new(world).with_delay_and_message_keys();
        let spawn = |mover: &Mover| Motion {
            angular_velocity: if mover.is_on { mover.rate } else { Vec3::ZERO },
            is_held: mover.waits_for_use,
            ..Motion::default()
        };
        let motions = level.movers.iter().map(spawn).collect();
        let mut engine = Self { actors: logic.actors(&level), logic, motions, turn: None };
        (0..level.movers.len()).for_each(|index| engine.set_up(world, &level, index));
        while world.time_ms < 0 {
            world.time_ms += FRAME_MS;
            engine.run_frame(world);
        }
        engine
    }

    /// Raises a plat that waits to be used, and puts a train on its path.
    fn set_up(&mut self, world: &mut World, level: &Level, index: usize) {
        let mover = &level.movers[index];
        match mover.kind() {
            MoverKind::Plat if mover.waits_for_use => {
                world.bodies[index].set_pose(mover.ends[1]);
                world.set_state(index, MoverState::Pos2);
            }
            MoverKind::Train => match Route::begin(level, mover.entity) {
                Err(fault) => world.log(mover.entity, LogKind::Warning(fault.to_owned())),
                Ok(route) => {
                    world.bodies[index]
                        .set_pose(mover.pose_at_corner(&level.entities[route.corner()]));
                    self.motions[index].route = Some(route);
                    if !mover.waits_for_use {
                        self.set_timer(index, FRAME_SECONDS, Stage::Return);
                    }
                }
            },
            _ => {}
        }
    }

    /// Sends a plat down or a door shut, and a train on to its next corner.
    fn leave(&mut self, world: &mut World, level: &Level, index: usize) {
        match self.motions[index].route.as_mut().map(Route::go_on) {
            Some(Some(_)) => self.start(world, level, index, MoverState::Moving),
            None if level.movers[index].has_two_ends() => {
                self.start(world, level, index, MoverState::ToPos1)
            }
            _ => {}
        }
    }

    fn goal(&self, world: &World, index: usize) -> Pose {
        let mover = &world.level.movers[index];
        match &self.motions[index].route {
            Some(route) => mover.pose_at_corner(&world.level.entities[route.corner()]),
            None => mover.ends[usize::from(state_of(world, index) == MoverState::ToPos2)],
        }
    }

    fn now(&self) -> f64 {
        f64::from((f64::from(self.logic.now_ms / FRAME_MS) * FRAME_SECONDS) as f32)
    }

    fn set_timer(&mut self, index: usize, seconds: f64, next: Stage) {
        (self.motions[index].due, self.motions[index].next) = ((self.now() + seconds) as f32, next);
    }

    fn start(&mut self, world: &mut World, level: &Level, index: usize, state: MoverState) {
        let mover = &level.movers[index];
        world.set_state(index, state);
        if mover.leader == index {
            play(world, mover, Sound::Start);
        }
        let way = self.goal(world, index).position - world.bodies[index].pose().position;
        let motion = &mut self.motions[index];
        motion.stop();
        (motion.direction, motion.remaining) = (unit(way), way.length());
        motion.is_immune &= state != MoverState::ToPos1;
        if self.turn == Some(mover.leader) {
            self.run(world, level, index, Stage::Begin);
        } else {
            self.set_timer(index, FRAME_SECONDS, Stage::Begin);
        }
    }

    fn run(&mut self, world: &mut World, level: &Level, index: usize, stage: Stage) {
        let mover = &level.movers[index];
        let turn_left = self.goal(world, index).angles - world.bodies[index].pose().angles;
        let motion = &mut self.motions[index];
        let whole_frames = |seconds: f32| (f64::from(seconds) / FRAME_SECONDS).floor();
        match (stage, mover.kind() == MoverKind::HingedDoor) {
            (Stage::Begin, true) => {
                let seconds = turn_left.length() / mover.speed;
                if f64::from(seconds) < FRAME_SECONDS {
                    return self.run(world, level, index, Stage::Finish);
                }
                motion.angular_velocity = turn_left * (1.0 / seconds);
                self.set_timer(index, whole_frames(seconds) * FRAME_SECONDS, Stage::Finish);
            }
            (Stage::Begin, false) => {
                if f64::from(mover.speed) * FRAME_SECONDS >= f64::from(motion.remaining) {
                    return self.run(world, level, index, Stage::Finish);
                }
                motion.velocity = motion.direction * mover.speed;
                let frames = whole_frames(motion.remaining / mover.speed);
                let covered = f64::from(frames as f32 * mover.speed) * FRAME_SECONDS;
                motion.remaining = (f64::from(motion.remaining) - covered) as f32;
                self.set_timer(index, frames * FRAME_SECONDS, Stage::Finish);
            }
            (Stage::Finish, true) if turn_left != Vec3::ZERO => {
                motion.angular_velocity = turn_left * 10.0;
                self.set_timer(index, FRAME_SECONDS, Stage::Arrive);
            }
            (Stage::Finish, false) if motion.remaining != 0.0 => {
                motion.velocity =
                    motion.direction * (f64::from(motion.remaining) / FRAME_SECONDS) as f32;
                self.set_timer(index, FRAME_SECONDS, Stage::Arrive);
            }
            (Stage::Finish | Stage::Arrive, _) => self.arrive(world, level, index),
            (Stage::Return, _) => self.leave(world, level, index),
        }
    }

    fn arrive(&mut self, world: &mut World, level: &Level, index: usize) {
        let mover = &level.movers[index];
        self.motions[index].stop();
        if let Some(route) = &self.motions[index].route {
            // Always by the timer, so that corners in one place cannot recurse.
            return match level.entities[route.corner()].number("wait").unwrap_or(0.0) {
                ..0.0 => self.motions[index].is_held = true,
                seconds => self.set_timer(index, f64::from(seconds), Stage::Return),
            };
        }
        let is_open = matches!(state_of(world, index), MoverState::ToPos2 | MoverState::Pos2);
        world.set_state(index, if is_open { MoverState::Pos2 } else { MoverState::Pos1 });
        if mover.leader == index && mover.class.is_door() {
            play(world, mover, Sound::End);
        }
        if !is_open {
            for &target in level.targets_of(mover.entity).iter().filter(|_| mover.class.is_door()) {
                targets::set_area_portal(self, world, target, false);
            }
            return;
        }
        if mover.kind() == MoverKind::Button {
            targets::fire(self, world, mover.entity);
        }
        if mover.returns() {
            self.set_timer(index, f64::from(mover.wait_seconds), Stage::Return);
        }
    }

    fn open_door(&mut self, world: &mut World, level: &Level, index: usize) {
        let mover = &level.movers[index];
        match state_of(world, index) {
            MoverState::Pos1 | MoverState::ToPos1 => {
                self.start(world, level, index, MoverState::ToPos2);
                targets::fire(self, world, mover.entity);
            }
            MoverState::Pos2 if mover.wait_seconds >= 0.0 => {
                self.set_timer(index, f64::from(mover.wait_seconds), self.motions[index].next);
            }
            _ => {}
        }
    }

    fn drive_team(&mut self, world: &mut World, level: &Level, leader: &Mover, opens: bool) {
        for &member in leader.team.iter().filter(|&&member| level.movers[member].has_two_ends()) {
            if opens {
                self.open_door(world, level, member);
            } else {
                self.start(world, level, member, MoverState::ToPos1);
            }
        }
    }

    fn take_turn(&mut self, world: &mut World, level: &Level, index: usize) {
        let leader = &level.movers[index];
        let (place, mut moved) = (world.player_place(), Vec::new());
        let blocked = leader.team.iter().copied().find(|&member| {
            let (motion, pose) = (&self.motions[member], world.bodies[member].pose());
            if motion.is_moving() && world.player.is_some() {
                moved.push((member, pose));
            }
            motion.is_moving() && !world.push_body(member, motion.after_frame(pose))
        });
        let was_blocked = std::mem::replace(&mut self.motions[index].is_blocked, blocked.is_some());
        let Some(blocked) = blocked else {
            for &member in &leader.team {
                let Motion { due, next, .. } = self.motions[member];
                if due > 0.0 && f64::from(due) <= self.now() + TIMER_SLACK {
                    self.motions[member].due = 0.0;
                    self.run(world, level, member, next);
                }
            }
            return;
        };
        world.restore_player(place);
        moved.into_iter().for_each(|(member, pose)| world.bodies[member].set_pose(pose));
        for &member in &leader.team {
            if self.motions[member].due > 0.0 {
                self.motions[member].due += FRAME_SECONDS as f32;
            }
        }
        let mover = &level.movers[blocked];
        if !was_blocked {
            world.log(mover.entity, LogKind::Blocked);
        }
        world.hurt_player(mover.entity, mover.damage);
        if mover.backs_off() {
            world.log(leader.entity, LogKind::Used(Cause::Blocked));
            let was_closing = state_of(world, blocked) == MoverState::ToPos1;
            self.drive_team(world, level, leader, was_closing);
        }
    }

    fn drawn_pose(&self, world: &World, index: usize, elapsed_ms: f64) -> Pose {
        let pose = world.bodies[index].pose();
        if self.motions[world.level.movers[index].leader].is_blocked {
            return pose;
        }
        pose.blend(self.motions[index].after_frame(pose), elapsed_ms as f32 / FRAME_MS as f32)
    }
}

impl Engine for Quake2 {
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
            self.turn = level.entities[entity].mover;
            match self.turn {
                Some(index) if level.movers[index].leader == index => {
                    self.take_turn(world, &level, index);
                }
                Some(_) => {}
                None => targets::run_timer(self, world, entity),
            }
        }
        self.turn = None;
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

impl Movers for Quake2 {
    fn logic(&self) -> &Logic {
        &self.logic
    }

    fn logic_mut(&mut self) -> &mut Logic {
        &mut self.logic
    }

    fn use_mover(&mut self, world: &mut World, index: usize, cause: Cause) {
        let level = Arc::clone(&world.level);
        let (mover, state) = (&level.movers[index], state_of(world, index));
        if mover.class.is_door() && mover.leader != index {
            return world.log(mover.entity, LogKind::Refused(Refusal::NotTeamLeader));
        }
        if std::mem::take(&mut self.motions[index].is_held) {
            world.log(mover.entity, LogKind::Used(cause));
            return self.leave(world, &level, index);
        } else if mover.class.rules.named_waits_for_use && cause != Cause::Approach {
            return world.log(mover.entity, LogKind::Refused(Refusal::AlreadyStarted));
        }
        let is_opening = matches!(state, MoverState::ToPos2 | MoverState::Pos2);
        let closes = is_opening && mover.when_open == WhenOpen::Toggles;
        if closes || !is_opening {
            world.log(mover.entity, LogKind::Used(cause));
        }
        if mover.class.is_door() {
            self.drive_team(world, &level, mover, !closes);
        } else if !mover.has_two_ends() {
            let motion = &mut self.motions[index];
            motion.angular_velocity = if motion.is_moving() { Vec3::ZERO } else { mover.rate };
        } else if !is_opening {
            self.start(world, &level, index, MoverState::ToPos2);
        }
    }

    fn shoot_mover(&mut self, world: &mut World, index: usize) {
        let level = Arc::clone(&world.level);
        let mover = &level.movers[index];
        if self.motions[index].is_immune {
            return world.log(mover.entity, LogKind::Refused(Refusal::NotAtRest));
        }
        for &member in &level.movers[mover.leader].team {
            self.motions[member].is_immune = true;
        }
        self.use_mover(world, mover.leader, Cause::Shot);
    }

    fn touch_plat(&mut self, world: &mut World, index: usize) {
        if state_of(world, index) == MoverState::Pos2 && !self.motions[index].is_held {
            self.set_timer(index, f64::from(PLAT_LINGER_SECONDS), Stage::Return);
        }
    }
}
