//! TrenchBroom's linked groups: copies that share a link id and are kept alike.
//!
//! Each copy is written out whole, with the transformation that places it. The file does not say
//! which member matches which, so they are paired by their order, as TrenchBroom pairs them.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use glam::{DAffine3, DMat4};
use jamb_assets::profile::read_number;
use jamb_geometry::{Aabb, TextureLock, Transform};

use super::containers::{add_entity_like, outermost_selected_groups, set_parent};
use super::copies::Renames;
use super::link_ids::{
    LINK_KEY, PLACEMENT_KEY, forget_link, groups_by_link, is_inside_itself, link_of, linked_among,
};
use super::{Edit, Outcome, duplicate, facing};
use crate::hierarchy::{self, is_editor_key};
use crate::objects::{Extent, whole_groups};
use crate::orientation::Body;
use crate::{Changes, Document, Entity, EntityId, PrimitiveId, Shape, format_number, links};

/// Keys, with `;` between them, in which a member may differ from its counterparts.
const PROTECTED_KEY: &str = "_tb_protected_properties";
/// Copies written by other editors are rounded, so they agree only to about this many units.
const SAME_PLACE: f64 = 0.05;

fn placement(group: &Entity) -> DAffine3 {
    let numbers = group.get(PLACEMENT_KEY).unwrap_or_default().split_whitespace().map(read_number);
    let rows = <[f64; 16]>::try_from(Vec::from_iter(numbers));
    rows.map_or(DAffine3::IDENTITY, |rows| {
        DAffine3::from_mat4(DMat4::from_cols_array(&rows).transpose())
    })
}

fn move_placement(group: &mut Entity, by: &Transform) -> Outcome {
    let rows = DMat4::from(*by.affine() * placement(group)).transpose().to_cols_array();
    Ok(group.set(PLACEMENT_KEY, &rows.map(format_number).join(" "))?)
}

/// Records that linked groups have moved whole, so that their copies stay where they are.
pub(super) fn move_placements(edit: &mut Edit<'_>, extent: &Extent, by: &Transform) -> Outcome {
    let moved = whole_groups(&edit.document, extent, edit.container);
    for id in linked_among(&edit.document, moved) {
        edit.document.update_entity(id, |group| move_placement(group, by))?;
    }
    Ok(())
}

/// A random UUID, as TrenchBroom writes one.
fn new_link() -> String {
    let random = fastrand::u128(..).to_le_bytes();
    uuid::Builder::from_random_bytes(random).into_uuid().braced().to_string()
}

/// Copies the selected group in place, linked to it. Names and teams stay each copy's own.
pub fn duplicate_linked(edit: &mut Edit<'_>) -> Outcome {
    let [source] = outermost_selected_groups(edit)?[..] else {
        return Err("select one group".into());
    };
    duplicate(edit)?;
    let copy = outermost_selected_groups(edit)?[0];
    let [sources, copies] = [source, copy].map(|id| Parts::of(&edit.document, id).entities);
    for (source, copy) in sources.into_iter().zip(copies) {
        let (original, mut keys) = (edit.document[source].clone(), Vec::new());
        if hierarchy::is_group(&edit.document, source) {
            let link = original.get(LINK_KEY).map_or_else(new_link, str::to_owned);
            edit.document.update_entity(source, |group| group.set(LINK_KEY, &link))?;
            keys.push((LINK_KEY, link));
            keys.extend(original.get(PLACEMENT_KEY).map(|it| (PLACEMENT_KEY, it.to_owned())));
        } else {
            let renamed = differing_keys(&original, &edit.document[copy]);
            let own: BTreeSet<_> = renamed.into_iter().chain(protected_keys(&original)).collect();
            keys.extend((!own.is_empty()).then(|| (PROTECTED_KEY, Vec::from_iter(own).join(";"))));
        }
        for (key, value) in keys {
            edit.document.update_entity(copy, |entity| entity.set(key, &value))?;
        }
    }
    Ok(())
}

