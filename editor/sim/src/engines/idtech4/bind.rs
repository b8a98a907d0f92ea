//! Binds, and the events that read or set where an entity is.

use glam::Vec3;
use jamb_script::{EventCall, Reply, Run};

use super::context::Context;
use super::entity::{Binding, Frame, Placement, compose};
use super::motion::{Motion, angles_of};
use super::queue::EntityEvent;
use super::spawn::spawn_frame;
use crate::math::{Bounds, Pose, axes};
use crate::player::LEG_LENGTH;

/// What the game answers for the distance to nothing.
const DISTANCE_TO_NOTHING: f32 = 262_144.0;

impl Context<'_> {
    pub fn master_frame(&self, entity: usize) -> Frame {
        self[entity].binding.map_or(Frame::WORLD, |binding| self[binding.master].placement.world)
    }

    /// Keeps the world pose. Binding to the world only unbinds.
    pub fn bind(&mut self, entity: usize, master: usize, turns_too: bool) {
        let mut ancestors = std::iter::successors(Some(master), |&at| {
            self[at].binding.map(|binding| binding.master)
        });
        if ancestors.any(|ancestor| ancestor == entity) {
            return self.fail("Tried to bind an object to itself.");
        }
        self.unbind(entity);
        if master == 0 {
            return;
        }
        let frame = self[master].placement.world;
        self[master].followers.push(entity);
        let follower = &mut self[entity];
        follower.binding = Some(Binding { master, turns_too });
        let placement = &mut follower.placement;
        let own = if turns_too {
            frame.axes.transpose() * placement.world.axes
        } else {
            placement.world.axes
        };
        placement.local =
            Pose { position: frame.to_local(placement.world.origin), angles: angles_of(own) };
        (placement.travel.from, placement.turn.from) =
            (placement.local.position, placement.local.angles);
        self.carry_door_ends(entity, |end| frame.to_local(end));
    }

    /// Keeps the world pose, and stops any motion.
    pub fn unbind(&mut self, entity: usize) {
        let frame = self.master_frame(entity);
        let Some(binding) = self[entity].binding.take() else { return };
        self[binding.master].followers.retain(|follower| *follower != entity);
        let placement = &mut self[entity].placement;
        let pose = placement.world.pose();
        placement.set_travel(Motion::still(pose.position));
        placement.set_turn(Motion::still(pose.angles));
        self.carry_door_ends(entity, |end| frame.to_world(end));
    }

    pub fn remove_followers(&mut self, entity: usize) {
        for follower in self[entity].followers.clone() {
            self.unbind(follower);
            self.schedule(0, follower, EntityEvent::Remove);
        }
    }

    /// Jumps to a position or to angles in the master's frame. A motion under way goes on from there.
    pub fn jump(&mut self, entity: usize, position: Option<Vec3>, angles: Option<Vec3>) {
        let (now_ms, master) = (self.engine.now_ms, self.master_frame(entity));
        let turns_too = self[entity].binding.is_some_and(|binding| binding.turns_too);
        let placement = &mut self[entity].placement;
        if let Some(position) = position {
            placement.travel.from = position;
            placement.local.position = placement.travel.at(now_ms).as_vec3();
        }
        if let Some(angles) = angles {
            placement.turn.from = angles_of(axes(angles));
            placement.local.angles = placement.turn.at(now_ms).as_vec3();
        }
        let world = compose(master, turns_too, placement.local);
        if world.is_finite() {
            self.set_world_frame(entity, world);
        }
        if let Some(player) =
            self.world.player.as_mut().filter(|_| self.engine.player == Some(entity))
        {
            if position.is_some() && world.is_finite() {
                (player.origin, player.ground) = (world.origin + Vec3::Z * LEG_LENGTH, None);
            }
            angles.into_iter().for_each(|angles| player.face(angles));
        }
    }

    /// Keeps `$player1` at the walking player's feet, where id Tech 4 has a player's origin.
    pub fn follow_player(&mut self) {
        let Some(walker) = &self.world.player else { return };
        let origin = walker.origin - Vec3::Z * LEG_LENGTH;
        let frame = Frame { origin, axes: axes(Vec3::new(0.0, walker.view.y, 0.0)) };
        let player = self.engine.player.unwrap_or_else(|| self.spawn_player(frame));
        self.unbind(player);
        self[player].placement = Placement::new(frame);
    }

    /// Of its brushes, about its origin.
    pub fn local_bounds(&self, entity: usize) -> Bounds {
        let source = self.world.level.entities.get(entity).filter(|source| source.has_model);
        source.map_or_else(Bounds::default, |source| source.local_bounds.grown(Vec3::NEG_ONE))
    }

    /// The box around the turned brushes, one unit larger all round as the game has it.
    pub fn world_bounds(&self, entity: usize) -> Bounds {
        let (local, frame) = (self.local_bounds(entity), self[entity].placement.world);
        Bounds::point(frame.to_world(local.centre()))
            .grown(frame.axes.abs() * (local.size() / 2.0) + 1.0)
    }

    pub fn placement_event(&mut self, entity: usize, call: &EventCall<'_>) -> Option<Reply> {
        let (world, other) = (self[entity].placement.world, self.entity_argument(call, 0));
        match call.event.name.as_str() {
            "getWorldOrigin" => return Some(world.origin.into()),
            "getOrigin" => return Some(self.master_frame(entity).to_local(world.origin).into()),
            "getAngles" => return Some(angles_of(world.axes).into()),
            "getMins" => return Some(self.local_bounds(entity).min.into()),
            "getMaxs" => return Some(self.local_bounds(entity).max.into()),
            "getSize" => return Some(self.local_bounds(entity).size().into()),
            "distanceToPoint" => return Some(world.origin.distance(call.vector(0)).into()),
            "distanceTo" => {
                let distance =
                    other.map(|other| world.origin.distance(self[other].placement.world.origin));
                return Some(distance.unwrap_or(DISTANCE_TO_NOTHING).into());
            }
            "touches" => {
                let bounds = |entity| match &self.world.player {
                    Some(walker) if self.engine.player == Some(entity) => walker.world_box(),
                    _ => self.world_bounds(entity),
                };
                return Some(
                    other.is_some_and(|other| bounds(entity).touches(&bounds(other))).into(),
                );
            }
            "bind" => self.bind(entity, other?, true),
            "bindPosition" => self.bind(entity, other?, false),
            "unbind" => self.unbind(entity),
            "removeBinds" => self.remove_followers(entity),
            "setOrigin" => self.jump(entity, Some(call.vector(0)), None),
            "setWorldOrigin" => {
                self.jump(entity, Some(self.master_frame(entity).to_local(call.vector(0))), None)
            }
            "setAngles" => self.jump(entity, None, Some(call.vector(0))),
            "restorePosition" => {
                let pose = spawn_frame(&self[entity].keys).pose();
                self.jump(entity, Some(pose.position), Some(pose.angles));
            }
            _ => return None,
        }
        Some(Reply::NOTHING)
    }
}
