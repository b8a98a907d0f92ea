//! Changing DarkRadiant's layers, selection groups and selection sets.

use std::collections::{BTreeMap, BTreeSet};

use super::{Edit, Outcome};
use crate::darkradiant::{
    Catalog, Collection, DEFAULT_LAYER, Kind, Layer, Membership, layer_and_descendants,
};
use crate::{Document, ObjectId};

fn catalog_of(document: &Document) -> Outcome<Catalog> {
    let catalog = document.darkradiant().ok_or("this map came without a .darkradiant file")?;
    Ok(Catalog::clone(catalog))
}

fn catalog_with(document: &Document, collection: Collection) -> Outcome<Catalog> {
    let catalog = catalog_of(document)?;
    match collection.name(&catalog) {
        Some(_) => Ok(catalog),
        None => Err(format!("that {} is gone", collection.kind.name()).into()),
    }
}

fn layer(number: u64) -> Collection {
    Collection { kind: Kind::Layer, number }
}

fn numbers_mut(membership: &mut Membership, kind: Kind) -> &mut Vec<u64> {
    match kind {
        Kind::Layer => &mut membership.layers,
        Kind::Group => &mut membership.groups,
        Kind::Set => &mut membership.sets,
    }
}

fn all_objects(document: &Document) -> Vec<ObjectId> {
    let entities = document.entities().map(|(id, _)| ObjectId::from(id));
    entities.chain(document.primitives().map(|(id, _)| id.into())).collect()
}

/// DarkRadiant drops the spaces from a layer's name, so they tell no two apart.
fn is_same_name(one: &str, other: &str) -> bool {
    one.replace(' ', "").eq_ignore_ascii_case(&other.replace(' ', ""))
}

/// The one of that name, whatever its case, or else of that number.
pub fn collection_named(document: &Document, kind: Kind, name: &str) -> Outcome<Collection> {
    let catalog = catalog_of(document)?;
    let all = kind.all(&catalog);
    let named = all.iter().find(|it| it.name(&catalog).is_some_and(|own| is_same_name(&own, name)));
    let found = named.or_else(|| all.iter().find(|it| name.parse() == Ok(it.number)));
    Ok(*found.ok_or_else(|| format!("there is no DarkRadiant {} {name}", kind.name()))?)
}

fn set_name(catalog: &mut Catalog, collection: Collection, name: &str) -> Outcome {
    let Collection { kind, number } = collection;
    let name = name.trim();
    let is_taken = |other: &Collection| {
        *other != collection && other.name(catalog).is_some_and(|own| is_same_name(&own, name))
    };
    // A layer's name is written without quotes, and the others' reader knows escapes.
    let forbidden: &[&str] =
        if kind == Kind::Layer { &["{", "}", "\"", "//", "/*"] } else { &["\\"] };
    if let Some(text) = forbidden.iter().find(|&text| name.contains(text)) {
        return Err(format!("DarkRadiant could not read a name with {text} in it").into());
    } else if name.contains(char::is_control) {
        return Err("a name cannot hold a line break or other control character".into());
    } else if name.is_empty() && kind != Kind::Group {
        return Err("give it a name".into());
    } else if kind != Kind::Group && kind.all(catalog).iter().any(is_taken) {
        return Err(format!("there is a {} {name} already", kind.name()).into());
    }
    let own = match kind {
        Kind::Layer => &mut catalog.layers.entry(number).or_default().name,
        Kind::Group => catalog.groups.entry(number).or_default(),
        Kind::Set => catalog.sets.entry(number).or_default(),
    };
    name.clone_into(own);
    Ok(())
}

/// The numbers that none of this kind has. They start past the highest, where that is possible.
fn free_numbers(catalog: &Catalog, kind: Kind) -> impl Iterator<Item = u64> + use<> {
    /// DarkRadiant reads a layer's number as an `int`.
    const END: u64 = i32::MAX as u64;
    let taken = BTreeSet::from_iter(kind.all(catalog).iter().map(|it| it.number));
    let first = taken.last().map_or(1, |last| last.saturating_add(1));
    (first..END).chain(1..END).filter(move |number| !taken.contains(number))
}

