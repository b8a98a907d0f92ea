//! Starting a level: bodies, trajectories and first timers, and the frames before a player joins.

use std::sync::Arc;

use glam::Vec3;
use jamb_assets::profile::{Effect, MoverKind, TeamMotion};

use super::rules::keeps_spawn_timer;
use super::state::{EntityState, Game, Motion, Quake3, Spawned, Think, WARM_UP_MS};
use super::trajectory::{Curve, Trajectory};
use crate::level::{Behaviour, Level, LevelEntity, Mover, duration_ms};
use crate::log::LogKind;
use crate::math::Pose;
use crate::mover_state::MoverState;
use crate::world::World;

/// The level times of the frames before the regular ones.
const FIRST_FRAMES_MS: [i32; 5] = [0, 100, 200, 300, 450];
/// When trains set off and doors first match their teams.
const SET_UP_MS: i32 = 100;
const TRIGGER_ALWAYS_MS: i32 = 300;
/// More than a map can have brush models.
const MOST_CARRIERS: usize = 512;
/// The bit with which a trigger or a relay starts switched off.
const START_OFF: u32 = 1;

impl Quake3 {
    pub fn spawn(world: &mut World) -> Self {
        let level = Arc::clone(&world.level);
        world.time_ms = -WARM_UP_MS;
        add_bodies(world);
        let motions = level.movers.iter().map(|it| motion_of(it, &level.entities[it.entity]));
        let mut engine = Self {
            spawned: Arc::new(survey(world)),
            now_ms: 0,
            motions: motions.collect(),
            entities: vec![EntityState::default(); level.entities.len()],
            touching: Vec::new(),
            pressing: Vec::new(),
            delayed_acts: Default::default(),
        };
        Game::run(&mut engine, world, |game| game.warm_up());
        engine
    }
}

impl Game<'_> {
    fn warm_up(&mut self) {
        for (number, entity) in self.level.entities.iter().enumerate() {
            self.entity(number).is_disabled = self.starts_disabled(number);
            match self.behaviour(number) {
                Some(Behaviour::Always) => self.entity(number).due_ms = TRIGGER_ALWAYS_MS,
                // A target_teleporter often serves as a mere destination.
                Some(Behaviour::Broken(why)) if entity.has_model => {
                    self.warn(number, &format!("does nothing: {why}"));
                }
                _ => {}
            }
        }
        for (index, mover) in self.level.movers.iter().enumerate() {
            if mover.class.is_door() || mover.kind() == MoverKind::Train {
                self.entity(mover.entity).due_ms = SET_UP_MS;
            }
            self.place(index);
            if mover.waits_for_use && mover.has_two_ends() {
                self.enter(index, MoverState::Pos2, 0);
            }
        }
        let frame_ms = self.engine.spawned.frame_ms;
        let last_ms = FIRST_FRAMES_MS[FIRST_FRAMES_MS.len() - 1];
        let regular =
            (last_ms + 1..=WARM_UP_MS).filter(|time_ms| (WARM_UP_MS - time_ms) % frame_ms == 0);
        for level_time_ms in FIRST_FRAMES_MS.into_iter().chain(regular) {
            self.world.time_ms = level_time_ms - WARM_UP_MS;
            self.run_frame();
        }
    }

    pub(super) fn starts_disabled(&self, number: usize) -> bool {
        let entity = &self.level.entities[number];
        if let Some(mover) = self.level.mover_of(number) {
            return mover.has(Effect::Inactive, entity);
        }
        match self.behaviour(number) {
            Some(
                Behaviour::Hurt { .. }
                | Behaviour::Sensor { .. }
                | Behaviour::WaitingRelay { event: Some(_), .. },
            ) => entity.keys.spawnflags() & START_OFF != 0,
            // Only a game that can activate a trigger again reads the key.
            Some(Behaviour::Multiple { .. }) => {
                let mut behaviours = self.level.profile.server.classes.values();
                entity.nonzero("inactive").is_some() && behaviours.any(|it| it == "activator")
            }
            _ => false,
        }
    }
}

/// Adds a body for each mover, in order, and then for the scenery.
fn add_bodies(world: &mut World) {
    let level = Arc::clone(&world.level);
    for mover in &level.movers {
        let state = if mover.has_two_ends() { MoverState::Pos1 } else { MoverState::Moving };
        let is_hidden = mover.kind() == MoverKind::Rotating
            && mover.has(Effect::Inactive, &level.entities[mover.entity]);
        let body = world.add_body(mover.entity, mover.ends[0], Some(state));
        let body = &mut world.bodies[body];
        body.is_solid = mover.is_solid && !is_hidden;
        body.is_visible = !is_hidden;
        body.has_whole_angles = level.profile.server.collides_in_whole_degrees;
    }
    for (number, entity) in level.entities.iter().enumerate().filter(|(_, it)| it.is_scenery()) {
        world.add_body(number, Pose::at(entity.origin), None);
    }
}

