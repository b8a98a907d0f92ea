//! All that changes while an id Tech 4 level runs.

use std::collections::BTreeMap;
use std::sync::Arc;

use jamb_script::{ConsoleLine, Machine, ThreadNumber};

use super::components::Fade;
use super::entity::Entity;
use super::keys::Keys;
use super::queue::Queue;

#[derive(Clone)]
pub(crate) struct IdTech4 {
    pub(super) machine: Machine,
    /// The map's entities by their numbers, then the player and whatever scripts have spawned.
    pub(super) entities: Vec<Entity>,
    pub(super) by_name: Arc<BTreeMap<Arc<str>, usize>>,
    pub(super) queue: Queue,
    /// The time of the last frame. What happens between frames counts as part of that one.
    pub(super) now_ms: i32,
    pub(super) player: Option<usize>,
    /// Whether the player has touched triggers since the last frame.
    pub(super) has_touched: bool,
    /// The bodies that the player touched in the last step.
    pub(super) touching: Vec<usize>,
    /// What `setSpawnArg` has gathered on each thread.
    pub(super) spawn_keys: BTreeMap<ThreadNumber, Keys>,
    pub(super) persistent_keys: Keys,
    pub(super) camera: Option<usize>,
    pub(super) fade: Option<Fade>,
    pub(super) failure: Option<ConsoleLine>,
}
