//! Making one entity fire another, and keeping links whole through a change of name.

use super::{Edit, Outcome, set_key};
use crate::links::{self, FreshNames};
use crate::{EntityId, values};

/// Has `key` of `from` name `to`, which gets a name if it has none. Without a `key`, `to` joins
/// whatever `from` fires already.
pub fn link(edit: &mut Edit<'_>, from: EntityId, to: EntityId, key: Option<&str>) -> Outcome {
    let (document, rules) = (&edit.document, &edit.game.profile.links);
    if from == to || document.is_world_or_group(to) {
        return Err("a link needs two entities".into());
    }
    let is_for_compiler = key.is_some_and(|key| key.eq_ignore_ascii_case("_target"));
    let name_key = if is_for_compiler { links::COMPILER_NAME_KEY } else { &rules.name_key };
    let fired = document[from].get(&rules.target_key).filter(|_| key.is_none());
    // Where names may repeat, sharing one is how an entity fires several.
    let name = document[to].get(name_key).or(fired.filter(|_| !rules.unique_names));
    let name =
        name.map_or_else(|| FreshNames::new(document).like(document[to].class()), str::to_owned);
    let is_free =
        |key: &String| document[from].get(key).is_none_or(|it| it.eq_ignore_ascii_case(&name));
    let numbered = (1..).map(|number| format!("{}{number}", rules.target_key));
    let key = match key {
        Some(key) => key.to_owned(),
        None if is_free(&rules.target_key) || !rules.numbered_targets => rules.target_key.clone(),
        None => numbered.into_iter().find(is_free).unwrap_or_default(),
    };
    if let Some(old) = document[from].get(&key).filter(|_| !is_free(&key)) {
        edit.note(format!("its {key} was {old}, and one key holds one name"));
    }
    edit.document.update_entity(to, |entity| entity.set(name_key, &name))?;
    Ok(edit.document.update_entity(from, |entity| entity.set(&key, &name))?)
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
    others.into_iter().try_for_each(|to| link(edit, from, to, key))
}

/// Points every link to `old` at `new`.
pub fn retarget(edit: &mut Edit<'_>, old: &str, new: &str) -> Outcome {
    let game = edit.game;
    for id in Vec::from_iter(links::targeting(&edit.document, game, old)) {
        edit.document.update_entity(id, |entity| -> Outcome {
            for index in 0..entity.properties().len() {
                let property = &entity.properties()[index];
                if property.value().eq_ignore_ascii_case(old)
                    && links::is_target_key(game, entity, property.key())
                {
                    entity.set_value_at(index, new)?;
                }
            }
            Ok(())
        })?;
    }
    Ok(())
}

/// Names the selected entities. Links follow, unless another entity keeps the old name.
pub fn rename(edit: &mut Edit<'_>, name: &str) -> Outcome {
    let (game, owners) = (edit.game, edit.selection.owners(&edit.document));
    let key = &game.profile.links.name_key;
    if name.is_empty() || owners.iter().all(|&id| edit.document.is_world_or_group(id)) {
        return Err("select an entity, and give it a name".into());
    }
    let old_names = owners.iter().filter_map(|&id| links::name(game, &edit.document[id]));
    let old_names: Vec<_> = old_names.map(str::to_owned).collect();
    set_key(edit, key, name)?;
    values::check(&edit.document, game, owners[0], key, name)?;
    for old in old_names.iter().filter(|old| !old.eq_ignore_ascii_case(name)) {
        if links::named(&edit.document, game, old).next().is_none() {
            retarget(edit, old, name)?;
        } else {
            edit.note(format!("another entity is still named {old}, so links to it stay"));
        }
    }
    Ok(())
}
