//! What of the map the editor shows and lets be picked, and where it puts new things.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use jamb_document::hierarchy::{self, Switch};
use jamb_document::{Document, EntityId, ObjectId, Selection, State, Visibility};
use jamb_geometry::Aabb;

use crate::Editor;

/// Shared by all editors, so that a view never takes one map's revision for another's.
static LAST_REVISION: AtomicU64 = AtomicU64::new(0);

pub(crate) struct Sight {
    visibility: Visibility,
    current_layer: Option<EntityId>,
    revision: u64,
    /// The open group and the selected one, with their bounds.
    pub marked_groups: Vec<(EntityId, Aabb)>,
    /// The map as it was last followed.
    seen: Document,
}

impl Sight {
    pub fn new(document: &Document) -> Self {
        let (visibility, seen) = (Visibility::default(), document.clone());
        let (current_layer, marked_groups) = Default::default();
        Self { visibility, current_layer, revision: next_revision(), marked_groups, seen }
    }

    /// Forgets what is gone, since an undo frees its id for the next new object.
    pub fn follow(&mut self, document: &Document) {
        let changes = document.changes_since(&self.seen);
        for gone in changes.objects().filter(|&id| !document.contains(id)) {
            for set in [&mut self.visibility.hidden, &mut self.visibility.locked] {
                if set.contains(&gone) {
                    Arc::make_mut(set).remove(&gone);
                }
            }
        }
        self.visibility.open_group.take_if(|id| !hierarchy::is_group(document, *id));
        self.current_layer.take_if(|id| !hierarchy::is_layer(document, *id));
        let changes_its_members = |&id: &EntityId| {
            let [old, new] = [&self.seen, document].map(|document| {
                let entity = document.entity(id).filter(|_| !document.is_point_entity(id))?;
                let switches = [Switch::Hidden, Switch::Locked].map(|it| it.is_on(entity));
                Some((entity.class(), switches, hierarchy::parent(document, id.into())))
            });
            old.zip(new).is_some_and(|(old, new)| old != new)
        };
        if changes.entities.iter().any(changes_its_members) {
            self.revision = next_revision();
        }
        self.seen = document.clone();
    }
}

fn next_revision() -> u64 {
    LAST_REVISION.fetch_add(1, Ordering::Relaxed) + 1
}

impl Editor {
    pub fn visibility(&self) -> &Visibility {
        &self.sight.visibility
    }

    /// Changes whenever an object that did not itself change may have been hidden or locked.
    pub fn visibility_revision(&self) -> u64 {
        self.sight.revision
    }

    /// Whatever that puts out of reach is deselected.
    pub fn change_visibility(&mut self, change: impl FnOnce(&mut Visibility)) {
        change(&mut self.sight.visibility);
        self.sight.revision = next_revision();
        self.deselect_unreachable();
    }

    pub(crate) fn deselect_unreachable(&mut self) {
        let selection = self.selection();
        let can_pick = |id| self.visibility().can_pick(self.document(), self.game(), id);
        let objects = selection.first().into_iter().chain(selection.objects().iter().copied());
        let faces = selection.faces().iter().copied();
        self.select(match selection.faces().is_empty() {
            true => Selection::of(objects.filter(|&id| can_pick(id))),
            false => Selection::of_faces(faces.filter(|face| can_pick(face.brush.into()))),
        });
    }

    /// A test of whether an object is drawn. What is selected always is, so no edit goes unseen.
    pub fn shown(&self) -> impl Fn(ObjectId) -> bool + Sync + use<> {
        self.shown_in(self.state())
    }

    /// Like [`Self::shown`], for the objects of [`Self::index`], which a drag may have cut away.
    pub(crate) fn shown_before_drag(&self) -> impl Fn(ObjectId) -> bool + use<> {
        self.shown_in(self.history().current())
    }

    fn shown_in(&self, state: &State) -> impl Fn(ObjectId) -> bool + Sync + use<> {
        let (state, game) = (state.clone(), self.game().clone());
        let visibility = self.visibility().clone();
        move |id| visibility.shows(&state.document, &game, id) || state.selection.contains(id)
    }

    /// A test of whether an object is locked, or outside the open group.
    pub fn locked(&self) -> impl Fn(ObjectId) -> bool + Sync + use<> {
        let (document, visibility) = (self.document().clone(), self.visibility().clone());
        move |id| visibility.is_locked(&document, id)
    }

    /// False for what is hidden, locked, filtered out, or outside the open group.
    pub fn can_pick(&self, id: ObjectId) -> bool {
        self.visibility().can_pick(&self.history().current().document, self.game(), id)
    }

    pub fn current_layer(&self) -> EntityId {
        self.sight.current_layer.unwrap_or(self.document().world())
    }

    pub fn set_current_layer(&mut self, layer: EntityId) {
        self.sight.current_layer = Some(layer);
    }

    /// Where new things go: the open group, or else the current layer.
    pub fn container(&self) -> EntityId {
        self.visibility().open_group.unwrap_or(self.current_layer())
    }

    /// The outermost group that a click on this object takes whole.
    pub fn closed_group_of(&self, id: ObjectId) -> Option<EntityId> {
        hierarchy::closed_groups(self.document(), id, self.container()).last()
    }

    /// Widened so that each closed group in it is whole.
    pub fn with_groups(&self, mut selection: Selection) -> Selection {
        let groups = selection.objects().iter().filter_map(|&id| self.closed_group_of(id));
        for group in BTreeSet::from_iter(groups) {
            selection.extend(hierarchy::contents(self.document(), group));
        }
        selection
    }

    /// Everything that can be picked, whatever group it is in.
    pub(crate) fn pickable(&self) -> Vec<ObjectId> {
        let all = Selection::all(self.document());
        all.objects().iter().copied().filter(|&id| self.can_pick(id)).collect()
    }

    /// Everything that can be picked, with the rest of its closed groups.
    pub fn all_in_reach(&self) -> Selection {
        self.with_groups(Selection::of(self.pickable()))
    }

    /// Adds an object to a selection or takes it out, with the rest of its closed group.
    pub fn toggle_with_group(&self, selection: &mut Selection, id: ObjectId) {
        let whole = self.with_groups(Selection::of([id]));
        if selection.contains(id) {
            whole.objects().iter().for_each(|&id| selection.remove(id));
        } else {
            selection.extend([id].into_iter().chain(whole.objects().iter().copied()));
        }
    }
}
