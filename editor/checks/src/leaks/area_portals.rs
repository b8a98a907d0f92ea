//! An area portal works when the game knows of it, it closes the only way between two areas,
//! and a shut door hides it. Otherwise it saves nothing, or shows as a smear.

use std::collections::{BTreeMap, BTreeSet};

use jamb_assets::profile::{AreaPortal, MoverClass};
use jamb_document::{EntityId, Primitive, PrimitiveId, edit, links, objects};
use jamb_geometry::Aabb;

use crate::seal::{BspTree, CellId, Seal, has_portal_face};
use crate::wording::describe;
use crate::{Context, Mark, Problem};

/// Games link a door by its bounds and one unit more, and a gap that small shows nothing.
const DOOR_REACH: f64 = 1.0 + 1e-3;

pub fn check_owner(
    context: &Context<'_>,
    id: PrimitiveId,
    primitive: &Primitive,
    problems: &mut Vec<Problem>,
) {
    let (game, owner) = (context.game, primitive.owner());
    if matches!(game.profile.area_portal, AreaPortal::WorldBrush | AreaPortal::WorldFace)
        && !context.document.is_world_or_group(owner)
        && primitive.brush().is_some_and(|brush| has_portal_face(game, brush))
    {
        let message = format!(
            "This area portal is part of {}. The compiler takes area portals only from the world.",
            describe(context, owner)
        );
        let problem = Problem::warning("area-portal-owner", message).on(id);
        problems.push(problem.with_fix("Move it to the world", move |edit| {
            edit.document.move_primitive(id, edit.document.world());
            Ok(())
        }));
    }
}

/// Where one portal meets the open space around it.
#[derive(Default)]
struct Contact {
    areas: BTreeSet<CellId>,
    openings: Vec<Aabb>,
}

pub fn check(context: &Context<'_>, problems: &mut Vec<Problem>) {
    let mut portals = context.brush_index.area_portals().peekable();
    // Through a leak everything is one area, so nothing can be said yet.
    if portals.peek().is_none() || *context.seal != Seal::Sealed {
        return;
    }
    let (document, game) = (context.document, context.game);
    let is_door = |class| game.profile.mover(class).is_some_and(MoverClass::is_door);
    let doors = document.entities().filter(|(_, entity)| is_door(entity.class()));
    let doors = doors.filter_map(|(id, _)| {
        let body = objects::body(document, game, id);
        let bounds = Aabb::enclosing(body.into_iter().filter_map(|id| document[id].bounds()))?;
        Some((id, bounds.grown(DOOR_REACH)))
    });
    let doors: Vec<_> = doors.collect();
    let mut contacts = contacts(context);
    for id in portals {
        let Contact { areas, openings } = contacts.remove(&id).unwrap_or_default();
        let separates = match areas.len() {
            2 => None,
            0 => Some("touches no open space, so it separates nothing"),
            1 => Some("separates nothing: an open path leads round it, or it leaves a gap"),
            // id Tech 4 makes one face into as many portals as it needs.
            _ if game.profile.area_portal == AreaPortal::WorldFace => None,
            _ => Some("touches more than two areas, and can separate only two"),
        };
        match separates {
            Some(fault) => {
                let message = format!("This area portal {fault}.");
                let detail = "It must fill the opening between structural brushes, and every other \
                              way between its two sides needs an area portal too.";
                problems.push(Problem::warning("area-portal", message).with_detail(detail).on(id));
            }
            None => problems.extend(check_door(context, id, &openings, &doors)),
        }
    }
}

fn contacts(context: &Context<'_>) -> BTreeMap<PrimitiveId, Contact> {
    let bsp = context.bsp;
    let areas = areas(bsp, context.occupants.iter().map(|occupant| occupant.cell));
    let mut contacts = BTreeMap::<_, Contact>::new();
    for portal in bsp.portals() {
        let [first, second] = portal.cells;
        for (inside, outside) in [(first, second), (second, first)] {
            if let (Some(brush), Some(area)) = (bsp.area_portal_of(inside), areas[outside]) {
                let contact = contacts.entry(brush).or_default();
                contact.areas.insert(area);
                contact.openings.push(portal.bounds);
            }
        }
    }
    contacts
}

/// For each cell that can be reached and is in no portal, the first cell of its area.
fn areas(bsp: &BspTree, starts: impl Iterator<Item = CellId>) -> Vec<Option<CellId>> {
    let mut areas = vec![None; bsp.cell_limit()];
    let mut is_seen = vec![false; bsp.cell_limit()];
    let mut seeds: Vec<_> = starts.collect();
    while let Some(seed) = seeds.pop() {
        let mut pending = vec![seed];
        while let Some(cell) = pending.pop() {
            if std::mem::replace(&mut is_seen[cell], true) {
                continue;
            }
            let is_plain = bsp.area_portal_of(cell).is_none();
            areas[cell] = is_plain.then_some(seed);
            for (_, next) in bsp.exits(cell) {
                let is_same_area = is_plain && bsp.area_portal_of(next).is_none();
                if is_same_area { pending.push(next) } else { seeds.push(next) }
            }
        }
    }
    areas
}

fn check_door(
    context: &Context<'_>,
    id: PrimitiveId,
    openings: &[Aabb],
    doors: &[(EntityId, Aabb)],
) -> Option<Problem> {
    let (document, game) = (context.document, context.game);
    let bounds = Aabb::enclosing(openings.iter().copied())?;
    let touching: Vec<_> = doors.iter().filter(|(_, door)| door.intersects(bounds)).collect();
    let first_door = touching.first().map(|(door, _)| *door);
    match (game.profile.area_portal, first_door) {
        (AreaPortal::TargetedEntity, _) => {
            let owner = document[id].owner();
            let name = links::name(game, &document[owner]);
            if name.is_none_or(|name| links::targeting(document, game, name).next().is_none()) {
                return Some(untargeted(context, id, first_door));
            }
        }
        (AreaPortal::WorldBrush, None) => {
            let message = "No door touches this area portal, so it never opens, and the game \
                           draws a smear in its place.";
            return Some(Problem::warning("area-portal-door", message).on(id));
        }
        _ => {}
    }
    let is_hidden = |corner| touching.iter().any(|(_, door)| door.contains_point(corner));
    let exposed = openings.iter().find(|opening| !opening.corners().into_iter().all(is_hidden))?;
    let message = format!(
        "This area portal sticks out of {}, so a smear shows while the door is shut.",
        describe(context, first_door?)
    );
    let detail = "Make it thinner than the leaf, and let the leaf fill the opening.";
    let problem = Problem::warning("area-portal-door", message).with_detail(detail);
    Some(problem.on(id).with_mark(Mark::Box(*exposed)))
}

fn untargeted(context: &Context<'_>, id: PrimitiveId, door: Option<EntityId>) -> Problem {
    let message = "Nothing targets this area portal, so it never opens, and the game draws a \
                   smear in its place.";
    let problem = Problem::warning("area-portal-owner", message).on(id);
    let target_key = &context.game.profile.links.target_key;
    let Some(door) = door.filter(|&door| context.document[door].get(target_key).is_none()) else {
        return problem;
    };
    problem.on(door).with_fix("Make the door target it", move |edit| {
        edit::link(edit, door, edit.document[id].owner(), None)
    })
}
