//! Builds the doors that take several entities, and keeps their parts in step with the leaf.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec3;
use jamb_assets::Game;
use jamb_assets::profile::{DoorAssembly, Effect};
use jamb_geometry::tolerance::SAME_DIRECTION;
use jamb_geometry::{Aabb, Brush, blocks};

use super::containers::set_parent;
use super::{Edit, Outcome, make_entity, new_surface, swing};
use crate::assembly::{Assembly, is_leaf_class};
use crate::links::FreshNames;
use crate::name_index::{NAME_KEY, TARGET_KEY};
use crate::{Changes, Document, Entity, EntityId, hierarchy, objects};

/// A trigger reaches this much farther than the door swings, so that it fires before a player is
/// in the leaf's way.
const TRIGGER_MARGIN: f64 = 32.0;
/// Low, so that the door above it can still be clicked.
const TRIGGER_HEIGHT: f64 = 16.0;
/// A leaf whose volume differs by less than this share has only been moved.
const SAME_VOLUME: f64 = 1e-6;

/// Makes the selected primitives the leaf of a new door. Its blocks and trigger are added when the
/// edit ends, once its hinge, axis and team are known.
pub(super) fn make(edit: &mut Edit<'_>, classes: &DoorAssembly, yaw: f64) -> Outcome<EntityId> {
    let leaf = make_entity(edit, &classes.leaf)?;
    let old_name = edit.document[leaf].get(NAME_KEY).map(str::to_owned);
    let drivers: Vec<_> = old_name.iter().flat_map(|it| edit.document.with_target(it)).collect();
    if let Some(&driver) = drivers.first()
        && edit.before.entity(leaf).is_some_and(|it| is_leaf_class(&edit.game.profile, it))
    {
        return Err(format!("a {} turns this already", edit.document[driver].class()).into());
    }
    let mut fresh = FreshNames::new(&edit.document);
    // Whatever fired the old door now fires the controller.
    let door_name = old_name.unwrap_or_else(|| fresh.like("door"));
    let leaf_name = fresh.like("leaf");
    let pivot_name = fresh.like("pivot");
    edit.document.update_entity(leaf, |entity| {
        // The game would turn the brushes by a sliding door's direction.
        for key in ["angle", "angles"] {
            entity.remove(key);
        }
        entity.set(NAME_KEY, &leaf_name)?;
        entity.set(TARGET_KEY, &pivot_name)
    })?;
    let center = edit.document.primitive_bounds(leaf).ok_or("a door needs a leaf")?.center();

    let mut pivot = Entity::new(&classes.pivot)?;
    pivot.set(NAME_KEY, &pivot_name)?;
    pivot.set_vector("origin", center.round())?;
    add_beside(&mut edit.document, leaf, pivot)?;

    let mut controller = Entity::new(&classes.controller)?;
    controller.set(NAME_KEY, &door_name)?;
    controller.set(TARGET_KEY, &leaf_name)?;
    controller.set_vector("origin", center.round())?;
    if let Some(angles) = &classes.mover.swing_angles {
        controller.set_vector(&angles.key, DVec3::Y * yaw)?;
    }
    // Its trigger fires once, so a door that a player has blocked must open again by itself.
    if drivers.is_empty() {
        controller.set_spawnflags(classes.mover.mask(Effect::StayOpen));
    }
    add_beside(&mut edit.document, leaf, controller)?;
    edit.new_assemblies.push(leaf);
    Ok(leaf)
}

/// In the layer or group of `leaf`.
fn add_beside(document: &mut Document, leaf: EntityId, entity: Entity) -> Outcome<EntityId> {
    let id = document.add_entity(entity);
    set_parent(document, id, hierarchy::container_of(document, leaf.into()))?;
    Ok(id)
}

pub(super) fn place_hinge(edit: &mut Edit<'_>, door: &Assembly, point: DVec3) -> Outcome {
    for &id in door.pivots.iter().chain([&door.controller]) {
        edit.document.update_entity(id, |entity| entity.set_vector("origin", point))?;
    }
    Ok(())
}

