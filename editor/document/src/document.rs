//! The map as a value. A clone costs microseconds and shares everything that is not then changed.

use std::ops::Index;
use std::sync::Arc;

use glam::DVec3;
use jamb_formats::map::{Dialect, FaceSyntax, header_value};
use jamb_formats::text::{Diagnostic, Encoding};
use jamb_geometry::{Aabb, ProjectionKind};

use crate::container::ContainerIndex;
use crate::name_index::{NAME_KEY, NameIndex, TARGET_KEY};
use crate::radiant_layers::RadiantLayers;
use crate::source::{DarkRadiantSource, FileSource, Tails};
use crate::table::Table;
use crate::{Entity, EntityId, ObjectId, Primitive, PrimitiveId, Shape};

/// Index it with an id that is known to be in it; ask [`Self::entity`] or [`Self::primitive`]
/// about one that may be gone.
#[derive(Clone, Debug)]
pub struct Document {
    pub(crate) entities: Table<Entity>,
    pub(crate) primitives: Table<Primitive>,
    pub(crate) world: EntityId,
    /// The file has no world, and gets none until something is put in it.
    pub(crate) world_is_implied: bool,
    /// `None` while nothing in the text tells.
    pub(crate) dialect: Option<Dialect>,
    pub(crate) file: Arc<FileSource>,
    pub(crate) hierarchy: ContainerIndex,
    pub(crate) names: NameIndex,
    pub(crate) darkradiant: Option<DarkRadiantSource>,
    pub(crate) radiant_layers: Arc<RadiantLayers>,
    /// The one of those that new objects go into. It is no part of a revision.
    pub current_radiant_layer: u32,
}

/// What differs between two revisions, in id order. Look an id up in each to see whether it was
/// added, removed or changed. An entity other than the world also changes when it gains or loses
/// a primitive, but not when one of those changes shape.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    pub entities: Vec<EntityId>,
    pub primitives: Vec<PrimitiveId>,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.entities.is_empty() && self.primitives.is_empty()
    }

    pub fn objects(&self) -> impl Iterator<Item = ObjectId> {
        let entities = self.entities.iter().map(|&id| id.into());
        entities.chain(self.primitives.iter().map(|&id| id.into()))
    }
}

impl Document {
    /// One empty worldspawn. `game_name` goes in the header that TrenchBroom also reads.
    pub fn new(dialect: Dialect, game_name: Option<&str>) -> Self {
        let file = FileSource {
            header: new_header(dialect, game_name, "\n"),
            footer: String::new(),
            encoding: Encoding::default(),
            line_end: "\n",
            numbers_objects: true,
            damage: Vec::new(),
            tails: Tails::AsTheDialectHas,
        };
        let mut document = Self::without_entities(Some(dialect), file);
        document.add_world();
        document
    }

    pub(crate) fn without_entities(dialect: Option<Dialect>, file: FileSource) -> Self {
        let (entities, primitives) = Default::default();
        Self {
            entities,
            primitives,
            world: EntityId(0),
            world_is_implied: false,
            dialect,
            radiant_layers: Arc::new(RadiantLayers::read(&file.header)),
            current_radiant_layer: 0,
            file: Arc::new(file),
            hierarchy: ContainerIndex::default(),
            names: NameIndex::default(),
            darkradiant: None,
        }
    }

    pub(crate) fn add_world(&mut self) {
        let mut world = Entity::new("worldspawn").expect("plain text");
        if self.dialect().face_syntax() == FaceSyntax::Valve {
            world.set("mapversion", "220").expect("plain text");
        }
        self.world = self.add_entity(world);
    }

    pub fn dialect(&self) -> Dialect {
        self.dialect.unwrap_or_default()
    }

    /// Settles what the text leaves open, such as Quake II against Quake III, by the dialect of
    /// the game that the map is for. No text changes.
    pub fn adopt_game_dialect(&mut self, game: Dialect) {
        let is_plain = || {
            !game.has_face_flags()
                && !game.is_idtech4()
                && self.primitives().all(|(_, it)| it.patch().is_none())
                && !self.has_flagged_face()
        };
        let settled = match self.dialect {
            // Only folders in its materials' names made it look like Quake III's.
            Some(Dialect::Quake3) if is_plain() => Dialect::Quake,
            Some(Dialect::Quake3Valve) if is_plain() => Dialect::Valve220,
            Some(dialect) => dialect.in_family_of(game),
            None if game.is_idtech4() => self.dialect(),
            None => game,
        };
        self.set_dialect(settled);
    }

