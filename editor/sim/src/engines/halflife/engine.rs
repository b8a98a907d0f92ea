//! Half-Life's level start and frames, and what they call on for each class.

use std::sync::Arc;

use glam::Vec3;
use jamb_assets::profile::Effect;

use super::state::{Class, Delayed, HalfLife, Think, Use, User};
use super::walk::{self, Volumes};
use crate::engine::Engine;
use crate::engines::edicts::{Clock, Context, EntryPoints, Physics, Server, Turn};
use crate::log::{Cause, Refusal};
use crate::math::Pose;
use crate::player::{Contacts, Player};
use crate::world::World;

const FRAME_MS: i32 = 10;
/// The engine keeps a mover's angles within ten turns.
const LARGEST_ANGLE: f32 = 3600.0;
const TRIGGER_STARTS_OFF: u32 = 2;
const WALL_STARTS_OFF: u32 = 1;
const CONVEYOR_NOT_SOLID: u32 = 2;
/// How often a train hurts what blocks it.
const CRUSH_INTERVAL: f32 = 0.5;

pub fn start(world: &mut World) -> Box<dyn Engine> {
    let mut server = Server::<HalfLife>::new(world);
    world.time_ms = -1000;
    server.run(world, |context| {
        context.clock.set(1.0);
        context.spawn();
        // The level settles in two long frames, during which its clock stands still.
        for _ in 0..2 {
            context.frame(0.1);
            context.clock.set(1.0);
        }
        while context.world.time_ms < 0 {
            context.world.time_ms += FRAME_MS;
            context.frame(Clock::EXACT_STEP);
        }
    });
    Box::new(server)
}

impl Physics for HalfLife {
    const FRAME_MS: i32 = FRAME_MS;

    fn pose_after(
        server: &Server<Self>,
        world: &World,
        body: usize,
        elapsed_ms: f64,
    ) -> Option<Pose> {
        Some(server.exact_pose_after(world, body, elapsed_ms))
    }

    fn step_player(server: &Server<Self>, player: &mut Player, world: &World) -> Contacts {
        walk::step(player, world, &Volumes::near(player, world, &server.edicts))
    }

    fn environment_damage(player: &Player, contacts: &Contacts, _time_ms: i32) -> i32 {
        walk::environment_damage(player, contacts)
    }
}

impl EntryPoints for Context<'_, HalfLife> {
    fn run_frame(&mut self) {
        self.frame(Clock::EXACT_STEP);
    }

    fn use_from_outside(&mut self, entity: usize, cause: Cause) {
        self.use_entity(entity, Use::toggle(cause, None));
    }

    fn use_facing(&mut self, entity: usize, yaw: f32) {
        let position = self.entity(entity).origin + self.entity(entity).local_bounds.centre();
        self.use_entity(entity, Use::toggle(Cause::Event, Some(User::StandIn { position, yaw })));
    }

    fn shoot(&mut self, entity: usize) {
        match self.level.mover_of(entity) {
            Some(mover) if mover.is_shootable && self.class(entity).is_some() => {
                self.work_button(entity, Use::by_player(Cause::Shot));
            }
            Some(_) => self.refuse(entity, Refusal::NotShootable),
            None => {}
        }
    }

    fn press_use_key(&mut self) {
        self.use_what_is_in_sight();
    }

    fn touch(&mut self, bodies_touched: &[usize]) {
        self.touch_all(bodies_touched, Self::is_in_trigger, Self::enter, Self::bump);
    }
}

