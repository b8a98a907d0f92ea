//! A pivot that is missing, ignored, doubled, displaced or far from its leaf.

use glam::{DAffine3, DVec3};
use jamb_assets::Game;
use jamb_assets::profile::{Pivot, Swing};
use jamb_document::edit::{self, Edit, Outcome};
use jamb_document::{
    Document, EntityId, Primitive, PrimitiveId, Selection, format_vector, objects,
};
use jamb_geometry::{Aabb, Transform};
use jamb_sim::HingedDoor;

use super::door::{Door, remove_keys};
use crate::sweep::Leaf;
use crate::{Context, Mark, Problem, Severity};

/// An origin brush this near a door that has none was meant for it.
const STRAY_REACH: f64 = 16.0;

/// Returns whether the door turns about a sound hinge.
pub(super) fn check(door: &Door, problems: &mut Vec<Problem>) -> bool {
    let (document, game, before) = (door.map.document, door.map.game, problems.len());
    // A model's hinge is where its artist put it.
    if document.is_point_entity(door.id()) {
        return door.leaf.is_hung();
    }
    let origins = objects::origin_brushes(document, game, door.id());
    let rule = objects::pivot_rule(document, game, door.id());
    if objects::drawn_pivot(document, game, door.id()).is_none() {
        // A leaf that is drawn round 0 0 0 turns there, wherever its `origin` key then puts it.
        problems.extend(
            (!door.leaf.is_hung() || door.in_game.displacement == DVec3::ZERO)
                .then(|| no_hinge(door)),
        );
    } else if origins.len() > 1 && rule != Pivot::OriginBrushesOrCentre {
        problems.push(several_hinges(door, origins));
    } else if !door.leaf.is_hung() {
        problems.push(far_pivot(door));
    }
    problems.extend((door.in_game.displacement != DVec3::ZERO).then(|| displaced(door)));
    problems.len() == before
}

fn no_hinge(door: &Door) -> Problem {
    const CODE: &str = "door-no-hinge";
    let (document, game, id) = (door.map.document, door.map.game, door.id());
    let pivot = door.in_game.hinge;
    let rule = objects::pivot_rule(document, game, id);
    let is_centred = rule.is_importers() && rule != Pivot::FirstOriginBrushOrKey;
    let problem = |cause: &str| {
        let (severity, effect) = match door.leaf.is_hung() {
            _ if is_centred => (Severity::Warning, "the centre of its box".to_owned()),
            true => (Severity::Warning, "which is right only until it is moved".to_owned()),
            false => {
                (Severity::Error, format!("{:.0} units from its leaf", door.leaf.gap_to_hinge()))
            }
        };
        let complaint =
            format!("has no hinge: {cause}. It turns about {}, {effect}", format_vector(pivot));
        door.problem(CODE, severity, &complaint)
            .with_mark(Mark::Path(vec![door.leaf.ends()[0], pivot]))
    };
    let looks_like_origin = |it: &Primitive| {
        it.brush().is_some()
            && it.shape().materials().any(|name| game.materials.get(&name).is_origin())
    };
    let unflagged = document.primitives_of(id).filter(|(_, it)| looks_like_origin(it)).last();
    if let Some(((brush, _), bit)) = unflagged.zip(game.profile.origin_contents) {
        return problem("its origin brush has the material, but not the origin content flag")
            .on(brush)
            .with_fix("Set the content flag", move |edit| set_contents(edit, brush, bit));
    }
    let around =
        document.primitive_bounds(id).map(|bounds| door.map.near(bounds.grown(STRAY_REACH)));
    let stray = around
        .into_iter()
        .flatten()
        .find(|&it| is_stray_origin(door.map.document, game, &document[it]));
    if let Some(stray) = stray {
        return problem("the origin brush beside it is not part of the entity").on(stray).with_fix(
            "Move the origin brush into the door",
            move |edit| {
                edit.document.move_primitive(stray, id);
                Ok(())
            },
        );
    }
    let cause = match rule {
        Pivot::OriginKey | Pivot::KeyOrCentre | Pivot::KeyFromCentre => "no origin key",
        _ => "no origin brush",
    };
    let place =
        if door.leaf.is_hung() && !is_centred { Some(pivot) } else { likeliest_hinge(door) };
    let Some(place) = place else { return problem(cause) };
    problem(cause).with_fix("Hinge it on an edge", move |edit| edit::place_hinge(edit, id, place))
}

fn set_contents(edit: &mut Edit<'_>, id: PrimitiveId, bit: u32) -> Outcome {
    let mut brush = edit.document[id].brush().ok_or("that is no longer a brush")?.clone();
    brush.surfaces_mut().for_each(|surface| surface.flags.get_or_insert_default().contents = bit);
    edit.document.set_shape(id, brush);
    Ok(())
}

/// The door as it would be without an `origin` key that displaces it.
fn as_drawn(door: &HingedDoor, hinge: DVec3) -> HingedDoor {
    let closed_from_drawn = DAffine3::from_translation(-door.displacement) * door.closed_from_drawn;
    HingedDoor { hinge, closed_from_drawn, ..door.clone() }
}

