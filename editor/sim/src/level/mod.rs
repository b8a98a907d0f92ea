//! A map as its compiler and its game would prepare it. Nothing here changes while it runs.

mod compile;
mod mover;
mod team;

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use glam::{DAffine3, DVec3, Vec3};
use jamb_assets::profile::{Engine, Profile, Reversal, spawn_angles};
use jamb_document::{Document, Entity, EntityId};
use jamb_script::Compilation;

pub use self::mover::Mover;
pub(crate) use self::mover::{direction_of, duration_ms};
use crate::collision::Shape;
use crate::math::{Bounds, Pose};

/// Classes that do nothing in a running game, or nothing but mark a place, by how they start.
const INERT_CLASSES: [&str; 11] = [
    "worldspawn",
    "func_group",
    "func_detail",
    "func_static",
    "func_illusionary",
    "light",
    "info_",
    "path_corner",
    "misc_model",
    "misc_teleporter_dest",
    "target_position",
];

/// Brush classes that the player passes through, by how they start.
const PASSABLE_CLASSES: [&str; 7] = [
    "trigger_",
    "func_areaportal",
    "func_illusionary",
    "func_detail_illusionary",
    "func_ladder",
    "func_water",
    "func_door",
];

pub struct Level {
    pub profile: Profile,
    /// In map order, so an index is an entity's number.
    pub entities: Vec<LevelEntity>,
    /// In map order.
    pub movers: Vec<Mover>,
    /// Units a second, each second.
    pub gravity: f32,
    /// The world's and its groups' solids.
    pub world_shape: Shape,
    /// An id Tech 4 map's scripts, once [`Self::with_scripts`] has supplied them.
    pub scripts: Option<Compilation>,
    /// By lower-case name, after teams have passed their names to their leaders.
    names: BTreeMap<String, Vec<usize>>,
    lowest_height: OnceLock<f32>,
    document: Document,
}

pub struct LevelEntity {
    pub id: EntityId,
    /// In lower case.
    pub class: String,
    pub keys: Entity,
    /// Where the game spawns it.
    pub origin: Vec3,
    /// The same, before it is rounded to 32 bits.
    pub spawn_point: DVec3,
    /// The point of the drawn brushes that the game puts at `origin`.
    pub pivot: DVec3,
    /// Whether it has brushes or patches of its own, outside the world.
    pub has_model: bool,
    /// About the pivot, and a unit larger than the brushes on every side.
    pub local_bounds: Bounds,
    /// About the pivot.
    pub shape: Shape,
    /// Its index in [`Level::movers`].
    pub mover: Option<usize>,
    /// Whether an area portal brush of the world touches it. Finding out walks the map's brushes.
    pub(crate) touches_area_portal: LazyLock<bool, Box<dyn FnOnce() -> bool + Send>>,
}

impl Level {
    /// With the `smooth` variant of the rotating-door patch: doors that would snap when used in
    /// mid-swing reverse in place.
    pub fn with_smooth_reversal(mut self, is_smooth: bool) -> Self {
        for mover in self.movers.iter_mut().filter(|mover| mover.reversal == Reversal::Snap) {
            mover.reversal = if is_smooth { Reversal::InPlace } else { Reversal::Snap };
        }
        self
    }

    /// Scripts that did not compile stop the level at time 0, as they stop the game.
    pub fn with_scripts(self, scripts: Compilation) -> Self {
        Self { scripts: Some(scripts), ..self }
    }

    /// The revision that it was compiled from.
    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn number_of(&self, id: EntityId) -> Option<usize> {
        self.entities.binary_search_by_key(&id, |entity| entity.id).ok()
    }

    pub fn id_of(&self, number: usize) -> Option<EntityId> {
        self.entities.get(number).map(|entity| entity.id)
    }

    pub fn mover_of(&self, entity: usize) -> Option<&Mover> {
        Some(&self.movers[self.entities.get(entity)?.mover?])
    }

    /// The entities that firing this name uses, in map order.
    pub fn named(&self, name: &str) -> &[usize] {
        self.names.get(&name.to_ascii_lowercase()).map_or(&[], Vec::as_slice)
    }

    /// The entities that this one's target key names.
    pub fn targets_of(&self, entity: usize) -> &[usize] {
        let target = self.entities[entity].keys.get(&self.profile.links.target_key);
        target.map_or(&[], |name| self.named(name))
    }

