//! A mover class as data: the keys it reads, their defaults, and what its flags do.

use serde::Deserialize;

use super::keys::read_number;
use super::pivot::Pivot;
use super::rules::DoorRules;

/// How a class moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MoverKind {
    HingedDoor,
    SlidingDoor,
    Button,
    Plat,
    Train,
    Rotating,
    Bobbing,
    Pendulum,
    /// Does what a map script tells it.
    Scripted,
}

/// What a class makes of `angle`, `angles` and their kin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AngleKeys {
    /// Nothing, so turning the entity must leave them alone.
    #[default]
    Ignored,
    /// The direction of travel, with -1 for up and -2 for down. It turns with the entity.
    Direction,
    /// The game turns the brushes by them, on top of how they are drawn.
    Pose,
}

/// One of a game's mover classes. A number that the class does not read is `None`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoverClass {
    pub kind: MoverKind,
    #[serde(default)]
    pub angle_keys: AngleKeys,
    /// Whether its pose is in `rotation` or `angle`, as in id Tech 4. Set when the profile loads.
    #[serde(skip)]
    pub(super) reads_rotation: bool,
    /// A key that gives the direction in place of `angle`, such as `movedir`.
    pub direction_key: Option<String>,
    /// A key that gives the whole slide as a vector, such as `translate`.
    pub slide_key: Option<String>,
    /// What the key for its slide or its direction holds where a map leaves it out.
    pub slide_default: Option<String>,
    /// Degrees that a hinged door turns, about the axis that its flags choose.
    pub swing: Option<NumberKey>,
    /// In place of `swing`: a key that holds the turn in pitch, yaw and roll.
    pub swing_angles: Option<AnglesKey>,
    /// In place of flags: a key that names the axis of `swing`.
    pub axis: Option<AxisKey>,
    /// In place of the game's own.
    pub pivot: Option<Pivot>,
    pub speed: Option<NumberKey>,
    /// A key that gives the seconds of a whole move, and wins over `speed`.
    pub time_key: Option<String>,
    /// The speed of the way back, where that is not 0.
    pub close_speed: Option<NumberKey>,
    /// Swings a second of a pendulum, in place of what its length gives.
    pub frequency: Option<NumberKey>,
    /// Seconds.
    pub wait: Option<NumberKey>,
    pub lip: Option<NumberKey>,
    pub damage: Option<NumberKey>,
    pub height: Option<NumberKey>,
    /// Bits of `spawnflags` as the game's code tests them, whatever a definition file says.
    #[serde(default)]
    pub flags: Vec<Flag>,
    /// Flags that are keys of their own.
    #[serde(default)]
    pub switches: Vec<Switch>,
    #[serde(default)]
    pub rules: DoorRules,
}

/// A key that holds a number.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NumberKey {
    pub key: String,
    /// Another name that the game takes for the key.
    pub alias: Option<String>,
    pub default: f64,
    /// What the game's code takes when an id Tech 4 definition gives none, if that differs.
    pub code_default: Option<f64>,
    /// Whether a 0 in the map is really 0. Mostly it means the default.
    #[serde(default)]
    pub keeps_zero: bool,
    /// Whether the game drops the fraction.
    #[serde(default)]
    pub whole: bool,
}

/// A key that holds pitch, yaw and roll.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AnglesKey {
    pub key: String,
    pub default: [f64; 3],
    /// Whether the game turns by more than 180 degrees as written, and not the short way round.
    #[serde(default)]
    pub goes_the_long_way: bool,
}

/// A key whose value chooses an axis.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AxisKey {
    pub key: String,
    /// What it holds for the map's X, Y and Z.
    pub values: [String; 3],
    /// What the game takes when the key is absent. Without one, Z.
    pub default: Option<String>,
}

impl AxisKey {
    /// 0, 1 or 2. Numbers are compared by value, so that `0 0 1.0` is `0 0 1`.
    pub fn read<'a>(&self, keys: &impl Fn(&str) -> Option<&'a str>) -> usize {
        let words = |text: &str| {
            let plain =
                |word: &str| word.parse().map_or(word.to_lowercase(), |it: f64| it.to_string());
            Vec::from_iter(text.split_whitespace().map(plain))
        };
        let value = keys(&self.key).or(self.default.as_deref()).map(words);
        self.values.iter().position(|own| Some(words(own)) == value).unwrap_or(2)
    }
}

