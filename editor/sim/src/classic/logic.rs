//! Triggers and relays: entities that do not move, but fire others.

use std::sync::Arc;

use glam::Vec3;
use jamb_assets::profile::Engine;

use super::Movers;
use crate::happening::{Cause, Sound, What};
use crate::level::{Level, LevelEntity, direction_of};
use crate::math::{Pose, axes, unit};
use crate::world::World;

/// A chain of targets may be this deep, and set off this many uses, before it is stopped.
const DEEPEST_CHAIN: usize = 200;
const MOST_USES: usize = 20_000;
const MOST_DELAYED_FIRINGS: usize = 4096;
const TRIGGER_ALWAYS_MS: i32 = 300;
const TELEPORT_SPEED: f32 = 400.0;
/// In Quake and Half-Life a teleporter's exit marks the floor, and the player's origin is above it.
const QUAKE_EXIT_LIFT: f32 = 27.0;
const TELEPORT_KNOCKBACK_MS: i32 = 160;

/// What an entity that is no mover does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    /// Fires, then rests; for good unless the wait is positive.
    Multiple {
        wait_seconds: f32,
    },
    Relay,
    Delay {
        seconds: f32,
    },
    Always,
    Print,
    Speaker,
    AreaPortal,
    Push {
        velocity: Vec3,
    },
    Teleport {
        destination: Pose,
    },
    Hurt {
        damage: i32,
        interval_ms: i32,
    },
    /// A pad or a teleporter with nowhere to send the player, for this reason.
    Broken(&'static str),
}

impl Role {
    pub fn of(level: &Level, number: usize) -> Option<Self> {
        let entity = &level.entities[number];
        let is_quake3 = level.profile.engine == Engine::Quake3;
        let nonzero = |key| entity.number(key).filter(|number| *number != 0.0);
        let target = || level.targets_of(number).first().map(|&target| &level.entities[target]);
        let no_target = Self::Broken("its target names nothing");
        Some(match (entity.class.as_str(), is_quake3) {
            ("trigger_multiple", true) => {
                Self::Multiple { wait_seconds: entity.number("wait").unwrap_or(0.5) }
            }
            ("trigger_multiple", false) => {
                Self::Multiple { wait_seconds: nonzero("wait").unwrap_or(0.2) }
            }
            ("trigger_once", false) => Self::Multiple { wait_seconds: -1.0 },
            ("target_relay", true) | ("trigger_relay", false) => Self::Relay,
            ("target_delay", true) => {
                let seconds = entity.number("delay").or(entity.number("wait"));
                Self::Delay { seconds: seconds.filter(|seconds| *seconds != 0.0).unwrap_or(1.0) }
            }
            ("trigger_always", _) => Self::Always,
            ("target_print", true) => Self::Print,
            ("target_speaker", _) => Self::Speaker,
            ("func_areaportal", false) => Self::AreaPortal,
            ("trigger_push", true) => {
                target().map_or(no_target, |apex| jump_pad(entity, apex.origin, level.gravity))
            }
            ("trigger_push", false) => {
                let speed = nonzero("speed").unwrap_or(1000.0) * 10.0;
                Self::Push { velocity: direction_of(entity.angles()) * speed }
            }
            ("trigger_teleport" | "target_teleporter", _) => target().map_or(no_target, |place| {
                let is_at_feet = level.profile.engine == Engine::Quake;
                let position =
                    place.origin + Vec3::Z * if is_at_feet { QUAKE_EXIT_LIFT } else { 1.0 };
                let destination = Pose { position, angles: place.angles() };
                Self::Teleport { destination }
            }),
            ("trigger_hurt", _) => {
                const SLOW: u32 = 16;
                let interval_ms = if entity.keys.spawnflags() & SLOW != 0 { 1000 } else { 100 };
                Self::Hurt { damage: nonzero("dmg").unwrap_or(5.0) as i32, interval_ms }
            }
            _ => return None,
        })
    }
}

/// The throw whose highest point is `apex`.
fn jump_pad(pad: &LevelEntity, apex: Vec3, gravity: f32) -> Role {
    let to_apex = apex - Pose::at(pad.origin).world_box(pad.local_bounds).centre();
    if to_apex.z <= 0.0 {
        return Role::Broken("its target must be above its centre");
    }
    let seconds = (to_apex.z / (0.5 * gravity)).sqrt();
    let level = to_apex.with_z(0.0);
    Role::Push { velocity: (unit(level) * (level.length() / seconds)).with_z(seconds * gravity) }
}

