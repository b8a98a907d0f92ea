//! Pasting what was copied in another game, whose flags, hinges and tool materials differ.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec3;
use jamb_assets::Game;
use jamb_assets::profile::{MoverClass, MoverKind, Pivot, SpeedUnit, ToolMaterials};

use super::Edit;
use super::clipboard::paste_with_owners;
use super::door_keys::{join_team, set_swing_seconds};
use super::hinge::{make_hinged_door, place_hinge, set_swing};
use super::materials::replace_material;
use crate::assembly::{Assembly, is_leaf_class, key_holder};
use crate::edit::Outcome;
use crate::entity::{Entity, format_number};
use crate::hierarchy::is_editor_key;
use crate::objects::{drawn_pivot, origin_brushes};
use crate::{Document, EntityId, Selection, links};

/// As [`super::paste`], for a map that was made for `game`. Each mover keeps its hinge, its swing and
/// its times, and each flag its meaning. A flag that this game lacks is dropped, with a note.
pub fn paste_from_game(edit: &mut Edit<'_>, from: &Document, game: &Game) -> Outcome {
    let mut without_hinges = from.clone();
    for (id, _) in from.entities().filter(|&(id, _)| !from.is_world_or_group(id)) {
        for brush in origin_brushes(from, game, id) {
            without_hinges.remove_primitive(brush);
        }
    }
    let controllers = match &edit.game.profile.hinged_door {
        Some(class) => reduce_assemblies(&mut without_hinges, game, class, edit.game)?,
        None => BTreeMap::new(),
    };
    let owners = paste_with_owners(edit, &without_hinges)?;
    convert_tool_materials(edit, from, &game.profile.tool_materials);
    let mut teams = BTreeMap::<_, Vec<_>>::new();
    for (old, new) in owners.into_iter().filter(|&(old, _)| !from.is_world_or_group(old)) {
        let profile = &edit.game.profile;
        if let Some(&controller) = controllers.get(&old)
            && let Some(classes) = &game.profile.door_assembly
        {
            place_hinge(edit, new, from[controller].origin())?;
            convert_motion(edit, new, &from[controller], &classes.mover)?;
            if let Some(name) = links::name(game, &from[controller]) {
                teams.entry(name).or_default().push(new);
            }
            continue;
        }
        if profile.hinged_door.is_none()
            && profile.door_assembly.is_some()
            && let Some(class) = game.profile.mover(from[old].class())
            && class.kind == MoverKind::HingedDoor
            && let Some(pivot) = drawn_pivot(from, game, old)
        {
            assemble_door(edit, new, pivot)?;
            convert_motion(edit, key_holder(&edit.document, profile, new), &from[old], class)?;
            if let Some(team) = links::teams(game, &from[old]).next() {
                teams.entry(team).or_default().push(new);
            }
            continue;
        }
        convert_class_and_flags(edit, new, &from[old], game)?;
        // Where a key is the pivot, every entity has one, and only those that turn need it here.
        let turns = super::swing(from, game, old).is_some();
        if !from.is_point_entity(old)
            && (turns || game.profile.pivot != Pivot::OriginKey)
            && let Some(pivot) = drawn_pivot(from, game, old)
        {
            place_hinge(edit, new, pivot)?;
        }
        if let Some(class) = game.profile.mover(from[old].class()) {
            convert_motion(edit, new, &from[old], class)?;
        }
    }
    for doors in teams.values().filter(|doors| doors.len() > 1) {
        if let Err(refusal) = join_team(edit, doors) {
            edit.note(format!("each leaf opens by itself, since {refusal}"));
        }
    }
    Ok(())
}

/// Leaves only the leaf of each door that takes several entities, as a door of `class` in `to`.
/// Returns the controller that each leaf had.
fn reduce_assemblies(
    document: &mut Document,
    game: &Game,
    class: &str,
    to: &Game,
) -> Outcome<BTreeMap<EntityId, EntityId>> {
    let whole = document.clone();
    let mut controllers = BTreeMap::new();
    let mut other_parts = BTreeSet::new();
    for (id, _) in whole.entities().filter(|(_, entity)| is_leaf_class(&game.profile, entity)) {
        let Some(door) = Assembly::of(&whole, &game.profile, id) else { continue };
        let triggers = door.triggers(&whole, &game.profile);
        // Without a name it opens for a player who comes to it, which is all that its trigger did.
        let is_fired = triggers.is_empty() || door.openers(&whole).len() > triggers.len();
        let name = links::name(game, &whole[door.controller]).filter(|_| is_fired);
        document.update_entity(id, |leaf| {
            leaf.properties.retain(|it| it.key() == "classname" || is_editor_key(it.key()));
            if let Some(name) = name {
                leaf.set(&to.profile.links.name_key, name)?;
            }
            leaf.set("classname", class)
        })?;
        controllers.insert(id, door.controller);
        other_parts.extend(door.parts().filter(|part| !door.leaves.contains(part)));
        if !is_fired {
            other_parts.extend(triggers);
        }
    }
    for id in other_parts {
        document.remove_entity(id);
    }
    Ok(controllers)
}

