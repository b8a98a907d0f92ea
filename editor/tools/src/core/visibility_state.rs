//! What is hidden and locked in one map, kept in step with its revisions.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use jamb_document::hierarchy::{self, Switch};
use jamb_document::{Document, EntityId, Visibility};
use jamb_geometry::Aabb;

/// Shared by all editors, so that a view never takes one map's revision for another's.
static LAST_REVISION: AtomicU64 = AtomicU64::new(0);

pub(crate) struct VisibilityState {
    pub visibility: Visibility,
    pub current_layer: Option<EntityId>,
    pub current_radiant_layer: u32,
    pub revision: u64,
    /// The open group and the selected one, with their bounds.
    pub marked_groups: Vec<(EntityId, Aabb)>,
    /// The map as it was last followed.
    seen: Document,
}

impl VisibilityState {
    pub fn new(document: &Document) -> Self {
        Self {
            visibility: Visibility::default(),
            current_layer: None,
            current_radiant_layer: 0,
            revision: next_revision(),
            marked_groups: Vec::new(),
            seen: document.clone(),
        }
    }

    pub fn renew_revision(&mut self) {
        self.revision = next_revision();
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
        let layers = document.radiant_layers();
        self.visibility.hidden_radiant_layers.retain(|&id| layers.get(id).is_some());
        self.current_radiant_layer = layers.or_first(self.current_radiant_layer).unwrap_or(0);
        let changes_its_members = |&id: &EntityId| {
            let [old, new] = [&self.seen, document].map(|document| {
                let entity = document.entity(id)?;
                if document.is_point_entity(id) {
                    return None;
                }
                let switches = [Switch::Hidden, Switch::Locked].map(|it| it.is_on(entity));
                Some((entity.class(), switches, hierarchy::parent(document, id.into())))
            });
            old.zip(new).is_some_and(|(old, new)| old != new)
        };
        if changes.entities.iter().any(changes_its_members)
            || self.seen.darkradiant() != document.darkradiant()
            || !Arc::ptr_eq(self.seen.radiant_layers(), layers)
        {
            self.renew_revision();
        }
        self.seen = document.clone();
    }
}

fn next_revision() -> u64 {
    LAST_REVISION.fetch_add(1, Ordering::Relaxed) + 1
}
