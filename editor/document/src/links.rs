//! The names by which entities refer to each other.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use jamb_assets::profile::KeyMeaning;
use jamb_assets::{ClassKeys, Game};

use crate::hierarchy::is_editor_key;
use crate::{Document, Entity, EntityId, InvalidText, format_vector};

/// A name that only the compiler reads, for a model's `_target`.
pub const COMPILER_NAME_KEY: &str = "_targetname";

/// Why a name stands in a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It gives the name, to the entity or to what that makes.
    Name,
    Reference,
    /// It repeats the entity's own name.
    Echo,
    Team,
}

/// One name in an entity's keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mention<'a> {
    pub name: &'a str,
    pub role: Role,
    pub meaning: KeyMeaning,
    /// Among the entity's properties.
    pub index: usize,
    /// Where the name starts in the value, in bytes.
    offset: usize,
}

/// All the names, references and teams in an entity's keys, in file order.
pub fn mentions<'a>(game: &Game, entity: &'a Entity) -> Vec<Mention<'a>> {
    let class = ClassKeys::new(game, entity.class());
    let rules = &game.profile.links;
    let mut mentions = Vec::new();
    for (index, property) in entity.properties().iter().enumerate() {
        let key = property.key();
        let value = property.value();
        let meaning = class.meaning(key);
        let Some(role) = role_of(game, entity, key, meaning) else { continue };
        let mention = |(offset, name)| Mention { name, role, meaning, index, offset };
        match role {
            _ if value.is_empty() => {}
            _ if meaning == KeyMeaning::KeyReference => mentions.push(mention((0, key_stem(key)))),
            Role::Name | Role::Reference => mentions.extend(rules.names_in(value).map(mention)),
            Role::Echo | Role::Team => mentions.push(mention((0, value))),
        }
    }
    mentions
}

fn role_of(game: &Game, entity: &Entity, key: &str, meaning: KeyMeaning) -> Option<Role> {
    use KeyMeaning::*;
    match meaning {
        _ if is_editor_key(key) => None,
        Name => Some(Role::Name),
        Reference | ReferenceOrClass | Landmark | KeyReference => Some(Role::Reference),
        Specifier if entity.get(&key.replacen("_val", "", 1)) == Some("name") => {
            Some(Role::Reference)
        }
        OwnName if entity.get(key) == name(game, entity) => Some(Role::Echo),
        Team => Some(Role::Team),
        _ => None,
    }
}

/// A key that is itself a name can be there again as `name#1`.
fn key_stem(key: &str) -> &str {
    key.split_once('#').map_or(key, |(stem, _)| stem)
}

/// A key that fires `name` and that the entity does not have yet. It ends in `suffix` if it can.
pub(crate) fn free_key_for(game: &Game, entity: &Entity, name: &str, suffix: &str) -> String {
    let class = ClassKeys::new(game, entity.class());
    let is_free = |key: &str| {
        entity.position(key).is_none() && class.meaning(key) == KeyMeaning::KeyReference
    };
    let numbered = (1..=entity.properties().len() + 1).map(|number| format!("{name}#{number}"));
    let wanted = format!("{name}{suffix}");
    [wanted.clone()].into_iter().chain(numbered).find(|key| is_free(key)).unwrap_or(wanted)
}

/// Replaces each name for which `new_name` gives another, and leaves the rest of its key alone.
pub(crate) fn replace_names<'n>(
    game: &Game,
    entity: &mut Entity,
    new_name: impl Fn(&Mention<'_>) -> Option<&'n str>,
) -> Result<(), InvalidText> {
    let changes = mentions(game, entity).into_iter().filter_map(|it| {
        let is_in_key = it.meaning == KeyMeaning::KeyReference;
        let name = new_name(&it).filter(|&name| name != it.name)?;
        Some((it.index, is_in_key, it.offset..it.offset + it.name.len(), name))
    });
    // From the last, so that the places of the earlier ones in a list still hold.
    for (index, is_in_key, place, name) in Vec::from_iter(changes).into_iter().rev() {
        let property = &entity.properties()[index];
        if is_in_key {
            let key = free_key_for(game, entity, name, &property.key()[place.end..]);
            entity.set_key_at(index, &key)?;
        } else {
            let mut value = property.value().to_owned();
            value.replace_range(place, name);
            entity.set_value_at(index, &value)?;
        }
    }
    Ok(())
}

fn with_role<'a>(
    game: &Game,
    entity: &'a Entity,
    role: Role,
) -> impl Iterator<Item = &'a str> + use<'a> {
    mentions(game, entity).into_iter().filter(move |it| it.role == role).map(|it| it.name)
}

/// The names that others can find an entity by.
pub fn names<'a>(game: &Game, entity: &'a Entity) -> impl Iterator<Item = &'a str> + use<'a> {
    with_role(game, entity, Role::Name)
}

/// The names that an entity refers to.
pub fn targets<'a>(game: &Game, entity: &'a Entity) -> impl Iterator<Item = &'a str> + use<'a> {
    with_role(game, entity, Role::Reference)
}

pub fn teams<'a>(game: &Game, entity: &'a Entity) -> impl Iterator<Item = &'a str> + use<'a> {
    with_role(game, entity, Role::Team)
}

