//! How a game built on Quake III differs from it, beyond its mover classes: the `[server]` table.

use std::collections::BTreeMap;
use std::num::NonZeroU8;

use serde::Deserialize;

/// Every default is Quake III's. Class names are in lower case.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ServerRules {
    pub frame_ms: NonZeroU8,
    /// Where the worldspawn gives none.
    pub gravity: u16,
    pub player: PlayerSize,
    pub use_key: UseKey,
    /// Whether movers collide with their angles cut to whole degrees.
    pub collides_in_whole_degrees: bool,
    /// Classes of the built-in definitions that this game does not spawn.
    pub without_classes: Vec<String>,
    /// The class of Quake III, or the behaviour, that each of these classes has.
    pub classes: BTreeMap<String, String>,
    /// Classes that the game removes unless they fire something.
    pub removed_without_target: Vec<String>,
    /// Classes that the game removes unless they have a name.
    pub removed_without_name: Vec<String>,
    /// Keys that fire as the target key does.
    pub other_target_keys: Vec<String>,
    /// Whether any name key, and not only the first, makes a door wait and passes to its leader.
    pub any_name_counts: bool,
    /// Keys that name the mover which another rides on.
    pub parent_keys: Vec<String>,
    /// The class of the Axis players' starts, in a game where `allowteams` and a trigger's flags
    /// keep a side out.
    pub axis_start: Option<String>,
    /// What one shot takes from a mover's `health`, where that must be used up.
    pub shot_damage: Option<u16>,
}

impl Default for ServerRules {
    fn default() -> Self {
        Self {
            frame_ms: const { NonZeroU8::new(50).unwrap() },
            gravity: 800,
            player: PlayerSize::default(),
            use_key: UseKey::default(),
            collides_in_whole_degrees: false,
            without_classes: Vec::new(),
            classes: BTreeMap::new(),
            removed_without_target: Vec::new(),
            removed_without_name: Vec::new(),
            other_target_keys: Vec::new(),
            any_name_counts: false,
            parent_keys: Vec::new(),
            axis_start: None,
            shot_damage: None,
        }
    }
}

impl ServerRules {
    pub fn lacks(&self, class: &str) -> bool {
        lists(&self.without_classes, class)
    }

    pub fn needs_target(&self, class: &str) -> bool {
        lists(&self.removed_without_target, class)
    }

    pub fn needs_name(&self, class: &str) -> bool {
        lists(&self.removed_without_name, class)
    }
}

fn lists(classes: &[String], class: &str) -> bool {
    classes.iter().any(|listed| listed.eq_ignore_ascii_case(class))
}

/// Heights are above the origin, standing and then crouched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PlayerSize {
    pub half_width: u8,
    pub top: [u8; 2],
    pub eye: [u8; 2],
}

impl Default for PlayerSize {
    fn default() -> Self {
        Self { half_width: 15, top: [32, 16], eye: [26, 12] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct UseKey {
    pub reach: u16,
    pub measured: UseKeyReach,
    /// Whether it fails on a mover whose origin is within reach.
    pub fails_near_origin: bool,
}

impl Default for UseKey {
    fn default() -> Self {
        Self { reach: 96, measured: UseKeyReach::FromEye, fails_near_origin: false }
    }
}

/// Which movers the use key works.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum UseKeyReach {
    /// The one on the line of sight, within reach of the eye.
    FromEye,
    /// The same, within reach of the player's origin.
    FromOrigin,
    /// Every door whose field the player touches, whatever the aim.
    ByField,
}