    /// The entities whose target keys name this one.
    pub fn sources_of(&self, entity: usize) -> impl Iterator<Item = usize> {
        let links = &self.profile.links;
        let is_target_key = |key: &str| match key.split_at_checked(links.target_key.len()) {
            Some((stem, rest)) if stem.eq_ignore_ascii_case(&links.target_key) => {
                rest.is_empty() || links.numbered_targets
            }
            _ => false,
        };
        let is_named = self.names.values().any(|named| named.contains(&entity));
        (0..if is_named { self.entities.len() } else { 0 }).filter(move |&source| {
            let mut pairs = self.entities[source].keys.properties().iter();
            source != entity
                && pairs
                    .any(|it| is_target_key(it.key()) && self.named(it.value()).contains(&entity))
        })
    }

    /// How a message names an entity: `func_door 3 "gate"`.
    pub fn label(&self, entity: usize) -> String {
        let Some(LevelEntity { class, keys, .. }) = self.entities.get(entity) else {
            return format!("entity {entity}");
        };
        match keys.get(&self.profile.links.name_key) {
            Some(name) => format!("{class} {entity} \"{name}\""),
            None => format!("{class} {entity}"),
        }
    }

    /// For narrow places: its name where that is its own, or else `door 3`.
    pub fn short_label(&self, entity: usize) -> String {
        let Some(LevelEntity { class, keys, .. }) = self.entities.get(entity) else {
            return self.label(entity);
        };
        match keys.get(&self.profile.links.name_key).filter(|name| self.named(name) == [entity]) {
            Some(name) if !name.is_empty() => name.to_owned(),
            _ => format!("{} {entity}", class.trim_start_matches("func_")),
        }
    }

    /// The origin and view of a player at the first start of the most preferred class.
    pub fn player_start(&self) -> Option<Pose> {
        let of_class = |class: &String| {
            self.entities.iter().find(|entity| entity.class.eq_ignore_ascii_case(class))
        };
        self.profile.player_starts.iter().find_map(of_class).map(|start| self.pose_at_start(start))
    }

    /// The same for one entity, if it is a player start.
    pub fn player_start_at(&self, id: EntityId) -> Option<Pose> {
        let entity = &self.entities[self.number_of(id)?];
        let mut classes = self.profile.player_starts.iter();
        classes.any(|it| it.eq_ignore_ascii_case(&entity.class)).then(|| self.pose_at_start(entity))
    }

    fn pose_at_start(&self, start: &LevelEntity) -> Pose {
        // An id Tech 4 start marks the feet.
        let lift = if self.profile.engine == Engine::IdTech4 { 25.0 } else { 1.0 };
        let angles = Vec3::new(0.0, start.angles().y, 0.0);
        Pose { position: start.origin + Vec3::Z * lift, angles }
    }

    /// The bottom of everything that the map holds. This builds the world's collision.
    pub fn lowest_height(&self) -> f32 {
        *self.lowest_height.get_or_init(|| {
            let bottom = |entity: &LevelEntity| entity.origin.z + entity.local_bounds.min.z;
            self.entities.iter().map(bottom).fold(self.world_shape.bounds().min.z, f32::min)
        })
    }
}

impl LevelEntity {
    pub fn number(&self, key: &str) -> Option<f32> {
        self.keys.number(key).map(|number| number as f32)
    }

    /// From `angles` or `angle`.
    pub fn angles(&self) -> Vec3 {
        spawn_angles(&self.keys.keys()).as_vec3()
    }

    /// Takes the brushes from where they are drawn to where they are at `pose`.
    pub fn world_from_drawn(&self, pose: Pose) -> DAffine3 {
        pose.world_from_local() * DAffine3::from_translation(-self.pivot)
    }

    pub fn is_inert(&self) -> bool {
        INERT_CLASSES.iter().any(|start| self.class.starts_with(start))
    }

    /// Whether it stands still and stops the player. A door class that the game lacks does not:
    /// the game would not spawn it.
    pub fn is_scenery(&self) -> bool {
        self.has_model
            && self.mover.is_none()
            && !PASSABLE_CLASSES.iter().any(|start| self.class.starts_with(start))
    }
}
