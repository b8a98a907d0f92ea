//! Keys that name an entity which is not there.

use std::collections::HashSet;

use jamb_document::links;

use crate::wording::describe;
use crate::{Context, Problem};

/// Entities that the game itself makes.
const BUILT_IN_NAMES: [&str; 3] = ["player", "player1", "world"];

pub fn check(context: &Context<'_>, problems: &mut Vec<Problem>) {
    let (document, game) = (context.document, context.game);
    let properties = document.entities().flat_map(|(_, entity)| entity.properties());
    let names = properties.filter(|it| {
        links::is_name_key(game, it.key().trim_end_matches(|last: char| last.is_ascii_digit()))
    });
    let names = names.map(|it| it.value()).chain(BUILT_IN_NAMES);
    let names: HashSet<_> = names.map(str::to_ascii_lowercase).collect();
    // Unvanquished follows a name with `:` and an action, and has `$` names of its own.
    let exists = |name: &str| {
        let name = name.to_ascii_lowercase();
        name.starts_with('$')
            || names.contains(&name)
            || name.split_once(':').is_some_and(|(name, _)| names.contains(name))
    };
    for (id, entity) in document.entities() {
        for property in entity.properties() {
            let (key, name) = (property.key(), property.value());
            if name.is_empty() || !links::is_target_key(game, entity, key) || exists(name) {
                continue;
            }
            let (key, name) = (key.to_owned(), name.to_owned());
            let message = format!(
                "The {key} of {} is \"{name}\", and nothing has that name.",
                describe(context, id)
            );
            let problem = Problem::warning("missing-target", message).on(id).about(&name);
            problems.push(problem.with_fix(format!("Remove the {key} key"), move |edit| {
                edit.document.update_entity(id, |entity| {
                    let mut pairs = entity.properties().iter();
                    let index = pairs.position(|it| it.key() == key && it.value() == name);
                    entity.remove_at(index.ok_or("that key has changed since")?);
                    Ok(())
                })
            }));
        }
    }
}
