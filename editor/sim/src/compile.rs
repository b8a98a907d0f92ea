//! From a document to a level, by the rules of its game's engine.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use jamb_assets::Game;
use jamb_assets::clip_model::ClipModel;
use jamb_document::orientation::with_one_angle_key;
use jamb_document::{Document, Entity, EntityId, hierarchy};

use crate::collision::Shape;
use crate::engines;
use crate::level::{Compiler, Level, Mover, is_in_world, join_teams};

impl Level {
    /// Costs about what the entities cost: no solid is built until a player meets it. An entity
    /// of a layer that is omitted from export keeps its number, and nothing else.
    pub fn compile(document: &Document, game: &Game) -> Self {
        let is_omitted =
            |id| !is_in_world(document, id) && hierarchy::is_omitted(document, id.into());
        let ids = document.entities().map(|(id, _)| id);
        Self::build(document, game, ids, is_omitted)
    }

    /// As if the map had only these entities, which are numbered afresh and count even if their
    /// layer is omitted. It is for asking about a few doors at each step of a drag.
    pub fn excerpt(
        document: &Document,
        game: &Game,
        ids: impl IntoIterator<Item = EntityId>,
    ) -> Self {
        Self::build(document, game, BTreeSet::from_iter(ids), |_| false)
    }

    /// `ids` are in map order.
    fn build(
        document: &Document,
        game: &Game,
        ids: impl IntoIterator<Item = EntityId>,
        is_omitted: impl Fn(EntityId) -> bool,
    ) -> Self {
        let profile = game.profile.clone();
        let rules = engines::module(profile.engine).rules;
        let compiler = Arc::new(Compiler::new(document, game, rules));
        let blank = Entity::new("func_group").expect("plain text");
        let keys_of = |id| {
            if is_omitted(id) { blank.clone() } else { with_one_angle_key(game, &document[id]) }
        };
        let compile = |id| compiler.entity(id, keys_of(id), profile.pivot_of(document[id].class()));
        let mut entities: Vec<_> = ids.into_iter().map(compile).collect();
        for entity in &mut entities {
            entity.spawn_class = rules.spawn_class(entity, &profile);
            entity.is_passable = profile.body.as_ref().is_some_and(|it| it.passes(&entity.class));
            entity.inherited = profile.classes.inherited_keys(&entity.class).cloned();
            if entity.has_model || entity.inherited.is_none() {
                continue;
            }
            let is_mover = profile.mover(&entity.spawn_class).is_some();
            let is_static = profile.classes.base(&entity.spawn_class) == "func_static";
            if !is_mover && !is_static {
                continue;
            }
            let model = ClipModel::of(game, &entity.class, &entity.keys.keys());
            if let Some(model) = model {
                entity.set_clip_model(model);
                entity.has_model = is_mover;
            }
        }
        let gravity = rules.gravity(&document[document.world()], &profile);
        let mut classes = BTreeMap::new();
        let mut movers = Vec::new();
        for (number, entity) in entities.iter_mut().enumerate().filter(|(_, it)| it.has_model) {
            if let Some(class) = profile.mover(&entity.spawn_class) {
                let class = classes
                    .entry(entity.spawn_class.clone())
                    .or_insert_with(|| Arc::new(class.clone()));
                entity.mover = Some(movers.len());
                let mut mover = Mover::new(movers.len(), number, entity, class, &profile, gravity);
                rules.finish_mover(&mut mover, entity);
                movers.push(mover);
            }
        }
        let names = join_teams(&mut movers, &entities, &profile, rules);
        Self {
            profile,
            entities,
            movers,
            gravity,
            compiler: Arc::clone(&compiler),
            partners: OnceLock::new(),
            world_shape: Shape::lazy(rules.tracing(), move || compiler.world_solids()),
            scripts: None,
            rules,
            names,
            sources: OnceLock::new(),
            lowest_height: OnceLock::new(),
            document: document.clone(),
        }
    }

    /// Compiles another revision of the same map, for the same game. The world's solids are
    /// shared unless the edit touched them.
    pub fn recompile(&self, document: &Document, game: &Game) -> Self {
        let level = Self::compile(document, game);
        let touches_world = |object| {
            [document, &self.document]
                .into_iter()
                .any(|revision| revision.owner(object).is_some_and(|id| is_in_world(revision, id)))
        };
        if !self.world_shape.is_built()
            || document.changes_since(&self.document).objects().any(touches_world)
        {
            return level;
        }
        Self { world_shape: self.world_shape.clone(), ..level }
    }
}
