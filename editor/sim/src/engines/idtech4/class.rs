//! What kind of thing a class name spawns, and so which events it answers.

use jamb_assets::profile::{MoverKind, Profile};
use jamb_script::{Event, Receiver};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// Does nothing of its own: the world, markers, curves.
    Plain,
    Static,
    Mover,
    Rotating,
    Door,
    HingedDoor,
    Plat,
    Elevator,
    Bobbing,
    Pendulum,
    Riser,
    Light,
    /// `trigger_multiple`, `trigger_once` and `trigger_relay`.
    Trigger,
    Counter,
    Timer,
    /// `target_callobjectfunction`.
    MethodCaller,
    Camera,
    Player,
    Ai,
    /// Not simulated, and so given the benefit of the doubt about every event.
    Unknown,
}

/// Whether an entity of this class does anything when a script sends it the event.
pub fn answers(profile: &Profile, class_name: &str, event: &Event) -> bool {
    Class::of(class_name, profile).answers(event)
}

/// Whether this key of an entity of this class names a script function.
pub fn calls_function(profile: &Profile, class_name: &str, key: &str) -> bool {
    match key.to_ascii_lowercase().strip_prefix("call") {
        Some(_) if class_name.eq_ignore_ascii_case("worldspawn") => profile.has_scripts(),
        Some("") => profile.has_scripts() && Class::of(class_name, profile).calls_functions(),
        _ => false,
    }
}

impl Class {
    pub fn of(name: &str, profile: &Profile) -> Self {
        let mover = profile.mover(name);
        let name = profile.classes.base(name).to_ascii_lowercase();
        let starts_with =
            |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
        match (mover.map(|mover| mover.kind), name.as_str()) {
            (Some(MoverKind::Scripted), "func_elevator") => Self::Elevator,
            (Some(MoverKind::Scripted), "func_riser") => Self::Riser,
            (Some(MoverKind::Scripted), _) => Self::Mover,
            (Some(MoverKind::Rotating), _) => Self::Rotating,
            (Some(MoverKind::HingedDoor), _) => Self::HingedDoor,
            // One that is told how far to slide moves as a hinged door does.
            _ if mover.is_some_and(|mover| mover.slide_key.is_some()) => Self::HingedDoor,
            (Some(MoverKind::SlidingDoor), _) => Self::Door,
            (Some(MoverKind::Plat), _) => Self::Plat,
            (Some(MoverKind::Bobbing), _) => Self::Bobbing,
            (Some(MoverKind::Pendulum), _) => Self::Pendulum,
            (_, "worldspawn" | "func_group" | "func_splinemover" | "target_null") => Self::Plain,
            (_, "info_player_start" | "info_player_deathmatch" | "info_location") => Self::Plain,
            (_, "func_static") => Self::Static,
            (_, "light") => Self::Light,
            (_, "trigger_multiple" | "trigger_once" | "trigger_relay") => Self::Trigger,
            (_, "trigger_count") => Self::Counter,
            (_, "trigger_timer") => Self::Timer,
            (_, "target_callobjectfunction") => Self::MethodCaller,
            (_, "func_cameraview") => Self::Camera,
            _ if starts_with(&["monster_", "char_", "atdm:ai_"]) => Self::Ai,
            _ => Self::Unknown,
        }
    }

    pub fn answers(self, event: &Event) -> bool {
        use Receiver::{Actor, Animated, Entity};
        event.is_answered_by(match self {
            Self::Plain | Self::Static | Self::Rotating | Self::MethodCaller | Self::Camera => {
                &[Entity]
            }
            Self::Plat | Self::Bobbing | Self::Pendulum | Self::Riser => &[Entity],
            Self::Mover | Self::Elevator => &[Entity, Receiver::Mover],
            Self::Door => &[Entity, Receiver::Door],
            Self::HingedDoor => &[Entity, Receiver::Mover, Receiver::HingedDoor],
            Self::Light => &[Entity, Receiver::Light],
            Self::Trigger | Self::Counter | Self::Timer => &[Entity, Receiver::Trigger],
            Self::Player => &[Entity, Animated, Actor, Receiver::Player],
            Self::Ai => &[Entity, Animated, Actor, Receiver::Ai],
            Self::Unknown => &Receiver::ALL[1..],
        })
    }

    /// Whether it moves by itself, and does not merely follow a master.
    pub fn moves(self) -> bool {
        matches!(
            self,
            Self::Mover
                | Self::Rotating
                | Self::Door
                | Self::HingedDoor
                | Self::Plat
                | Self::Elevator
                | Self::Bobbing
                | Self::Pendulum
                | Self::Riser
        )
    }

    /// Whether its `call` key names a script function.
    pub fn calls_functions(self) -> bool {
        matches!(self, Self::Trigger | Self::Counter)
    }
}
