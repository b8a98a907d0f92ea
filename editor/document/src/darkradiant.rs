//! DarkRadiant's layers, selection groups and selection sets. Its file lists their members by
//! position; here each object carries what it is in, so that this follows every edit and undo.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::iter::successors;
use std::sync::Arc;

use jamb_formats::darkradiant::{Blocks, InfoFile, Node, Position};
pub use jamb_formats::darkradiant::{Catalog, DEFAULT_LAYER, Layer, Membership};
use jamb_formats::map::PrimitiveKind;
use jamb_formats::text::Diagnostic;

use crate::source::DarkRadiantSource;
use crate::{Document, ObjectId};

static IN_NOTHING: Membership =
    Membership { layers: Vec::new(), groups: Vec::new(), sets: Vec::new() };

/// A side file that was written for another state of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stale {
    pub listed: usize,
    pub present: usize,
}

impl Document {
    /// Ties the records in a `.darkradiant` file to the objects of a map that has just been read.
    pub fn read_darkradiant(&mut self, bytes: &[u8]) -> Result<Option<Stale>, Diagnostic> {
        let (file, contents) = InfoFile::read(bytes)?;
        let objects = self.in_file_order();
        // Most objects are in the same few things.
        let mut shared = HashMap::new();
        for (index, &(id, position)) in objects.iter().enumerate() {
            let membership = shared.entry(contents.membership(index, position));
            let membership = membership.or_insert_with_key(|it| Arc::new(it.clone()));
            self.store_membership(id, Arc::clone(membership));
        }
        let stale = Stale { listed: contents.node_count(), present: objects.len() };
        let file = Arc::new((file, self.blocks(&contents.catalog)));
        self.darkradiant = Some(DarkRadiantSource { catalog: Arc::new(contents.catalog), file });
        // A file without the list says nothing that could be wrong.
        Ok((stale.listed != stale.present && stale.listed > 0).then_some(stale))
    }

    /// The `.darkradiant` file that belongs to this revision, if the map came with one.
    pub fn darkradiant_bytes(&self) -> Option<Vec<u8>> {
        let DarkRadiantSource { catalog, file } = self.darkradiant.as_ref()?;
        let (file, as_read) = &**file;
        Some(file.rewritten(as_read, &self.blocks(catalog)))
    }

    /// The map as it would be after saving and opening it, with its records.
    pub fn reread(&self) -> Result<Self, Diagnostic> {
        let mut document = Self::from_bytes(self.to_bytes())?;
        if let Some(records) = self.darkradiant_bytes() {
            document.read_darkradiant(&records)?;
        }
        Ok(document)
    }

    /// `None` for a map that came without a `.darkradiant` file.
    pub fn darkradiant(&self) -> Option<&Arc<Catalog>> {
        self.darkradiant.as_ref().map(|records| &records.catalog)
    }

    pub fn membership(&self, id: ObjectId) -> &Membership {
        let own = match id {
            ObjectId::Entity(id) => self.entity(id).and_then(|it| it.membership.as_deref()),
            ObjectId::Primitive(id) => self.primitive(id).and_then(|it| it.membership.as_deref()),
        };
        own.unwrap_or(&IN_NOTHING)
    }

    /// Nothing is touched if it comes out the same.
    pub(crate) fn update_membership(&mut self, id: ObjectId, change: impl FnOnce(&mut Membership)) {
        let mut membership = self.membership(id).clone();
        change(&mut membership);
        if membership != *self.membership(id) {
            self.store_membership(id, Arc::new(membership));
        }
    }

    fn store_membership(&mut self, id: ObjectId, membership: Arc<Membership>) {
        let slot = match id {
            ObjectId::Entity(id) => self.entities.get_mut(id.0).map(|it| &mut it.membership),
            ObjectId::Primitive(id) => self.primitives.get_mut(id.0).map(|it| &mut it.membership),
        };
        if let Some(slot) = slot {
            *slot = Some(membership);
        }
    }

    /// A change counts as one of the world, which makes it a revision of its own.
    pub(crate) fn set_catalog(&mut self, catalog: Catalog) {
        if let Some(records) = &mut self.darkradiant
            && *records.catalog != catalog
        {
            records.catalog = Arc::new(catalog);
            self.entities.replace(self.world.0, self[self.world].clone());
        }
    }

    /// What a new object is in: the active layer, unless it would not be seen there.
    pub(crate) fn new_membership(&self) -> Option<Arc<Membership>> {
        let Catalog { layers, active_layer, .. } = &**self.darkradiant()?;
        let mut choices = [active_layer].into_iter().chain(layers.keys());
        let layer = choices.find(|&layer| !layers[layer].is_hidden).unwrap_or(active_layer);
        Some(Arc::new(Membership { layers: vec![*layer], ..Membership::default() }))
    }

    /// Each entity, and after it its primitives.
    fn in_file_order(&self) -> Vec<(ObjectId, Position)> {
        let mut objects = Vec::new();
        let mut primitives = (0..).map(Some);
        for (entity, (id, _)) in (0..).zip(self.entities()) {
            objects.push((id.into(), Position { entity, primitive: None }));
            for ((id, _), primitive) in self.primitives_of(id).zip(&mut primitives) {
                objects.push((id.into(), Position { entity, primitive }));
            }
        }
        objects
    }

