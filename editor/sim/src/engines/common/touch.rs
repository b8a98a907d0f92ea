//! What the player sets off by standing in a trigger or walking into a mover.

use std::sync::Arc;

use jamb_assets::profile::{MoverKind, OpenedBy, WhenOpen};

use super::movers::{Movers, awaited, state_of};
use super::targets;
use crate::level::Behaviour;
use crate::log::{Cause, LogKind, Refusal};
use crate::math::Pose;
use crate::mover_state::MoverState;
use crate::world::World;

pub fn touch_all(engine: &mut impl Movers, world: &mut World, bodies_touched: &[usize]) {
    let level = Arc::clone(&world.level);
    let Some(player_box) = world.player.as_ref().map(|player| player.world_box()) else { return };
    let is_touched = |&entity: &usize| match level.mover_of(entity) {
        Some(mover) => mover.field.is_some_and(|field| field.touches(&player_box)),
        None => world.player_overlaps(entity, Pose::at(level.entities[entity].origin)),
    };
    // All are found before any acts, since a teleporter moves the player.
    let mut touching: Vec<_> = engine.logic().volumes.iter().copied().filter(is_touched).collect();
    let before = std::mem::take(&mut engine.logic_mut().touching);
    for &entity in &touching {
        match level.entities[entity].mover {
            Some(mover) => enter_field(engine, world, mover),
            None => enter_trigger(engine, world, entity, !before.contains(&entity)),
        }
    }
    for &entity in bodies_touched {
        if let Some(mover) = level.entities[entity].mover {
            touch_mover(engine, world, mover, !before.contains(&entity));
        }
    }
    touching.extend(bodies_touched);
    engine.logic_mut().touching = touching;
}

fn enter_field(engine: &mut impl Movers, world: &mut World, leader: usize) {
    let (mover, state) = (&world.level.movers[leader], state_of(world, leader));
    let interval_ms = mover.class.rules.field.as_ref().map_or(0, |field| field.interval_ms);
    let is_used = if interval_ms > 0 {
        let (logic, entity) = (engine.logic_mut(), mover.entity);
        logic.wake_field(entity, i32::from(interval_ms))
    } else {
        match state {
            MoverState::Pos1 => true,
            _ if mover.kind() == MoverKind::Plat => false,
            MoverState::Pos2 => mover.when_open == WhenOpen::Returns,
            _ => state == MoverState::ToPos1,
        }
    };
    if is_used {
        engine.use_mover(world, leader, Cause::Approach);
    }
}

fn enter_trigger(engine: &mut impl Movers, world: &mut World, entity: usize, is_new: bool) {
    let logic = engine.logic_mut();
    match logic.behaviour(entity) {
        Some(Behaviour::Multiple { .. }) => {
            targets::use_entity(engine, world, entity, Cause::Touch)
        }
        Some(Behaviour::Push { velocity }) => {
            if let Some(player) = &mut world.player {
                player.velocity = velocity;
            }
            if is_new {
                world.log(entity, LogKind::Launched);
            }
        }
        Some(Behaviour::Teleport { destination, is_for_spectators: false }) => {
            targets::teleport(world, entity, destination);
        }
        Some(Behaviour::Hurt { damage, interval_ms }) if !logic.is_resting(entity) => {
            logic.set_timer(entity, interval_ms as f32 / 1000.0);
            world.hurt_player(entity, damage);
        }
        _ => {}
    }
}

fn touch_mover(engine: &mut impl Movers, world: &mut World, index: usize, is_new: bool) {
    let level = Arc::clone(&world.level);
    let (mover, state) = (&level.movers[index], state_of(world, index));
    let leader = &level.movers[mover.leader];
    if mover.kind() == MoverKind::Plat {
        engine.touch_plat(world, index);
    }
    if state != MoverState::Pos1 {
        return;
    }
    let refusal = match leader.opened_by {
        Some(OpenedBy::Touch) => return engine.use_mover(world, mover.leader, Cause::Touch),
        Some(OpenedBy::Approach) => return,
        Some(OpenedBy::UseKey) => Refusal::NeedsUseKey,
        None => awaited(leader),
    };
    if is_new {
        world.log(mover.entity, LogKind::Refused(refusal));
    }
}
