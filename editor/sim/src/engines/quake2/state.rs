//! Quake II's spawn table, and the state that only Quake II has.

use std::collections::BTreeMap;

use glam::Vec3;
use jamb_assets::profile::MoverKind;

use super::acceleration::Progress;
use crate::engines::edicts::GameCode;
use crate::level::{Level, LevelEntity};

/// It has 64 bits in the game, and a rounding residue can cost a door a whole frame.
pub const FRAME_SECONDS: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Door,
    Button,
    Plat,
    Train,
    Rotating,
    Wall,
    Relay,
    Always,
    Timer,
    Counter,
    Elevator,
    Multiple,
    Teleporter,
    Push,
    Hurt,
    Speaker,
    AreaPortal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Think {
    /// The stages of a move.
    Begin,
    Accelerate,
    Finish,
    Arrive,
    Return,
    FindPath,
    LeaveCorner,
    Tick,
}

/// A slider's move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slide {
    pub direction: Vec3,
    pub progress: Progress,
}

/// Who fires, and by which key.
#[derive(Clone, Copy, Debug)]
pub struct Firing {
    pub source: usize,
    pub key: &'static str,
}

#[derive(Clone, Debug, Default)]
pub struct Quake2 {
    /// The leader whose team is taking its turn.
    pub turn: Option<usize>,
    pub slides: BTreeMap<usize, Slide>,
    /// What each train read from the last corner that its path led it to.
    pub waits: BTreeMap<usize, f32>,
}

impl GameCode for Quake2 {
    type Class = Class;
    type Think = Think;
    type Delayed = Firing;

    fn class_of(level: &Level, entity: &LevelEntity) -> Option<Class> {
        let kind = entity.mover.map(|mover| level.movers[mover].kind());
        Some(match (entity.class.as_str(), kind) {
            (_, Some(MoverKind::SlidingDoor | MoverKind::HingedDoor)) => Class::Door,
            (_, Some(MoverKind::Button)) => Class::Button,
            (_, Some(MoverKind::Plat)) => Class::Plat,
            (_, Some(MoverKind::Train)) => Class::Train,
            (_, Some(MoverKind::Rotating)) => Class::Rotating,
            (_, Some(_)) | ("func_wall", _) => Class::Wall,
            ("trigger_relay", _) => Class::Relay,
            ("trigger_always", _) => Class::Always,
            ("func_timer", _) => Class::Timer,
            ("trigger_counter", _) => Class::Counter,
            ("trigger_elevator", _) => Class::Elevator,
            ("trigger_multiple" | "trigger_once", _) => Class::Multiple,
            ("misc_teleporter", _) => Class::Teleporter,
            ("trigger_push", _) => Class::Push,
            ("trigger_hurt", _) => Class::Hurt,
            ("target_speaker", _) => Class::Speaker,
            ("func_areaportal", _) => Class::AreaPortal,
            _ => return None,
        })
    }

    fn is_volume(class: Class) -> bool {
        matches!(class, Class::Multiple | Class::Teleporter | Class::Push | Class::Hurt)
    }
}