    pub(crate) fn has_flagged_face(&self) -> bool {
        let mut brushes = self.primitives().filter_map(|(_, primitive)| primitive.brush());
        brushes.any(|brush| brush.faces().iter().any(|face| face.surface.flags.is_some()))
    }

    /// Changes no shape and no text, only how they are read and printed.
    pub(crate) fn set_dialect(&mut self, dialect: Dialect) {
        let old_rule = self.last_key_wins();
        self.dialect = Some(dialect);
        let last_key_wins = self.last_key_wins();
        if last_key_wins != old_rule {
            for (slot, old) in self.entities.clone().iter() {
                let new = Entity { last_key_wins, ..Entity::clone(old) };
                self.update_indexes(EntityId(slot), Some(old), Some(&new));
                self.entities.replace(slot, new);
            }
        }
    }

    /// Which of a repeated key the compiler reads.
    fn last_key_wins(&self) -> bool {
        !self.dialect().has_face_flags()
    }

    /// Whether a face can be given contents, flags and a value.
    pub fn has_face_flags(&self) -> bool {
        let dialect = self.dialect();
        dialect.is_quake2() || (dialect.is_idtech3() && self.file.tails != Tails::Never)
    }

    /// Whether a face without flags ends in three zeros.
    pub(crate) fn always_has_tail(&self) -> bool {
        self.dialect().always_has_tail() && self.file.tails == Tails::AsTheDialectHas
    }

    /// The form that new faces must have.
    pub fn projection_kind(&self) -> ProjectionKind {
        projection_kind(self.dialect())
    }

    /// The name on the file's `// Game:` line.
    pub fn header_game(&self) -> Option<&str> {
        header_value(&self.file.header, "Game")
    }

    /// Empty unless NetRadiant-custom wrote the map.
    pub fn radiant_layers(&self) -> &Arc<RadiantLayers> {
        &self.radiant_layers
    }

    /// Only primitives and point entities have one.
    pub fn radiant_layer_of(&self, id: ObjectId) -> Option<u32> {
        if self.radiant_layers.is_empty() {
            return None;
        }
        self.radiant_layers.or_first(match id {
            ObjectId::Entity(id) if self.is_point_entity(id) => self[id].radiant_layer?,
            ObjectId::Entity(_) => return None,
            ObjectId::Primitive(id) => self.primitive(id)?.radiant_layer,
        })
    }

    pub fn encoding(&self) -> Encoding {
        self.file.encoding
    }

    /// Damage outside primitives, as it was found on opening. See also [`Primitive::broken`].
    pub fn damage(&self) -> &[Diagnostic] {
        &self.file.damage
    }

    pub fn world(&self) -> EntityId {
        self.world
    }

    pub fn entity(&self, id: EntityId) -> Option<&Entity> {
        self.entities.get(id.0).map(Arc::as_ref)
    }

    pub fn primitive(&self, id: PrimitiveId) -> Option<&Primitive> {
        self.primitives.get(id.0).map(Arc::as_ref)
    }

    pub fn contains(&self, id: ObjectId) -> bool {
        self.owner(id).is_some()
    }

    /// An entity itself, or a primitive's entity.
    pub fn owner(&self, id: ObjectId) -> Option<EntityId> {
        match id {
            ObjectId::Entity(id) => self.entity(id).map(|_| id),
            ObjectId::Primitive(id) => self.primitive(id).map(Primitive::owner),
        }
    }

    /// In file order, so an entity's position here is its number for the compiler.
    pub fn entities(&self) -> impl Iterator<Item = (EntityId, &Entity)> {
        let all = self.entities.iter().map(|(slot, entity)| (EntityId(slot), entity.as_ref()));
        all.filter(|&(id, _)| !(self.world_is_implied && id == self.world))
    }

    /// Those of all entities, in id order.
    pub fn primitives(&self) -> impl Iterator<Item = (PrimitiveId, &Primitive)> {
        self.primitives.iter().map(|(slot, primitive)| (PrimitiveId(slot), primitive.as_ref()))
    }

    /// In file order, so a primitive's position here is its number for the compiler.
    pub fn primitives_of(
        &self,
        owner: EntityId,
    ) -> impl Iterator<Item = (PrimitiveId, &Primitive)> {
        let listed = self.entity(owner).map_or(&[][..], |entity| &entity.children);
        let scanned = (owner == self.world).then(|| self.primitives()).into_iter().flatten();
        listed
            .iter()
            .map(|&id| (id, &self[id]))
            .chain(scanned.filter(move |(_, it)| it.owner == owner))
    }