/// Makes the outermost selected linked groups ordinary ones. Those inside them keep their links.
pub fn separate_linked(edit: &mut Edit<'_>) -> Outcome {
    let groups = linked_among(&edit.document, edit.selected_groups());
    if groups.is_empty() {
        return Err("select a linked group first".into());
    }
    let before = edit.document.clone();
    for &id in &groups {
        if !hierarchy::ancestors(&before, id.into()).any(|outer| groups.contains(&outer)) {
            edit.document.update_entity(id, |group| -> Outcome {
                forget_link(group);
                Ok(())
            })?;
        }
    }
    Ok(())
}

fn protected_keys(entity: &Entity) -> impl Iterator<Item = &str> {
    entity.get(PROTECTED_KEY).unwrap_or_default().split(';').filter(|key| !key.is_empty())
}

fn differing_keys<'a>(one: &'a Entity, other: &'a Entity) -> BTreeSet<&'a str> {
    let keys = one.properties().iter().chain(other.properties()).map(|it| it.key());
    keys.filter(|key| !is_editor_key(key) && one.get(key) != other.get(key)).collect()
}

/// A group and all that is in it, parents first and otherwise in file order.
struct Parts {
    entities: Vec<EntityId>,
    primitives: Vec<PrimitiveId>,
    /// How many primitives and members each entity has.
    outline: Vec<[usize; 2]>,
}

impl Parts {
    fn of(document: &Document, group: EntityId) -> Self {
        let mut parts = Self { entities: vec![group], primitives: Vec::new(), outline: Vec::new() };
        while let Some(&id) = parts.entities.get(parts.outline.len()) {
            let (members, count) = (hierarchy::members(document, id), parts.primitives.len());
            parts.primitives.extend(document.primitives_of(id).map(|(id, _)| id));
            parts.outline.push([parts.primitives.len() - count, members.len()]);
            parts.entities.extend(members);
        }
        parts
    }
}

/// The linked groups whose insides changed. One that is new, or was moved whole, is not among them.
fn edited_groups(edit: &Edit<'_>, changes: &Changes) -> BTreeSet<EntityId> {
    let mut groups = BTreeSet::new();
    for document in [edit.before, &edit.document] {
        let present = changes.objects().filter(|&id| document.contains(id));
        let parents: BTreeSet<_> =
            present.filter_map(|id| hierarchy::parent(document, id)).collect();
        let around = |id: EntityId| hierarchy::ancestors(document, id.into()).chain([id]);
        groups.extend(parents.into_iter().flat_map(around));
    }
    groups.retain(|&id| {
        link_of(edit.before, id).is_some_and(|link| link_of(&edit.document, id) == Some(link))
            && placement(&edit.before[id]) == placement(&edit.document[id])
    });
    linked_among(&edit.document, groups)
}

/// Repeats in each linked copy what was done inside one of them. Returns all the changes.
pub(super) fn update_copies(edit: &mut Edit<'_>, mut changes: Changes) -> Outcome<Changes> {
    if !hierarchy::containers(edit.before).any(|id| link_of(edit.before, id).is_some()) {
        return Ok(changes);
    }
    refuse_nesting_in_itself(edit, &changes)?;
    let mut done = BTreeSet::new();
    // Innermost first, a depth at a time: updating a copy edits the groups around it in turn.
    loop {
        let edited = edited_groups(edit, &changes);
        let document = edit.document.clone();
        let depth = |id: EntityId| hierarchy::ancestors(&document, id.into()).count();
        let Some(deepest) = edited.difference(&done).map(|&id| depth(id)).max() else {
            return Ok(changes);
        };
        let copies = groups_by_link(&document);
        for &source in edited.iter().filter(|&&id| depth(id) == deepest) {
            if !done.insert(source) {
                continue;
            }
            let link = link_of(&document, source).unwrap_or_default();
            for &copy in copies[link].iter().filter(|&&id| id != source) {
                done.insert(copy);
                update_copy(edit, [source, copy], edited.contains(&copy))?;
            }
        }
        changes = edit.document.changes_since(edit.before);
    }
}

