//! Firing targets, and what a use does to an entity that is no mover.

use std::sync::Arc;

use super::logic::Logic;
use super::movers::Movers;
use crate::level::Behaviour;
use crate::log::{Cause, LogKind, Sound};
use crate::math::{Pose, axes};
use crate::world::World;

/// A chain of targets may be this deep, and set off this many uses, before it is stopped.
const DEEPEST_CHAIN: usize = 200;
const MOST_USES: usize = 20_000;
const MOST_DELAYED_FIRINGS: usize = 4096;
const TELEPORT_SPEED: f32 = 400.0;
const TELEPORT_KNOCKBACK_MS: i32 = 160;

/// An entity's turn in a frame.
pub fn run_timer(engine: &mut impl Movers, world: &mut World, entity: usize) {
    let logic = engine.logic_mut();
    if logic.take_timer(entity)
        && matches!(logic.behaviour(entity), Some(Behaviour::Delay { .. } | Behaviour::Always))
    {
        fire(engine, world, entity);
    }
}

/// The firings that `delay` keys put off until now.
pub fn run_delayed(engine: &mut impl Movers, world: &mut World) {
    let logic = engine.logic_mut();
    let now_ms = logic.now_ms;
    let due: Vec<_> = logic.delayed.extract_if(.., |(due_ms, _)| *due_ms <= now_ms).collect();
    for (_, source) in due {
        fire_now(engine, world, source);
    }
}

/// Uses the entity's targets, after its `delay` in games that have one.
pub fn fire(engine: &mut impl Movers, world: &mut World, source: usize) {
    let logic = engine.logic_mut();
    let delay = world.level.entities[source].number("delay");
    let seconds = delay.unwrap_or(0.0);
    if !logic.reads_delay_and_message || seconds == 0.0 {
        return fire_now(engine, world, source);
    }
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
    if prints && let Some(text) = level.entities[source].keys.get("message") {
        world.log(source, LogKind::Print(text.to_owned()));
    }
    logic.chain.push(source);
    for &target in targets.iter().filter(|&&target| target != source) {
        world.log(source, LogKind::Fired { target });
        use_entity(engine, world, target, Cause::FiredBy(source));
    }
    engine.logic_mut().chain.pop();
}

pub fn use_entity(engine: &mut impl Movers, world: &mut World, entity: usize, cause: Cause) {
    let level = Arc::clone(&world.level);
    if let Some(mover) = level.entities[entity].mover {
        return engine.use_mover(world, mover, cause);
    }
    let text_of = |key| level.entities[entity].keys.get(key).unwrap_or_default().to_owned();
    let logic = engine.logic_mut();
    match logic.behaviour(entity) {
        Some(Behaviour::Multiple { wait_seconds }) if !logic.is_resting(entity) => {
            fire(engine, world, entity);
            let logic = engine.logic_mut();
            if wait_seconds > 0.0 {
                logic.set_timer(entity, wait_seconds);
            } else {
                logic.states[entity].is_switched = true;
            }
        }
        Some(Behaviour::Relay) => fire(engine, world, entity),
        Some(Behaviour::Delay { seconds }) => logic.set_timer(entity, seconds),
        Some(Behaviour::Print) => world.log(entity, LogKind::Print(text_of("message"))),
        Some(Behaviour::Speaker) => {
            world.log(entity, LogKind::Sound(Sound::Named(text_of("noise"))))
        }
        Some(Behaviour::Hurt { .. }) => logic.states[entity].is_switched ^= true,
        Some(Behaviour::AreaPortal) => {
            // A door opens its portals here and closes them when it is shut again.
            let is_door = |source| level.mover_of(source).is_some_and(|it| it.class.is_door());
            let is_open = matches!(cause, Cause::FiredBy(source) if is_door(source))
                || !logic.states[entity].is_switched;
            set_area_portal(engine, world, entity, is_open);
        }
        Some(Behaviour::Teleport { destination, .. }) if !level.entities[entity].has_model => {
            teleport(world, entity, destination);
        }
        _ => {}
    }
}

pub fn set_area_portal(engine: &mut impl Movers, world: &mut World, entity: usize, is_open: bool) {
    let logic = engine.logic_mut();
    if logic.behaviour(entity) == Some(Behaviour::AreaPortal)
        && std::mem::replace(&mut logic.states[entity].is_switched, is_open) != is_open
    {
        world.log(entity, LogKind::AreaPortal { is_open });
    }
}

pub fn teleport(world: &mut World, by: usize, destination: Pose) {
    if let Some(player) = &mut world.player {
        player.origin = destination.position;
        player.knock(axes(destination.angles).x_axis * TELEPORT_SPEED, TELEPORT_KNOCKBACK_MS);
        player.face(destination.angles);
        world.log(by, LogKind::Teleported);
    }
    if world.player.as_ref().is_some_and(|player| world.is_stuck(player)) {
        world.log(by, LogKind::Warning("its destination leaves no room for the player".to_owned()));
    }
}
