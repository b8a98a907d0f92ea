//! Entities buried in a wall or beyond the world, and maps with nowhere for a player to start.

use glam::DVec3;
use jamb_document::{Entity, ObjectId, objects};
use jamb_geometry::{Aabb, MaterialName};

use crate::wording::describe;
use crate::{Context, Problem};

/// An origin nearer to a face than this stands on it.
const ON_SURFACE: f64 = 0.5;
/// Markers, relays and the like have a box no larger than this, and work wherever they are.
const MARKER_SIZE: f64 = 16.0;
/// A missing material with one of these in its name is most likely no wall.
const OPEN_WORDS: [&str; 8] = ["fog", "haze", "mist", "water", "liquid", "lava", "slime", "clip"];

pub fn check(context: &Context<'_>, problems: &mut Vec<Problem>) {
    let (document, profile) = (context.document, &context.game.profile);
    let is_start = |entity: &Entity| profile.is_player_start(entity.class());
    for (id, entity) in document.entities().filter(|&(id, _)| document.is_point_entity(id)) {
        let Some(origin) = entity.vector("origin") else { continue };
        if origin.abs().max_element() > profile.world_half_size {
            let (name, edge) = (describe(context, id), profile.world_half_size);
            let message = format!("{name} is past ±{edge}, where the game's world ends.");
            problems.push(Problem::warning("out-of-bounds", message).on(id));
        }
        let size = objects::class_bounds(context.game, entity.class()).size().max_element();
        let consequence = if is_start(entity) {
            "a player would be stuck"
        } else if !profile.has_compiler {
            continue;
        } else if entity.class().eq_ignore_ascii_case("light") {
            "it may give no light"
        } else if size > MARKER_SIZE && !profile.compiler.compiles_away(entity.class()) {
            "the game may remove it"
        } else {
            continue;
        };
        if is_in_solid(context, origin) {
            let message = format!("{} is inside a brush, so {consequence}.", describe(context, id));
            problems.push(Problem::warning("entity-in-solid", message).on(id));
        }
    }
    if let Some(class) = profile.player_starts.first()
        && profile.has_compiler
        && document.primitive_count() > 0
        && !document.entities().any(|(_, entity)| is_start(entity))
    {
        let message = format!("The map has no player start. Place one, such as {class}.");
        problems.push(Problem::warning("no-player-start", message));
    }
}

/// Whether `point` is well inside a brush of the world that is known to be solid.
fn is_in_solid(context: &Context<'_>, point: DVec3) -> bool {
    let (document, game) = (context.document, context.game);
    let may_be_open = |name: MaterialName| {
        let words = name.to_ascii_lowercase();
        game.materials.get(&name).is_missing() && OPEN_WORDS.iter().any(|word| words.contains(word))
    };
    context.index.near(Aabb::from_points([point])).into_iter().any(|id| {
        let ObjectId::Primitive(id) = id else { return false };
        let (shape, Some(brush)) = (document[id].shape(), document[id].brush()) else {
            return false;
        };
        brush.faces().iter().all(|face| face.plane().distance_to(point) < -ON_SURFACE)
            && document.is_world_or_group(document[id].owner())
            && objects::is_solid(game, shape)
            && !shape.materials().any(may_be_open)
    })
}