fn refuse_nesting_in_itself(edit: &Edit<'_>, changes: &Changes) -> Outcome {
    let document = &edit.document;
    if !changes.entities.iter().any(|&id| hierarchy::is_group(document, id)) {
        return Ok(());
    }
    let is_new_fault =
        |&id: &EntityId| is_inside_itself(document, id) && !is_inside_itself(edit.before, id);
    match hierarchy::containers(document).find(is_new_fault) {
        Some(id) => {
            let name = hierarchy::name(document, id);
            Err(format!(
                "{name} cannot go inside a linked copy of itself: separate one of them first"
            )
            .into())
        }
        None => Ok(()),
    }
}

fn update_copy(edit: &mut Edit<'_>, [source, copy]: [EntityId; 2], is_edited_too: bool) -> Outcome {
    if edit.document.entity(source).is_none() || edit.document.entity(copy).is_none() {
        return Ok(());
    }
    let name = hierarchy::name(&edit.document, source).to_owned();
    let [from, to] = [source, copy].map(|id| placement(&edit.document[id]));
    let by = Transform::from_affine(to * from.inverse());
    let was_alike = edit.before.entity(copy).is_some()
        && Parts::of(edit.before, source).outline == Parts::of(edit.before, copy).outline;
    if !was_alike || !by.is_invertible() {
        edit.note(format!("a linked copy of {name} differed already, and is left as it is"));
    } else if !is_edited_too {
        repeat_changes(edit, [source, copy], &by)?;
        // Opening a group says so once; an edit that reached in another way says it here.
        if !hierarchy::is_within(&edit.document, edit.container.into(), source) {
            edit.note(format!("the linked copies of {name} were changed too"));
        }
    } else if !are_alike(&edit.document, [source, copy], &by) {
        return Err(format!(
            "that would change linked copies of {name} in different ways: edit one, or separate them"
        )
        .into());
    }
    Ok(())
}

fn are_alike(document: &Document, groups: [EntityId; 2], by: &Transform) -> bool {
    let [source, copy] = groups.map(|id| Parts::of(document, id));
    let is_alike = |(&source, &copy): (&PrimitiveId, &PrimitiveId)| {
        let (source, copy) = (document[source].shape(), document[copy].shape());
        let moved = moved_shape(source, by).ok().and_then(|shape| shape.bounds());
        let holds = |outer: Aabb, inner| outer.grown(SAME_PLACE).contains(inner);
        moved.zip(copy.bounds()).is_none_or(|(one, other)| holds(one, other) && holds(other, one))
            && BTreeSet::from_iter(source.materials()) == copy.materials().collect()
    };
    source.outline == copy.outline && source.primitives.iter().zip(&copy.primitives).all(is_alike)
}

fn moved_shape(shape: &Shape, by: &Transform) -> Outcome<Shape> {
    Ok(match shape {
        Shape::Brush(brush) => brush.transformed(by, TextureLock::On)?.into(),
        Shape::Patch(patch) => patch.transformed(by).into(),
        Shape::Broken(_) => shape.clone(),
    })
}