/// Gives these controllers one name, and points what fired any of them at it. Of the triggers that
/// stood around the doors only one is kept, or the second would shut them again.
pub(super) fn join(edit: &mut Edit<'_>, doors: &[Assembly]) -> Outcome {
    let before = edit.document.clone();
    let named = doors.iter().find_map(|door| before[door.controller].get(NAME_KEY));
    let name = named.map_or_else(|| FreshNames::new(&before).like("door"), str::to_owned);
    let mut triggers = BTreeSet::new();
    for door in doors {
        triggers.extend(door.triggers(&before, &edit.game.profile));
        for member in door.team(&before, &edit.game.profile) {
            edit.document.update_entity(member.controller, |it| it.set(NAME_KEY, &name))?;
        }
        for opener in door.openers(&before) {
            edit.document.update_entity(opener, |it| it.set(TARGET_KEY, &name))?;
        }
    }
    let Some(kept) = triggers.pop_first() else { return Ok(()) };
    for trigger in triggers {
        for (brush, _) in before.primitives_of(trigger) {
            edit.document.move_primitive(brush, kept);
        }
        edit.document.remove_entity(trigger);
    }
    Ok(())
}

/// Gives the doors that this edit made their blocks, and a trigger if nothing fires them.
pub(super) fn complete_new(edit: &mut Edit<'_>) -> Outcome {
    let before = edit.document.clone();
    for leaf in std::mem::take(&mut edit.new_assemblies) {
        let Some(door) = Assembly::of(&edit.document, &edit.game.profile, leaf) else { continue };
        make_blocks(edit, &before, &door)?;
        if door.openers(&edit.document).is_empty() {
            add_trigger(edit, &door)?;
        }
    }
    Ok(())
}

/// Gives a door that takes several entities a trigger, and a name for that to fire.
pub fn add_door_trigger(edit: &mut Edit<'_>, leaf: EntityId) -> Outcome {
    let door = Assembly::of(&edit.document, &edit.game.profile, leaf).ok_or("that door is gone")?;
    if door.openers(&edit.document).is_empty() {
        join(edit, std::slice::from_ref(&door))?;
        add_trigger(edit, &door)?;
    }
    Ok(())
}

fn add_trigger(edit: &mut Edit<'_>, door: &Assembly) -> Outcome {
    let (game, document) = (edit.game, &edit.document);
    let Some(classes) = &game.profile.door_assembly else { return Ok(()) };
    let leaves: Vec<_> =
        door.team(document, &game.profile).iter().filter_map(|it| it.bounds(document)).collect();
    let Some(whole) = Aabb::enclosing(leaves.iter().copied()) else { return Ok(()) };
    let axis = swing(document, game, door.leaves[0]).map_or(DVec3::Z, |it| it.axis);
    let reach_of = |leaf: &Aabb| leaf.size().reject_from_normalized(axis).abs().max_element();
    let reach = leaves.iter().map(reach_of).fold(0.0, f64::max) + TRIGGER_MARGIN;
    // Sideways it would reach through walls into the rooms next door.
    let size = whole.size();
    let outward = if size.z < size.x.min(size.y) {
        DVec3::new(TRIGGER_MARGIN, TRIGGER_MARGIN, 0.0)
    } else {
        DVec3::new(size.y, size.x, 0.0).map(|it| (it / size.x.max(size.y)).round()) * reach
    };
    let bounds = Aabb::new(
        (whole.min - outward).floor(),
        (whole.max + outward).ceil().with_z(whole.min.z.floor() + TRIGGER_HEIGHT),
    );
    let material = game.profile.tool_materials.trigger.as_str().into();
    let brush = Brush::cuboid(bounds, |normal| new_surface(edit, material, normal))?;
    let mut trigger = Entity::new(&classes.trigger)?;
    trigger.set(TARGET_KEY, document[door.controller].get(NAME_KEY).unwrap_or_default())?;
    let id = add_beside(&mut edit.document, door.leaves[0], trigger)?;
    edit.document.add_primitive(id, brush);
    Ok(())
}

/// A block that the game draws is scenery, and is left as it is.
fn unseen_blocks(document: &Document, game: &Game, door: &Assembly) -> Vec<EntityId> {
    let visible = game.profile.door_assembly.as_ref().map_or(0, |it| it.visible_block_flag);
    door.blocks.iter().copied().filter(|&id| document[id].spawnflags() & visible == 0).collect()
}

fn leaf_brushes<'a>(document: &'a Document, game: &Game, door: &Assembly) -> Vec<&'a Brush> {
    let body = door.leaves.iter().flat_map(|&id| objects::body(document, game, id));
    body.filter_map(|id| document[id].brush()).collect()
}

