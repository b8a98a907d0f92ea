//! Entities that lack a key without which they do nothing.

use jamb_document::links::{self, FreshNames};
use jamb_document::{EntityId, needs};

use crate::wording::describe;
use crate::{Context, Problem, Severity};

const CODE: &str = "missing-key";

pub fn check(context: &Context<'_>, problems: &mut Vec<Problem>) {
    let document = context.document;
    let game = context.game;
    for (id, entity) in document.entities().filter(|&(id, _)| !document.is_world_or_group(id)) {
        // The door checks report a hinged door's swing, and know more about it.
        let swing = game.profile.mover(entity.class()).and_then(|mover| mover.swing.as_ref());
        for (key, need) in needs::unmet(game, entity) {
            if swing.is_some_and(|swing| swing.key == key) {
                continue;
            }
            let lack = match entity.get(key) {
                Some(value) => format!("has {key} {value}"),
                None => format!("has no {key} key"),
            };
            let message = format!("{} {lack}, so {}.", describe(context, id), need.without);
            let severity = if need.fatal { Severity::Error } else { Severity::Warning };
            let problem = Problem::new(CODE, severity, message).on(id);
            problems.push(match need.value.clone() {
                None => problem,
                Some(value) => {
                    let key = key.to_owned();
                    problem.with_fix(format!("Set {key} to {value}"), move |edit| {
                        Ok(edit.document.update_entity(id, |entity| entity.set(&key, &value))?)
                    })
                }
            });
        }
        if game.profile.links.unique_names && !document.is_point_entity(id) {
            problems.extend(without_shape(context, id));
        }
    }
}

/// Such a game finds an entity's brushes through a `model` that repeats its name.
fn without_shape(context: &Context<'_>, id: EntityId) -> Option<Problem> {
    let entity = &context.document[id];
    let key = match links::name(context.game, entity) {
        None => &context.game.profile.links.name_key,
        Some(_) if entity.get("model").is_none() => "model",
        Some(_) => return None,
    };
    let message =
        format!("{} has no {key} key, so it has no shape in the game.", describe(context, id));
    Some(Problem::warning(CODE, message).on(id).with_fix("Name it and its model", move |edit| {
        let entity = &edit.document[id];
        let name = match links::name(edit.game, entity) {
            Some(name) => name.to_owned(),
            None => FreshNames::new(&edit.document).like(entity.class()),
        };
        let name_key = &edit.game.profile.links.name_key;
        Ok(edit.document.update_entity(id, |entity| {
            entity.set(name_key, &name)?;
            entity.set("model", &name)
        })?)
    }))
}