#[derive(Clone, Copy, Debug, Default)]
struct State {
    /// The entity's one timer, in level time. 0 or less is none.
    due_ms: i32,
    /// A trigger that is spent or switched off; an area portal that is open.
    is_switched: bool,
    /// Until when a door's automatic trigger rests.
    field_rests_until_ms: i32,
    has_reported_loop: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Logic {
    /// Level time of the last frame.
    pub now_ms: i32,
    roles: Arc<[Option<Role>]>,
    /// The entities that a player can touch by standing in them.
    pub volumes: Arc<[usize]>,
    /// What the player touched in the last step.
    pub touching: Vec<usize>,
    states: Vec<State>,
    /// Whether, on any entity, `delay` puts off its firing and `message` is printed with it.
    reads_delay_and_message: bool,
    delayed: Vec<(i32, usize)>,
    /// The entities that are in the middle of firing, outermost first.
    chain: Vec<usize>,
    uses_in_chain: usize,
}

impl Logic {
    pub fn new(world: &mut World) -> Self {
        let level = Arc::clone(&world.level);
        let roles: Arc<[_]> = (0..level.entities.len()).map(|it| Role::of(&level, it)).collect();
        let mut states = vec![State::default(); roles.len()];
        for (entity, role) in roles.iter().enumerate() {
            match role {
                Some(Role::Always) => states[entity].due_ms = TRIGGER_ALWAYS_MS,
                Some(Role::Hurt { .. }) => {
                    const START_OFF: u32 = 1;
                    states[entity].is_switched =
                        level.entities[entity].keys.spawnflags() & START_OFF != 0;
                }
                // A target_teleporter often serves as a mere destination.
                Some(Role::Broken(why)) if level.entities[entity].has_model => {
                    world.log(entity, What::Warning(format!("does nothing: {why}")));
                }
                _ => {}
            }
        }
        let is_volume = |&entity: &usize| match level.mover_of(entity) {
            Some(mover) => mover.field.is_some(),
            None => roles[entity].is_some() && level.entities[entity].has_model,
        };
        Self {
            now_ms: 0,
            volumes: (0..roles.len()).filter(is_volume).collect(),
            roles,
            touching: Vec::new(),
            states,
            reads_delay_and_message: level.profile.engine != Engine::Quake3,
            delayed: Vec::new(),
            chain: Vec::new(),
            uses_in_chain: 0,
        }
    }

    pub fn role(&self, entity: usize) -> Option<Role> {
        self.roles[entity]
    }

    /// The movers and the entities with timers, in map order.
    pub fn actors(&self, level: &Level) -> Arc<[usize]> {
        let acts = |&entity: &usize| {
            self.roles[entity].is_some() || level.entities[entity].mover.is_some()
        };
        (0..self.roles.len()).filter(acts).collect()
    }

    /// Replaces the entity's timer.
    pub fn set_timer(&mut self, entity: usize, seconds: f32) {
        self.states[entity].due_ms = (f64::from(self.now_ms) + f64::from(seconds * 1000.0)) as i32;
    }

    /// Whether the entity's timer runs out now, which clears it.
    pub fn take_timer(&mut self, entity: usize) -> bool {
        let is_due = (1..=self.now_ms).contains(&self.states[entity].due_ms);
        if is_due {
            self.states[entity].due_ms = 0;
        }
        is_due
    }

    pub fn is_resting(&self, entity: usize) -> bool {
        self.states[entity].due_ms > 0 || self.states[entity].is_switched
    }

    /// Whether a door's automatic trigger is ready. If so, it now rests for `interval_ms`.
    pub fn wake_field(&mut self, entity: usize, interval_ms: i32) -> bool {
        let is_ready = self.now_ms >= self.states[entity].field_rests_until_ms;
        if is_ready {
            self.states[entity].field_rests_until_ms = self.now_ms + interval_ms;
        }
        is_ready
    }

