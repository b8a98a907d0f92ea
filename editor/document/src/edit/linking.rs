//! Making one entity fire another, and keeping links whole through a change of name.

use std::collections::{BTreeSet, HashSet};

use jamb_assets::ClassKeys;
use jamb_assets::profile::KeyMeaning;

use super::{Edit, Outcome, set_key};
use crate::assembly::key_holder;
use crate::links::{self, FreshNames, Mention, Role};
use crate::{EntityId, Selection, values};

/// Half-Life's multi_manager drops any further keys.
const MOST_KEY_REFERENCES: usize = 16;
/// A note names this many, and counts the rest.
const MOST_NAMED: usize = 3;

/// Has `key` of `from` name `to`, which gets a name if it has none. Without a `key`, `to` joins
/// whatever `from` fires already.
pub fn link(edit: &mut Edit<'_>, from: EntityId, to: EntityId, key: Option<&str>) -> Outcome {
    link_all(edit, from, &[to], key)
}

/// Links the entity that was selected first to each other selected one.
pub fn link_selected(edit: &mut Edit<'_>, key: Option<&str>) -> Outcome {
    let mut others = edit.selection.owners(&edit.document);
    others.retain(|&id| !edit.document.is_world_or_group(id));
    let first = edit.selection.first().and_then(|id| edit.document.owner(id));
    let from = first.filter(|id| others.contains(id) && others.len() > 1);
    let from = from.ok_or("select the entity that fires, then add the one that it should fire")?;
    others.retain(|&id| id != from);
    // Named ones first, so that the rest can share the name.
    others.sort_by_key(|&id| links::name(edit.game, &edit.document[id]).is_none());
    link_all(edit, from, &others, key)
}

fn link_all(edit: &mut Edit<'_>, from: EntityId, to: &[EntityId], key: Option<&str>) -> Outcome {
    let game = edit.game;
    let rules = &edit.game.profile.links;
    if to.iter().any(|&id| id == from || edit.document.is_world_or_group(id)) {
        return Err("a link needs two entities".into());
    }
    let class = ClassKeys::new(game, edit.document[from].class());
    let fires_keys = key.is_none() && class.fires_its_keys();
    let is_for_compiler = key.is_some_and(|key| key.eq_ignore_ascii_case("_target"));
    // Where names may repeat, sharing one is how an entity fires several.
    let may_share = key.is_none() && !rules.unique_names && !fires_keys;
    let fired = edit.document[from].get(&rules.target_key).and_then(|it| rules.names_in(it).next());
    let mut shared = fired.map(|(_, name)| name.to_owned());
    let mut fresh = None;
    let mut names = Vec::new();
    for &id in to {
        let id = key_holder(&edit.document, &game.profile, id);
        let entity = &edit.document[id];
        let name_key =
            if is_for_compiler { links::COMPILER_NAME_KEY } else { links::name_key(game, entity) };
        let name = match (entity.get(name_key).and_then(|it| rules.names_in(it).next()), &shared) {
            (Some((_, name)), _) => name.to_owned(),
            (None, shared) => {
                let name = match shared {
                    Some(name) if may_share => name.clone(),
                    _ => fresh
                        .get_or_insert_with(|| FreshNames::new(&edit.document))
                        .like(entity.class()),
                };
                edit.document.update_entity(id, |entity| entity.set(name_key, &name))?;
                name
            }
        };
        shared = Some(name.clone());
        names.push(name);
    }
    match key {
        None if fires_keys => add_key_references(edit, from, &names),
        None if rules.numbered_targets => add_numbered_targets(edit, from, &names),
        key => set_target(edit, from, key.unwrap_or(&rules.target_key), &names),
    }
}

fn add_key_references(edit: &mut Edit<'_>, from: EntityId, names: &[String]) -> Outcome {
    let game = edit.game;
    edit.document.update_entity(from, |entity| -> Outcome {
        for name in names {
            let mut fired = links::mentions(game, entity);
            fired.retain(|mention| mention.meaning == KeyMeaning::KeyReference);
            if fired.iter().any(|mention| game.profile.links.same_name(mention.name, name)) {
                continue;
            } else if fired.len() >= MOST_KEY_REFERENCES {
                let class = entity.class();
                return Err(format!("a {class} fires at most {MOST_KEY_REFERENCES} names").into());
            }
            entity.set(&links::free_key_for(game, entity, name, ""), "0")?;
        }
        Ok(())
    })
}

