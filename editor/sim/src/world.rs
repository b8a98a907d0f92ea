//! What every engine family acts on: bodies, the player, the clock and the log.

use std::sync::Arc;

use glam::Vec3;

use crate::collision::{Contents, Hit, Sweep};
use crate::level::Level;
use crate::log::{LogEntry, LogKind};
use crate::math::{Bounds, Pose, angle_units, axes};
use crate::mover_state::MoverState;
use crate::player::Player;

/// An entity's brushes, placed in the world.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    pub entity: usize,
    /// `None` for scenery, which has no row in a trace.
    pub state: Option<MoverState>,
    pub is_solid: bool,
    pub is_visible: bool,
    /// Whether it collides with its angles cut to whole degrees.
    pub has_whole_angles: bool,
    pose: Pose,
    local_bounds: Bounds,
    world_box: Bounds,
}

impl Body {
    pub fn pose(&self) -> Pose {
        self.pose
    }

    fn solid_pose(&self) -> Pose {
        if self.has_whole_angles {
            Pose { angles: self.pose.angles.trunc(), ..self.pose }
        } else {
            self.pose
        }
    }

    /// Jumps there, whatever is in the way. [`World::push_body`] minds the player.
    pub fn set_pose(&mut self, pose: Pose) {
        (self.pose, self.world_box) = (pose, pose.world_box(self.local_bounds));
    }
}

/// Where the player was before a team of movers took its turn.
#[derive(Clone, Copy, Debug)]
pub struct PlayerPlace(Option<(Vec3, i16)>);

#[derive(Clone)]
pub struct World {
    pub level: Arc<Level>,
    /// The time of traces and events. It is negative while a level warms up.
    pub time_ms: i32,
    pub bodies: Vec<Body>,
    pub player: Option<Player>,
    /// What has happened since the log was last taken.
    pub log: Vec<LogEntry>,
}

impl World {
    pub fn new(level: Arc<Level>) -> Self {
        Self { level, time_ms: 0, bodies: Vec::new(), player: None, log: Vec::new() }
    }

    /// Adds a solid, visible body and returns its index. Traces list bodies in this order.
    pub fn add_body(&mut self, entity: usize, pose: Pose, state: Option<MoverState>) -> usize {
        let local_bounds = self.level.entities[entity].local_bounds;
        let world_box = pose.world_box(local_bounds);
        self.bodies.push(Body {
            entity,
            state,
            is_solid: true,
            is_visible: true,
            has_whole_angles: false,
            pose,
            local_bounds,
            world_box,
        });
        self.bodies.len() - 1
    }

    pub fn log(&mut self, entity: impl Into<Option<usize>>, kind: LogKind) {
        self.log.push(LogEntry { time_ms: self.time_ms, entity: entity.into(), kind });
    }

    /// Sets a body's state, and logs it if that is a change.
    pub fn set_state(&mut self, body: usize, state: MoverState) {
        if self.bodies[body].state.replace(state) != Some(state) {
            self.log(self.bodies[body].entity, LogKind::State(state));
        }
    }

    /// Sweeps the world, and then every solid body unless the world allows no move at all.
    pub fn sweep(&self, sweep: &Sweep) -> Hit {
        let mut nearest = self.level.world_shape.sweep(Pose::default(), sweep);
        if nearest.fraction == 0.0 {
            return nearest;
        }
        let region = sweep.region();
        for body in
            self.bodies.iter().filter(|body| body.world_box.touches(&region) && body.is_solid)
        {
            let hit = self.level.entities[body.entity].shape.sweep(body.solid_pose(), sweep);
            if hit.fraction < nearest.fraction {
                nearest = Hit { entity: body.entity, ..hit };
            }
            nearest.all_solid |= hit.all_solid;
        }
        nearest
    }

    pub fn is_stuck(&self, player: &Player) -> bool {
        self.sweep(&player.sweep(player.origin, player.origin)).all_solid
    }

