//! An entity's turn in a frame of Quake or Half-Life, where a mover runs on a clock of its own.

use glam::Vec3;
use jamb_assets::profile::MoverKind;

use super::context::Context;
use super::table::{Edict, GameCode};
use crate::log::LogKind;
use crate::math::{Pose, angle_units};
use crate::player::Player;
use crate::world::World;

/// Lifts a rider whom rounding has sunk into a mover, far from the origin.
const ROUNDING_LIFT: f32 = 1.0 / 32.0;

pub enum Turn<Think> {
    Idle,
    Think(Think),
    /// The player had no room, so the mover stayed where it was.
    Blocked,
}

impl<Think> Edict<Think> {
    /// How much of `step` a mover runs for: it stops at its timer.
    pub(super) fn running_time(&self, own_time: f32, step: f64) -> f32 {
        if f64::from(self.due) < f64::from(own_time) + step {
            (self.due - own_time).max(0.0)
        } else {
            step as f32
        }
    }

    pub(super) fn pose_after(&self, pose: Pose, seconds: f32) -> Pose {
        Pose {
            position: pose.position + self.velocity * seconds,
            angles: pose.angles + self.spin * seconds,
        }
    }
}

impl<G: GameCode> Context<'_, G> {
    pub fn take_turn(&mut self, entity: usize) -> Turn<G::Think> {
        let edict = &self.edicts[entity];
        let due = edict.due;
        if due <= 0.0 || self.edicts.is_removed[entity] {
            return Turn::Idle;
        }
        let is_due = match edict.own_time {
            None => self.clock.reach_exactly(due),
            Some(before) => {
                let seconds = edict.running_time(before, self.clock.step);
                self.clock.time = self.clock.now as f32;
                if seconds > 0.0 && edict.is_moving() {
                    let pose = edict.pose_after(self.pose(entity), seconds);
                    if !self.push(entity, pose) {
                        return Turn::Blocked;
                    }
                }
                self.edicts[entity].own_time = Some(before + seconds);
                before < due && due <= before + seconds
            }
        };
        if !is_due {
            return Turn::Idle;
        }
        self.edicts[entity].due = 0.0;
        self.edicts[entity].think.map_or(Turn::Idle, Turn::Think)
    }

    /// Moves a class that a mod's profile gives Quake III's bobbing or swinging.
    pub fn sway(&mut self, entity: usize) {
        let mover = self.mover(entity);
        let phase = f64::from(self.entity(entity).number("phase").unwrap_or(0.0));
        let cycles = self.clock.now * 1000.0 / f64::from(mover.duration_ms.max(1)) - phase;
        let offset = mover.rate * (cycles * std::f64::consts::TAU).sin() as f32;
        let mut pose = mover.ends[0];
        if mover.kind() == MoverKind::Bobbing {
            pose.position += offset;
        } else {
            pose.angles += offset;
        }
        self.push(entity, pose);
    }

    /// Moves a body with whoever rides it or is in its way. Returns false, with nothing moved, if
    /// the player has no room.
    fn push(&mut self, entity: usize, pose: Pose) -> bool {
        let Some(body) = self.edicts[entity].body else { return true };
        let before = self.world.bodies[body].pose();
        self.world.bodies[body].set_pose(pose);
        let Some(mut player) = self.world.player.take() else { return true };
        let has_room =
            !is_moved_by(self.world, &player, body) || shove(self.world, &mut player, body, before);
        self.world.player = Some(player);
        let was_blocked = std::mem::replace(&mut self.edicts[entity].is_blocked, !has_room);
        if !has_room {
            self.world.bodies[body].set_pose(before);
            if !was_blocked {
                self.log(entity, LogKind::Blocked);
            }
        }
        has_room
    }
}

fn is_moved_by(world: &World, player: &Player, body: usize) -> bool {
    let body = &world.bodies[body];
    let entity = &world.level.entities[body.entity];
    let overlaps = || {
        body.pose().world_box(entity.local_bounds).touches(&player.world_box())
            && entity
                .shape
                .sweep(body.pose(), &player.sweep(player.origin, player.origin))
                .all_solid
    };
    body.is_solid && !player.is_spectator && (player.ground == Some(body.entity) || overlaps())
}

/// Takes the player along as far as the rest of the world allows.
fn shove(world: &mut World, player: &mut Player, body: usize, before: Pose) -> bool {
    let start = player.origin;
    let pose = world.bodies[body].pose();
    let carry = pose.world_from_local() * before.world_from_local().inverse();
    let sweep = player.sweep(start, carry.transform_point3(start.as_dvec3()).as_vec3());
    world.bodies[body].is_solid = false;
    let end = sweep.end_of(&world.sweep(&sweep));
    world.bodies[body].is_solid = true;
    for lift in [0.0, ROUNDING_LIFT] {
        player.origin = end + Vec3::Z * lift;
        if !world.is_stuck(player) {
            let turn = angle_units(pose.angles.y).wrapping_sub(angle_units(before.angles.y));
            player.yaw_offset = player.yaw_offset.wrapping_add(turn);
            return true;
        }
    }
    player.origin = start;
    false
}
