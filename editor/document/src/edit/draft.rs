//! The copy of the map that an edit works on, and what it knows of the mapper's settings.

use jamb_assets::Game;
use jamb_geometry::{Brush, TextureLock};

use crate::objects::Extent;
use crate::refusal::Outcome;
use crate::{Document, EntityId, ObjectId, PrimitiveId, Selection, State, Visibility};

/// An edit in progress.
pub struct Edit<'a> {
    pub game: &'a Game,
    pub document: Document,
    pub selection: Selection,
    pub texture_lock: TextureLock,
    /// The layer or open group that new things go into.
    pub container: EntityId,
    pub visibility: Visibility,
    /// What the mapper should know about an edit that went through.
    pub notes: Vec<String>,
    pub(super) before: &'a Document,
    /// The leaves of new doors that have yet to get their blocks.
    pub(super) new_assemblies: Vec<EntityId>,
}

impl<'a> Edit<'a> {
    pub fn new(game: &'a Game, state: &'a State) -> Self {
        Self {
            game,
            document: state.document.clone(),
            selection: state.selection.clone(),
            texture_lock: TextureLock::On,
            container: state.document.world(),
            visibility: Visibility::default(),
            notes: Vec::new(),
            before: &state.document,
            new_assemblies: Vec::new(),
        }
    }

    pub fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// False for what is hidden, locked, filtered out, or outside the open group.
    pub fn can_pick(&self, id: impl Into<ObjectId>) -> bool {
        self.visibility.can_pick(&self.document, self.game, id.into())
    }

    /// Refuses when there are none.
    pub fn selected_brushes(&self) -> Outcome<Vec<(PrimitiveId, Brush)>> {
        let brushes = self
            .selection
            .primitives()
            .filter_map(|id| Some((id, self.document[id].brush()?.clone())));
        let brushes: Vec<_> = brushes.collect();
        if brushes.is_empty() { Err("select a brush first".into()) } else { Ok(brushes) }
    }

    /// Refuses when it is empty.
    pub(super) fn selected_extent(&self) -> Outcome<Extent> {
        let extent = Extent::of(&self.document, self.game, &self.selection);
        let is_empty = extent.primitives.is_empty() && extent.entities.is_empty();
        if is_empty { Err("select something first".into()) } else { Ok(extent) }
    }
}
