//! Keys that name an entity which is not there.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

use jamb_assets::profile::KeyMeaning;
use jamb_document::edit::{self, Edit, Outcome};
use jamb_document::links::{self, Mention, Role};
use jamb_document::{EntityId, Property};

use crate::wording::describe;
use crate::{Context, Problem};

pub fn check(context: &Context<'_>, problems: &mut Vec<Problem>) {
    let document = context.document;
    let game = context.game;
    let rules = &context.game.profile.links;
    let mut names = HashSet::new();
    let mut references = Vec::new();
    let mut spellings = HashMap::new();
    for (id, entity) in document.entities() {
        for mention in links::mentions(game, entity) {
            if mention.role == Role::Name {
                names.insert(rules.folded(mention.name));
                spellings.insert(mention.name.to_ascii_lowercase(), mention.name);
            } else if mention.role == Role::Reference {
                references.push((id, mention));
            }
        }
    }
    let classes: HashSet<_> = document.entities().map(|(_, entity)| entity.class()).collect();
    let is_class = |name| classes.contains(name) || game.definitions.class(name).is_some();
    let omitted_names = LazyCell::new(|| links::all_names(context.whole, game));
    for (id, mention @ Mention { name, meaning, .. }) in references {
        let exists = names.contains(&rules.folded(name))
            || rules.is_game_name(name)
            || (meaning == KeyMeaning::ReferenceOrClass && is_class(name));
        if exists {
            continue;
        }
        if omitted_names.contains(&rules.folded(name)) {
            problems.push(missing(context, id, mention, "only an omitted layer has that name"));
        } else {
            let near = spellings.get(&name.to_ascii_lowercase()).copied();
            let problem = missing(context, id, mention, "nothing has that name");
            problems.push(with_fix(problem, context, id, mention, near));
        }
    }
}

fn missing(context: &Context<'_>, id: EntityId, mention: Mention, cause: &str) -> Problem {
    let key = context.document[id].properties()[mention.index].key();
    let name = mention.name;
    let entity = describe(context, id);
    let message = match mention.meaning {
        KeyMeaning::KeyReference => format!("{entity} fires \"{name}\", and {cause}."),
        _ => format!("The {key} of {entity} is \"{name}\", and {cause}."),
    };
    Problem::warning("missing-target", message).on(id).about(name)
}

/// `near` is a name that differs only in letter case.
fn with_fix(
    problem: Problem,
    context: &Context<'_>,
    id: EntityId,
    mention: Mention,
    near: Option<&str>,
) -> Problem {
    let property = context.document[id].properties()[mention.index].clone();
    let key = property.key();
    let name = mention.name;
    let is_one_of_several = mention.meaning != KeyMeaning::KeyReference
        && context.game.profile.links.names_in(property.value()).nth(1).is_some();
    match near {
        Some(near) => {
            let name = name.to_owned();
            let near = near.to_owned();
            problem
                .with_detail(format!("The game tells capitals apart, and the name is \"{near}\"."))
                .with_fix(format!("Write \"{near}\""), move |edit| {
                    edit::retarget(edit, &name, &near)
                })
        }
        // The other names in the key may be right.
        None if is_one_of_several => problem,
        None => problem
            .with_fix(format!("Remove the {key} key"), move |edit| remove(edit, id, &property)),
    }
}

fn remove(edit: &mut Edit<'_>, id: EntityId, property: &Property) -> Outcome {
    edit.document.update_entity(id, |entity| {
        let mut pairs = entity.properties().iter();
        let index =
            pairs.position(|it| it.key() == property.key() && it.value() == property.value());
        entity.remove_at(index.ok_or("that key has changed since")?);
        Ok(())
    })
}