    /// The entities whose `targetname` is exactly this, in file order.
    pub fn with_name<'a>(&'a self, name: &'a str) -> impl Iterator<Item = EntityId> {
        self.with_value(NAME_KEY, name)
    }

    /// The entities whose `target` is exactly this, in file order.
    pub(crate) fn with_target<'a>(&'a self, name: &'a str) -> impl Iterator<Item = EntityId> {
        self.with_value(TARGET_KEY, name)
    }

    fn with_value<'a>(&'a self, key: &'a str, value: &'a str) -> impl Iterator<Item = EntityId> {
        self.names.candidates(key, value).filter(move |&id| self[id].get(key) == Some(value))
    }

    pub fn entity_count(&self) -> usize {
        self.entities.len() - usize::from(self.world_is_implied)
    }

    pub fn primitive_count(&self) -> usize {
        self.primitives.len()
    }

    /// True for an entity that stands at its `origin`: not the world, and without primitives.
    pub fn is_point_entity(&self, id: EntityId) -> bool {
        id != self.world
            && self.entity(id).is_some_and(|it| it.children.is_empty() && !it.is_group())
    }

    /// True for the world and its groups, whose brushes the compiler merges.
    pub fn is_world_or_group(&self, id: EntityId) -> bool {
        id == self.world || self.entity(id).is_some_and(Entity::is_group)
    }

    /// The number that the compiler gives it. This counts, so keep it out of loops.
    pub fn entity_number(&self, id: EntityId) -> Option<usize> {
        self.entities().position(|(other, _)| other == id)
    }

    /// The number that the compiler gives it within its entity. This counts too.
    pub fn primitive_number(&self, id: PrimitiveId) -> Option<usize> {
        self.primitives_of(self.primitive(id)?.owner).position(|(other, _)| other == id)
    }

    /// The box around an entity's primitives.
    pub fn primitive_bounds(&self, owner: EntityId) -> Option<Aabb> {
        Aabb::enclosing(self.primitives_of(owner).filter_map(|(_, primitive)| primitive.bounds()))
    }

    /// Costs about what the edits in between touched.
    pub fn changes_since(&self, earlier: &Self) -> Changes {
        Changes {
            entities: self.entities.changed_slots(&earlier.entities).map(EntityId).collect(),
            primitives: self
                .primitives
                .changed_slots(&earlier.primitives)
                .map(PrimitiveId)
                .collect(),
        }
    }

    /// Whether no edit lies between the two.
    pub fn is_same_revision(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.file, &other.file)
            && self.entities.changed_slots(&other.entities).next().is_none()
            && self.primitives.changed_slots(&other.primitives).next().is_none()
    }

    /// What the file subtracts from an entity's brushes.
    pub(crate) fn file_origin(&self, id: EntityId) -> DVec3 {
        let is_relative = self.dialect().is_idtech4() && id != self.world;
        if is_relative { self[id].origin() } else { DVec3::ZERO }
    }
}

/// The smallest edits. They keep the document whole, but know no game rules: see `edit` for those.
impl Document {
    fn update_indexes(&mut self, id: EntityId, before: Option<&Entity>, after: Option<&Entity>) {
        self.hierarchy.update(id, before, after);
        self.names.update(id, before, after);
    }

    pub fn add_entity(&mut self, mut entity: Entity) -> EntityId {
        entity.children = Arc::default();
        entity.membership = entity.membership.or_else(|| self.new_membership());
        entity.radiant_layer.get_or_insert(self.current_radiant_layer);
        entity.last_key_wins = self.last_key_wins();
        self.update_indexes(EntityId(self.entities.next_slot()), None, Some(&entity));
        EntityId(self.entities.push(Arc::new(entity)))
    }

    /// Changes an entity's keys. If they come out the same, or `change` fails, nothing is touched.
    pub fn update_entity<E>(
        &mut self,
        id: EntityId,
        change: impl FnOnce(&mut Entity) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(mut entity) = self.entity(id).cloned() else { return Ok(()) };
        change(&mut entity)?;
        if entity.has_same_keys(&self[id]) {
            return Ok(());
        }
        let old_origin = self.file_origin(id);
        let children = Arc::clone(&self[id].children);
        let old = self.entities.get(id.0).cloned();
        self.update_indexes(id, old.as_deref(), Some(&entity));
        self.entities.replace(id.0, Entity { children: Arc::clone(&children), ..entity });
        self.world_is_implied &= id != self.world;
        if self.file_origin(id) != old_origin {
            children.iter().for_each(|&child| self.outdate_text(child));
        }
        Ok(())
    }