/// Touches only the counterparts of what changed, so the rest of the copy keeps its text.
fn repeat_changes(edit: &mut Edit<'_>, [source, copy]: [EntityId; 2], by: &Transform) -> Outcome {
    let before = edit.before;
    let (old, theirs) = (Parts::of(before, source), Parts::of(before, copy));
    let new = Parts::of(&edit.document, source);
    let mut entities: BTreeMap<_, _> = old.entities.into_iter().zip(theirs.entities).collect();
    let mut primitives: BTreeMap<_, _> =
        old.primitives.into_iter().zip(theirs.primitives).collect();
    let mut renames = Renames::default();
    for (&id, &counterpart) in &entities {
        let edited = edit.document.entity(id).unwrap_or(&before[id]);
        renames.add(edit.game, [&before[id], edited, &before[counterpart]]);
    }
    let added =
        Vec::from_iter(new.entities.iter().copied().filter(|id| !entities.contains_key(id)));
    let rules = &edit.game.profile.links;
    let old_words = LazyCell::new(|| {
        let mentions = before.entities().flat_map(|(_, entity)| links::mentions(edit.game, entity));
        HashSet::<_>::from_iter(mentions.map(|mention| rules.folded(mention.name)))
    });
    // A word that the map had already is shared on purpose, in a game that lets it be.
    renames.add_fresh(edit.game, &edit.document, &added, |mention| {
        rules.unique_names || !old_words.contains(&rules.folded(mention.name))
    });
    for &id in &new.entities[1..] {
        let entity = edit.document[id].clone();
        let counterpart = match entities.get(&id) {
            Some(&counterpart) => counterpart,
            None => add_entity_like(&mut edit.document, &entity)?,
        };
        let is_new = entities.insert(id, counterpart).is_none();
        let parent = entities[&hierarchy::container_of(&edit.document, id.into())];
        set_parent(&mut edit.document, counterpart, parent)?;
        if is_new || !entity.has_same_keys(&before[id]) {
            repeat_keys(edit, [id, counterpart], is_new, by, &renames)?;
        }
    }
    for id in new.primitives {
        let (owner, shape) = (entities[&edit.document[id].owner()], edit.document[id].shape());
        let placed = || -> Outcome<Shape> {
            let mut moved = moved_shape(shape, by)?;
            if let Shape::Brush(brush) = &mut moved {
                facing::turn_currents(edit.game, brush, by);
            }
            Ok(moved)
        };
        match primitives.remove(&id) {
            Some(_) if before[id].shape() == shape => {}
            Some(counterpart) => edit.document.set_shape(counterpart, placed()?),
            None => drop(edit.document.add_primitive(owner, placed()?)),
        }
    }
    primitives.into_values().for_each(|gone| edit.document.remove_primitive(gone));
    let members = BTreeSet::from_iter(new.entities);
    let (kept, gone): (BTreeMap<_, _>, BTreeMap<_, _>) =
        entities.into_iter().partition(|(id, _)| members.contains(id));
    for counterpart in gone.into_values() {
        edit.document.remove_entity(counterpart);
    }
    facing::place_linked_stops(edit, &kept, by)
}

fn repeat_keys(
    edit: &mut Edit<'_>,
    [id, counterpart]: [EntityId; 2],
    is_new: bool,
    by: &Transform,
    renames: &Renames,
) -> Outcome {
    let body = Body::of(&edit.document, edit.game, id);
    let placed = |entity: &Entity| -> Outcome<Entity> {
        let mut placed = entity.copy();
        facing::transform_entity(edit.game, &mut placed, body, by)?;
        renames.apply(edit.game, &mut placed)?;
        Ok(placed)
    };
    let source = &edit.document[id];
    let new = placed(source)?;
    let old = if is_new { source.copy() } else { placed(&edit.before[id])? };
    let mut renamed = source.copy();
    renames.apply(edit.game, &mut renamed)?;
    let own_keys = differing_keys(source, &renamed).into_iter().chain(protected_keys(source));
    let own_keys = Vec::from_iter(own_keys.collect::<BTreeSet<_>>()).join(";");
    edit.document.update_entity(counterpart, |entity| -> Outcome {
        if let Some(link) = new.get(LINK_KEY) {
            entity.set(LINK_KEY, link)?;
            entity.set(PLACEMENT_KEY, new.get(PLACEMENT_KEY).unwrap_or_default())?;
            move_placement(entity, by)?;
        } else {
            forget_link(entity);
        }
        for key in differing_keys(&old, &new) {
            let is_own = protected_keys(entity).chain(protected_keys(&new)).any(|own| own == key);
            match new.get(key) {
                _ if is_own && !is_new => {}
                Some(value) => entity.set(key, value)?,
                None => entity.remove(key),
            }
        }
        if is_new && !own_keys.is_empty() {
            entity.set(PROTECTED_KEY, &own_keys)?;
        }
        Ok(())
    })
}
