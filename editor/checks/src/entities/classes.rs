//! Classes that no definition names, faults in the definitions, and brush entities that have
//! lost their brushes.

use std::collections::BTreeMap;

use jamb_assets::definitions::ClassKind;
use jamb_document::{Entity, EntityId, links};

use crate::limits::severity;
use crate::wording::{count, describe, folded};
use crate::{Context, Problem, Severity};

/// Keys that give an entity a size without brushes.
const SIZE_KEYS: [&str; 4] = ["model", "mins", "size", "_external_map"];

pub fn check(context: &Context<'_>, problems: &mut Vec<Problem>) {
    let (document, game) = (context.document, context.game);
    let mut unknown = BTreeMap::<&str, Vec<EntityId>>::new();
    for (id, entity) in document.entities().filter(|&(id, _)| !document.is_world_or_group(id)) {
        let is_mover = game.profile.mover(entity.class()).is_some();
        match game.definitions.class(entity.class()) {
            Some(class)
                if class.kind == ClassKind::Brush
                    && class.model.is_none()
                    && document.is_point_entity(id) =>
            {
                problems.extend(empty(context, id, entity, is_mover));
            }
            None if !is_mover && !game.profile.compiler.compiles_away(entity.class()) => {
                unknown.entry(entity.class()).or_default().push(id);
            }
            _ => {}
        }
    }
    if let Some(nameless) = unknown.remove("") {
        let entities = count(nameless.len(), ["entity has", "entities have"]);
        let message = format!("{entities} no classname, which the game needs to spawn one.");
        problems.push(Problem::warning("unknown-class", message).on_all(nameless));
    }
    problems.extend(folded(definition_faults(context), |number| {
        format!("{number} parts of the entity definition files could not be read as they are.")
    }));
    let title = &game.profile.title;
    let unknown = unknown.into_iter().map(|(class, entities)| {
        let uses = count(entities.len(), ["entity", "entities"]);
        let message = format!("No definition for {title} names the class {class} ({uses}).");
        let detail = "The game skips a class that it does not know. If it does know this one, \
                      load its definition file.";
        Problem::warning("unknown-class", message).with_detail(detail).about(class).on_all(entities)
    });
    problems.extend(folded(unknown.collect(), |number| {
        format!(
            "{number} classes are in no definition for {title}. Load the game's definition file."
        )
    }));
}

fn empty(context: &Context<'_>, id: EntityId, entity: &Entity, is_mover: bool) -> Option<Problem> {
    // A trigger that others fire works without being touched.
    let is_relay = !is_mover && links::name(context.game, entity).is_some();
    if is_relay || SIZE_KEYS.iter().any(|key| entity.get(key).is_some()) {
        return None;
    }
    // Quake III stops loading at a mover without a model.
    let severity = if is_mover { severity(context) } else { Severity::Warning };
    let message = format!("{} is a brush entity without any brush.", describe(context, id));
    Some(Problem::new("empty-entity", severity, message).on(id).with_removal("Delete it", id))
}

fn definition_faults(context: &Context<'_>) -> Vec<Problem> {
    let problems = context.game.definitions.warnings().iter().map(|warning| {
        let problem = Problem::warning("definition", &warning.message).about(warning.to_string());
        problem.in_file(&warning.place.file).at_line(warning.place.line, None)
    });
    problems.collect()
}
