//! The key in which a map lists its WADs, and the textures that it needs from them.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use jamb_assets::Game;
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

/// Gives revisions of a map that is saved at another path the key that finds the same WADs there.
pub struct Relocation<'a> {
    game: &'a Game,
    from: Option<&'a Path>,
    to: &'a Path,
    /// Most revisions have the same key, and working one out opens its WADs.
    moved_keys: HashMap<String, Option<String>>,
}

impl<'a> Relocation<'a> {
    pub fn new(game: &'a Game, from: Option<&'a Path>, to: &'a Path) -> Self {
        Self { game, from, to, moved_keys: HashMap::new() }
    }

    /// `None` if the document needs no change.
    pub fn apply(&mut self, document: &Document) -> Option<Document> {
        let wads = self.game.materials.wads()?;
        let moved = self.moved_keys.entry(key(document).to_owned());
        let moved = moved.or_insert_with_key(|key| wads.key_after_move(key, self.from, self.to));
        let moved = moved.as_deref()?;
        let mut relocated = document.clone();
        relocated
            .update_entity(document.world(), |world| world.set(key_name(document), moved))
            .ok()?;
        Some(relocated)
    }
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
