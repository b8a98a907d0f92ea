//! New entities.

use glam::DVec3;
use jamb_assets::definitions::ClassKind;
use jamb_assets::profile::Pivot;
use jamb_geometry::Aabb;

use super::containers::set_parent;
use super::{Edit, Outcome};
use crate::links::FreshNames;
use crate::objects::{Extent, origin_brushes};
use crate::{Entity, EntityId, Selection, hierarchy, needs};

/// Adds a point entity, and selects it.
pub fn place_entity(edit: &mut Edit<'_>, class: &str, origin: DVec3) -> Outcome<EntityId> {
    let mut entity = new_entity(edit, class, ClassKind::Point)?;
    entity.set_vector("origin", origin)?;
    let id = edit.add_entity(entity)?;
    add_needed_keys(edit, id)?;
    edit.selection = Selection::of([id]);
    Ok(id)
}

/// Turns the selected primitives into an entity, and selects it. A whole entity keeps its keys
/// and only changes class; `worldspawn` gives the primitives back to the world.
pub fn make_entity(edit: &mut Edit<'_>, class: &str) -> Outcome<EntityId> {
    let extent = extent_with_primitives(edit)?;
    let first = extent.primitives.first().map(|&id| id.into());
    let container = first.map_or(edit.container, |id| hierarchy::container_of(&edit.document, id));
    if class.eq_ignore_ascii_case("worldspawn") {
        return move_into_entity(edit, container).map(|()| container);
    }
    let mut entity = new_entity(edit, class, ClassKind::Brush)?;
    let owns_all =
        |id: &&EntityId| extent.primitives.iter().all(|&it| edit.document[it].owner() == **id);
    let id = if let Some(&id) = extent.entities.iter().find(owns_all) {
        edit.document.update_entity(id, |whole| whole.set("classname", class))?;
        id
    } else {
        let bounds =
            Aabb::enclosing(extent.primitives.iter().filter_map(|&id| edit.document[id].bounds()));
        if let (Pivot::OriginKey, Some(bounds)) = (edit.game.profile.pivot, bounds) {
            entity.set_vector("origin", bounds.center().round())?;
        }
        let id = edit.document.add_entity(entity);
        set_parent(&mut edit.document, id, container)?;
        if let Some(first) = first {
            let layers = edit.document.membership(first).layers.clone();
            edit.document.update_membership(id.into(), |membership| membership.layers = layers);
        }
        for primitive in extent.primitives {
            edit.document.move_primitive(primitive, id);
        }
        id
    };
    add_needed_keys(edit, id)?;
    edit.selection = Selection::of_entity(&edit.document, id);
    Ok(id)
}

/// Gives the selected primitives to an entity that exists. They stay selected.
pub fn move_into_entity(edit: &mut Edit<'_>, owner: EntityId) -> Outcome {
    if edit.document.is_point_entity(owner) {
        return Err("a point entity cannot hold brushes".into());
    }
    let mut extent = extent_with_primitives(edit)?;
    // The hinge of an entity that is being dissolved would be junk here, or move the real one.
    for &dissolved in extent.entities.iter().filter(|&&id| id != owner) {
        for id in origin_brushes(&edit.document, edit.game, dissolved) {
            extent.primitives.remove(&id);
            edit.document.remove_primitive(id);
        }
    }
    pass_on_groups(edit, &extent, owner);
    edit.selection = Selection::of(
        extent.primitives.into_iter().map(|id| edit.document.move_primitive(id, owner)),
    );
    Ok(())
}

/// The brushes of a dissolved entity stay in its DarkRadiant groups and sets.
fn pass_on_groups(edit: &mut Edit<'_>, extent: &Extent, new_owner: EntityId) {
    for &id in &extent.primitives {
        let owner = edit.document[id].owner();
        if owner != new_owner && extent.entities.contains(&owner) {
            let outer = edit.document.membership(owner.into()).clone();
            edit.document.update_membership(id.into(), |own| {
                own.groups.retain(|group| !outer.groups.contains(group));
                own.groups.extend(outer.groups);
                own.sets.retain(|set| !outer.sets.contains(set));
                own.sets.extend(outer.sets);
            });
        }
    }
}

/// Writes the keys without which it would do nothing, and says which only the mapper can give.
fn add_needed_keys(edit: &mut Edit<'_>, id: EntityId) -> Outcome {
    for (key, need) in needs::unmet(edit.game, &edit.document[id]) {
        match &need.value {
            Some(value) => edit.document.update_entity(id, |entity| entity.set(key, value))?,
            None => {
                let class = edit.document[id].class();
                edit.note(format!("{class} needs a {key} key: without one {}", need.without));
            }
        }
    }
    Ok(())
}

fn extent_with_primitives(edit: &Edit<'_>) -> Outcome<Extent> {
    let extent = Extent::of_entities_alone(&edit.document, edit.game, &edit.selection);
    if extent.primitives.is_empty() { Err("select a brush first".into()) } else { Ok(extent) }
}

fn new_entity(edit: &mut Edit<'_>, class: &str, kind: ClassKind) -> Outcome<Entity> {
    let (profile, definition) = (&edit.game.profile, edit.game.definitions.class(class));
    // id Tech 4 makes most classes from either a model or brushes.
    let is_wrong_kind = definition.is_some_and(|it| it.kind != kind) && !profile.links.unique_names;
    if class.trim().is_empty() || class.eq_ignore_ascii_case("worldspawn") {
        return Err("name an entity class other than worldspawn".into());
    } else if is_wrong_kind && kind == ClassKind::Point {
        return Err(format!("{class} is made from brushes: select some and use `make`").into());
    } else if is_wrong_kind {
        return Err(format!("{class} is a point entity, which has no brushes: use `place`").into());
    } else if definition.is_none() && profile.mover(class).is_none() {
        edit.note(format!("{} has no class {class}, so the game may not spawn it", profile.title));
    }
    let mut entity = Entity::new(class)?;
    if profile.links.unique_names {
        let name = FreshNames::new(&edit.document).like(class);
        entity.set(&profile.links.name_key, &name)?;
        if kind == ClassKind::Brush {
            entity.set("model", &name)?;
        }
    }
    for (key, value) in definition.iter().flat_map(|it| &it.initial_keys) {
        entity.set(key, value)?;
    }
    let default_flags =
        definition.iter().flat_map(|it| &it.flags).filter(|flag| flag.is_on_by_default);
    match default_flags.fold(0, |bits, flag| bits | flag.mask) {
        0 => {}
        bits => entity.set("spawnflags", &bits.to_string())?,
    }
    Ok(entity)
}
