//! A hinged door that takes several entities: the `[door_assembly]` table of a profile.

use serde::Deserialize;

use super::mover::MoverClass;

/// The classes of Hipnotic's rotation, for engines whose collision ignores a brush's angles.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DoorAssembly {
    /// A point on the hinge that turns all that it targets, and holds the door's keys.
    pub controller: String,
    /// The visible brushes, which are not solid.
    pub leaf: String,
    /// The point that a leaf targets, which the compiler takes for its origin.
    pub pivot: String,
    /// A solid block that follows the leaf without turning.
    pub block: String,
    /// The bit of a block's `spawnflags` that has the game draw it.
    pub visible_block_flag: u32,
    /// What a new door gets to open it, since a controller does nothing until it is fired.
    pub trigger: String,
    /// What the controller's keys mean.
    pub mover: MoverClass,
}