/// A new layer is empty, and a new group or set holds the selection.
pub fn add_collection(edit: &mut Edit<'_>, kind: Kind, name: &str) -> Outcome<Collection> {
    let mut catalog = catalog_of(&edit.document)?;
    let number = free_numbers(&catalog, kind).next().ok_or("there is no number left")?;
    let collection = Collection { kind, number };
    set_name(&mut catalog, collection, name)?;
    edit.document.set_catalog(catalog);
    if kind != Kind::Layer {
        add_to_collection(edit, collection)?;
    }
    Ok(collection)
}

pub fn rename_collection(edit: &mut Edit<'_>, collection: Collection, name: &str) -> Outcome {
    let mut catalog = catalog_with(&edit.document, collection)?;
    if collection == layer(DEFAULT_LAYER) {
        return Err("the default layer keeps its name".into());
    }
    set_name(&mut catalog, collection, name)?;
    edit.document.set_catalog(catalog);
    Ok(())
}

/// Its members stay in the map. What was only in a removed layer goes to the default one.
pub fn remove_collection(edit: &mut Edit<'_>, collection: Collection) -> Outcome {
    let Collection { kind, number } = collection;
    let mut catalog = catalog_with(&edit.document, collection)?;
    match kind {
        Kind::Layer if number == DEFAULT_LAYER => {
            return Err("the default layer cannot be removed".into());
        }
        Kind::Layer => {
            let parent = catalog.layers.remove(&number).and_then(|removed| removed.parent);
            for child in catalog.layers.values_mut().filter(|it| it.parent == Some(number)) {
                child.parent = parent;
            }
            if catalog.active_layer == number {
                catalog.active_layer = DEFAULT_LAYER;
            }
        }
        Kind::Group => drop(catalog.groups.remove(&number)),
        Kind::Set => drop(catalog.sets.remove(&number)),
    }
    edit.document.set_catalog(catalog);
    for id in all_objects(&edit.document) {
        if kind.numbers(edit.document.membership(id)).contains(&number) {
            take_out(&mut edit.document, id, collection);
        }
    }
    Ok(())
}

fn take_out(document: &mut Document, id: ObjectId, Collection { kind, number }: Collection) {
    document.update_membership(id, |it| numbers_mut(it, kind).retain(|&own| own != number));
}

/// The selected primitives and point entities, and the brush entities that are selected whole.
fn selected_objects(edit: &Edit<'_>) -> Outcome<BTreeSet<ObjectId>> {
    let extent = edit.selected_extent()?;
    let entities = extent.entities.into_iter().map(ObjectId::from);
    Ok(entities.chain(extent.primitives.into_iter().map(ObjectId::from)).collect())
}

/// Puts the selection in it, as well as in whatever it is in already.
pub fn add_to_collection(edit: &mut Edit<'_>, collection: Collection) -> Outcome {
    catalog_with(&edit.document, collection)?;
    let Collection { kind, number } = collection;
    let selected = selected_objects(edit)?;
    for &id in &selected {
        // A whole entity joins a group or a set as one thing.
        let goes_with_owner = matches!(id, ObjectId::Primitive(_))
            && kind != Kind::Layer
            && edit.document.owner(id).is_some_and(|owner| selected.contains(&owner.into()));
        let mut numbers = kind.numbers(edit.document.membership(id)).to_vec();
        if goes_with_owner || numbers.contains(&number) {
            continue;
        }
        numbers.push(number);
        if kind != Kind::Group {
            numbers.sort_unstable();
        }
        edit.document.update_membership(id, |it| *numbers_mut(it, kind) = numbers);
    }
    Ok(())
}

