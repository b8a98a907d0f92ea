//! The state of triggers and relays, and every entity's timer.

use std::sync::Arc;

use crate::level::{Behaviour, Level};
use crate::log::LogKind;
use crate::world::World;

const TRIGGER_ALWAYS_MS: i32 = 300;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct State {
    /// The entity's one timer, in level time. 0 or less is none.
    due_ms: i32,
    /// A trigger that is spent or switched off; an area portal that is open.
    pub is_switched: bool,
    /// Until when a door's automatic trigger rests.
    field_rests_until_ms: i32,
    has_reported_loop: bool,
}

#[derive(Clone, Debug)]
pub struct Logic {
    /// Level time of the last frame.
    pub now_ms: i32,
    behaviours: Arc<[Option<Behaviour>]>,
    /// The entities that a player can touch by standing in them.
    pub volumes: Arc<[usize]>,
    /// What the player touched in the last step.
    pub touching: Vec<usize>,
    pub(super) states: Vec<State>,
    /// Whether, on any entity, `delay` puts off its firing and `message` is printed with it.
    pub(super) reads_delay_and_message: bool,
    pub(super) delayed: Vec<(i32, usize)>,
    /// The entities that are in the middle of firing, outermost first.
    pub(super) chain: Vec<usize>,
    pub(super) uses_in_chain: usize,
}

impl Logic {
    pub fn new(world: &mut World) -> Self {
        let level = Arc::clone(&world.level);
        let behaviours: Arc<[_]> =
            (0..level.entities.len()).map(|it| level.behaviour(it)).collect();
        let mut states = vec![State::default(); behaviours.len()];
        for (entity, behaviour) in behaviours.iter().enumerate() {
            match behaviour {
                Some(Behaviour::Always) => states[entity].due_ms = TRIGGER_ALWAYS_MS,
                Some(Behaviour::Hurt { .. }) => {
                    const START_OFF: u32 = 1;
                    states[entity].is_switched =
                        level.entities[entity].keys.spawnflags() & START_OFF != 0;
                }
                // A target_teleporter often serves as a mere destination.
                Some(Behaviour::Broken(why)) if level.entities[entity].has_model => {
                    world.log(entity, LogKind::Warning(format!("does nothing: {why}")));
                }
                _ => {}
            }
        }
        let is_volume = |&entity: &usize| match level.mover_of(entity) {
            Some(mover) => mover.field.is_some(),
            None => behaviours[entity].is_some() && level.entities[entity].has_model,
        };
        Self {
            now_ms: 0,
            volumes: (0..behaviours.len()).filter(is_volume).collect(),
            behaviours,
            touching: Vec::new(),
            states,
            reads_delay_and_message: false,
            delayed: Vec::new(),
            chain: Vec::new(),
            uses_in_chain: 0,
        }
    }

    pub fn with_delay_and_message_keys(self) -> Self {
        Self { reads_delay_and_message: true, ..self }
    }

    pub fn behaviour(&self, entity: usize) -> Option<Behaviour> {
        self.behaviours[entity]
    }

    /// The movers and the entities with timers, in map order.
    pub fn actors(&self, level: &Level) -> Arc<[usize]> {
        let acts = |&entity: &usize| {
            self.behaviours[entity].is_some() || level.entities[entity].mover.is_some()
        };
        (0..self.behaviours.len()).filter(acts).collect()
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

    pub(super) fn report_loop(
        &mut self,
        world: &mut World,
        entity: usize,
        message: impl FnOnce(&Self) -> String,
    ) {
        if !std::mem::replace(&mut self.states[entity].has_reported_loop, true) {
            world.log(entity, LogKind::Warning(message(self)));
        }
    }
}
