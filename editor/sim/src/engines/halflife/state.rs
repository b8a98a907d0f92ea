//! Half-Life's spawn table, and the state that only Half-Life has.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use jamb_assets::profile::MoverKind;

use crate::engines::edicts::GameCode;
use crate::level::{Level, LevelEntity};
use crate::log::Cause;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Door,
    Button,
    Fan,
    Pendulum,
    Plat,
    Train,
    /// Only in mods.
    Bobber,
    Wall,
    WallToggle,
    Conveyor,
    Ladder,
    Relay,
    Auto,
    Manager,
    MultiSource,
    Counter,
    Multiple,
    Teleporter,
    Push,
    Hurt,
    Speaker,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Think {
    Nothing,
    Arrive,
    Return,
    UseItself,
    SpinUp,
    SpinDown,
    KeepSpinning,
    Swing,
    StopAtStart,
    LeaveCorner,
    FireAuto,
    Manage,
    ListInputs,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum User {
    Player,
    /// A player who is imagined, so that a door can be swung without one.
    StandIn {
        position: Vec3,
        yaw: f32,
    },
    Entity(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Off,
    On,
    Toggle,
}

impl Signal {
    /// Whether it switches something that is now on, or off.
    pub fn switches(self, is_on: bool) -> bool {
        self != if is_on { Self::On } else { Self::Off }
    }
}

/// One use of an entity.
#[derive(Clone, Copy, Debug)]
pub struct Use {
    pub cause: Cause,
    /// Who began the chain, which decides the way that a door swings.
    pub user: Option<User>,
    /// The entity that made this very use. A delayed firing or a manager's copy is none.
    pub caller: Option<usize>,
    pub signal: Signal,
}

impl Use {
    pub fn toggle(cause: Cause, user: Option<User>) -> Self {
        Self { cause, user, caller: None, signal: Signal::Toggle }
    }

    pub fn by_player(cause: Cause) -> Self {
        Self::toggle(cause, Some(User::Player))
    }

    pub fn by_entity(source: usize, user: Option<User>) -> Self {
        Self { caller: Some(source), ..Self::toggle(Cause::FiredBy(source), user) }
    }
}

/// How far a `multi_manager` has got through its list.
#[derive(Clone, Copy, Debug)]
pub struct Sequence {
    pub start: f32,
    pub done: usize,
    pub user: Option<User>,
}

#[derive(Clone, Copy, Debug)]
pub enum Delayed {
    Firing { source: usize, made: Use },
    ManagerCopy { manager: usize, sequence: Sequence },
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Pendulum {
    /// Degrees a second.
    pub rate: f32,
    /// What damping has left of its top speed.
    pub cap: f32,
    pub last_tick: f32,
}

#[derive(Clone, Debug, Default)]
pub struct HalfLife {
    /// The latest user of each door and button.
    pub users: BTreeMap<usize, Option<User>>,
    /// Of the managers that are at work.
    pub sequences: BTreeMap<usize, Sequence>,
    /// Each multisource's inputs and their switches, once it has listed them.
    pub inputs: BTreeMap<usize, Vec<(usize, bool)>>,
    pub pendulums: BTreeMap<usize, Pendulum>,
    /// Speeds that trains have taken from corners.
    pub train_speeds: BTreeMap<usize, f32>,
    /// Entities that fire only once, and have done so.
    pub spent: BTreeSet<usize>,
}

impl GameCode for HalfLife {
    type Class = Class;
    type Think = Think;
    type Delayed = Delayed;

    fn class_of(level: &Level, entity: &LevelEntity) -> Option<Class> {
        let kind = entity.mover.map(|mover| level.movers[mover].kind());
        Some(match (entity.class.as_str(), kind) {
            (_, Some(MoverKind::SlidingDoor | MoverKind::HingedDoor)) => Class::Door,
            (_, Some(MoverKind::Button)) => Class::Button,
            (_, Some(MoverKind::Rotating)) => Class::Fan,
            (_, Some(MoverKind::Pendulum)) => Class::Pendulum,
            (_, Some(MoverKind::Plat)) => Class::Plat,
            (_, Some(MoverKind::Train)) => Class::Train,
            (_, Some(MoverKind::Bobbing)) => Class::Bobber,
            (_, Some(MoverKind::Scripted)) | ("func_wall", _) => Class::Wall,
            ("func_wall_toggle", _) => Class::WallToggle,
            ("ambient_generic", _) => Class::Speaker,
            ("func_conveyor", _) => Class::Conveyor,
            ("func_ladder", _) => Class::Ladder,
            ("trigger_relay", _) => Class::Relay,
            ("trigger_auto", _) => Class::Auto,
            ("multi_manager", _) => Class::Manager,
            ("multisource", _) => Class::MultiSource,
            ("trigger_counter", _) => Class::Counter,
            ("trigger_multiple" | "trigger_once", _) => Class::Multiple,
            ("trigger_teleport", _) => Class::Teleporter,
            ("trigger_push", _) => Class::Push,
            ("trigger_hurt", _) => Class::Hurt,
            _ => return None,
        })
    }

    fn is_volume(class: Class) -> bool {
        matches!(class, Class::Multiple | Class::Teleporter | Class::Push | Class::Hurt)
    }
}
