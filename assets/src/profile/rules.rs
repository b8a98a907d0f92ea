//! The ways in which games disagree about doors. Every default is Quake III's `func_door`.

use serde::Deserialize;

/// The rule variants of one door class. Flags override some of them.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DoorRules {
    pub reversal: Reversal,
    pub speed_unit: SpeedUnit,
    pub negative_speed: NegativeSpeed,
    /// Whether a negative `wait` keeps the door open. Otherwise it closes at once.
    pub negative_wait_stays_open: bool,
    /// Whether a door with a negative `wait` keeps pushing when blocked, like a crusher.
    pub blocked_one_shot_presses_on: bool,
    pub when_open: WhenOpen,
    pub opened_by: OpenedBy,
    pub when_named: WhenNamed,
    /// Whether a shot opens a door without `health`, if it opens on approach.
    pub shot_opens_automatic: bool,
    /// The volume that opens the door on approach.
    pub field: Option<Field>,
    pub away: Away,
    /// Whether the door opens away from the player with no flag asking for it.
    pub opens_away: bool,
    pub start_open: StartOpen,
    /// Whether the use key does nothing while the door moves.
    pub use_key_waits_for_rest: bool,
    /// Whether only a trigger can shut an open toggle door.
    pub use_key_only_opens: bool,
    /// Whether a door fires its targets on getting back, as well as on getting open.
    pub fires_when_closed: bool,
    /// Whether a named plat stays up, and a named train at its first corner, until it is used.
    pub named_waits_for_use: bool,
    pub train_anchor: TrainAnchor,
}

/// The point of a train that follows its path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TrainAnchor {
    #[default]
    Origin,
    LowestCorner,
    Centre,
}

/// What a use does to a door in mid-swing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reversal {
    #[default]
    InPlace,
    /// It jumps to the end that it was heading for, and swings all the way back.
    Snap,
    /// Nothing; nor does a use prolong the wait of an open door.
    Ignored,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SpeedUnit {
    #[default]
    PerSecond,
    MillisecondsPerSwing,
    SecondsPerSwing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NegativeSpeed {
    /// The move takes the shortest possible time.
    #[default]
    Instant,
    /// Reversed, whatever the reverse flag says.
    SetsReverse,
    /// The direction is negated.
    Reverses,
}

/// What a door does once it is open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WhenOpen {
    /// Closes after `wait`.
    #[default]
    Returns,
    /// Closes at the next use.
    Toggles,
    /// Stays open for good.
    Stays,
}

/// How a player opens a door that has no name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OpenedBy {
    #[default]
    Approach,
    Touch,
    UseKey,
}

/// What having a name does to a door.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WhenNamed {
    #[default]
    TriggerOnly,
    Unchanged,
    UseKeyWorks,
    /// Locked to players if something targets it, unless it has a `key` key.
    LockedIfTargeted,
}

/// The automatic trigger: the closed team's bounds, grown along some axes.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Field {
    /// Units added each way.
    pub reach: f64,
    /// A key that sets the reach for one door.
    pub reach_key: Option<String>,
    pub along: FieldAxes,
    /// How long it rests after a touch.
    #[serde(default)]
    pub interval_ms: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FieldAxes {
    Thinnest,
    Horizontal,
    HorizontalAndThinnest,
}

/// How a door decides which way is away from the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Away {
    /// Each leaf, by the side of it on which the player stands.
    #[default]
    EachLeaf,
    /// The same, but only the team's first leaf.
    FirstLeaf,
    /// The first leaf decides, and the whole team flips with it. Triggers keep the last choice.
    WholeTeam,
    /// By where the player faces. The reverse flag then makes it open towards them.
    Facing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StartOpen {
    /// The door rests at its open end and travels to where it is drawn.
    #[default]
    SwapsEnds,
    /// The same, but only a door that turns in yaw.
    YawOnly,
    /// It travels to where it is drawn once, and stays there.
    ShutsOnce,
}
