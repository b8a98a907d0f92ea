//! Quake's level start and frames, and what they call on for each class.

use std::sync::Arc;

use jamb_assets::profile::OpenedBy;

use super::state::{Class, Quake, Think};
use super::walk;
use crate::engine::Engine;
use crate::engines::edicts::{Clock, Context, EntryPoints, Physics, Server, Turn};
use crate::log::{Cause, LogKind, Refusal};
use crate::math::Pose;
use crate::mover_state::MoverState;
use crate::player::{Contacts, Player};
use crate::world::World;

const FRAME_MS: i32 = 10;
/// The two long frames in which the game lets a new level settle.
const SETTLING_MS: i32 = 100;
/// How often a train or a secret door hurts what blocks it.
const CRUSH_INTERVAL: f32 = 0.5;

pub fn start(world: &mut World) -> Box<dyn Engine> {
    let mut server = Server::<Quake>::new(world);
    world.time_ms = -1000;
    server.run(world, |context| {
        context.clock.set(1.0);
        context.spawn();
        for _ in 0..2 {
            context.world.time_ms += SETTLING_MS;
            context.frame(0.1);
        }
        while context.world.time_ms < 0 {
            context.world.time_ms += FRAME_MS;
            context.frame(Clock::EXACT_STEP);
        }
    });
    Box::new(server)
}

impl Physics for Quake {
    const FRAME_MS: i32 = FRAME_MS;

    fn pose_after(
        server: &Server<Self>,
        world: &World,
        body: usize,
        elapsed_ms: f64,
    ) -> Option<Pose> {
        let is_carried = server.edicts.class(world.bodies[body].entity)
            == Some(Class::RotateObject)
            && world.bodies[body].state.is_some_and(MoverState::is_between_ends);
        (!is_carried).then(|| server.exact_pose_after(world, body, elapsed_ms))
    }

    fn step_player(_: &Server<Self>, player: &mut Player, world: &World) -> Contacts {
        walk::step(player, world)
    }

    fn environment_damage(player: &Player, contacts: &Contacts, time_ms: i32) -> i32 {
        walk::environment_damage(player, contacts, time_ms)
    }
}

impl EntryPoints for Context<'_, Quake> {
    fn run_frame(&mut self) {
        self.frame(Clock::EXACT_STEP);
    }

    fn use_from_outside(&mut self, entity: usize, cause: Cause) {
        self.use_entity(entity, cause);
    }

    fn shoot(&mut self, entity: usize) {
        let Some(class) = self.class(entity) else { return };
        let Some(mover) = self.level.mover_of(entity) else {
            if class == Class::Multiple && self.entity(entity).nonzero("health").is_some() {
                self.trigger(entity);
            }
            return;
        };
        if !mover.is_shootable {
            return self.refuse(entity, Refusal::NotShootable);
        } else if self.edicts[entity].is_immune {
            return self.refuse(entity, Refusal::NotAtRest);
        }
        if class != Class::SecretDoor {
            let leader = self.leader(entity);
            self.edicts[leader].is_immune = true;
        }
        self.use_entity(entity, Cause::Shot);
    }

    fn press_use_key(&mut self) {
        if let Some(entity) = self.aim_use_key() {
            self.use_entity(entity, Cause::UseKey);
        }
    }

    fn touch(&mut self, bodies_touched: &[usize]) {
        self.touch_all(bodies_touched, Self::is_in_trigger, Self::enter, Self::bump);
    }
}