impl Context<'_, HalfLife> {
    fn spawn(&mut self) {
        self.add_bodies();
        for &entity in Arc::clone(&self.edicts.members).iter() {
            let Some(class) = self.class(entity) else { continue };
            let mover = self.level.mover_of(entity);
            if mover.is_some() {
                self.edicts[entity].own_time = Some(0.0);
            }
            let keys = self.entity(entity).keys.keys();
            let starts_on = mover.is_some_and(|it| it.class.has(Effect::StartOn, &keys));
            match class {
                Class::Fan if self.mover(entity).is_on => self.after(entity, 1.5, Think::UseItself),
                // The game sets this timer by the level's clock, though it runs by the mover's.
                Class::Pendulum if starts_on => self.after(entity, 1.1, Think::UseItself),
                Class::Plat => self.spawn_plat(entity),
                Class::Train => self.spawn_train(entity),
                Class::Auto => self.after(entity, 0.1, Think::FireAuto),
                Class::MultiSource => self.after(entity, 0.1, Think::ListInputs),
                Class::Counter => {
                    let count = self.entity(entity).nonzero("count").unwrap_or(2.0);
                    self.edicts[entity].count = count as i32;
                }
                Class::Push | Class::Hurt => {
                    self.edicts[entity].is_off = self.has_flag(entity, TRIGGER_STARTS_OFF);
                }
                Class::WallToggle if self.has_flag(entity, WALL_STARTS_OFF) => {
                    self.edicts[entity].is_off = true;
                    self.set_present(entity, false);
                }
                Class::Conveyor if self.has_flag(entity, CONVEYOR_NOT_SOLID) => {
                    if let Some(body) = self.edicts[entity].body {
                        self.world.bodies[body].is_solid = false;
                    }
                }
                _ => {}
            }
        }
    }

    fn frame(&mut self, step: f64) {
        self.clock.step = step;
        for &entity in Arc::clone(&self.edicts.members).iter() {
            let turn = self.take_turn(entity);
            if self.edicts[entity].spin != Vec3::ZERO {
                self.set_angles(entity, self.pose(entity).angles.map(wrapped));
            }
            match turn {
                Turn::Think(think) => self.think(entity, think),
                Turn::Blocked => self.blocked(entity),
                Turn::Idle if self.class(entity) == Some(Class::Bobber) => self.sway(entity),
                Turn::Idle => {}
            }
        }
        self.run_delayed(Clock::reach_exactly, |context, delayed| match delayed {
            Delayed::Firing { source, made } => {
                context.fire_now(source, made);
                None
            }
            Delayed::ManagerCopy { manager, mut sequence } => {
                let due = context.run_sequence(manager, &mut sequence, None)?;
                Some((due, Delayed::ManagerCopy { manager, sequence }))
            }
        });
        self.clock.set(self.clock.now + step);
    }

    fn think(&mut self, entity: usize, think: Think) {
        match think {
            Think::Nothing => {}
            Think::Arrive => self.arrive(entity),
            Think::Return => match self.class(entity) {
                Some(Class::Door) => self.close_door(entity),
                Some(Class::Button) => self.release_button(entity),
                _ => self.send_plat(entity, false),
            },
            Think::UseItself => self.use_entity(entity, Use::by_entity(entity, None)),
            Think::SpinUp | Think::SpinDown => self.ramp_fan(entity, think),
            Think::KeepSpinning => self.hold_spin(entity, self.edicts[entity].spin),
            Think::Swing => self.swing(entity),
            Think::StopAtStart => self.stop_pendulum(entity, self.mover(entity).ends[0].angles),
            Think::LeaveCorner => self.leave_corner(entity),
            Think::FireAuto => self.relay(entity),
            Think::Manage => self.manage(entity),
            Think::ListInputs => self.list_inputs(entity),
        }
    }

    fn blocked(&mut self, entity: usize) {
        match self.class(entity) {
            Some(Class::Door) => self.door_blocked(entity),
            Some(Class::Plat) => self.plat_blocked(entity),
            Some(Class::Fan) => self.world.hurt_player(entity, self.mover(entity).damage),
            Some(Class::Pendulum) => self.pendulum(entity).last_tick = self.clock.time,
            Some(Class::Train) if !self.is_resting(entity) => {
                self.rest(entity, CRUSH_INTERVAL);
                self.world.hurt_player(entity, self.mover(entity).damage);
            }
            _ => {}
        }
    }

    fn bump(&mut self, entity: usize, is_new: bool) {
        match self.class(entity) {
            Some(Class::Door) => self.bump_door(entity, is_new),
            Some(Class::Button) => self.bump_button(entity, is_new),
            Some(Class::Fan) => self.bump_fan(entity),
            Some(Class::Pendulum) => self.bump_pendulum(entity),
            Some(Class::Conveyor) => self.ride_conveyor(entity),
            _ => {}
        }
    }
}

fn wrapped(degrees: f32) -> f32 {
    if degrees.abs() > LARGEST_ANGLE { degrees % LARGEST_ANGLE } else { degrees }
}
