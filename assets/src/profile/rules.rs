//! The ways in which games disagree about doors. Every default is Quake III's `func_door`.

use serde::{Deserialize, Serialize};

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
    /// Whether an `angle` of -1 or -2 pitches the pose straight up or down.
    pub angle_can_pitch: bool,
    /// Whether two doors are a pair by sharing a visportal or naming each other, and not by a team.
    pub pairs_by_portal: bool,
    /// Whether doors that touch open together, with no key asking for it.
    pub links_by_touch: bool,
    /// Whether it is the handle of a door that pairs by its visportal.
    pub is_handle: bool,
    /// Whether a toggle door closes by itself as soon as its wait is not negative.
    pub wait_makes_it_return: bool,
    pub team: TeamMotion,
    pub toggle_closes: ToggleClose,
    /// Whether, of the negative waits that would keep it open, only -1 does.
    pub only_minus_one_stays_open: bool,
    /// Whether the use key and a firing that has a user fail while it is locked, moving or busy.
    /// One that succeeds makes it busy until it closes, and fires its targets at once.
    pub is_tried: bool,
    /// Whether a change of state leaves its angles as they are until it next moves.
    pub angles_lag: bool,
    /// Whether a door that stays open by a flag never arrives, and so counts as moving for good.
    pub stay_open_never_arrives: bool,
    /// Whether a swing goes the short way round.
    pub swings_short_way: bool,
    /// Whether firing passes it by unless a flag makes it trigger-only.
    pub fired_only_by_flag: bool,
    /// Whether a toggle door gets no field, and keeps the timer that would have made one.
    pub toggle_skips_set_up: bool,
    /// Whether setting the timer of a mover that never returns stops the server.
    pub idle_timer_stops_server: bool,
    /// As [`crate::profile::Effect::NeverPushes`], with no flag asking for it.
    pub never_pushes: bool,
    pub shots: Shots,
    pub when_blocked: WhenBlocked,
    pub when_used: WhenUsed,
    /// Whether `func` `sin` makes a rotating mover sway by `delta` at `freq`.
    pub may_sway: bool,
    pub train_turn: TrainTurn,
    pub corner_halt: CornerHalt,
    /// Whether a train's path may loop back to a corner other than its first.
    pub loops_to_any_corner: bool,
}

/// How the members of a team keep together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TeamMotion {
    /// They move only while the leader does, so a slower one freezes.
    #[default]
    FollowsLeader,
    /// They are posed in every frame, but arrive only while the leader moves.
    AlwaysPosed,
    /// Each moves and arrives by itself, and the team closes once all are open.
    Independent,
}

/// When an open toggle door that is used starts to close.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ToggleClose {
    /// It is closing at once, and moves after the usual delay.
    #[default]
    Delayed,
    AtOnce,
    /// It stays open for that delay.
    ByTimer,
}

/// Which shots work a mover that has `health`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shots {
    #[default]
    AtRest,
    /// A toggle also takes them in any other state.
    AlsoToggle,
    UnlessNamed,
    Never,
}

/// What a mover does to a player who has no room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WhenBlocked {
    /// A door or plat turns back, a bobbing mover or pendulum kills, and the rest press on.
    #[default]
    Usual,
    PressesOn,
    TurnsBack,
    Kills,
    /// It kills if its damage is above 0, and else presses on.
    KillsIfHarmful,
}

/// What a use does to a train or a rotating mover.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WhenUsed {
    /// It is taken for a door: a train goes back along its leg, and the rest jump to 0 0 0.
    #[default]
    Usual,
    /// A rotating mover starts for good, at the angle that it would have reached.
    Starts,
    /// It stops where it is, or goes on from there.
    Switches,
    /// A train heads for the corner that the firing entity's `pathtarget` names.
    GoesToCorner,
}

/// What turns a train as it goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TrainTurn {
    #[default]
    None,
    /// A corner's bit 1 turns it by `rotate` over the next leg, and bit 2 by the bend in the path.
    CornerRotate,
    /// From one corner's `angles` to the next one's, at `aspeed`.
    CornerAngles,
}

/// What makes a train stand at a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CornerHalt {
    #[default]
    None,
    /// A `wait` of -1, until a use.
    MinusOneWait,
    /// Any negative `wait`.
    NegativeWait,
    /// The corner's bit 1, until a use.
    Flag,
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
    /// Each leaf reverses by its own times, and one that is not opening opens.
    EachLeaf,
    /// Nothing; nor does a use prolong the wait of an open door.
    Ignored,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum SpeedUnit {
    #[default]
    PerSecond,
    MillisecondsPerSwing,
    SecondsPerSwing,
    /// For what slides. What turns still goes by degrees.
    MetresPerSecond,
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
    /// The default speed is used.
    Default,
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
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
    #[serde(default)]
    pub ignored_while_closing: bool,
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