impl Context<'_, Quake> {
    fn spawn(&mut self) {
        self.add_bodies();
        self.remove_other_skills();
        for &entity in Arc::clone(&self.edicts.members).iter() {
            let Some(class) = self.class(entity) else { continue };
            if self.level.mover_of(entity).is_some() {
                self.edicts[entity].own_time = Some(0.0);
            }
            match class {
                Class::Door => self.spawn_door(entity),
                Class::Plat => self.raise_waiting_plat(entity),
                Class::Train => self.after(entity, 0.1_f32, Think::FindPath),
                Class::Spinner => {
                    self.after(entity, f32::MAX, Think::Nothing);
                    if self.mover(entity).is_on {
                        self.edicts[entity].spin = self.mover(entity).rate;
                    }
                }
                Class::Counter => {
                    let count = self.entity(entity).nonzero("count").unwrap_or(2.0);
                    self.edicts[entity].count = count as i32;
                }
                Class::RotateObject | Class::MoveWall => self.spawn_part(entity, class),
                Class::RotateDoor | Class::RotateEntity => self.spawn_controller(entity, class),
                _ => {}
            }
        }
    }

    /// The level has linked the doors. The timer that does so in the game still starts each clock.
    fn spawn_door(&mut self, door: usize) {
        self.after(door, 0.1_f32, Think::Nothing);
        if let Some(other) = self.mover(door).crosses {
            let other = self.level.label(other);
            let text = format!("its chain touches {other}, which is in another: the game stops");
            self.log(door, LogKind::Error(text));
        }
    }

    fn frame(&mut self, step: f64) {
        self.clock.step = step;
        for &entity in Arc::clone(&self.edicts.members).iter() {
            match self.take_turn(entity) {
                Turn::Think(think) => self.think(entity, think),
                Turn::Blocked => self.blocked(entity),
                Turn::Idle if self.class(entity) == Some(Class::Swayer) => self.sway(entity),
                Turn::Idle => {}
            }
        }
        self.run_delayed(Clock::reach_exactly, |context, source| {
            context.fire_now(source);
            None
        });
        self.clock.set(self.clock.now + step);
    }

    fn think(&mut self, entity: usize, think: Think) {
        match think {
            Think::Nothing => {}
            Think::Arrive => self.arrive(entity),
            Think::Return => self.go_back(entity),
            Think::SecretLeg => self.start_secret_leg(entity),
            Think::FindPath => self.find_path(entity),
            Think::LeaveCorner => self.leave_corner(entity),
            Think::SwingDoor => self.swing_door(entity),
            Think::FinishSwing => self.finish_swing(entity),
            Think::LinkSpinner => self.link_spinner(entity),
            Think::Spin => self.spin(entity),
            Think::FollowLevelTime => self.follow_level_time(entity),
        }
    }

    fn arrive(&mut self, entity: usize) {
        self.snap_to_goal(entity);
        match self.class(entity) {
            Some(Class::Door) => self.door_arrived(entity),
            Some(Class::SecretDoor) => self.secret_door_arrived(entity),
            Some(Class::Button) => self.button_arrived(entity),
            Some(Class::Plat) => self.plat_arrived(entity),
            Some(Class::Train) => self.train_arrived(entity),
            _ => {}
        }
    }

    fn blocked(&mut self, entity: usize) {
        match self.class(entity) {
            Some(Class::Door) => self.door_blocked(entity),
            Some(Class::Plat) => self.plat_blocked(entity),
            Some(Class::MoveWall) => self.wall_blocked(entity),
            Some(Class::Train | Class::SecretDoor | Class::Spinner) if !self.is_resting(entity) => {
                self.rest(entity, CRUSH_INTERVAL);
                self.world.hurt_player(entity, self.mover(entity).damage);
            }
            _ => {}
        }
    }

    fn bump(&mut self, entity: usize, is_new: bool) {
        match self.class(entity) {
            Some(Class::Door) => self.bump_door(entity, is_new),
            Some(Class::SecretDoor) => self.bump_secret_door(entity, is_new),
            Some(Class::Button) if self.mover(entity).opened_by == Some(OpenedBy::Touch) => {
                self.press_button(entity, Cause::Touch);
            }
            Some(Class::Button) if is_new => self.explain_bump(entity),
            Some(Class::MoveWall) => self.bump_wall(entity),
            _ => {}
        }
    }
}