    /// The entity under the player's crosshair, unless the world hides it.
    pub fn aimed_at(&self, reach: f32) -> Option<usize> {
        let player = self.player.as_ref()?;
        let (start, extent) = (player.eye(), Bounds::default());
        let end = start + axes(player.aim()).x_axis * reach;
        let hit = self.sweep(&Sweep { start, end, extent, stopped_by: Contents::stops_shots });
        (hit.entity != 0).then_some(hit.entity)
    }

    pub fn liquid_at(&self, point: Vec3) -> Option<Contents> {
        let (extent, stopped_by) = (Bounds::default(), Contents::is_liquid);
        let hit = self.sweep(&Sweep { start: point, end: point, extent, stopped_by });
        hit.all_solid.then_some(hit.contents)
    }

    /// Whether the player's box overlaps the brushes of an entity, such as a trigger, at `pose`.
    pub fn player_overlaps(&self, entity: usize, pose: Pose) -> bool {
        let (Some(player), entity) = (&self.player, &self.level.entities[entity]) else {
            return false;
        };
        let sweep = Sweep { stopped_by: |_| true, ..player.sweep(player.origin, player.origin) };
        pose.world_box(entity.local_bounds).touches(&player.world_box())
            && entity.shape.sweep(pose, &sweep).all_solid
    }

    /// Moves a body, carrying or pushing the player. Returns false if the player has no room:
    /// the caller then puts the body back, and the player with [`Self::restore_player`].
    #[must_use]
    pub fn push_body(&mut self, body: usize, pose: Pose) -> bool {
        let before = self.bodies[body].pose;
        self.bodies[body].set_pose(pose);
        let Some(mut player) = self.player.take() else { return true };
        let body = &self.bodies[body];
        let is_near = || player.world_box().grown(Vec3::ONE).touches(&body.world_box);
        let is_affected = body.is_solid
            && !player.is_spectator
            && (player.ground == Some(body.entity) || is_near() && self.is_stuck(&player));
        let mut has_room = true;
        if is_affected {
            let (start, turn) = (player.origin, pose.angles - before.angles);
            let arm = start - pose.position;
            player.origin = start + (pose.position - before.position) + (axes(turn) * arm - arm);
            player.yaw_offset = player.yaw_offset.wrapping_add(angle_units(turn.y));
            if self.is_stuck(&player) {
                player.origin = start;
                has_room = !self.is_stuck(&player);
            }
        }
        self.player = Some(player);
        has_room
    }

    /// As [`Self::push_body`], but meeting a player who does not stand on it leaves no room.
    #[must_use]
    pub fn move_body_unless_met(&mut self, body: usize, pose: Pose) -> bool {
        let entity = self.bodies[body].entity;
        if self.player.as_ref().is_none_or(|player| player.ground == Some(entity)) {
            return self.push_body(body, pose);
        }
        self.bodies[body].set_pose(pose);
        let body = &self.bodies[body];
        !self.player.as_ref().is_some_and(|player| {
            let is_near = body.is_solid && body.world_box.touches(&player.world_box());
            is_near && !player.is_spectator && self.is_stuck(player)
        })
    }

    pub fn player_place(&self) -> PlayerPlace {
        PlayerPlace(self.player.as_ref().map(|player| (player.origin, player.yaw_offset)))
    }

    pub fn restore_player(&mut self, place: PlayerPlace) {
        if let (Some(player), Some(place)) = (&mut self.player, place.0) {
            (player.origin, player.yaw_offset) = place;
        }
    }

    /// A mortal player left with no health respawns at the next step.
    pub fn hurt_player(&mut self, by: impl Into<Option<usize>>, amount: i32) {
        if amount > 0
            && let Some(player) = &mut self.player
        {
            player.health = player.health.saturating_sub(amount).max(0);
            self.log(by, LogKind::Hurt(amount));
        }
    }
}
