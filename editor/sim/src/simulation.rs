//! The clock: player steps, engine frames and actions, in the game's order.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;

use crate::engine::Engine;
use crate::engines;
use crate::events::{Action, LONGEST_RUN_MS};
use crate::level::Level;
use crate::log::{Cause, LogEntry, LogKind};
use crate::math::Pose;
use crate::player::{FULL_HEALTH, Player};
use crate::script_state::ScriptState;
use crate::world::World;

const SHOT_REACH: f32 = 16384.0;
/// A player who appears this close above a floor is set down on it.
const SETTLE_HEIGHT: f32 = 32.0;
/// How far below everything the player has fallen out of the map.
const FALL_OUT_DEPTH: f32 = 512.0;

/// A running level. It is a plain value: a clone runs on exactly as the original would.
#[derive(Clone)]
pub struct Simulation {
    world: World,
    engine: Box<dyn Engine>,
    /// Where the player came in, to respawn at in a map without a player start.
    entry: Pose,
}

impl Simulation {
    /// The level at time 0.
    pub fn new(level: Arc<Level>) -> Self {
        let mut world = World::new(level);
        let engine = (engines::module(world.level.profile.engine).start)(&mut world);
        Self { world, engine, entry: Pose::default() }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// `None` in a game whose maps have no scripts.
    pub fn scripts(&self) -> Option<&dyn ScriptState> {
        self.engine.scripts()
    }

    pub(crate) fn engine(&self) -> &dyn Engine {
        &*self.engine
    }

    pub fn time_ms(&self) -> i32 {
        self.world.time_ms
    }

    pub fn frame_ms(&self) -> i32 {
        self.engine.frame_ms()
    }

    /// Hands over what has happened since the last call.
    pub fn take_log(&mut self) -> std::vec::Drain<'_, LogEntry> {
        self.world.log.drain(..)
    }

    /// Classes that would do something in the game and do nothing here, with their entities.
    pub fn unsimulated_classes(&self) -> BTreeMap<&str, Vec<usize>> {
        let mut classes = BTreeMap::<_, Vec<_>>::new();
        for (number, entity) in self.world.level.entities.iter().enumerate() {
            if !entity.is_inert() && !self.engine.simulates(&self.world, number) {
                classes.entry(entity.class.as_str()).or_default().push(number);
            }
        }
        classes
    }

    /// Runs every step and frame up to and including `time_ms`. Time never goes back.
    pub fn advance_to(&mut self, time_ms: i32) {
        let time_ms = time_ms.min(LONGEST_RUN_MS);
        let frame_ms = self.frame_ms();
        let step_ms = self.engine.step_ms();
        while self.world.time_ms < time_ms {
            let next = |period: i32| (self.world.time_ms / period + 1) * period;
            let next_step = if self.world.player.is_some() { next(step_ms) } else { time_ms };
            self.world.time_ms = next(frame_ms).min(next_step).min(time_ms);
            if self.world.time_ms % step_ms == 0 {
                self.step_player();
            }
            if self.world.time_ms % frame_ms == 0 {
                self.engine.run_frame(&mut self.world);
            }
        }
    }

    /// Does something now. An action on an entity or a player that is not there does nothing.
    pub fn apply(&mut self, action: &Action) {
        let (world, engine) = (&mut self.world, &mut self.engine);
        match *action {
            Action::Use(entity) | Action::UseFacing { entity, .. } | Action::Shoot(entity)
                if entity >= world.level.entities.len() => {}
            Action::Use(entity) => engine.use_entity(world, entity, Cause::Event),
            Action::UseFacing { entity, yaw } => engine.use_facing(world, entity, yaw),
            Action::Shoot(entity) => engine.shoot(world, entity),
            Action::Fire(ref name) => engine.fire(world, name),
            Action::Place { origin, yaw } => self.enter(self.new_player(origin, yaw)),
            Action::Spawn { origin, yaw } => {
                let mut player = self.new_player(origin, yaw);
                player.is_mortal = true;
                self.make_room(&mut player);
                self.enter(player);
            }
            Action::Remove => world.player = None,
            Action::Move(input) => {
                if let Some(player) = &mut world.player {
                    player.set_absolute_input(input);
                }
            }
            Action::Input(input) => {
                if let Some(player) = &mut world.player {
                    player.input = input;
                }
            }
            Action::AimedShot => {
                if let Some(entity) = self.world.aimed_at(SHOT_REACH) {
                    self.engine.hit(&mut self.world, entity);
                }
            }
            Action::UseKey => engine.press_use_key(world),
            Action::Floor(floor) => engine.choose_floor(world, floor),
            Action::Join(side) => {
                if let Some(player) = &mut world.player {
                    player.side = side;
                }
            }
            Action::Spectate(is_spectator) => {
                let Some(mut player) = world.player.take() else { return };
                player.is_spectator = is_spectator;
                if !is_spectator {
                    self.make_room(&mut player);
                }
                self.world.player = Some(player);
            }
        }
    }

    fn new_player(&self, origin: Vec3, yaw: f32) -> Player {
        let mut player = Player::new(origin, yaw);
        player.hull = self.world.level.hull();
        player
    }

    fn enter(&mut self, player: Player) {
        self.entry = Pose { position: player.origin, angles: player.view };
        self.world.player = Some(player);
    }

    /// Moves a stuck player to room near by, or else makes them a spectator.
    fn make_room(&mut self, player: &mut Player) {
        let start = player.origin;
        let directions = [Vec3::Z, Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::NEG_Z];
        for distance in [0.0, 1.0, 8.0, 16.0, 32.0, 56.0] {
            for direction in directions {
                player.origin = start + direction * distance;
                if !self.world.is_stuck(player) {
                    // A short drop can end in the game's overbounce, and go on bouncing.
                    let drop = player.sweep(player.origin, player.origin - Vec3::Z * SETTLE_HEIGHT);
                    let floor = self.world.sweep(&drop);
                    if !floor.is_free() {
                        player.origin = drop.end_of(&floor);
                    }
                    return;
                }
            }
        }
        (player.origin, player.is_spectator) = (start, true);
        let text = "There is no room to stand here, so the player is a spectator";
        self.world.log(None, LogKind::Note(text.to_owned()));
    }

    fn step_player(&mut self) {
        let Some(mut player) = self.world.player.take() else { return };
        self.respawn_if_lost(&mut player);
        let contacts = self.engine.step_player(&mut player, &self.world);
        let damage = self.engine.environment_damage(&player, &contacts, self.world.time_ms);
        let is_spectator = player.is_spectator;
        self.world.player = Some(player);
        if is_spectator {
            return;
        }
        self.world.hurt_player(None, damage);
        self.engine.touch(&mut self.world, &contacts.touched);
    }

    fn respawn_if_lost(&mut self, player: &mut Player) {
        if player.is_spectator {
            return;
        }
        let level = &self.world.level;
        let bottom = level.lowest_height().min(self.entry.position.z);
        let fell_out = player.origin.z < bottom - FALL_OUT_DEPTH;
        if fell_out || player.is_mortal && player.health <= 0 {
            let start = level.player_start().unwrap_or(self.entry);
            (player.origin, player.velocity, player.ground) = (start.position, Vec3::ZERO, None);
            player.health = FULL_HEALTH;
            player.face(start.angles);
            self.world.log(None, LogKind::Respawned { fell_out });
            self.make_room(player);
        }
    }
}
