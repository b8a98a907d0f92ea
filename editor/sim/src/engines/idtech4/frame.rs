//! One frame: move every entity and what is bound to it, handle arrivals, then run the queue.

use glam::Vec3;
use jamb_script::{FRAME_MS, Run, Signal};

use super::class::Class;
use super::context::{Context, number};
use super::entity::{Frame, compose};
use super::motion::the_short_way;
use crate::log::LogKind;
use crate::math::Pose;
use crate::mover_state::MoverState;

/// A smaller change in a frame, in units or degrees, counts as rest.
const LEAST_MOTION: f32 = 0.001;

impl Context<'_> {
    pub fn run_frame(&mut self) {
        if self.has_failed() {
            return;
        }
        self.engine.now_ms = self.world.time_ms;
        self.engine.has_touched = false;
        self.follow_player();
        let mut team = Vec::new();
        for root in 0..self.engine.entities.len() {
            let entity = &self[root];
            // A mover at rest still needs the frame that brings its angles within a full turn.
            let may_move = entity.class.moves() || !entity.followers.is_empty();
            if may_move && entity.binding.is_none() && !entity.is_removed {
                self.collect_team(root, &mut team);
                for &member in &team {
                    if self[member].elevator.is_some() {
                        self.run_elevator(member);
                    }
                }
                self.move_team(&team);
            }
        }
        self.run_queue();
        self.record_states();
    }

    /// The entity and all that hangs from it, each master before its followers.
    fn collect_team(&self, root: usize, team: &mut Vec<usize>) {
        team.clear();
        team.push(root);
        let mut next = 0;
        while let Some(&master) = team.get(next) {
            team.extend(&self[master].followers);
            next += 1;
        }
    }

    fn move_team(&mut self, team: &[usize]) {
        let now_ms = self.engine.now_ms;
        let player_before = self.world.player_place();
        let mut moved = Vec::new();
        for &member in team {
            let (entity, master) = (&self[member], self.master_frame(member));
            let local = entity.placement.local_at(now_ms);
            if entity.binding.is_none() && entity.placement.is_settled_at(local) {
                continue;
            }
            let world =
                compose(master, entity.binding.is_some_and(|binding| binding.turns_too), local);
            if !world.is_finite() {
                continue;
            }
            let (before, body) = ((entity.placement.world, entity.placement.local), entity.body);
            let placement = &mut self[member].placement;
            (placement.world, placement.local, placement.composed_from) =
                (world, local, Some(local));
            if world == before.0 {
                continue;
            }
            moved.push((member, before));
            let has_room = match body {
                Some(body) if self.never_pushes(team[0]) => {
                    self.world.move_body_unless_met(body, world.pose())
                }
                Some(body) => self.world.push_body(body, world.pose()),
                None => true,
            };
            if !has_room {
                self.world.restore_player(player_before);
                return self.hold_team(team, moved, member);
            }
        }
        for &member in team {
            self.handle_arrivals(member);
        }
    }

    /// Undoes the team's move, and pushes its clocks on so that it goes on from here.
    fn hold_team(&mut self, team: &[usize], moved: Vec<(usize, (Frame, Pose))>, blocked: usize) {
        for (member, (world, local)) in moved {
            self[member].placement.local = local;
            self.set_world_frame(member, world);
        }
        team.iter().for_each(|&member| self[member].placement.delay(FRAME_MS));
        self.log(blocked, LogKind::Blocked);
        let damage = self[blocked].keys.number("damage") as i32;
        self.world.hurt_player(blocked, damage);
        self.signal(number(team[0]), Signal::Blocked);
        for &member in team {
            self.block_door(member);
            self.block_hinged_door(member);
            self.block_elevator(member);
        }
    }

    fn handle_arrivals(&mut self, entity: usize) {
        let now_ms = self.engine.now_ms;
        let is_now = |arrival_ms: Option<i32>| {
            arrival_ms.is_some_and(|due| now_ms - FRAME_MS < due && due <= now_ms)
        };
        let placement = &self[entity].placement;
        let ride_end_ms = placement.ride.as_ref().map(|ride| ride.start_ms + ride.timing.total_ms);
        if is_now(placement.travel.arrival_ms()) || is_now(ride_end_ms) {
            self.finish_move(entity);
            self.door_arrived(entity);
        }
        if is_now(self[entity].placement.turn.arrival_ms()) {
            self.finish_turn(entity);
        }
        self.settle_hinged_door(entity);
    }

    /// Jumps there, whatever is in the way.
    pub fn set_world_frame(&mut self, entity: usize, world: Frame) {
        (self[entity].placement.world, self[entity].placement.composed_from) = (world, None);
        if let Some(body) = self[entity].body {
            self.world.bodies[body].set_pose(world.pose());
        }
    }

    /// A trace's `moving` and `rest` come from the poses alone.
    fn record_states(&mut self) {
        for body in 0..self.world.bodies.len() {
            let (entity, pose) = (self.world.bodies[body].entity, self.world.bodies[body].pose());
            let last = std::mem::replace(&mut self[entity].last_pose, pose);
            let exceeds = |change: Vec3| change.abs().max_element() > LEAST_MOTION;
            let is_moving = pose != last
                && (exceeds(pose.position - last.position)
                    || exceeds(the_short_way(pose.angles - last.angles)));
            let state = if is_moving { MoverState::Moving } else { MoverState::Rest };
            match self[entity].class {
                _ if self.world.bodies[body].state.is_none() => {}
                Class::HingedDoor => {}
                Class::Mover | Class::Rotating | Class::Elevator | Class::Riser => {
                    self.world.set_state(body, state)
                }
                // Doors log their four states themselves, and followers need no log.
                _ => self.world.bodies[body].state = Some(state),
            }
        }
    }
}
