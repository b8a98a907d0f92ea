//! What a check may look at. Whatever is costly is worked out once, when first asked for.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use jamb_assets::Game;
use jamb_document::{Document, ObjectIndex};
use jamb_script::Compilation;
use jamb_sim::Level;

use crate::brush_index::BrushIndex;
use crate::seal::flood::Occupant;
use crate::seal::{BspTree, Interior, Seal};

pub struct Context<'a> {
    /// The map without the layers that are left out of an export.
    pub document: &'a Document,
    /// The map with them.
    pub whole: &'a Document,
    pub game: &'a Game,
    /// The map's scripts. Without them, only the map's side of its calls and binds is checked.
    pub scripts: Option<&'a Compilation>,
    /// Finds objects by place.
    pub index: &'a ObjectIndex,
    pub seal: &'a Seal,
    pub(crate) bsp: &'a Arc<BspTree>,
    pub(crate) occupants: &'a [Occupant],
    pub(crate) brush_index: &'a BrushIndex,
    pub(crate) cancel: &'a AtomicBool,
    pub(crate) level: OnceLock<Arc<Level>>,
}

impl Context<'_> {
    /// A long check asks this in its loop and just returns: its problems will be thrown away.
    pub fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }

    /// The space that the compiled map keeps.
    pub fn interior(&self) -> Interior {
        Interior::of_space(self.document, self.game, self.bsp.clone())
    }

    /// The map as the game would spawn it.
    pub fn level(&self) -> &Arc<Level> {
        self.level.get_or_init(|| Arc::new(Level::compile(self.document, self.game)))
    }
}
