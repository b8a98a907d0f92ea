//! What is hidden, locked or filtered out. Only the layers' switches are part of the map.

use std::collections::BTreeSet;
use std::sync::Arc;

use jamb_assets::Game;

use crate::filters::Filters;
use crate::hierarchy::{self, Switch};
use crate::{Document, EntityId, FaceId, ObjectId, darkradiant, surfaces};

/// Cheap to clone. Its sets hold primitives and point entities.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Visibility {
    pub hidden: Arc<BTreeSet<ObjectId>>,
    pub locked: Arc<BTreeSet<ObjectId>>,
    pub filters: Filters,
    /// NetRadiant-custom's, which keeps no such switch in the map.
    pub hidden_radiant_layers: BTreeSet<u32>,
    /// While a group is open, nothing outside it can be picked.
    pub open_group: Option<EntityId>,
    /// For a script, which sees nothing and must not leave a hidden layer behind unawares.
    pub shows_hidden_layers: bool,
}

impl Visibility {
    pub fn shows(&self, document: &Document, game: &Game, id: ObjectId) -> bool {
        let Some(owner) = document.owner(id) else { return false };
        let is_filtered = || match id {
            ObjectId::Entity(_) => self.filters.hide_point_entity(&document[owner]),
            ObjectId::Primitive(id) => {
                self.filters.hide_primitive(game, &document[owner], &document[id])
            }
        };
        let is_layer_hidden = || {
            Switch::Hidden.is_on(&document[hierarchy::layer_of(document, id)])
                || darkradiant::is_hidden(document, id)
                || (document.radiant_layer_of(id))
                    .is_some_and(|layer| self.hidden_radiant_layers.contains(&layer))
        };
        !self.hidden.contains(&id)
            && (self.shows_hidden_layers || !is_layer_hidden())
            && !is_filtered()
    }

    /// Whether a face is drawn when its brush is.
    pub fn shows_face(&self, document: &Document, game: &Game, id: FaceId) -> bool {
        surfaces::surface(document, id)
            .is_some_and(|it| !self.filters.hide_surface(game, it.into()))
    }

    /// By itself, by its layer, or by being outside the open group.
    pub fn is_locked(&self, document: &Document, id: ObjectId) -> bool {
        self.locked.contains(&id)
            || Switch::Locked.is_on(&document[hierarchy::layer_of(document, id)])
            || self.open_group.is_some_and(|group| !hierarchy::is_within(document, id, group))
    }

    /// Whether it may be picked, carved, or taken by a command that selects.
    pub fn can_pick(&self, document: &Document, game: &Game, id: ObjectId) -> bool {
        self.shows(document, game, id) && !self.is_locked(document, id)
    }
}