fn survey(world: &mut World) -> Spawned {
    let level = Arc::clone(&world.level);
    let numbers = 0..level.entities.len();
    let behaviours: Vec<_> = numbers.clone().map(|entity| level.behaviour(entity)).collect();
    let acts = |&entity: &usize| match level.entities[entity].mover {
        Some(index) => level.movers[index].leader == index,
        None => behaviours[entity].is_some(),
    };
    let is_volume = |&entity: &usize| match level.mover_of(entity) {
        Some(mover) => mover.field.is_some(),
        None => behaviours[entity].is_some() && level.entities[entity].has_model,
    };
    let parents = find_parents(world, &level);
    let is_always_posed = |&body: &usize| {
        let mover = level.movers.get(body);
        parents[body].is_some()
            || mover.is_some_and(|it| {
                it.leader != body && it.class.rules.team == TeamMotion::AlwaysPosed
            })
    };
    Spawned {
        frame_ms: i32::from(level.profile.server.frame_ms.get()),
        actors: numbers.clone().filter(acts).collect(),
        volumes: numbers.filter(is_volume).collect(),
        always_posed: (0..parents.len()).filter(is_always_posed).collect(),
        behaviours,
        parents,
    }
}

fn find_parents(world: &mut World, level: &Level) -> Vec<Option<usize>> {
    let mut parents = vec![None; world.bodies.len()];
    for body in 0..parents.len() {
        let entity = world.bodies[body].entity;
        let mut keys = level.profile.server.parent_keys.iter();
        let Some(name) = keys.find_map(|key| level.entities[entity].keys.get(key)) else {
            continue;
        };
        let Some(&carrier) = level.named(name).iter().find(|&&other| other != entity) else {
            continue;
        };
        let parent = world
            .bodies
            .binary_search_by_key(&(level.entities[carrier].mover.is_none(), carrier), |body| {
                (level.entities[body.entity].mover.is_none(), body.entity)
            });
        let mut carriers = std::iter::successors(parent.ok(), |&it| parents[it]).enumerate();
        if carriers.any(|(depth, carrier)| carrier == body || depth > MOST_CARRIERS) {
            let text = "it ends up riding on itself, which hangs the game";
            world.log(entity, LogKind::Warning(text.to_owned()));
        } else {
            parents[body] = parent.ok();
        }
    }
    parents
}

fn motion_of(mover: &Mover, entity: &LevelEntity) -> Motion {
    let ends = if mover.kind() == MoverKind::Train { [Pose::default(); 2] } else { mover.ends };
    let mut position = Trajectory::still(ends[0].position);
    let mut angles = Trajectory::still(ends[0].angles);
    let sine = |base| Trajectory {
        curve: Curve::Sine,
        base,
        delta: mover.rate,
        start_ms: (mover.duration_ms as f32 * entity.number("phase").unwrap_or(0.0)) as i32,
        duration_ms: mover.duration_ms,
    };
    match mover.kind() {
        MoverKind::Rotating if mover.swing.is_some() => {
            angles.curve = Curve::Endless;
            angles.delta = if mover.is_on { mover.rate } else { Vec3::ZERO };
        }
        MoverKind::Rotating | MoverKind::Pendulum => angles = sine(angles.base),
        MoverKind::Bobbing => position = sine(position.base),
        _ => {
            position.duration_ms = mover.duration_ms;
            angles.duration_ms = mover.duration_ms;
        }
    }
    Motion {
        state: MoverState::Pos1,
        ends,
        durations_ms: durations_of(mover, entity),
        position,
        angles,
        think: first_think(mover, entity),
        is_flipped: false,
        is_busy: false,
        is_quiet: false,
        is_blocked: false,
        is_held: mover.waits_for_use,
        route: None,
    }
}

/// A door that starts open has its speeds swapped along with its ends.
fn durations_of(mover: &Mover, entity: &LevelEntity) -> [i32; 2] {
    let close_speed =
        mover.class.close_speed.as_ref().map_or(0.0, |key| key.read(&entity.keys.keys()));
    if close_speed == 0.0 {
        return [mover.duration_ms; 2];
    }
    let at_close_speed = duration_ms(mover.distance(), close_speed as f32);
    if mover.starts_open {
        [at_close_speed, duration_ms(mover.distance(), mover.speed.trunc())]
    } else {
        [mover.duration_ms, at_close_speed]
    }
}

fn first_think(mover: &Mover, entity: &LevelEntity) -> Think {
    if mover.kind() == MoverKind::Train {
        Think::SetUpTrain
    } else if mover.class.is_door() && !keeps_spawn_timer(mover, entity) {
        Think::MatchTeam
    } else {
        Think::Nothing
    }
}
