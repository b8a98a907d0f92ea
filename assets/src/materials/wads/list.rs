//! The WADs that a map lists, and which of them the compiler takes a texture from.

use std::sync::Arc;

use super::wad::Wad;
use crate::files::{AssetError, file_name};
use crate::layout::WadOrder;

#[derive(Clone, Debug, Default)]
pub struct WadList {
    /// In the key's order.
    pub entries: Vec<ListedWad>,
    pub order: WadOrder,
}

#[derive(Clone, Debug)]
pub struct ListedWad {
    /// Its path as the key has it.
    pub written: String,
    pub wad: Result<Arc<Wad>, AssetError>,
}

impl ListedWad {
    pub fn file_name(&self) -> &str {
        file_name(&self.written)
    }
}

impl WadList {
    /// The value for the map's key.
    pub fn to_key(&self) -> String {
        Vec::from_iter(self.entries.iter().map(|entry| entry.written.as_str())).join(";")
    }

    /// Those that could be opened, in the key's order.
    pub fn wads(&self) -> impl DoubleEndedIterator<Item = &Arc<Wad>> {
        self.entries.iter().filter_map(|entry| entry.wad.as_ref().ok())
    }

    pub fn contains(&self, wad: &Wad) -> bool {
        self.wads().any(|listed| listed.is_same(wad))
    }

    /// The WAD that the compiler takes this texture from.
    pub fn source_of(&self, texture: &str) -> Option<&Arc<Wad>> {
        let mut sources = self.wads().filter(|wad| wad.has(texture));
        match self.order {
            WadOrder::FirstWins => sources.next(),
            WadOrder::LastWins => sources.next_back(),
        }
    }

    /// Adds a WAD where it replaces no texture of the others.
    pub fn add_beneath(&mut self, entry: ListedWad) {
        match self.order {
            WadOrder::FirstWins => self.entries.push(entry),
            WadOrder::LastWins => self.entries.insert(0, entry),
        }
    }
}
