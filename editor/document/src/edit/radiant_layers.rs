//! Changing NetRadiant-custom's layers.

use std::sync::Arc;

use super::{Edit, Outcome};
use crate::{Document, ObjectId, RadiantLayer, RadiantLayers, Selection};

const GONE: &str = "that layer is gone";

/// The first of that name, whatever its case.
pub fn radiant_layer_named(document: &Document, name: &str) -> Outcome<u32> {
    let mut layers = document.radiant_layers.0.iter();
    let found = layers.find(|(_, layer)| layer.name.eq_ignore_ascii_case(name));
    Ok(*found.ok_or_else(|| format!("there is no NetRadiant-custom layer {name}"))?.0)
}

fn checked_name(name: &str) -> Outcome<String> {
    match name.trim() {
        "" => Err("give it a name".into()),
        name if name.contains(|it: char| it == '"' || it.is_control()) => {
            Err("a name cannot hold a double quote or a line break".into())
        }
        name => Ok(name.into()),
    }
}

/// A change counts as one of the world, which makes it a revision of its own.
fn update_layers<T>(
    document: &mut Document,
    change: impl FnOnce(&mut RadiantLayers) -> Outcome<T>,
) -> Outcome<T> {
    let mut layers = RadiantLayers::clone(&document.radiant_layers);
    if layers.is_empty() {
        return Err("this map has no NetRadiant-custom layers".into());
    }
    let result = change(&mut layers)?;
    if layers != *document.radiant_layers {
        document.radiant_layers = Arc::new(layers);
        document.entities.replace(document.world.0, document[document.world].clone());
    }
    Ok(result)
}

fn put_in_layer(document: &mut Document, id: ObjectId, layer: u32) {
    if document.radiant_layer_of(id).is_none_or(|own| own == layer) {
        return;
    }
    match id {
        ObjectId::Entity(id) => {
            if let Some(entity) = document.entities.get_mut(id.0) {
                entity.radiant_layer = Some(layer);
            }
        }
        ObjectId::Primitive(id) => {
            if let Some(primitive) = document.primitives.get_mut(id.0) {
                primitive.radiant_layer = layer;
            }
        }
    }
}

pub fn add_radiant_layer(edit: &mut Edit<'_>, name: &str) -> Outcome<u32> {
    update_layers(&mut edit.document, |layers| {
        let id = layers.0.keys().last().map_or(0, |last| last + 1);
        layers.0.insert(id, RadiantLayer::new(checked_name(name)?));
        Ok(id)
    })
}

pub fn rename_radiant_layer(edit: &mut Edit<'_>, id: u32, name: &str) -> Outcome {
    update_layers(&mut edit.document, |layers| {
        layers.0.get_mut(&id).ok_or(GONE)?.name = checked_name(name)?;
        Ok(())
    })
}

/// Puts a layer inside another, or with `None` at the top.
pub fn nest_radiant_layer(edit: &mut Edit<'_>, id: u32, parent: Option<u32>) -> Outcome {
    update_layers(&mut edit.document, |layers| {
        if let Some(parent) = parent {
            layers.get(parent).ok_or(GONE)?;
            if layers.with_descendants(id).contains(&parent) {
                return Err("a layer cannot go inside itself".into());
            }
        }
        layers.0.get_mut(&id).ok_or(GONE)?.parent = parent;
        Ok(())
    })
}

/// Its objects go to the layer around it, or else to the first of the others.
pub fn remove_radiant_layer(edit: &mut Edit<'_>, id: u32) -> Outcome {
    let document = &mut edit.document;
    let layers = &document.radiant_layers;
    let parent = layers.get(id).ok_or(GONE)?.parent;
    let first_other = layers.0.keys().copied().find(|&other| other != id);
    let heir = parent.or(first_other).ok_or("the last layer cannot be removed")?;
    let entities = Selection::all(document).entities().map(ObjectId::from).collect::<Vec<_>>();
    let primitives = Vec::from_iter(document.primitives().map(|(id, _)| ObjectId::from(id)));
    for object in entities.into_iter().chain(primitives) {
        if document.radiant_layer_of(object) == Some(id) {
            put_in_layer(document, object, heir);
        }
    }
    update_layers(document, |layers| {
        layers.0.remove(&id);
        for child in layers.0.values_mut().filter(|it| it.parent == Some(id)) {
            child.parent = parent;
        }
        Ok(())
    })
}

/// A door's hinge goes along.
pub fn move_to_radiant_layer(edit: &mut Edit<'_>, layer: u32) -> Outcome {
    edit.document.radiant_layers.get(layer).ok_or(GONE)?;
    let extent = edit.selected_extent()?;
    let entities = extent.entities.into_iter().map(ObjectId::from);
    for id in entities.chain(extent.primitives.into_iter().map(ObjectId::from)) {
        put_in_layer(&mut edit.document, id, layer);
    }
    Ok(())
}