/// Blocks that are there already keep their keys and their place in the file.
///
/// `before` serves for many doors: each further copy of the map would have its indexes copied.
fn make_blocks(edit: &mut Edit<'_>, before: &Document, door: &Assembly) -> Outcome {
    let game = edit.game;
    let Some(classes) = &game.profile.door_assembly else { return Ok(()) };
    let leaf = door.leaves[0];
    let axis = swing(before, game, leaf).map_or(DVec3::Z, |it| it.axis);
    let material = game.profile.tool_materials.caulk.as_str().into();
    let surface = |normal| new_surface(edit, material, normal);
    let shapes = blocks::fill(&leaf_brushes(before, game, door), axis, surface)?;

    let old = unseen_blocks(before, game, door);
    let mut model = old.first().map_or(Entity::new(&classes.block)?, |&id| before[id].copy());
    model.set(NAME_KEY, before[leaf].get(NAME_KEY).unwrap_or_default())?;
    let mut spare = old.into_iter();
    for shape in shapes {
        let block = match spare.next() {
            Some(block) => block,
            None => add_beside(&mut edit.document, leaf, model.copy())?,
        };
        let mut brushes = before.primitives_of(block).map(|(id, _)| id);
        match brushes.next() {
            Some(first) => edit.document.set_shape(first, shape),
            None => _ = edit.document.add_primitive(block, shape),
        }
        for extra in brushes {
            edit.document.remove_primitive(extra);
        }
    }
    for block in spare {
        edit.document.remove_entity(block);
    }
    Ok(())
}

/// Remakes the blocks of doors whose leaf has another shape or axis, and removes the parts of
/// those that have lost it. Returns whether it changed anything.
pub(super) fn follow_leaves(edit: &mut Edit<'_>, changes: &Changes) -> Outcome<bool> {
    let (game, before, after) = (edit.game, edit.before, edit.document.clone());
    if game.profile.door_assembly.is_none() {
        return Ok(false);
    }
    let owners: BTreeSet<_> = changes.objects().filter_map(|id| before.owner(id)).collect();
    let mut doors = BTreeMap::new();
    let mut seen = BTreeSet::new();
    for id in owners {
        if !seen.contains(&id)
            && let Some(door) = Assembly::of(before, &game.profile, id)
        {
            seen.extend(door.parts());
            doors.insert(door.controller, door);
        }
    }
    for (controller, old) in doors {
        let has_leaf = old
            .leaves
            .iter()
            .any(|&id| after.entity(id).is_some_and(|it| is_leaf_class(&game.profile, it)));
        if !has_leaf {
            remove_orphans(edit, &old);
        } else if let Some(new) = Assembly::of(&after, &game.profile, controller)
            && are_blocks_stale([before, &after], game, [&old, &new])
        {
            make_blocks(edit, &after, &new)?;
        }
    }
    Ok(!edit.document.is_same_revision(&after))
}

fn remove_orphans(edit: &mut Edit<'_>, door: &Assembly) {
    if Assembly::of(&edit.document, &edit.game.profile, door.controller).is_some() {
        return;
    }
    let mut orphans = unseen_blocks(edit.before, edit.game, door);
    orphans.extend(door.pivots.iter().chain([&door.controller]));
    let name = edit.before[door.controller].get(NAME_KEY).unwrap_or_default();
    if edit.document.with_name(name).all(|id| id == door.controller) {
        orphans.extend(door.triggers(edit.before, &edit.game.profile));
    }
    orphans.retain(|&id| edit.document.entity(id).is_some());
    if !orphans.is_empty() {
        edit.note("a door lost its leaf, so its other parts were removed");
    }
    for id in orphans {
        edit.document.remove_entity(id);
    }
}

/// Blocks that were moved, turned or mirrored along with their leaf still fit it. A door that has
/// none is not meant to be solid.
fn are_blocks_stale(revisions: [&Document; 2], game: &Game, doors: [&Assembly; 2]) -> bool {
    let [old_leaf, new_leaf] = [0, 1].map(|at| leaf_brushes(revisions[at], game, doors[at]));
    let [old_blocks, new_blocks] = [0, 1].map(|at| {
        let blocks = unseen_blocks(revisions[at], game, doors[at]).into_iter();
        Vec::from_iter(blocks.map(|id| revisions[at].primitive_bounds(id)))
    });
    if new_blocks.is_empty() || new_leaf.is_empty() {
        return false;
    }
    if old_blocks != new_blocks {
        let [old, new] =
            [old_leaf, new_leaf].map(|leaf| leaf.iter().map(|it| it.volume()).sum::<f64>());
        return (old - new).abs() > SAME_VOLUME * old;
    }
    let [old_axis, new_axis] =
        [0, 1].map(|at| swing(revisions[at], game, doors[at].leaves[0]).map(|it| it.axis));
    let has_turned =
        old_axis.zip(new_axis).is_some_and(|(old, new)| old.cross(new).length() > SAME_DIRECTION);
    has_turned
        || !old_leaf.iter().map(|it| it.vertices()).eq(new_leaf.iter().map(|it| it.vertices()))
}
