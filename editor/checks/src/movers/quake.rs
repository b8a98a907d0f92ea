//! Quake's traps.

use glam::DVec3;
use jamb_assets::profile::{MoverKind, WhenOpen};
use jamb_document::edit::{Edit, Outcome};
use jamb_document::links::FreshNames;
use jamb_document::{Entity, EntityId, hierarchy};
use jamb_geometry::Aabb;
use jamb_sim::Mover;

use super::subject::{Subject, Trap};
use crate::wording::describe;
use crate::{Context, Problem, Severity};

pub const TRAPS: &[Trap] =
    &[links_by_accident, chains_cross, toggles_twice, unlinked_without_opener];

const DONT_LINK: u32 = 4;
const KEY_FLAGS: u32 = 8 | 16;
const HOW_DOORS_LINK: &str = "A door joins the chain of an earlier one if their boxes touch. A gap \
    of one unit keeps them apart, and so does DONT_LINK on the earlier, which then needs a name.";

fn chain<'a>(leader: &Subject<'a>) -> impl Iterator<Item = &'a Mover> + Clone {
    let level = leader.level;
    leader.mover.team.iter().map(|&member| &level.movers[member])
}

fn name_of<'a>(leader: &Subject<'a>, door: &Mover) -> Option<&'a str> {
    leader.level.entities[door.entity].keys.get("targetname")
}

fn links_by_accident(leader: &Subject<'_>) -> Option<Problem> {
    let entity = |door: &Mover| &leader.level.entities[door.entity];
    let slide = |door: &Mover| (door.ends[1].position - door.ends[0].position).normalize_or_zero();
    let own_name = name_of(leader, leader.mover);
    // It is usual to name only one leaf of a door of many, or of a pair that parts in the middle.
    let is_one_door =
        leader.mover.team.len() > 2 && chain(leader).filter(|door| door.has_own_name).count() == 1;
    let (other, why) = chain(leader).skip(1).find_map(|door| {
        let is_pair = slide(door).dot(slide(leader.mover)) < -0.9;
        let why = match (own_name, name_of(leader, door)) {
            _ if entity(door).class == "func_door_secret" => "which jams both",
            (Some(one), Some(other)) if one != other => {
                "so both open together, whatever their names"
            }
            (Some(_), None) | (None, Some(_)) if !is_pair && !is_one_door => {
                "so both wait for the one name"
            }
            _ => return None,
        };
        Some((entity(door).id, why))
    })?;
    let complaint =
        format!("touches {} and is linked to it, {why}", describe(leader.context, other));
    let problem = leader.warning("doors-linked", &complaint).on(other).with_detail(HOW_DOORS_LINK);
    // The flag takes away a door's field, so only one that opens some other way can have it.
    let earlier = chain(leader).take(leader.mover.team.len() - 1);
    let opens_otherwise = |door: &Mover| {
        door.has_own_name || door.is_shootable || entity(door).keys.spawnflags() & KEY_FLAGS != 0
    };
    if !earlier.clone().all(opens_otherwise) {
        return Some(problem);
    }
    let ids: Vec<_> = earlier.map(|door| entity(door).id).collect();
    Some(problem.on_all(ids[1..].iter().copied().filter(|&id| id != other)).with_fix(
        "Set DONT_LINK",
        move |edit| {
            ids.iter().try_for_each(|&id| change_flags(edit, id, |flags| flags | DONT_LINK))
        },
    ))
}

fn change_flags(edit: &mut Edit<'_>, id: EntityId, change: fn(u32) -> u32) -> Outcome {
    edit.document.update_entity(id, |entity| {
        entity.set_spawnflags(change(entity.spawnflags()));
        Ok(())
    })
}

fn chains_cross(leader: &Subject<'_>) -> Option<Problem> {
    let other = leader.level.entities[leader.mover.crosses?].id;
    let complaint = format!(
        "would be linked to {}, which is in another chain: the game stops with \"cross connected doors\"",
        describe(leader.context, other)
    );
    let problem = leader.problem("doors-cross-linked", Severity::Error, &complaint);
    Some(problem.on(other).with_detail(HOW_DOORS_LINK))
}

