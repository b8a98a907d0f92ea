//! What the player touches, and what touching does in all three games.

use glam::Vec3;
use jamb_assets::profile::OpenedBy;

use super::context::Context;
use super::table::GameCode;
use crate::level::Behaviour;
use crate::log::{LogKind, Refusal};
use crate::math::{Bounds, axes};

/// For a mod whose profile gives a door a use key.
const USE_KEY_REACH: f32 = 96.0;

impl<G: GameCode> Context<'_, G> {
    /// Calls `enter` for each field and trigger that the player is in, then `bump` for each body
    /// that they stood on or walked into. The flag says that the touch began in this step.
    pub fn touch_all(
        &mut self,
        bodies_touched: &[usize],
        is_in_trigger: fn(&Self, usize) -> bool,
        enter: fn(&mut Self, usize, bool),
        bump: fn(&mut Self, usize, bool),
    ) {
        let is_inside = |&entity: &usize| match self.level.mover_of(entity) {
            Some(mover) => mover.field.is_some_and(|field| self.player_meets(field)),
            None => !self.edicts[entity].is_off && is_in_trigger(self, entity),
        };
        // All are found before any acts, since a teleporter moves the player.
        let volumes = self.edicts.volumes.iter().copied();
        let present = volumes.filter(|&entity| !self.edicts.is_removed[entity]);
        let mut touching: Vec<_> = present.filter(is_inside).collect();
        let before = std::mem::take(self.touching);
        for &entity in &touching {
            enter(self, entity, !before.contains(&entity));
        }
        for &entity in bodies_touched {
            bump(self, entity, !before.contains(&entity));
        }
        touching.extend(bodies_touched);
        *self.touching = touching;
    }

    /// The games grow each of two boxes by a unit before they compare them.
    pub fn player_meets(&self, bounds: Bounds) -> bool {
        let reach = bounds.grown(Vec3::splat(2.0));
        self.world.player.as_ref().is_some_and(|player| player.world_box().touches(&reach))
    }

    /// Whether the player looks within a right angle of `direction`.
    pub fn player_faces(&self, direction: Vec3) -> bool {
        self.world.player.as_ref().is_some_and(|player| {
            axes(player.view.with_x(-player.view.x / 3.0)).x_axis.dot(direction) >= 0.0
        })
    }

    /// Says why bumping a mover does not work it.
    pub fn explain_bump(&mut self, entity: usize) {
        let leader = self.mover(self.leader(entity));
        let refusal = match leader.opened_by {
            Some(OpenedBy::UseKey) => Refusal::NeedsUseKey,
            Some(_) => return,
            None if self.mover(entity).is_shootable || leader.has_health => Refusal::NeedsShot,
            None => Refusal::NeedsTrigger,
        };
        self.refuse(entity, refusal);
    }

    /// The leader of the mover under the crosshair, if the use key works it.
    pub fn aim_use_key(&mut self) -> Option<usize> {
        let entity = self.world.aimed_at(USE_KEY_REACH)?;
        let leader = &self.level.movers[self.level.mover_of(entity)?.leader];
        if leader.opened_by == Some(OpenedBy::UseKey) {
            return Some(leader.entity);
        }
        self.refuse(entity, Refusal::IgnoresUseKey);
        None
    }

    /// Sets the velocity that a `trigger_push` gives.
    pub fn launch_player(&mut self, pad: usize, is_new: bool) {
        if let Some(Behaviour::Push { velocity }) = self.level.behaviour(pad)
            && let Some(player) = &mut self.world.player
        {
            player.velocity = velocity;
            if is_new {
                self.log(pad, LogKind::Launched);
            }
        }
    }

    /// Sends the player to a teleporter's destination, to leave it at `speed` with their timer set.
    pub fn teleport_player(&mut self, teleporter: usize, speed: f32, timer_ms: i32) {
        let Some(Behaviour::Teleport { destination, .. }) = self.level.behaviour(teleporter) else {
            let text = "does nothing: its target names nothing";
            return self.guard.report(self.world, teleporter, text);
        };
        let Some(player) = &mut self.world.player else { return };
        player.origin = destination.position;
        player.ground = None;
        player.gait.drift = Vec3::ZERO;
        player.knock(axes(destination.angles).x_axis * speed, timer_ms);
        player.face(destination.angles);
        self.log(teleporter, LogKind::Teleported);
        if self.world.player.as_ref().is_some_and(|player| self.world.is_stuck(player)) {
            let text = "its destination leaves no room for the player";
            self.guard.report(self.world, teleporter, text);
        }
    }
}