/// The key that holds an entity's name, or that would.
pub fn name_key<'a>(game: &'a Game, entity: &Entity) -> &'a str {
    let rules = &game.profile.links;
    rules.name_keys().find(|key| entity.get(key).is_some()).unwrap_or(&rules.name_key)
}

pub fn name<'a>(game: &Game, entity: &'a Entity) -> Option<&'a str> {
    game.profile.links.name_keys().find_map(|key| entity.get(key))
}

/// `func_door "gate"`, or `light at 0 0 64`.
pub fn describe(document: &Document, game: &Game, id: EntityId) -> String {
    let entity = &document[id];
    let class = entity.get("classname").unwrap_or("an entity without a class");
    match name(game, entity) {
        Some(name) => format!("{class} \"{name}\""),
        None if document.is_point_entity(id) => {
            format!("{class} at {}", format_vector(entity.origin().round()))
        }
        None => class.to_owned(),
    }
}

pub fn is_team_key(game: &Game, key: &str) -> bool {
    game.profile.links.team_keys.iter().any(|team_key| team_key.eq_ignore_ascii_case(key))
}

/// Whether this key gives an entity of any class a name.
pub fn is_name_key(game: &Game, key: &str) -> bool {
    let mut keys = game.profile.links.name_keys().chain([COMPILER_NAME_KEY]);
    keys.any(|name_key| name_key.eq_ignore_ascii_case(key))
}

/// Whether the value of this key of this entity is the name of others.
pub fn is_target_key(game: &Game, entity: &Entity, key: &str) -> bool {
    let meaning = ClassKeys::new(game, entity.class()).meaning(key);
    meaning != KeyMeaning::KeyReference
        && role_of(game, entity, key, meaning) == Some(Role::Reference)
}

/// The entities that have this name.
pub fn named<'a>(
    document: &'a Document,
    game: &'a Game,
    wanted: &'a str,
) -> impl Iterator<Item = EntityId> {
    mentioning(document, game, wanted, Role::Name)
}

/// The entities that refer to this name.
pub fn targeting<'a>(
    document: &'a Document,
    game: &'a Game,
    wanted: &'a str,
) -> impl Iterator<Item = EntityId> {
    mentioning(document, game, wanted, Role::Reference)
}

fn mentioning<'a>(
    document: &'a Document,
    game: &'a Game,
    wanted: &'a str,
    role: Role,
) -> impl Iterator<Item = EntityId> {
    let rules = &game.profile.links;
    let is_wanted = move |name: &str| rules.same_name(name, wanted);
    // Far quicker than finding out what each key of each entity means.
    let has_the_word = move |entity: &Entity| {
        entity.properties().iter().any(|property| {
            is_wanted(key_stem(property.key()))
                || rules.names_in(property.value()).any(|(_, name)| is_wanted(name))
        })
    };
    let found = document.entities().filter(move |(_, entity)| {
        has_the_word(entity) && with_role(game, entity, role).any(is_wanted)
    });
    found.map(|(id, _)| id)
}

/// Every name that an entity has, folded as the game compares them.
pub fn all_names<'a>(document: &'a Document, game: &Game) -> HashSet<Cow<'a, str>> {
    let all = document.entities().flat_map(|(_, entity)| names(game, entity));
    all.map(|name| game.profile.links.folded(name)).collect()
}

/// How many entities refer to this name although nothing has it.
pub fn stranded(document: &Document, game: &Game, name: &str) -> usize {
    match named(document, game, name).next() {
        Some(_) => 0,
        None => targeting(document, game, name).count(),
    }
}

/// Hands out names that no key or value in the map uses.
pub struct FreshNames {
    /// For each lower-case name that is taken, a number before which none with its stem is free.
    taken: HashMap<String, u64>,
}

impl FreshNames {
    pub fn new(document: &Document) -> Self {
        let properties = document.entities().flat_map(|(_, entity)| entity.properties());
        let words = properties
            .flat_map(|it| it.value().split([' ', ',', ':']).chain([key_stem(it.key())]))
            .filter(|word| word.ends_with(|last: char| last.is_ascii_digit()));
        Self { taken: words.map(|word| (word.to_ascii_lowercase(), 0)).collect() }
    }

    /// `door` gives `door_1`, and `door7` gives `door8`, or the first free number after it.
    pub fn like(&mut self, model: &str) -> String {
        let model = model.replace([' ', ':', ',', '"'], "_");
        let stem = model.trim_end_matches(|character: char| character.is_ascii_digit());
        let (joint, last) =
            model[stem.len()..].parse::<u32>().map_or(("_", 0), |number| ("", number));
        let mut number = u64::from(last) + 1;
        let mut tried = Vec::new();
        loop {
            let name = format!("{stem}{joint}{number}");
            let folded = name.to_ascii_lowercase();
            let skip_to = self.taken.get(&folded).copied();
            tried.push(folded);
            let Some(skip_to) = skip_to else {
                // Later searches jump over this run, so many names cost no more each than a few.
                self.taken.extend(tried.into_iter().map(|tried| (tried, number + 1)));
                return name;
            };
            number = skip_to.max(number + 1);
        }
    }
}
