//! Quake's spawn table, and the state that only Quake has.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use jamb_assets::profile::MoverKind;

use crate::engines::edicts::GameCode;
use crate::level::{Level, LevelEntity};

pub const GOLD_KEY: u32 = 8;
pub const SILVER_KEY: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Door,
    SecretDoor,
    Button,
    Plat,
    Train,
    /// These two are only in mods.
    Spinner,
    Swayer,
    Wall,
    Relay,
    Counter,
    Multiple,
    Teleporter,
    Push,
    Hurt,
    /// With the flag of the doors that it opens.
    Key(u32),
    RotateDoor,
    RotateEntity,
    RotateObject,
    MoveWall,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Think {
    Nothing,
    Arrive,
    Return,
    SecretLeg,
    FindPath,
    LeaveCorner,
    SwingDoor,
    FinishSwing,
    LinkSpinner,
    Spin,
    FollowLevelTime,
}

/// A `func_rotate_door` or a `func_rotate_entity`.
#[derive(Clone, Debug, Default)]
pub struct Controller {
    pub angles: Vec3,
    /// What it carries, each with its offset at angles 0. A door notes them at its first use.
    pub parts: Option<Arc<[(usize, Vec3)]>>,
    pub phase: Phase,
    pub last_tick: f32,
    /// When a door's swing ends.
    pub end: f32,
    /// The share of its full speed that a spinner has.
    pub throttle: f32,
}

/// A door is closed, opening, open or closing; a spinner off, speeding up, running or slowing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Off,
    Rising,
    On,
    Falling,
}

#[derive(Clone, Debug, Default)]
pub struct Quake {
    /// The flags of the key doors that the player can open.
    pub keys: u32,
    pub controllers: BTreeMap<usize, Controller>,
    /// The controller of each `func_movewall`.
    pub owners: BTreeMap<usize, usize>,
}

impl GameCode for Quake {
    type Class = Class;
    type Think = Think;
    /// The entity that fired.
    type Delayed = usize;

    fn class_of(level: &Level, entity: &LevelEntity) -> Option<Class> {
        let kind = entity.mover.map(|mover| level.movers[mover].kind());
        Some(match (entity.class.as_str(), kind) {
            ("rotate_object", _) if entity.has_model => Class::RotateObject,
            ("func_movewall", _) if entity.has_model => Class::MoveWall,
            ("func_door_secret", Some(_)) => Class::SecretDoor,
            (_, Some(MoverKind::SlidingDoor | MoverKind::HingedDoor)) => Class::Door,
            (_, Some(MoverKind::Button)) => Class::Button,
            (_, Some(MoverKind::Plat)) => Class::Plat,
            (_, Some(MoverKind::Train)) => Class::Train,
            (_, Some(MoverKind::Rotating)) => Class::Spinner,
            (_, Some(MoverKind::Bobbing | MoverKind::Pendulum)) => Class::Swayer,
            (_, Some(MoverKind::Scripted)) | ("func_wall", _) => Class::Wall,
            ("trigger_relay", _) => Class::Relay,
            ("trigger_counter", _) => Class::Counter,
            ("trigger_multiple" | "trigger_once" | "trigger_secret", _) => Class::Multiple,
            ("trigger_teleport", _) => Class::Teleporter,
            ("trigger_push", _) => Class::Push,
            ("trigger_hurt", _) => Class::Hurt,
            ("item_key1", _) => Class::Key(SILVER_KEY),
            ("item_key2", _) => Class::Key(GOLD_KEY),
            ("func_rotate_door", _) => Class::RotateDoor,
            ("func_rotate_entity", _) => Class::RotateEntity,
            _ => return None,
        })
    }

    fn is_volume(class: Class) -> bool {
        use Class::{Hurt, Key, Multiple, Push, Teleporter};
        matches!(class, Multiple | Teleporter | Push | Hurt | Key(_))
    }
}

/// The flag of the key that a door needs, or 0. Gold wins.
pub fn key_of(door: &LevelEntity) -> u32 {
    let flags = door.keys.spawnflags();
    match door.class.as_str() {
        "func_door_secret" => 0,
        _ if flags & GOLD_KEY != 0 => GOLD_KEY,
        _ => flags & SILVER_KEY,
    }
}
