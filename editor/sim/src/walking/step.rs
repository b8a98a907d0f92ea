//! What the parts of one step share.

use glam::Vec3;

use super::pace::Pace;
use crate::collision::Hit;
use crate::player::{Contacts, Player};
use crate::world::World;

pub const STEP_SECONDS: f32 = 0.01;
/// The least Z of a normal that can be stood on.
pub const WALKABLE: f32 = 0.7;

/// One step in progress.
pub struct Step<'a> {
    pub player: &'a mut Player,
    pub world: &'a World,
    pub pace: Pace,
    /// The input's, unless a held jump has cancelled it.
    pub up: i8,
    /// As the step began.
    pub fall_speed: f32,
    /// Present also on a slope too steep to stand on.
    pub ground_plane: Option<Vec3>,
    pub is_slick: bool,
    /// In liquid to the feet (1), the waist (2) or the eyes (3).
    pub depth: u8,
    pub contacts: Contacts,
}

impl Step<'_> {
    /// What the box hits, and where it stops.
    pub fn sweep(&self, start: Vec3, end: Vec3) -> (Hit, Vec3) {
        let sweep = self.player.sweep(start, end);
        let hit = self.world.sweep(&sweep);
        (hit, sweep.end_of(&hit))
    }

    pub fn touch(&mut self, entity: usize) {
        if entity != 0 && !self.contacts.touched.contains(&entity) {
            self.contacts.touched.push(entity);
        }
    }
}

/// Takes out the part of `velocity` that goes into a plane, and a little more.
pub fn clip(velocity: Vec3, normal: Vec3) -> Vec3 {
    const OVERCLIP: f32 = 1.001;
    let into = velocity.dot(normal);
    velocity - normal * if into < 0.0 { into * OVERCLIP } else { into / OVERCLIP }
}