    fn report_loop(
        &mut self,
        world: &mut World,
        entity: usize,
        message: impl FnOnce(&Self) -> String,
    ) {
        if !std::mem::replace(&mut self.states[entity].has_reported_loop, true) {
            world.log(entity, What::Warning(message(self)));
        }
    }
}

/// An entity's turn in a frame.
pub(super) fn run_timer(engine: &mut impl Movers, world: &mut World, entity: usize) {
    let logic = engine.logic_mut();
    if logic.take_timer(entity)
        && matches!(logic.role(entity), Some(Role::Delay { .. } | Role::Always))
    {
        fire(engine, world, entity);
    }
}

/// The firings that `delay` keys put off until now.
pub(super) fn run_delayed(engine: &mut impl Movers, world: &mut World) {
    let logic = engine.logic_mut();
    let now_ms = logic.now_ms;
    let due: Vec<_> = logic.delayed.extract_if(.., |(due_ms, _)| *due_ms <= now_ms).collect();
    for (_, source) in due {
        fire_now(engine, world, source);
    }
}

/// Uses the entity's targets, after its `delay` in games that have one.
pub(super) fn fire(engine: &mut impl Movers, world: &mut World, source: usize) {
    let logic = engine.logic_mut();
    let delay = world.level.entities[source].number("delay");
    let Some(seconds) = delay.filter(|seconds| logic.reads_delay_and_message && *seconds != 0.0)
    else {
        return fire_now(engine, world, source);
    };
    if logic.delayed.len() >= MOST_DELAYED_FIRINGS {
        let message =
            |_: &Logic| "too many delayed firings are waiting, so this one is dropped".into();
        return logic.report_loop(world, source, message);
    }
    // The game runs a timer up to a millisecond early.
    let due_ms = logic.now_ms.saturating_add((seconds * 1000.0 - 1.0).ceil() as i32);
    logic.delayed.push((due_ms, source));
}

fn fire_now(engine: &mut impl Movers, world: &mut World, source: usize) {
    let (level, logic) = (Arc::clone(&world.level), engine.logic_mut());
    // A mover fires only as it changes state, so a loop through one may yet end by itself.
    let mover = logic.chain.iter().rposition(|&firing| level.mover_of(firing).is_some());
    let mut stateless = mover.map_or(0, |at| at + 1)..logic.chain.len();
    if let Some(first) = stateless.find(|&at| logic.chain[at] == source) {
        return logic.report_loop(world, source, |logic| {
            let circle = logic.chain[first..].iter().chain([&source]).map(|&it| level.label(it));
            let circle = circle.collect::<Vec<_>>().join(" > ");
            format!("a loop of targets, which would hang the game, was stopped: {circle}")
        });
    }
    if logic.chain.is_empty() {
        logic.uses_in_chain = 0;
    }
    let targets = level.targets_of(source);
    logic.uses_in_chain += targets.len();
    if logic.chain.len() >= DEEPEST_CHAIN || logic.uses_in_chain > MOST_USES {
        let first = logic.chain.first().copied().unwrap_or(source);
        let message = |_: &Logic| "its chain of targets is too long, and was stopped".into();
        return logic.report_loop(world, first, message);
    }
    // A door's message is for a player who finds it shut.
    let prints = logic.reads_delay_and_message
        && level.mover_of(source).is_none_or(|it| !it.class.is_door());
    if let Some(text) = level.entities[source].keys.get("message").filter(|_| prints) {
        world.log(source, What::Print(text.to_owned()));
    }
    logic.chain.push(source);
    for &target in targets.iter().filter(|&&target| target != source) {
        world.log(source, What::Fired { target });
        use_entity(engine, world, target, Cause::FiredBy(source));
    }
    engine.logic_mut().chain.pop();
}

pub(super) fn use_entity(engine: &mut impl Movers, world: &mut World, entity: usize, cause: Cause) {
    let level = Arc::clone(&world.level);
    if let Some(mover) = level.entities[entity].mover {
        return engine.use_mover(world, mover, cause);
    }
    let text_of = |key| level.entities[entity].keys.get(key).unwrap_or_default().to_owned();
    let logic = engine.logic_mut();
    match logic.role(entity) {
        Some(Role::Multiple { wait_seconds }) if !logic.is_resting(entity) => {
            fire(engine, world, entity);
            let logic = engine.logic_mut();
            if wait_seconds > 0.0 {
                logic.set_timer(entity, wait_seconds);
            } else {
                logic.states[entity].is_switched = true;
            }
        }
        Some(Role::Relay) => fire(engine, world, entity),
        Some(Role::Delay { seconds }) => logic.set_timer(entity, seconds),
        Some(Role::Print) => world.log(entity, What::Print(text_of("message"))),
        Some(Role::Speaker) => world.log(entity, What::Sound(Sound::Named(text_of("noise")))),
        Some(Role::Hurt { .. }) => logic.states[entity].is_switched ^= true,
        Some(Role::AreaPortal) => {
            // A door opens its portals here and closes them when it is shut again.
            let is_door = |source| level.mover_of(source).is_some_and(|it| it.class.is_door());
            let is_open = matches!(cause, Cause::FiredBy(source) if is_door(source))
                || !logic.states[entity].is_switched;
            set_area_portal(engine, world, entity, is_open);
        }
        Some(Role::Teleport { destination }) if !level.entities[entity].has_model => {
            teleport(world, entity, destination);
        }
        _ => {}
    }
}

pub(super) fn set_area_portal(
    engine: &mut impl Movers,
    world: &mut World,
    entity: usize,
    is_open: bool,
) {
    let logic = engine.logic_mut();
    if logic.role(entity) == Some(Role::AreaPortal)
        && std::mem::replace(&mut logic.states[entity].is_switched, is_open) != is_open
    {
        world.log(entity, What::AreaPortal { is_open });
    }
}

pub(super) fn teleport(world: &mut World, by: usize, destination: Pose) {
    if let Some(player) = &mut world.player {
        player.origin = destination.position;
        player.knock(axes(destination.angles).x_axis * TELEPORT_SPEED, TELEPORT_KNOCKBACK_MS);
        player.face(destination.angles);
        world.log(by, What::Teleported);
    }
    if world.player.as_ref().is_some_and(|player| player.is_stuck(world)) {
        world.log(by, What::Warning("its destination leaves no room for the player".to_owned()));
    }
}