pub fn take_from_collection(edit: &mut Edit<'_>, collection: Collection) -> Outcome {
    catalog_with(&edit.document, collection)?;
    for id in selected_objects(edit)? {
        take_out(&mut edit.document, id, collection);
    }
    Ok(())
}

/// Puts the selection in this layer and in no other.
pub fn move_to_only_layer(edit: &mut Edit<'_>, number: u64) -> Outcome {
    catalog_with(&edit.document, layer(number))?;
    for id in selected_objects(edit)? {
        edit.document.update_membership(id, |membership| membership.layers = vec![number]);
    }
    Ok(())
}

fn update_layer(edit: &mut Edit<'_>, number: u64, change: impl FnOnce(&mut Catalog)) -> Outcome {
    let mut catalog = catalog_with(&edit.document, layer(number))?;
    change(&mut catalog);
    edit.document.set_catalog(catalog);
    Ok(())
}

/// Puts a layer inside another, or with `None` at the top.
pub fn nest_layer(edit: &mut Edit<'_>, number: u64, parent: Option<u64>) -> Outcome {
    if let Some(parent) = parent {
        let catalog = catalog_with(&edit.document, layer(parent))?;
        if number == DEFAULT_LAYER {
            return Err("the default layer stays at the top".into());
        } else if layer_and_descendants(&catalog, number).contains(&parent) {
            return Err("a layer cannot go inside itself".into());
        }
    }
    update_layer(edit, number, |catalog| {
        catalog.layers.entry(number).and_modify(|layer| layer.parent = parent);
    })
}

/// The layers inside it go along.
pub fn set_layer_hidden(edit: &mut Edit<'_>, number: u64, is_hidden: bool) -> Outcome {
    update_layer(edit, number, |catalog| {
        for inside in layer_and_descendants(catalog, number) {
            catalog.layers.entry(inside).and_modify(|layer| layer.is_hidden = is_hidden);
        }
        let is_shown = |(_, layer): &(&u64, &Layer)| !layer.is_hidden;
        if catalog.layers[&catalog.active_layer].is_hidden
            && let Some((&shown, _)) = catalog.layers.iter().find(is_shown)
        {
            catalog.active_layer = shown;
        }
    })
}

/// Has new objects go into it, and shows it so that they can be seen.
pub fn set_active_layer(edit: &mut Edit<'_>, number: u64) -> Outcome {
    update_layer(edit, number, |catalog| {
        catalog.active_layer = number;
        catalog.layers.entry(number).and_modify(|layer| layer.is_hidden = false);
    })
}

/// Copies keep their layers and leave their sets. Those of a whole group make a new one.
pub(super) fn regroup_copies(edit: &mut Edit<'_>, originals: &Document, copies: &[ObjectId]) {
    let Ok(mut catalog) = catalog_of(&edit.document) else { return };
    let sizes = |document: &Document, objects: &[ObjectId]| {
        let mut sizes = BTreeMap::<u64, usize>::new();
        for group in objects.iter().flat_map(|&id| &document.membership(id).groups) {
            *sizes.entry(*group).or_default() += 1;
        }
        sizes
    };
    let mut copied = sizes(&edit.document, copies);
    if !copied.is_empty() {
        let whole = sizes(originals, &all_objects(originals));
        copied.retain(|group, size| whole.get(group) == Some(size));
    }
    let fresh = BTreeMap::from_iter(copied.into_keys().zip(free_numbers(&catalog, Kind::Group)));
    for (old, &new) in &fresh {
        catalog.groups.insert(new, catalog.groups.get(old).cloned().unwrap_or_default());
    }
    edit.document.set_catalog(catalog);
    for &id in copies {
        edit.document.update_membership(id, |membership| {
            membership.sets.clear();
            for group in &mut membership.groups {
                *group = *fresh.get(group).unwrap_or(group);
            }
        });
    }
}
