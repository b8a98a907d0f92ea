//! A hinged door as its game will have it.

use glam::{DAffine3, DVec3};
use jamb_assets::profile::WhenOpen;
use jamb_document::EntityId;
use jamb_document::edit::{LONGEST_WAIT_SECONDS, Stay};
use jamb_geometry::Aabb;

#[derive(Clone, Debug, PartialEq)]
pub struct HingedDoor {
    pub id: EntityId,
    /// Its number in the map.
    pub entity: usize,
    /// As the map spells it.
    pub class: String,
    /// The point that it turns about in the game.
    pub hinge: DVec3,
    /// How far an `origin` key moves it from where it is drawn.
    pub displacement: DVec3,
    /// A unit vector.
    pub axis: DVec3,
    /// Right-handed about `axis`, from the drawn pose.
    pub degrees: f64,
    pub duration_ms: i32,
    /// Its team's, as are `when_open` and `damage`, in games where the leader's counts.
    pub wait_seconds: f64,
    pub when_open: WhenOpen,
    pub damage: i32,
    /// Whether it rests at the far end of its swing, and is used to bring it to the drawn pose.
    pub starts_open: bool,
    /// Whether it may swing the other way, to open away from the player.
    pub opens_away: bool,
    /// How long it moves, if it stops short because its team's leader has arrived.
    pub freezes_after_ms: Option<i32>,
    /// Whether a lock keeps players, and what they fire, from opening it.
    pub is_locked: bool,
    /// The doors that move with it, itself included, with the leader first.
    pub team: Vec<EntityId>,
    /// Empty when nothing ever opens it.
    pub openers: Vec<Opener>,
    /// Where a player sets its team off by coming near.
    pub trigger_volume: Option<Aabb>,
    /// What a mapper would not expect of it in this game, as sentences.
    pub notes: Vec<&'static str>,
    /// Both take the drawn brushes to the game's world.
    pub closed_from_drawn: DAffine3,
    pub open_from_drawn: DAffine3,
}

/// Something that opens a door.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opener {
    Approach,
    Touch,
    UseKey,
    Shot,
    FiredBy(EntityId),
}

impl HingedDoor {
    pub fn stay(&self) -> Stay {
        stay_of(self.when_open, self.wait_seconds)
    }

    /// Takes the drawn brushes to this many degrees into the swing.
    pub fn world_from_drawn(&self, degrees: f64) -> DAffine3 {
        DAffine3::from_translation(self.hinge)
            * DAffine3::from_axis_angle(self.axis, degrees.to_radians())
            * DAffine3::from_translation(-self.hinge)
            * self.closed_from_drawn
    }
}

pub(super) fn stay_of(when_open: WhenOpen, wait_seconds: f64) -> Stay {
    match when_open {
        WhenOpen::Returns if wait_seconds >= LONGEST_WAIT_SECONDS => Stay::ForGood,
        WhenOpen::Returns => Stay::Seconds(wait_seconds.max(0.0)),
        WhenOpen::Toggles => Stay::UntilUsed,
        WhenOpen::Stays => Stay::ForGood,
    }
}