    fn blocks(&self, catalog: &Catalog) -> Blocks {
        let label = |id| match id {
            ObjectId::Entity(id) => {
                let fallback = if id == self.world { "world" } else { self[id].class() };
                let name = self[id].get("name").unwrap_or(fallback);
                format!("entity ({})", name.replace(char::is_control, " "))
            }
            ObjectId::Primitive(id) if self[id].shape().kind() == PrimitiveKind::Patch => {
                "patch (Patch)".into()
            }
            ObjectId::Primitive(_) => "brush (Brush)".into(),
        };
        let node =
            |(id, position)| Node { position, label: label(id), membership: self.membership(id) };
        Blocks::new(catalog, &Vec::from_iter(self.in_file_order().into_iter().map(node)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Layer,
    Group,
    Set,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Layer, Self::Group, Self::Set];

    pub fn name(self) -> &'static str {
        match self {
            Self::Layer => "layer",
            Self::Group => "group",
            Self::Set => "set",
        }
    }

    /// The numbers of those of this kind that an object is in.
    pub fn numbers(self, membership: &Membership) -> &[u64] {
        match self {
            Self::Layer if membership.layers.is_empty() => &[DEFAULT_LAYER],
            Self::Layer => &membership.layers,
            Self::Group => &membership.groups,
            Self::Set => &membership.sets,
        }
    }

    /// All that there are of this kind. A group may have lost its members.
    pub fn all(self, catalog: &Catalog) -> Vec<Collection> {
        let numbers = match self {
            Self::Layer => Vec::from_iter(catalog.layers.keys()),
            Self::Group => Vec::from_iter(catalog.groups.keys()),
            Self::Set => Vec::from_iter(catalog.sets.keys()),
        };
        numbers.into_iter().map(|&number| Collection { kind: self, number }).collect()
    }
}

/// One layer, selection group or selection set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Collection {
    pub kind: Kind,
    pub number: u64,
}

impl Collection {
    /// Most groups have no name, and go by their number.
    pub fn name(self, catalog: &Catalog) -> Option<String> {
        let name = match self.kind {
            Kind::Layer => &catalog.layers.get(&self.number)?.name,
            Kind::Group => catalog.groups.get(&self.number)?,
            Kind::Set => catalog.sets.get(&self.number)?,
        };
        Some(if name.is_empty() { self.number.to_string() } else { name.clone() })
    }

    /// Its primitives and point entities, with those of the layers inside it.
    pub fn contents(self, document: &Document) -> Vec<ObjectId> {
        let numbers = match document.darkradiant() {
            Some(catalog) if self.kind == Kind::Layer => {
                layer_and_descendants(catalog, self.number)
            }
            _ => BTreeSet::from([self.number]),
        };
        let is_in = |&id: &_| numbers_of(document, self.kind, id).any(|it| numbers.contains(&it));
        selectable_objects(document).filter(is_in).collect()
    }
}

fn selectable_objects(document: &Document) -> impl Iterator<Item = ObjectId> {
    let entities = document.entities().map(|(id, _)| id);
    let points = entities.filter(|&id| document.is_point_entity(id)).map(ObjectId::from);
    points.chain(document.primitives().map(|(id, _)| id.into()))
}

/// How many primitives and point entities each has. Empty ones are left out.
pub fn sizes(document: &Document) -> BTreeMap<Collection, usize> {
    let mut sizes = BTreeMap::new();
    for id in selectable_objects(document) {
        for kind in Kind::ALL {
            for number in numbers_of(document, kind, id) {
                *sizes.entry(Collection { kind, number }).or_default() += 1;
            }
        }
    }
    sizes
}

/// The layers, groups or sets that a primitive or point entity is in. A brush has layers of its
/// own, but is in the groups and sets of its entity too.
pub fn numbers_of(document: &Document, kind: Kind, id: ObjectId) -> impl Iterator<Item = u64> {
    let owner = match (kind, id) {
        (Kind::Group | Kind::Set, ObjectId::Primitive(_)) => document.owner(id),
        _ => None,
    };
    let holders = [id].into_iter().chain(owner.map(ObjectId::from));
    holders.flat_map(move |id| kind.numbers(document.membership(id))).copied()
}

/// The members of the outermost selection groups of these objects, which DarkRadiant selects with
/// them.
pub fn group_mates(document: &Document, objects: &BTreeSet<ObjectId>) -> Vec<ObjectId> {
    let groups_of = |id| numbers_of(document, Kind::Group, id);
    let outermost = BTreeSet::from_iter(objects.iter().filter_map(|&id| groups_of(id).last()));
    if outermost.is_empty() {
        return Vec::new();
    }
    let is_member = |&id: &ObjectId| groups_of(id).any(|group| outermost.contains(&group));
    selectable_objects(document).filter(is_member).collect()
}

/// An object shows if any of its layers does.
pub fn is_hidden(document: &Document, id: ObjectId) -> bool {
    document.darkradiant().is_some_and(|catalog| {
        let mut layers = numbers_of(document, Kind::Layer, id);
        layers.all(|layer| catalog.layers.get(&layer).is_some_and(|it| it.is_hidden))
    })
}

pub(crate) fn layer_and_descendants(catalog: &Catalog, layer: u64) -> BTreeSet<u64> {
    let upwards = |from| successors(Some(from), |inner| catalog.layers.get(inner)?.parent);
    catalog.layers.keys().copied().filter(|&it| upwards(it).any(|above| above == layer)).collect()
}
