//! The names by which entities refer to each other.

use std::collections::HashSet;

use jamb_assets::Game;
use jamb_assets::definitions::KeyType;

use crate::{Document, Entity, EntityId};

/// Keys that name other entities in every game that has them, defined or not.
const COMMON_TARGET_KEYS: [&str; 3] = ["killtarget", "bind", "_target"];
/// A name that only the compiler reads, for a model's `_target`.
pub const COMPILER_NAME_KEY: &str = "_targetname";

pub fn name<'a>(game: &Game, entity: &'a Entity) -> Option<&'a str> {
    entity.get(&game.profile.links.name_key)
}

pub fn is_team_key(game: &Game, key: &str) -> bool {
    game.profile.links.team_keys.iter().any(|team_key| team_key.eq_ignore_ascii_case(key))
}

/// Whether this key of this entity gives it a name.
pub fn is_name_key(game: &Game, key: &str) -> bool {
    key.eq_ignore_ascii_case(&game.profile.links.name_key)
        || key.eq_ignore_ascii_case(COMPILER_NAME_KEY)
}

/// Whether this key of this entity holds the name of others.
pub fn is_target_key(game: &Game, entity: &Entity, key: &str) -> bool {
    let unnumbered = key.trim_end_matches(|character: char| character.is_ascii_digit());
    let declared = || Some(game.definitions.class(entity.class())?.key(key)?.key_type);
    unnumbered.eq_ignore_ascii_case(&game.profile.links.target_key)
        || COMMON_TARGET_KEYS.iter().any(|known| known.eq_ignore_ascii_case(key))
        || (!is_team_key(game, key) && declared() == Some(KeyType::Target))
}

/// The names that an entity refers to.
pub fn targets<'a>(game: &'a Game, entity: &'a Entity) -> impl Iterator<Item = &'a str> {
    let links = entity
        .properties()
        .iter()
        .filter(|it| !it.value().is_empty() && is_target_key(game, entity, it.key()));
    links.map(|property| property.value())
}

/// The entities that have this name, whatever its case.
pub fn named<'a>(
    document: &'a Document,
    game: &'a Game,
    wanted: &'a str,
) -> impl Iterator<Item = EntityId> {
    let has_name =
        move |entity: &Entity| name(game, entity).is_some_and(|it| it.eq_ignore_ascii_case(wanted));
    document.entities().filter(move |(_, entity)| has_name(entity)).map(|(id, _)| id)
}

/// The entities that refer to this name.
pub fn targeting<'a>(
    document: &'a Document,
    game: &'a Game,
    wanted: &'a str,
) -> impl Iterator<Item = EntityId> {
    let refers = move |entity: &Entity| {
        entity.properties().iter().any(|it| {
            it.value().eq_ignore_ascii_case(wanted) && is_target_key(game, entity, it.key())
        })
    };
    document.entities().filter(move |(_, entity)| refers(entity)).map(|(id, _)| id)
}

/// How many entities refer to this name although nothing has it.
pub fn stranded(document: &Document, game: &Game, name: &str) -> usize {
    match named(document, game, name).next() {
        Some(_) => 0,
        None => targeting(document, game, name).count(),
    }
}

/// Hands out names that no value in the map uses.
pub struct FreshNames {
    taken: HashSet<String>,
}

impl FreshNames {
    pub fn new(document: &Document) -> Self {
        let values =
            document.entities().flat_map(|(_, entity)| entity.properties()).map(|it| it.value());
        let could_clash = values.filter(|value| {
            value.ends_with(|last: char| last.is_ascii_digit()) && !value.contains(' ')
        });
        Self { taken: could_clash.map(str::to_ascii_lowercase).collect() }
    }

    /// `door` gives `door_1`, and `door7` gives `door8`, or the first free number after it.
    pub fn like(&mut self, model: &str) -> String {
        let model = model.replace([' ', ':', '"'], "_");
        let stem = model.trim_end_matches(|character: char| character.is_ascii_digit());
        let (joint, last) =
            model[stem.len()..].parse::<u32>().map_or(("_", 0), |number| ("", number));
        let mut candidates = (u64::from(last) + 1..).map(|number| format!("{stem}{joint}{number}"));
        candidates
            .find(|name| self.taken.insert(name.to_ascii_lowercase()))
            .expect("numbers never run out")
    }
}
