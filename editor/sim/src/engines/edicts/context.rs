//! All that a game's code can reach while it runs.

use glam::Vec3;

use super::clock::Clock;
use super::loop_guard::LoopGuard;
use super::table::{Edicts, GameCode, is_left_out_at_normal_skill};
use crate::level::{Level, LevelEntity, Mover};
use crate::log::{LogKind, Refusal, Sound};
use crate::math::Pose;
use crate::mover_state::MoverState;
use crate::world::World;

pub struct Context<'a, G: GameCode> {
    pub level: &'a Level,
    pub world: &'a mut World,
    pub game: &'a mut G,
    pub edicts: &'a mut Edicts<G>,
    pub clock: &'a mut Clock,
    pub(super) guard: &'a mut LoopGuard,
    /// Oldest first, with when each is due. One that is running or done is `None`.
    pub(super) delayed: &'a mut Vec<(f32, Option<G::Delayed>)>,
    /// What the player touched in the last step.
    pub(super) touching: &'a mut Vec<usize>,
}

impl<'a, G: GameCode> Context<'a, G> {
    pub fn entity(&self, entity: usize) -> &'a LevelEntity {
        &self.level.entities[entity]
    }

    /// For a class that the spawn table gives only to movers.
    pub fn mover(&self, entity: usize) -> &'a Mover {
        self.level.mover_of(entity).expect("the spawn table found it among the movers")
    }

    /// The entities that move with this one, in order, the leader first.
    pub fn team(&self, entity: usize) -> impl Iterator<Item = usize> + use<'a, G> {
        let movers = &self.level.movers;
        movers[self.mover(entity).leader].team.iter().map(|&member| movers[member].entity)
    }

    pub fn leader(&self, entity: usize) -> usize {
        self.level.movers[self.mover(entity).leader].entity
    }

    /// `None` once it has been removed.
    pub fn class(&self, entity: usize) -> Option<G::Class> {
        if self.edicts.is_removed[entity] { None } else { self.edicts.class(entity) }
    }

    /// A key's value, unless it is empty.
    pub fn text(&self, entity: usize, key: &str) -> Option<&'a str> {
        self.entity(entity).keys.get(key).filter(|text| !text.is_empty())
    }

    pub fn has_flag(&self, entity: usize, mask: u32) -> bool {
        self.entity(entity).keys.spawnflags() & mask != 0
    }

    /// The entities that a key names, in map order, removed or not.
    pub fn named_by(&self, entity: usize, key: &str) -> &'a [usize] {
        self.text(entity, key).map_or(&[], |name| self.level.named(name))
    }

    /// The first entity still there that a key names.
    pub fn find(&self, entity: usize, key: &str) -> Option<usize> {
        self.named_by(entity, key).iter().copied().find(|&it| !self.edicts.is_removed[it])
    }

    pub fn pose(&self, entity: usize) -> Pose {
        match self.edicts[entity].body {
            Some(body) => self.world.bodies[body].pose(),
            None => Pose::at(self.edicts[entity].origin),
        }
    }

    /// Jumps there, whatever is in the way.
    pub fn set_pose(&mut self, entity: usize, pose: Pose) {
        match self.edicts[entity].body {
            Some(body) => self.world.bodies[body].set_pose(pose),
            None => self.edicts[entity].origin = pose.position,
        }
    }

    pub fn set_position(&mut self, entity: usize, position: Vec3) {
        self.set_pose(entity, Pose { position, ..self.pose(entity) });
    }

    pub fn set_angles(&mut self, entity: usize, angles: Vec3) {
        self.set_pose(entity, Pose { angles, ..self.pose(entity) });
    }

    pub fn state(&self, entity: usize) -> MoverState {
        let state = self.edicts[entity].body.and_then(|body| self.world.bodies[body].state);
        state.unwrap_or(MoverState::Rest)
    }

    /// In Quake and Quake II, a plat that waits to be used starts at the top.
    pub fn raise_waiting_plat(&mut self, plat: usize) {
        if self.mover(plat).waits_for_use {
            self.edicts[plat].is_off = true;
            self.set_pose(plat, self.mover(plat).ends[1]);
            self.set_state(plat, MoverState::Pos2);
        }
    }

    pub fn set_state(&mut self, entity: usize, state: MoverState) {
        if let Some(body) = self.edicts[entity].body
            && !self.edicts.is_removed[entity]
        {
            self.world.set_state(body, state);
        }
    }

    /// Whether it is heading for its far end, or has got there.
    pub fn is_opening(&self, entity: usize) -> bool {
        matches!(self.state(entity), MoverState::ToPos2 | MoverState::Pos2)
    }

    /// Shows or hides a body, and makes it as solid as it is visible.
    pub fn set_present(&mut self, entity: usize, is_present: bool) {
        if let Some(body) = self.edicts[entity].body {
            self.world.bodies[body].is_solid = is_present;
            self.world.bodies[body].is_visible = is_present;
        }
    }

    /// Replaces the entity's timer, on its own clock if it has one. Whether `seconds` has 32 or
    /// 64 bits follows the game's source.
    pub fn after(&mut self, entity: usize, seconds: impl Into<f64>, think: G::Think) {
        self.edicts[entity].think = Some(think);
        self.postpone(entity, seconds);
    }

    /// Sets the timer going again, to do what it was last set to do.
    pub fn postpone(&mut self, entity: usize, seconds: impl Into<f64>) {
        let edict = &mut self.edicts[entity];
        let time = edict.own_time.unwrap_or(self.clock.time);
        edict.due = (f64::from(time) + seconds.into()) as f32;
    }

    pub fn is_resting(&self, entity: usize) -> bool {
        self.clock.time + 0.001 < self.edicts[entity].rests_until
    }

    pub fn rest(&mut self, entity: usize, seconds: f32) {
        self.edicts[entity].rests_until = self.clock.time + seconds;
    }

    /// Whether the entity was not resting. If so, it now rests for `seconds`.
    pub fn act_and_rest(&mut self, entity: usize, seconds: f32) -> bool {
        let is_ready = !self.is_resting(entity);
        if is_ready {
            self.rest(entity, seconds);
        }
        is_ready
    }

    pub fn log(&mut self, entity: usize, kind: LogKind) {
        self.world.log(entity, kind);
    }

    pub fn refuse(&mut self, entity: usize, refusal: Refusal) {
        self.log(entity, LogKind::Refused(refusal));
    }

    pub fn play(&mut self, entity: usize, sound: Sound) {
        if self.level.mover_of(entity).is_none_or(|mover| !mover.is_silent) {
            self.log(entity, LogKind::Sound(sound));
        }
    }

    pub fn print_message(&mut self, entity: usize) {
        if let Some(text) = self.text(entity, "message") {
            self.log(entity, LogKind::Print(text.to_owned()));
        }
    }

    /// Takes the entity out of the game, and its rows out of a trace.
    pub fn remove(&mut self, entity: usize) {
        self.edicts.is_removed[entity] = true;
        self.set_present(entity, false);
        self.edicts[entity].halt();
        if let Some(body) = self.edicts[entity].body {
            self.world.bodies[body].state = None;
        }
    }

    /// Adds the bodies of movers and scenery, in map order.
    pub fn add_bodies(&mut self) {
        for (number, entity) in self.level.entities.iter().enumerate() {
            let body = match self.level.mover_of(number) {
                Some(mover) if self.edicts.class(number).is_some() => {
                    let state =
                        if mover.has_two_ends() { MoverState::Pos1 } else { MoverState::Moving };
                    let body = self.world.add_body(number, mover.ends[0], Some(state));
                    self.world.bodies[body].is_solid = mover.is_solid;
                    body
                }
                None if entity.is_scenery() => {
                    self.world.add_body(number, Pose::at(entity.origin), None)
                }
                _ => continue,
            };
            self.edicts[number].body = Some(body);
        }
    }

    /// The preview plays at normal skill, alone.
    pub fn remove_other_skills(&mut self) {
        for (number, entity) in self.level.entities.iter().enumerate() {
            if is_left_out_at_normal_skill(entity) {
                self.remove(number);
                if self.edicts.class(number).is_some() {
                    let text = "its flags leave it out at normal skill, which the preview plays";
                    self.log(number, LogKind::Note(text.to_owned()));
                }
            }
        }
    }
}
