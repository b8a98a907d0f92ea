//! The key in which a map lists its WADs, and the textures that it needs from them.

use std::collections::{BTreeMap, HashSet};

use jamb_geometry::MaterialName;

use crate::{Document, Primitive};

/// `_wad` if the map uses that, since ericw-tools prefers it, and else `wad`.
pub fn key_name(document: &Document) -> &'static str {
    let world = document.entity(document.world());
    let value = world.and_then(|world| world.get("_wad")).unwrap_or_default();
    if value.is_empty() { "wad" } else { "_wad" }
}

/// Paths with semicolons between. Empty when the map lists none.
pub fn key(document: &Document) -> &str {
    let world = document.entity(document.world());
    world.and_then(|world| world.get(key_name(document))).unwrap_or_default()
}

/// The textures on these primitives, sorted, and once each whatever their case.
pub fn textures_of<'a>(primitives: impl IntoIterator<Item = &'a Primitive>) -> Vec<&'static str> {
    let names = primitives.into_iter().flat_map(|primitive| primitive.shape().materials());
    let mut names = Vec::from_iter(HashSet::<_>::from_iter(names).iter().map(MaterialName::as_str));
    names.sort_unstable();
    let by_key = BTreeMap::from_iter(names.into_iter().map(|name| (name.to_lowercase(), name)));
    by_key.into_values().collect()
}

pub fn used_textures(document: &Document) -> Vec<&'static str> {
    textures_of(document.primitives().map(|(_, primitive)| primitive))
}
