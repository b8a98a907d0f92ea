//! Edits that know the game's rules. Each is a function on an [`Edit`], named for what it does.
//!
//! An edit works on its own copy of the map, so one that is refused changes nothing.

mod assemblies;
mod carve;
mod caulk;
mod clipboard;
mod containers;
mod copies;
mod create;
mod door_keys;
mod doorway;
mod face_flags;
mod facing;
mod hinge;
mod keys;
mod linked;
mod linking;
mod materials;
mod other_game;
mod patches;
mod shaping;
mod soundness;
mod texturing;
mod transform;

pub use assemblies::add_door_trigger;
pub use carve::{hollow, subtract};
pub use caulk::caulk_hidden_faces;
pub use clipboard::{copy, paste};
pub use containers::{
    add_layer, dissolve, group, layer_named, move_into_container, outermost_selected_groups,
    rename_container, reorder_layer, selected_roots, set_layer_switch, ungroup,
};
pub use copies::{delete, duplicate};
pub use create::{make_entity, move_into_entity, place_entity};
pub use door_keys::{LONGEST_WAIT_SECONDS, Stay, can_stay, join_team, set_stay, set_swing_seconds};
pub use doorway::{DoorKind, DoorStyle, Doorway, LeafPlan, TRIM_DEPTH, fit_door};
pub use face_flags::{FlagChange, change_face_flags, set_detail};
pub use hinge::{
    USUAL_DEGREES, USUAL_WAIT_SECONDS, make_hinged_door, place_hinge, reverse_swing,
    selected_movers, set_swing, swing,
};
use jamb_assets::Game;
use jamb_assets::profile::{NoHingedDoor, SwingRefusal};
use jamb_geometry::{Brush, BrushError, TextureLock};
pub use keys::{remove_key, rename_key, set_flags, set_key};
pub use linked::{duplicate_linked, is_linked, linked_copies, separate_linked};
pub use linking::{link, link_selected, rename, retarget};
pub use materials::{apply_material, new_surface, replace_material, update_patch};
pub use other_game::paste_from_game;
pub use patches::{
    cap_patches, change_patches, make_arches, make_patches, patches_from_faces, resize_patches,
    set_patch_subdivisions, texture_patches_naturally, thicken_patches,
};
pub use shaping::{
    Keep, add_hull, add_shape, add_vertex, clip, extrude, intersect, merge, reshape, stamp,
};
pub use texturing::{
    Swatch, Transfer, adjust_texture, adjust_textures, adjust_textures_as_one, paste_texture,
    paste_texture_along, selected_surfaces,
};
pub use transform::{push_faces, transform};

use crate::objects::Extent;
use crate::{Document, EntityId, InvalidText, ObjectId, PrimitiveId, Selection, State, Visibility};

/// Why something was not done, as a sentence for the mapper.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

pub type Outcome<T = ()> = Result<T, Refusal>;

impl From<&str> for Refusal {
    fn from(reason: &str) -> Self {
        Self(reason.to_owned())
    }
}

impl From<String> for Refusal {
    fn from(reason: String) -> Self {
        Self(reason)
    }
}

impl From<BrushError> for Refusal {
    fn from(cause: BrushError) -> Self {
        Self(format!("that would make an invalid brush: {cause}"))
    }
}

impl From<InvalidText> for Refusal {
    fn from(cause: InvalidText) -> Self {
        Self(cause.to_string())
    }
}

impl From<NoHingedDoor> for Refusal {
    fn from(cause: NoHingedDoor) -> Self {
        Self(cause.to_string())
    }
}

impl From<SwingRefusal> for Refusal {
    fn from(cause: SwingRefusal) -> Self {
        Self(cause.to_string())
    }
}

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
    before: &'a Document,
    /// The leaves of new doors that have yet to get their blocks.
    new_assemblies: Vec<EntityId>,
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
    fn selected_extent(&self) -> Outcome<Extent> {
        let extent = Extent::of(&self.document, self.game, &self.selection);
        let is_empty = extent.primitives.is_empty() && extent.entities.is_empty();
        if is_empty { Err("select something first".into()) } else { Ok(extent) }
    }

    /// Applies the rules that every edit shares, and gives the new state with the notes.
    pub fn finish(mut self) -> Outcome<(State, Vec<String>)> {
        assemblies::complete_new(&mut self)?;
        let changes = self.document.changes_since(self.before);
        containers::remove_emptied(&mut self.document, self.before, &changes);
        for &id in &changes.primitives {
            for loss in self.document.unify_face_syntax(self.game, id) {
                self.note(loss);
            }
            if self.document.drop_unwanted_tails(id) {
                self.note("this map's format has no face flags, so some were left out");
            }
        }
        let mut changes = linked::update_copies(&mut self, changes)?;
        if assemblies::follow_leaves(&mut self, &changes)? {
            changes = self.document.changes_since(self.before);
            containers::remove_emptied(&mut self.document, self.before, &changes);
        }
        soundness::check(self.before, &self.document, self.game, &changes)?;
        self.selection.prune(&self.document);
        Ok((State { document: self.document, selection: self.selection }, self.notes))
    }
}
