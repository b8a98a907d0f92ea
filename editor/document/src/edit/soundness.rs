//! What no edit may do to a map. A fault that was there before is let through, or it could never
//! be mended.

use jamb_assets::Game;
use jamb_geometry::Aabb;

use super::Outcome;
use crate::{Changes, Document, EntityId, ObjectId};

pub(super) fn check(
    before: &Document,
    after: &Document,
    game: &Game,
    changes: &Changes,
) -> Outcome {
    let half_size = game.profile.world_half_size;
    for id in changes.objects() {
        let is_new = |has_fault: &dyn Fn(&Document) -> bool| has_fault(after) && !has_fault(before);
        if is_new(&|document| has_endless_number(document, id)) {
            return Err("that would give a number too large for a map to hold".into());
        }
        if is_new(&|document| is_outside(document, id, half_size)) {
            return Err(format!("that would leave the world, which ends at ±{half_size}").into());
        }
    }
    if changes.entities.iter().any(|&id| is_second_world(after, id) && !is_second_world(before, id))
    {
        return Err("a map has one worldspawn: `make worldspawn` gives brushes back to it".into());
    }
    Ok(())
}

pub(super) fn is_second_world(document: &Document, id: EntityId) -> bool {
    let class = document.entity(id).map_or("", |entity| entity.class());
    id != document.world() && class.trim().eq_ignore_ascii_case("worldspawn")
}

fn has_endless_number(document: &Document, id: ObjectId) -> bool {
    match id {
        ObjectId::Entity(id) => document.entity(id).is_some_and(|entity| {
            entity.properties().iter().any(|property| is_endless(property.value()))
        }),
        ObjectId::Primitive(id) => document.primitive(id).is_some_and(|it| !it.shape().is_finite()),
    }
}

/// Whether a value is all numbers, and one of them is not finite. A name such as `Infinity` is not.
fn is_endless(value: &str) -> bool {
    let mut words = value.split_whitespace();
    words.clone().all(|word| word.parse::<f64>().is_ok())
        && words.any(|word| matches!(word.trim_start_matches(['-', '+']), "NaN" | "nan" | "inf"))
}

fn is_outside(document: &Document, id: ObjectId, half_size: f64) -> bool {
    let place = match id {
        ObjectId::Entity(id) => {
            document.is_point_entity(id).then(|| Aabb::from_points([document[id].origin()]))
        }
        ObjectId::Primitive(id) => document.primitive(id).and_then(|it| it.bounds()),
    };
    place.is_some_and(|it| it.min.min_element() < -half_size || it.max.max_element() > half_size)
}
