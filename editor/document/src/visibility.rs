//! What is hidden, locked or filtered out. Only the layers' switches are part of the map.

use std::collections::BTreeSet;
use std::sync::Arc;

use jamb_assets::Game;
use jamb_assets::materials::Material;
use jamb_geometry::FaceFlags;

use crate::hierarchy::{self, Switch};
use crate::{Document, Entity, EntityId, ObjectId, Primitive, darkradiant};

/// A kind of thing that can be left out of the views.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Filter {
    Clip,
    Trigger,
    Hint,
    /// Brushes with no other material.
    Caulk,
    Detail,
    Patches,
    Lights,
    Models,
}

impl Filter {
    fn catches(self, game: &Game, entity: &Entity, primitive: Option<&Primitive>) -> bool {
        let is_class = |start| entity.has_class_starting(start);
        let Some(primitive) = primitive else {
            let has_model = entity.get("model").is_some() && !entity.is_light();
            return match self {
                Self::Trigger => is_class("trigger_"),
                Self::Lights => entity.is_light(),
                Self::Models => has_model || is_class("misc_model"),
                _ => false,
            };
        };
        let materials = || primitive.shape().materials().map(|name| game.materials.get(&name));
        let any = |is: fn(&Material) -> bool| materials().any(|it| is(&it));
        let is_caulk = |it: &Material| {
            let has_other_use = it.is_clip() || it.is_trigger() || it.is_hint() || it.is_skip();
            it.is_nodraw() && !has_other_use && !it.is_origin() && !it.is_area_portal()
        };
        match self {
            Self::Clip => any(Material::is_clip),
            Self::Trigger => is_class("trigger_") || any(Material::is_trigger),
            Self::Hint => any(Material::is_hint) || materials().all(|it| it.is_skip()),
            Self::Caulk => materials().all(|it| is_caulk(&it)),
            Self::Detail => {
                let faces = primitive.brush().map_or(&[][..], |brush| brush.faces());
                let mut flags = faces.iter().filter_map(|face| face.surface.flags);
                is_class("func_detail")
                    || flags.any(|flags| flags.contents & FaceFlags::DETAIL != 0)
                    || any(Material::is_detail)
            }
            Self::Patches => primitive.patch().is_some(),
            Self::Lights | Self::Models => false,
        }
    }
}

/// Cheap to clone. Its sets hold primitives and point entities.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Visibility {
    pub hidden: Arc<BTreeSet<ObjectId>>,
    pub locked: Arc<BTreeSet<ObjectId>>,
    /// What these catch is not shown.
    pub filters: BTreeSet<Filter>,
    /// While a group is open, nothing outside it can be picked.
    pub open_group: Option<EntityId>,
    /// For a script, which sees nothing and must not leave a hidden layer behind unawares.
    pub shows_hidden_layers: bool,
}

impl Visibility {
    pub fn shows(&self, document: &Document, game: &Game, id: ObjectId) -> bool {
        let Some(owner) = document.owner(id) else { return false };
        let primitive = if let ObjectId::Primitive(id) = id { Some(&document[id]) } else { None };
        let is_layer_hidden = || {
            Switch::Hidden.is_on(&document[hierarchy::layer_of(document, id)])
                || darkradiant::is_hidden(document, id)
        };
        !self.hidden.contains(&id)
            && (self.shows_hidden_layers || !is_layer_hidden())
            && !self.filters.iter().any(|filter| filter.catches(game, &document[owner], primitive))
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
