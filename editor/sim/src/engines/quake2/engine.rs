//! Quake II's level start and frames, and what they call on for each class.

use std::sync::Arc;

use glam::Vec3;

use super::state::{Class, FRAME_SECONDS, Quake2, Think};
use super::walk;
use crate::engine::Engine;
use crate::engines::edicts::{Clock, Context, EntryPoints, Physics, Server};
use crate::log::{Cause, LogKind, Refusal};
use crate::math::Pose;
use crate::mover_state::MoverState;
use crate::player::{Contacts, Player};
use crate::world::World;

const FRAME_MS: i32 = 100;
/// The level time of trace time 0.
const WARM_UP_MS: i32 = 1000;
const ROTATING_STOPS: u32 = 32;

pub fn start(world: &mut World) -> Box<dyn Engine> {
    let mut server = Server::<Quake2>::new(world);
    world.time_ms = -WARM_UP_MS;
    server.run(world, |context| {
        context.spawn();
        while context.world.time_ms < 0 {
            context.world.time_ms += FRAME_MS;
            context.run_frame();
        }
    });
    Box::new(server)
}

impl Physics for Quake2 {
    const FRAME_MS: i32 = FRAME_MS;

    fn pose_after(
        server: &Server<Self>,
        world: &World,
        body: usize,
        elapsed_ms: f64,
    ) -> Option<Pose> {
        let body = &world.bodies[body];
        let Some(mover) = world.level.mover_of(body.entity) else { return Some(body.pose()) };
        let leader = world.level.movers[mover.leader].entity;
        if server.edicts[leader].is_blocked || server.edicts.is_removed[leader] {
            return Some(body.pose());
        }
        let edict = &server.edicts[body.entity];
        let next = after_frame(body.pose(), edict.velocity, edict.spin);
        Some(body.pose().blend(next, elapsed_ms as f32 / FRAME_MS as f32))
    }

    fn step_player(_: &Server<Self>, player: &mut Player, world: &World) -> Contacts {
        walk::step(player, world)
    }

    fn environment_damage(player: &Player, contacts: &Contacts, time_ms: i32) -> i32 {
        walk::environment_damage(player, contacts, time_ms % FRAME_MS == 0)
    }
}

impl EntryPoints for Context<'_, Quake2> {
    fn run_frame(&mut self) {
        let frames = (self.world.time_ms + WARM_UP_MS) / FRAME_MS;
        self.clock.set(f64::from(frames) * FRAME_SECONDS);
        for &entity in Arc::clone(&self.edicts.members).iter() {
            self.game.turn = Some(entity);
            if self.level.mover_of(entity).is_none() {
                self.run_timer(entity);
            } else if self.leader(entity) == entity && !self.edicts.is_removed[entity] {
                self.move_team(entity);
            }
        }
        self.game.turn = None;
        self.run_delayed(Clock::reach_by_frame, |context, firing| {
            context.fire_now(firing, true);
            None
        });
    }

    fn use_from_outside(&mut self, entity: usize, cause: Cause) {
        self.use_entity(entity, cause);
    }

    fn shoot(&mut self, entity: usize) {
        let Some(mover) = self.level.mover_of(entity) else { return };
        if !mover.is_shootable {
            return self.refuse(entity, Refusal::NotShootable);
        } else if self.edicts[entity].is_immune {
            return self.refuse(entity, Refusal::NotAtRest);
        }
        for member in self.team(entity) {
            self.edicts[member].is_immune = true;
        }
        self.use_entity(self.leader(entity), Cause::Shot);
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

/// Positions move in eighths, as the network carries them.
fn after_frame(pose: Pose, velocity: Vec3, spin: Vec3) -> Pose {
    let step = (velocity * FRAME_SECONDS as f32 * 8.0).map(f32::round) * 0.125;
    Pose { position: pose.position + step, angles: pose.angles + spin * FRAME_SECONDS as f32 }
}

impl Context<'_, Quake2> {
    fn spawn(&mut self) {
        self.add_bodies();
        self.remove_other_skills();
        for &entity in Arc::clone(&self.edicts.members).iter() {
            match self.class(entity) {
                Some(Class::Plat) => self.raise_waiting_plat(entity),
                Some(Class::Train) => self.after(entity, FRAME_SECONDS, Think::FindPath),
                Some(Class::Rotating) if self.mover(entity).is_on => {
                    self.edicts[entity].spin = self.mover(entity).rate;
                }
                Some(class) => self.spawn_trigger(entity, class),
                None => {}
            }
        }
    }

    /// All move, or none does.
    fn move_team(&mut self, leader: usize) {
        let place = self.world.player_place();
        let mut moved = Vec::new();
        let blocked = self.team(leader).find(|&member| {
            self.edicts[member].is_moving() && {
                moved.push((member, self.pose(member)));
                !self.push_for_frame(member)
            }
        });
        let was_blocked = std::mem::replace(&mut self.edicts[leader].is_blocked, blocked.is_some());
        let Some(blocked) = blocked else {
            for member in self.team(leader) {
                self.run_timer(member);
            }
            return;
        };
        self.world.restore_player(place);
        for (member, pose) in moved {
            self.set_pose(member, pose);
        }
        for member in self.team(leader) {
            if self.edicts[member].due > 0.0 {
                self.edicts[member].due += FRAME_SECONDS as f32;
            }
        }
        if !was_blocked {
            self.log(blocked, LogKind::Blocked);
        }
        self.blocked(blocked);
    }

    /// Returns false if the player stops it. Buttons, and rotating brushes with a flag, push no one.
    fn push_for_frame(&mut self, entity: usize) -> bool {
        let edict = &self.edicts[entity];
        let Some(body) = edict.body else { return true };
        let pose = after_frame(self.pose(entity), edict.velocity, edict.spin);
        let is_gentle = match self.class(entity) {
            Some(Class::Rotating) => self.has_flag(entity, ROTATING_STOPS),
            class => class == Some(Class::Button),
        };
        let bystander = |world: &World| {
            world.player.as_ref().filter(|it| it.ground != Some(entity)).map(|it| it.origin)
        };
        let before = bystander(self.world);
        self.world.push_body(body, pose) && !(is_gentle && bystander(self.world) != before)
    }

    fn blocked(&mut self, entity: usize) {
        match self.class(entity) {
            Some(Class::Door) => self.door_blocked(entity),
            Some(Class::Plat) => self.plat_blocked(entity),
            Some(Class::Train) => self.train_blocked(entity),
            Some(Class::Rotating) => self.world.hurt_player(entity, self.mover(entity).damage),
            _ => {}
        }
    }

    fn run_timer(&mut self, entity: usize) {
        if self.edicts.is_removed[entity] || !self.clock.reach_by_frame(self.edicts[entity].due) {
            return;
        }
        self.edicts[entity].due = 0.0;
        match self.edicts[entity].think {
            Some(Think::Begin) => self.begin(entity),
            Some(Think::Accelerate) => self.accelerate(entity),
            Some(Think::Finish) => self.finish(entity),
            Some(Think::Arrive) => self.arrive(entity),
            Some(Think::Return) => self.set_off(entity, MoverState::ToPos1),
            Some(Think::FindPath) => self.find_path(entity),
            Some(Think::LeaveCorner) => self.leave_corner(entity),
            Some(Think::Tick) => self.tick(entity),
            None => {}
        }
    }

    fn bump(&mut self, entity: usize, is_new: bool) {
        match self.class(entity) {
            Some(Class::Door | Class::Button) => self.bump_mover(entity, is_new),
            Some(Class::Rotating) => self.bump_rotating(entity),
            _ => {}
        }
    }
}