    /// Removes it with its primitives. The world stays.
    pub fn remove_entity(&mut self, id: EntityId) {
        if id != self.world
            && let Some(entity) = self.entities.remove(id.0)
        {
            self.update_indexes(id, Some(&entity), None);
            for child in entity.children.iter() {
                self.primitives.remove(child.0);
            }
        }
    }

    pub fn add_primitive(&mut self, owner: EntityId, shape: impl Into<Shape>) -> PrimitiveId {
        let membership = self.new_membership();
        let radiant_layer = self.current_radiant_layer;
        let primitive =
            Primitive { owner, shape: shape.into(), source: None, radiant_layer, membership };
        self.push_primitive(Arc::new(primitive))
    }

    /// Adds a copy or a piece of `model`, which stays in the other editors' layers and groups.
    pub fn add_primitive_like(
        &mut self,
        model: PrimitiveId,
        owner: EntityId,
        shape: impl Into<Shape>,
    ) -> PrimitiveId {
        let membership = self[model].membership.clone();
        let primitive =
            Primitive { owner, shape: shape.into(), source: None, membership, ..self[model] };
        self.push_primitive(Arc::new(primitive))
    }

    pub(crate) fn push_primitive(&mut self, primitive: Arc<Primitive>) -> PrimitiveId {
        let owner = primitive.owner;
        let id = PrimitiveId(self.primitives.push(primitive));
        if owner == self.world {
            self.world_is_implied = false;
        } else if let Some(entity) = self.entities.get_mut(owner.0) {
            Arc::make_mut(&mut entity.children).push(id);
        }
        id
    }

    /// Nothing is touched if the shape is the same.
    pub fn set_shape(&mut self, id: PrimitiveId, shape: impl Into<Shape>) {
        let shape = shape.into();
        if let Some(old) = self.primitive(id).filter(|old| old.shape != shape) {
            let mut primitive = Primitive {
                shape,
                source: old.source.clone(),
                membership: old.membership.clone(),
                ..*old
            };
            outdate_text(&mut primitive);
            self.primitives.replace(id.0, primitive);
        }
    }

    /// Has the primitive printed over its text at the next save.
    pub fn outdate_text(&mut self, id: PrimitiveId) {
        if let Some(primitive) = self.primitives.get_mut(id.0) {
            outdate_text(primitive);
        }
    }

    /// Its entity stays, even if it is now empty.
    pub fn remove_primitive(&mut self, id: PrimitiveId) {
        let Some(primitive) = self.primitives.remove(id.0) else { return };
        if primitive.owner != self.world
            && let Some(entity) = self.entities.get_mut(primitive.owner.0)
            && let Ok(index) = entity.children.binary_search(&id)
        {
            Arc::make_mut(&mut entity.children).remove(index);
        }
    }

    /// Makes it the last primitive of another entity, with its text. It gets a new id.
    pub fn move_primitive(&mut self, id: PrimitiveId, owner: EntityId) -> PrimitiveId {
        let mut primitive = self[id].clone();
        if primitive.owner == owner {
            return id;
        }
        if self.file_origin(primitive.owner) != self.file_origin(owner) {
            outdate_text(&mut primitive);
        }
        self.remove_primitive(id);
        self.push_primitive(Arc::new(Primitive { owner, ..primitive }))
    }
}

pub(crate) fn projection_kind(dialect: Dialect) -> ProjectionKind {
    match dialect.face_syntax() {
        FaceSyntax::Legacy => ProjectionKind::Legacy,
        FaceSyntax::Valve => ProjectionKind::Valve,
        FaceSyntax::BrushDef | FaceSyntax::BrushDef3 => ProjectionKind::Matrix,
    }
}

fn outdate_text(primitive: &mut Primitive) {
    if let Some(source) = &mut primitive.source {
        source.is_current = false;
    }
}

pub(crate) fn new_header(dialect: Dialect, game_name: Option<&str>, line_end: &str) -> String {
    match (dialect.version(), dialect.header_format().zip(game_name)) {
        (Some(version), _) => format!("Version {version}{line_end}"),
        (None, Some((format, game))) => {
            format!("// Game: {game}{line_end}// Format: {format}{line_end}")
        }
        (None, None) => String::new(),
    }
}

impl Index<EntityId> for Document {
    type Output = Entity;

    fn index(&self, id: EntityId) -> &Entity {
        self.entity(id).expect("the entity is in this revision")
    }
}

impl Index<PrimitiveId> for Document {
    type Output = Primitive;

    fn index(&self, id: PrimitiveId) -> &Primitive {
        self.primitive(id).expect("the primitive is in this revision")
    }
}
