//! How each game chooses the way that a closed door will swing.

use glam::Vec3;
use jamb_assets::profile::Away;

use super::state::{Game, User};
use super::trajectory::angles_along;
use crate::log::Cause;
use crate::math::axes;

impl Game<'_> {
    pub(super) fn turn_away(&mut self, index: usize, cause: Cause, user: User) {
        let leader = self.mover(index);
        if !leader.opens_away {
            return;
        }
        let player = match (user, &self.world.player) {
            (User::Player, Some(player)) => Some((player.origin, player.view)),
            _ => None,
        };
        match (leader.class.rules.away, player) {
            (Away::WholeTeam, _) => {
                if self.user_position(cause, user).is_some_and(|at| self.swings_at(index, at)) {
                    for &member in &leader.team {
                        self.flip(member);
                    }
                }
            }
            (Away::EachLeaf, Some((origin, _))) => {
                for &member in &leader.team {
                    if self.turns_towards(member, origin) {
                        self.flip(member);
                    }
                }
            }
            (Away::FirstLeaf, Some((origin, _))) => {
                self.set_flipped(index, self.is_on_negative_side(index, origin));
            }
            (Away::Facing, Some((origin, view))) => {
                for &member in &leader.team {
                    let from_hinge = origin - self.mover(member).ends[0].position;
                    self.set_flipped(member, from_hinge.cross(axes(view).x_axis).z < 0.0);
                }
            }
            (Away::FirstLeaf, None) => {
                self.set_flipped(index, false);
                if cause != Cause::Event {
                    self.warn(
                        leader.entity,
                        "opening it with no player behind the firing crashes the game",
                    );
                }
            }
            (Away::EachLeaf | Away::Facing, None) => {}
        }
    }

    fn set_flipped(&mut self, index: usize, is_flipped: bool) {
        if self.motion(index).is_flipped != is_flipped {
            self.flip(index);
        }
    }

    /// With no user, a relay that fires the door stands in for one.
    fn user_position(&self, cause: Cause, user: User) -> Option<Vec3> {
        let entities = &self.level.entities;
        match (user, cause) {
            (User::Player, _) => self.world.player.as_ref().map(|player| player.origin),
            (User::Entity(entity), _) => Some(match entities[entity].mover {
                Some(body) => self.world.bodies[body].pose().position,
                None => entities[entity].origin,
            }),
            (User::Nobody, Cause::FiredBy(relay)) if entities[relay].class == "target_relay" => {
                Some(entities[relay].origin)
            }
            (User::Nobody, _) => None,
        }
    }

    /// The hinge, and the centre of the box by which the game finds the leaf.
    fn hinge_and_centre(&self, index: usize) -> (Vec3, Vec3) {
        let pose = self.world.bodies[index].pose();
        let bounds = self.level.entities[self.mover(index).entity].local_bounds;
        (pose.position, pose.world_box(bounds).centre())
    }

    /// Enemy Territory: whether the open leaf would point at the user's side of the closed one.
    fn swings_at(&self, index: usize, user: Vec3) -> bool {
        let (hinge, centre) = self.hinge_and_centre(index);
        let open = angles_along(centre - hinge) + self.engine.motions[index].ends[1].angles;
        axes(open).x_axis.dot(user - centre) >= 0.0
    }

    /// Reaction: by the side of the leaf that the player is on, and the sign of its swing key.
    fn turns_towards(&self, index: usize, player: Vec3) -> bool {
        let mover = self.mover(index);
        let keys = self.level.entities[mover.entity].keys.keys();
        let Some(key) = &mover.class.swing else { return false };
        let sign = if self.engine.motions[index].is_flipped { -1.0 } else { 1.0 };
        let [x, y] = [[2, 1], [0, 2], [0, 1]][mover.class.axis_index(&keys)];
        let (hinge, centre) = self.hinge_and_centre(index);
        let to_hinge = hinge - centre;
        let to_player = player - centre;
        let side = to_hinge[x] * to_player[y] - to_hinge[y] * to_player[x];
        side * sign * (key.read(&keys) as f32) < 0.0
    }

    /// Smokin' Guns: by the axis that the leaf is thinnest along, whatever its swing key says.
    fn is_on_negative_side(&self, index: usize, player: Vec3) -> bool {
        let mover = self.mover(index);
        let bounds = self.level.entities[mover.entity].local_bounds;
        let across = usize::from(bounds.size().y < bounds.size().x);
        let along = 1 - across;
        let is_below = player[across] <= mover.ends[0].position[across];
        let reaches_up = bounds.max[along] >= -bounds.min[along];
        is_below ^ reaches_up ^ (across == 0)
    }
}