/// A named bit of `spawnflags`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flag {
    pub name: String,
    pub mask: u32,
    /// Empty for a flag that the game documents and never tests.
    pub does: Vec<Effect>,
}

/// A key that is on when it is not 0.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Switch {
    pub key: String,
    pub does: Effect,
}

/// What a flag does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    StartOpen,
    StartOn,
    Crusher,
    Reverse,
    /// Wins over [`Self::YAxis`].
    XAxis,
    YAxis,
    /// Waits at both ends for a use.
    Toggle,
    /// Closes by itself after `wait`.
    Return,
    /// Never closes.
    StayOpen,
    OpenOnApproach,
    OpenOnTouch,
    OpenByUseKey,
    TriggerOnly,
    OpenAway,
    OneWay,
    /// A use in mid-swing does nothing.
    Uninterruptible,
    /// A player must look at it to work it.
    NeedsAim,
    /// Refuses every use until something activates it.
    Inactive,
    /// A train stands at its first corner until it is used.
    StartOff,
    /// Meeting a player who does not stand on it is a block.
    NeverPushes,
    /// A train that is blocked stops until it is used.
    StopsWhenBlocked,
    /// A train turns to face along each leg.
    FacesPath,
    /// A plat sinks even while a player stands on it.
    IgnoresRider,
    NotSolid,
    Silent,
    /// The engine tests this very bit itself.
    BuiltIn,
    /// Works in the game, on something that the preview does not have.
    NotPreviewed,
}

impl NumberKey {
    /// The value that the game ends up with.
    pub fn read<'a>(&self, keys: &impl Fn(&str) -> Option<&'a str>) -> f64 {
        let written = self.written(keys).filter(|number| self.keeps_zero || *number != 0.0);
        written.unwrap_or(self.default)
    }

    /// The value in the map, before any default.
    pub fn written<'a>(&self, keys: &impl Fn(&str) -> Option<&'a str>) -> Option<f64> {
        let number = read_number(keys(&self.key).or_else(|| keys(self.alias.as_ref()?))?);
        Some(if self.whole { number.trunc() } else { number })
    }
}

impl MoverClass {
    /// Whether one of the entity's flags or switches has this effect.
    pub fn has<'a>(&self, effect: Effect, keys: &impl Fn(&str) -> Option<&'a str>) -> bool {
        let is_on = |switch: &Switch| keys(&switch.key).map_or(0.0, read_number) != 0.0;
        self.mask(effect) & spawnflags(keys) != 0
            || self.switches.iter().any(|switch| switch.does == effect && is_on(switch))
    }

    /// The bits of `spawnflags` with this effect; 0 when there are none.
    pub fn mask(&self, effect: Effect) -> u32 {
        let flags = self.flags.iter().filter(|flag| flag.does.contains(&effect));
        flags.fold(0, |mask, flag| mask | flag.mask)
    }

    /// Whether any flag or switch of the class has this effect.
    pub fn offers(&self, effect: Effect) -> bool {
        self.mask(effect) != 0 || self.switches.iter().any(|switch| switch.does == effect)
    }

    /// The bits set on the entity that do nothing to this class, named or not.
    pub fn idle_bits<'a>(&self, keys: &impl Fn(&str) -> Option<&'a str>) -> u32 {
        let working = self.flags.iter().filter(|flag| !flag.does.is_empty());
        working.fold(spawnflags(keys), |bits, flag| bits & !flag.mask)
    }

    /// The key that gives its slide, or the direction of that.
    pub fn aim_key(&self) -> Option<&str> {
        let plain = (self.angle_keys == AngleKeys::Direction).then_some("angle");
        self.slide_key.as_deref().or(self.direction_key.as_deref()).or(plain)
    }

    pub fn is_door(&self) -> bool {
        matches!(self.kind, MoverKind::HingedDoor | MoverKind::SlidingDoor)
    }
}

pub(super) fn spawnflags<'a>(keys: &impl Fn(&str) -> Option<&'a str>) -> u32 {
    keys("spawnflags").map_or(0, |text| read_number(text) as i64 as u32)
}