/// Makes a pasted door the leaf of one that takes several entities, which keeps only its name.
fn assemble_door(edit: &mut Edit<'_>, id: EntityId, pivot: DVec3) -> Outcome {
    let name_key = &edit.game.profile.links.name_key;
    edit.document.update_entity(id, |entity| -> Outcome {
        entity
            .properties
            .retain(|it| ["classname", name_key].contains(&it.key()) || is_editor_key(it.key()));
        Ok(())
    })?;
    let leaf = Selection::of_entity(&edit.document, id);
    let pasted = std::mem::replace(&mut edit.selection, leaf);
    make_hinged_door(edit)?;
    edit.selection = pasted;
    place_hinge(edit, id, pivot)
}

fn convert_tool_materials(edit: &mut Edit<'_>, from: &Document, old: &ToolMaterials) {
    let new = &edit.game.profile.tool_materials;
    let pairs = [(&old.clip, &new.clip), (&old.trigger, &new.trigger), (&old.caulk, &new.caulk)];
    for (old, new) in pairs.into_iter().filter(|(old, new)| !old.is_empty() && !new.is_empty()) {
        // Pasting has already given the name the other dialect's prefix.
        let pasted = match (from.dialect().is_idtech4(), edit.document.dialect().is_idtech4()) {
            (false, true) => format!("textures/{old}"),
            (true, false) => old.trim_start_matches("textures/").to_owned(),
            _ => old.clone(),
        };
        // It is refused when nothing that was pasted has the material.
        let _ = replace_material(edit, &pasted, new.as_str().into());
    }
}

fn convert_class_and_flags(
    edit: &mut Edit<'_>,
    id: EntityId,
    old: &Entity,
    game: &Game,
) -> Outcome {
    let profile = &edit.game.profile;
    let is_hinged = |mover: &MoverClass| mover.kind == MoverKind::HingedDoor;
    let class = match &profile.hinged_door {
        Some(door) if game.profile.mover(old.class()).is_some_and(is_hinged) => door,
        _ => old.class(),
    };
    let mut flags = 0;
    let masks = (0..u32::BITS).map(|bit| 1 << bit).filter(|mask| old.spawnflags() & mask != 0);
    for mask in masks {
        match same_flag(game, old.class(), mask, edit.game, class) {
            Some(same) => flags |= same,
            None => edit.note(format!(
                "{} has nothing like flag {mask} of a {}, so it is dropped",
                profile.title,
                old.class()
            )),
        }
    }
    edit.document.update_entity(id, |entity| {
        entity.set_spawnflags(flags);
        Ok(entity.set("classname", class)?)
    })
}

/// The flag of `class` in `to` that does what this one does, or else has its name.
fn same_flag(from: &Game, old_class: &str, mask: u32, to: &Game, class: &str) -> Option<u32> {
    let by_effect = || {
        let old = from.profile.mover(old_class)?.flags.iter().find(|flag| flag.mask == mask)?;
        let mut flags = to.profile.mover(class)?.flags.iter();
        Some(flags.find(|flag| !old.does.is_empty() && flag.does == old.does)?.mask)
    };
    let by_name = || {
        let old = from.definitions.class(old_class)?.flags.iter().find(|flag| flag.mask == mask)?;
        Some(to.definitions.class(class)?.flag(&old.name)?.mask)
    };
    let is_shared = |game: &Game| game.profile.spawn_filter_flags & mask != 0;
    // Nothing is known of a mod's own class, so its flags are left alone.
    let is_unknown = from.definitions.class(old_class).is_none();
    by_effect()
        .or_else(by_name)
        .or((is_unknown || is_shared(from) && is_shared(to)).then_some(mask))
}

/// Writes out whatever this game would read differently, its defaults included.
fn convert_motion(edit: &mut Edit<'_>, id: EntityId, old: &Entity, from: &MoverClass) -> Outcome {
    let name = edit.document[id].class();
    let Some(to) = edit.game.profile.door_class(name).filter(|to| to.kind == from.kind) else {
        edit.note(format!("{} does not move a {name}", edit.game.profile.title));
        return Ok(());
    };
    let mut numbers = vec![(&from.wait, &to.wait), (&from.lip, &to.lip)];
    if from.rules.speed_unit == to.rules.speed_unit {
        numbers.push((&from.speed, &to.speed));
    }
    for (old_key, new_key) in numbers {
        let (Some(old_key), Some(new_key)) = (old_key, new_key) else { continue };
        let value = old_key.read(&old.keys());
        if new_key.read(&edit.document[id].keys()) != value {
            edit.document.update_entity(id, |it| it.set(&new_key.key, &format_number(value)))?;
        }
    }
    let Some(swing) = from.swing(&old.keys()) else { return Ok(()) };
    let mut converted = set_swing(edit, id, swing);
    if from.rules.speed_unit != to.rules.speed_unit
        && let Some(speed) = &from.speed
    {
        let speed = speed.read(&old.keys()).abs();
        let seconds = match from.rules.speed_unit {
            SpeedUnit::PerSecond | SpeedUnit::MetresPerSecond => swing.degrees.abs() / speed,
            SpeedUnit::MillisecondsPerSwing => speed / 1000.0,
            SpeedUnit::SecondsPerSwing => speed,
        };
        converted = converted.and_then(|()| set_swing_seconds(edit, id, seconds));
    }
    if let Err(refusal) = converted {
        edit.note(format!("a {} will not turn as it did: {refusal}", old.class()));
    }
    Ok(())
}
