//! Which entities fire or move with which, kept up to date so that the selection's links are found without a search.

use std::collections::{BTreeMap, BTreeSet};

use jamb_assets::Game;
use jamb_document::links::{self, Role};
use jamb_document::{Document, Entity, EntityId};

/// Far more than can be told apart on screen.
const MAX_LINKS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Link {
    pub from: EntityId,
    pub to: EntityId,
}

/// Entities by name, folded as the game compares them.
type ByName = BTreeMap<String, BTreeSet<EntityId>>;

#[derive(Default)]
pub(crate) struct LinkIndex {
    named: ByName,
    targeting: ByName,
    teamed: ByName,
}

impl LinkIndex {
    pub fn update(
        &mut self,
        game: &Game,
        id: EntityId,
        before: Option<&Entity>,
        after: Option<&Entity>,
    ) {
        for (entity, is_added) in [(before, false), (after, true)] {
            for mention in entity.into_iter().flat_map(|entity| links::mentions(game, entity)) {
                let index = match mention.role {
                    Role::Name => &mut self.named,
                    Role::Reference => &mut self.targeting,
                    Role::Team => &mut self.teamed,
                    Role::Echo => continue,
                };
                let name = game.profile.links.folded(mention.name).into_owned();
                if is_added {
                    index.entry(name).or_default().insert(id);
                } else if index.get_mut(&name).is_some_and(|ids| ids.remove(&id) && ids.is_empty())
                {
                    index.remove(&name);
                }
            }
        }
    }

    /// These entities and all that may be in a team with one, in file order.
    pub fn with_teams(
        &self,
        document: &Document,
        game: &Game,
        entities: &[EntityId],
    ) -> BTreeSet<EntityId> {
        let teams = entities.iter().flat_map(|&id| teams(game, &document[id]));
        teams.filter_map(|team| self.teamed.get(&team)).flatten().chain(entities).copied().collect()
    }

    /// The links into and out of these entities.
    pub fn around(&self, document: &Document, game: &Game, entities: &[EntityId]) -> Vec<Link> {
        fn all_of(index: &ByName, names: Vec<String>) -> impl Iterator<Item = EntityId> {
            names.into_iter().filter_map(|name| index.get(&name)).flatten().copied()
        }
        let links = entities.iter().flat_map(|&id| {
            let outward = all_of(&self.named, targets(game, &document[id]))
                .map(move |to| Link { from: id, to });
            let inward = all_of(&self.targeting, names(game, &document[id]))
                .map(move |from| Link { from, to: id });
            outward.chain(inward)
        });
        let links: BTreeSet<Link> =
            links.filter(|link| link.from != link.to).take(MAX_LINKS).collect();
        links.into_iter().collect()
    }
}

fn folded<'a>(game: &Game, names: impl Iterator<Item = &'a str>) -> Vec<String> {
    names.map(|name| game.profile.links.folded(name).into_owned()).collect()
}

fn names(game: &Game, entity: &Entity) -> Vec<String> {
    folded(game, links::names(game, entity))
}

fn teams(game: &Game, entity: &Entity) -> Vec<String> {
    folded(game, links::teams(game, entity))
}

fn targets(game: &Game, entity: &Entity) -> Vec<String> {
    folded(game, links::targets(game, entity))
}

#[cfg(test)]
mod tests {
    use jamb_formats::map::Dialect;

    use super::*;

    #[test]
    fn links_ignore_case_run_both_ways_and_follow_a_rename() {
        let game = Game::built_in("quake3").unwrap();
        let mut document = Document::new(Dialect::Quake3, None);
        let mut index = LinkIndex::default();
        let [from, to] = [("target", "Gate"), ("targetname", "gATE")].map(|(key, value)| {
            let mut entity = Entity::new("target_relay").unwrap();
            entity.set(key, value).unwrap();
            let id = document.add_entity(entity);
            index.update(&game, id, None, document.entity(id));
            id
        });
        for selected in [&[from][..], &[to], &[from, to]] {
            assert_eq!(index.around(&document, &game, selected), [Link { from, to }]);
        }
        let before = document.clone();
        document.update_entity(to, |entity| entity.set("targetname", "other")).unwrap();
        index.update(&game, to, before.entity(to), document.entity(to));
        assert_eq!(index.around(&document, &game, &[from, to]), []);
    }
}