/// Of the leaf's two edges, one that meets no other door, and from which it swings most freely.
fn likeliest_hinge(door: &Door) -> Option<DVec3> {
    let (map, drawn) = (door.map, as_drawn(door.in_game, DVec3::ZERO));
    let leaf = Leaf::new(map.document, map.game, &drawn)?;
    let places = leaf.hinge_places(drawn.degrees).into_iter();
    places.min_by_key(|&place| {
        let beside = map.doors_near(Aabb::around(place, DVec3::splat(leaf.thickness())));
        (
            beside.iter().any(|&other| other != door.id()),
            map.clashes(&as_drawn(door.in_game, place)).len(),
        )
    })
}

fn far_pivot(door: &Door) -> Problem {
    let (id, [nearer, _]) = (door.id(), door.leaf.hinge_places(door.in_game.degrees));
    let place = nearer - door.in_game.displacement;
    let complaint = format!(
        "has its hinge {:.0} units from the leaf, so it orbits instead of swinging",
        door.leaf.gap_to_hinge()
    );
    door.warning("door-far-pivot", &complaint)
        .with_mark(Mark::Path(vec![door.in_game.hinge, nearer]))
        .with_fix("Move the hinge to the nearest edge", move |edit| {
            edit::place_hinge(edit, id, place)
        })
}

fn displaced(door: &Door) -> Problem {
    let (id, offset) = (door.id(), door.in_game.displacement);
    let complaint = format!(
        "has an origin key, so the game moves it by {} from where it is drawn",
        format_vector(offset)
    );
    let problem = door
        .warning("door-displaced", &complaint)
        .with_mark(Mark::Polygon(door.leaf.outline(0.0).into()));
    let has_brush = objects::drawn_pivot(door.map.document, door.map.game, id).is_some();
    if has_brush || !door.leaf.is_hung() {
        return problem
            .with_fix("Remove the origin key", move |edit| remove_keys(edit, id, &["origin"]));
    }
    problem.with_fix("Draw it where the game puts it", move |edit| {
        edit.selection = Selection::of_entity(&edit.document, id);
        edit::transform(edit, &Transform::translation(offset))?;
        edit::place_hinge(edit, id, offset)
    })
}

fn several_hinges(door: &Door, mut origins: Vec<PrimitiveId>) -> Problem {
    let rule = objects::pivot_rule(door.map.document, door.map.game, door.id());
    let which = if rule == Pivot::FirstOriginBrushOrKey { "first" } else { "last" };
    let complaint = format!(
        "has {} origin brushes. Only the {which} counts, so all of it turns about {}",
        origins.len(),
        format_vector(door.in_game.hinge)
    );
    let (id, problem) =
        (door.id(), door.warning("door-several-hinges", &complaint).on_all(origins.clone()));
    if let Some(second_leaf) = second_leaf(door, &origins) {
        let swing = Swing { axis: door.in_game.axis, degrees: -door.in_game.degrees };
        return problem
            .on_all(second_leaf.clone())
            .with_fix("Split it into two leaves", move |edit| {
                split(edit, id, &second_leaf, swing)
            });
    }
    origins.pop();
    problem.with_fix(format!("Keep only the {which}"), move |edit| {
        origins.iter().for_each(|&extra| edit.document.remove_primitive(extra));
        Ok(())
    })
}

/// For two leaves in one entity, the one whose hinge does not count, with that hinge.
fn second_leaf(door: &Door, origins: &[PrimitiveId]) -> Option<Vec<PrimitiveId>> {
    let (document, own_from_world) = (door.map.document, door.leaf.world_from_own.inverse());
    let own_from_drawn = own_from_world * door.in_game.closed_from_drawn;
    let bounds = |id: PrimitiveId| Some(document[id].bounds()?.transformed(&own_from_drawn));
    let &[ignored, _] = origins else { return None };
    let (far_end, slack) = (bounds(ignored)?.center().x, door.leaf.thickness());
    let (mut far, mut has_near) = (vec![ignored], false);
    for id in objects::body(document, door.map.game, door.id()) {
        match bounds(id)? {
            part if part.min.x >= far_end / 2.0 - slack => far.push(id),
            part if part.max.x <= far_end / 2.0 + slack => has_near = true,
            _ => return None,
        }
    }
    (has_near && far.len() > 1 && far_end > 2.0 * slack).then_some(far)
}

fn split(edit: &mut Edit<'_>, id: EntityId, leaf: &[PrimitiveId], swing: Swing) -> Outcome {
    let other = edit.document.add_entity(edit.document[id].copy());
    for &part in leaf {
        edit.document.move_primitive(part, other);
    }
    // One leaf is enough to fire the targets.
    remove_keys(edit, other, &[&edit.game.profile.links.target_key])?;
    edit::set_swing(edit, other, swing)?;
    if edit.game.profile.links.team_keys.is_empty() {
        Ok(())
    } else {
        edit::join_team(edit, &[id, other])
    }
}

fn is_stray_origin(document: &Document, game: &Game, it: &Primitive) -> bool {
    document.is_world_or_group(it.owner())
        && it.brush().is_some_and(|brush| objects::is_origin_brush(game, brush))
}

pub fn check_stray_origin(
    context: &Context<'_>,
    id: PrimitiveId,
    primitive: &Primitive,
    problems: &mut Vec<Problem>,
) {
    if is_stray_origin(context.document, context.game, primitive) {
        let message = "This origin brush hinges nothing: it must be part of the door's entity, \
                       and being in a group with the door is not enough.";
        let problem = Problem::warning("origin-brush-in-world", message).on(id);
        problems.push(problem.with_removal("Delete it", id));
    }
}