fn add_numbered_targets(edit: &mut Edit<'_>, from: EntityId, names: &[String]) -> Outcome {
    let rules = &edit.game.profile.links;
    let source = edit.document[from].clone();
    let is_numbered = |key: &str| {
        let stem = key.trim_end_matches(|last: char| last.is_ascii_digit());
        stem.eq_ignore_ascii_case(&rules.target_key)
    };
    let present = source.properties().iter().filter(|it| is_numbered(it.key()));
    let mut fired: HashSet<_> = present.map(|it| rules.folded(it.value())).collect();
    let numbered = (1..).map(|number| format!("{}{number}", rules.target_key));
    let keys = [rules.target_key.clone()].into_iter().chain(numbered);
    let free_keys = keys.filter(|key| source.get(key).is_none());
    let new_names = names.iter().filter(|name| fired.insert(rules.folded(name)));
    Ok(edit.document.update_entity(from, |entity| {
        new_names.zip(free_keys).try_for_each(|(name, key)| match source.position(&key) {
            Some(_) => entity.set(&key, name),
            None => entity.add(&key, name),
        })
    })?)
}

/// Adds to a list of names. Any other key holds one, which is the last.
fn set_target(edit: &mut Edit<'_>, from: EntityId, key: &str, names: &[String]) -> Outcome {
    let rules = &edit.game.profile.links;
    let old = edit.document[from].get(key).unwrap_or_default().to_owned();
    let old_names = Vec::from_iter(rules.names_in(&old).map(|(_, name)| name));
    let mut all = Vec::from_iter(old_names.iter().copied().chain(names.iter().map(String::as_str)));
    let mut seen = HashSet::new();
    all.retain(|name| seen.insert(rules.folded(name)));
    let Some(last) = names.last() else { return Ok(()) };
    let value = if rules.name_lists { all.join(",") } else { last.clone() };
    all.retain(|name| !rules.same_name(name, last));
    if !rules.name_lists && !all.is_empty() {
        edit.note(format!("its {key} was {}, and one key holds one name", list(&all)));
    } else if seen.len() == old_names.len() {
        return Ok(());
    }
    Ok(edit.document.update_entity(from, |entity| entity.set(key, &value))?)
}

/// Points every link to `old` at `new`.
pub fn retarget(edit: &mut Edit<'_>, old: &str, new: &str) -> Outcome {
    let old = BTreeSet::from([edit.game.profile.links.folded(old).into_owned()]);
    retarget_all(edit, &old, new)
}

/// Goes through the map once, however many folded names `old` holds.
fn retarget_all(edit: &mut Edit<'_>, old: &BTreeSet<String>, new: &str) -> Outcome {
    let game = edit.game;
    let before = edit.document.clone();
    let follows = |mention: &Mention<'_>| {
        mention.role == Role::Reference && old.contains(&*game.profile.links.folded(mention.name))
    };
    let mut has_landmark = false;
    for (id, entity) in before.entities() {
        let mut following = links::mentions(game, entity);
        following.retain(follows);
        has_landmark |= following.iter().any(|mention| mention.meaning == KeyMeaning::Landmark);
        if !following.is_empty() {
            edit.document.update_entity(id, |entity| {
                links::replace_names(game, entity, |mention| follows(mention).then_some(new))
            })?;
        }
    }
    if has_landmark {
        edit.note(format!("the landmark in the next map must be named {new} too"));
    }
    Ok(())
}

/// Names the selected entities. Links follow, unless another entity keeps the old name.
pub fn rename(edit: &mut Edit<'_>, name: &str) -> Outcome {
    let game = edit.game;
    let rules = &game.profile.links;
    let owners = edit.selection.owners(&edit.document).into_iter();
    let owners = Vec::from_iter(owners.map(|id| key_holder(&edit.document, &game.profile, id)));
    if name.is_empty() || owners.iter().all(|&id| edit.document.is_world_or_group(id)) {
        return Err("select an entity, and give it a name".into());
    }
    let old_values = owners.iter().filter_map(|&id| links::name(game, &edit.document[id]));
    let old_names = old_values.flat_map(|value| rules.names_in(value));
    let mut old: BTreeSet<_> = old_names.map(|(_, it)| rules.folded(it).into_owned()).collect();
    for (_, kept) in rules.names_in(name) {
        old.remove(&*rules.folded(kept));
    }
    let selection = edit.selection.clone();
    for &id in &owners {
        let key = links::name_key(game, &edit.document[id]);
        edit.selection = Selection::of([id]);
        set_key(edit, key, name)?;
    }
    edit.selection = selection;
    values::check(&edit.document, game, owners[0], &rules.name_key, name)?;
    let in_use = links::all_names(&edit.document, game);
    let (kept, gone): (BTreeSet<_>, _) = old.into_iter().partition(|old| in_use.contains(&**old));
    if !kept.is_empty() {
        let kept = list(&Vec::from_iter(kept.iter().map(String::as_str)));
        edit.note(format!("another entity is still named {kept}, so links to it stay"));
    }
    if let Some(special) = gone.iter().find(|old| rules.is_game_name(old)) {
        edit.note(format!("the game itself knows the name {special}, and will not follow"));
    }
    let first = rules.names_in(name).next().map_or(name, |(_, first)| first);
    if gone.is_empty() { Ok(()) } else { retarget_all(edit, &gone, first) }
}

fn list(names: &[&str]) -> String {
    match names.split_at_checked(MOST_NAMED) {
        Some((first, rest @ [_, ..])) => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}
