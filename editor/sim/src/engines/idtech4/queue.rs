//! The game's one queue of things to do later.

use std::collections::BTreeMap;

use jamb_script::Task;

use crate::log::Cause;

/// Something to do to an entity later.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EntityEvent {
    /// Resolves `bind`, `target` and `hide` keys.
    Link,
    Remove,
    Activate(Cause),
    FireTargets,
    TriggerAction,
    TimerTick,
    StartOpen,
    /// Sets a hinged door up, once all binds are made.
    Hang,
    Open,
    Close,
    Toggle,
    StartElevator,
    GoToFloor(i32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Job {
    Script(Task),
    Entity(usize, EntityEvent),
}

/// By due time, first in first out on ties.
#[derive(Clone, Debug, Default)]
pub struct Queue {
    pub jobs: BTreeMap<(i32, u64), Job>,
    pub posted: u64,
}