fn toggles_twice(leader: &Subject<'_>) -> Option<Problem> {
    let name = chain(leader).filter_map(|door| name_of(leader, door)).last()?;
    let namesakes = chain(leader).skip(1).filter(|door| name_of(leader, door) == Some(name));
    let ids: Vec<_> = namesakes.map(|door| leader.level.entities[door.entity].id).collect();
    // The leader answers to that name as well.
    if leader.mover.when_open != WhenOpen::Toggles || ids.len() % 2 == 0 {
        return None;
    }
    let complaint = format!(
        "toggles with the doors that it touches, and each of them that answers to \"{name}\" works \
         them all, so a firing undoes itself"
    );
    let (id, name) = (leader.entity().id, name.to_owned());
    let problem = leader.warning("door-toggles-twice", &complaint).on_all(ids.clone());
    Some(problem.with_fix("Name only the first door", move |edit| {
        for &member in &ids {
            edit.document.update_entity(member, |entity| -> Outcome {
                entity.remove("targetname");
                Ok(())
            })?;
        }
        Ok(edit.document.update_entity(id, |entity| entity.set("targetname", &name))?)
    }))
}

fn unlinked_without_opener(door: &Subject<'_>) -> Option<Problem> {
    let mover = door.mover;
    if mover.kind() != MoverKind::SlidingDoor
        || door.entity().class == "func_door_secret"
        || !door.is_leader()
        || door.entity().keys.spawnflags() & DONT_LINK == 0
        || mover.opened_by.is_some()
        || mover.is_named
        || mover.has_health
    {
        return None;
    }
    let id = door.entity().id;
    let complaint = "never opens: with DONT_LINK it does not open on approach, and it has no name";
    let problem = door.warning("door-unlinked-unnamed", complaint);
    Some(problem.with_fix("Clear DONT_LINK", move |edit| {
        change_flags(edit, id, |flags| flags & !DONT_LINK)
    }))
}

/// Entities whose `killtarget` keeps their `target` from firing.
pub fn check_logic(context: &Context<'_>, problems: &mut Vec<Problem>) {
    let level = context.level();
    for (number, entity) in level.entities.iter().enumerate() {
        if let Some(target) = entity.keys.get("target")
            && !target.is_empty()
            // What is both fired and removed loses nothing. Id's own maps are written so.
            && entity.keys.get("killtarget").is_some_and(|victim| victim != target)
            && !level.fires(number, target)
        {
            let id = entity.id;
            let message = format!(
                "{} never fires \"{target}\": in Quake, a killtarget stops the target from firing.",
                describe(context, id)
            );
            let problem =
                Problem::warning("killtarget-blocks-target", message).on(id).about(target);
            problems.push(
                problem
                    .with_detail("Many mods fire both. Two relays work in all of them.")
                    .with_fix("Split it into two relays", move |edit| split_into_relays(edit, id)),
            );
        }
    }
}

/// The entity fires a new name, which one relay passes on and another turns into the removal.
fn split_into_relays(edit: &mut Edit<'_>, id: EntityId) -> Outcome {
    let source = edit.document[id].clone();
    let place = edit.document.primitive_bounds(id).map_or(source.origin(), Aabb::center).round();
    let name = FreshNames::new(&edit.document).like("relay");
    let container = hierarchy::container_of(&edit.document, id.into());
    let usual_container = std::mem::replace(&mut edit.container, container);
    for (key, side) in [("target", -8.0), ("killtarget", 8.0)] {
        let mut relay = Entity::new("trigger_relay")?;
        relay.set_vector("origin", place + DVec3::X * side)?;
        relay.set("targetname", &name)?;
        relay.set(key, source.get(key).ok_or("that key has changed since")?)?;
        edit.add_entity(relay)?;
    }
    edit.container = usual_container;
    edit.document.update_entity(id, |entity| {
        entity.remove("killtarget");
        Ok(entity.set("target", &name)?)
    })
}
