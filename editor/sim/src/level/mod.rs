//! A map as its compiler and its game would prepare it. Nothing here changes while it runs.

mod behaviour;
mod compiler;
mod entity;
mod mover;
mod pairs;
mod rules;
mod team;
mod train;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use glam::Vec3;
use jamb_assets::profile::{Profile, Reversal};
use jamb_document::{Document, EntityId};
use jamb_script::Compilation;

pub(crate) use self::behaviour::Behaviour;
pub(crate) use self::compiler::{Compiler, is_in_world};
pub use self::entity::LevelEntity;
pub use self::mover::Mover;
pub(crate) use self::mover::{direction_of, duration_ms, stated_direction};
pub(crate) use self::rules::{Call, Launch, SpawnRules, stated_gravity, target_calls};
pub(crate) use self::team::{join_teams, plat_field};
pub use self::train::TrainPath;
use crate::collision::Shape;
use crate::math::Pose;
use crate::player::{Hull, Side};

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
    pub(crate) rules: &'static dyn SpawnRules,
    /// By folded name, after teams have passed their names to their leaders.
    pub(crate) names: BTreeMap<String, Vec<usize>>,
    pub(crate) compiler: Arc<Compiler>,
    /// Each door that shares its visportal with another.
    pub(crate) partners: OnceLock<BTreeMap<usize, usize>>,
    /// For each entity, those that fire it. Worked out when first asked for.
    pub(crate) sources: OnceLock<Vec<BTreeSet<usize>>>,
    pub(crate) lowest_height: OnceLock<f32>,
    pub(crate) document: Document,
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

    /// The size of this game's player.
    pub fn hull(&self) -> Hull {
        self.rules.hull(&self.profile)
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
        self.names.get(&*self.profile.links.folded(name)).map_or(&[], Vec::as_slice)
    }

    /// The entities that this one's target key names.
    pub fn targets_of(&self, entity: usize) -> &[usize] {
        let target = self.entities[entity].keys.get(&self.profile.links.target_key);
        target.map_or(&[], |name| self.named(name))
    }

    /// What the engine's spawn table makes of an entity that is no mover.
    pub(crate) fn behaviour(&self, entity: usize) -> Option<Behaviour> {
        let target = self.targets_of(entity).first().map(|&target| &self.entities[target]);
        self.rules.behaviour(&self.entities[entity], target, self.gravity)
    }

    pub fn train_path(&self, train: usize) -> TrainPath {
        let next_corner = |corner| {
            let mut targets = self.targets_of(corner).iter().copied();
            targets.find(|&target| self.entities[target].class == "path_corner")
        };
        let mut path = TrainPath::follow(self.targets_of(train).first().copied(), next_corner);
        path.fault = self.mover_of(train).and_then(|train| self.rules.train_fault(train, &path));
        path
    }

    /// Whether `source` fires what has this name, as its game reads its keys.
    pub fn fires(&self, source: usize, name: &str) -> bool {
        let calls = self.rules.calls(&self.entities[source], &self.profile);
        calls.iter().any(|call| self.profile.links.same_name(call.name, name))
    }

    /// The entities whose target keys name this one.
    pub fn sources_of(&self, entity: usize) -> impl Iterator<Item = usize> {
        let all = self.sources.get_or_init(|| {
            let mut all = vec![BTreeSet::new(); self.entities.len()];
            for (source, keys) in self.entities.iter().enumerate() {
                for call in self.rules.calls(keys, &self.profile) {
                    for &target in self.named(call.name).iter().filter(|&&it| it != source) {
                        all[target].insert(source);
                    }
                }
            }
            all
        });
        all.get(entity).into_iter().flatten().copied()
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
        self.first_start().map(|start| self.pose_at_start(start))
    }

    /// The same for one entity, if it is a player start.
    pub fn player_start_at(&self, id: EntityId) -> Option<Pose> {
        let entity = &self.entities[self.number_of(id)?];
        let mut classes = self.profile.player_starts.iter();
        classes.any(|it| it.eq_ignore_ascii_case(&entity.class)).then(|| self.pose_at_start(entity))
    }

    /// The side of a player who comes in at this start, or else at the first. `None` in a game
    /// without sides.
    pub fn side_at(&self, start: Option<EntityId>) -> Option<Side> {
        let axis_start = self.profile.server.axis_start.as_ref()?;
        let stated = start.and_then(|id| self.number_of(id)).map(|number| &self.entities[number]);
        let is_axis =
            stated.or_else(|| self.first_start()).is_some_and(|it| it.class == *axis_start);
        Some(if is_axis { Side::Axis } else { Side::Allies })
    }

    fn first_start(&self) -> Option<&LevelEntity> {
        let of_class = |class: &String| {
            self.entities.iter().find(|entity| entity.class.eq_ignore_ascii_case(class))
        };
        self.profile.player_starts.iter().find_map(of_class)
    }

    fn pose_at_start(&self, start: &LevelEntity) -> Pose {
        let mut lift = self.rules.player_start_lift();
        if let Some(body) = &self.profile.body {
            lift += body.feet_at_start(&start.class) as f32 - self.hull().standing.min.z;
        }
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
