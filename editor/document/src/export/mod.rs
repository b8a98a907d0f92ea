//! The map as a compiler should get it: one syntax, plain bytes, and nothing that only an editor
//! reads. The map itself is never changed.

mod region;
mod wads;

use std::collections::HashMap;
use std::sync::Arc;

use jamb_assets::Game;
use jamb_formats::map::Dialect;
use jamb_formats::text::Encoding;
pub use region::Region;

use crate::edit::Outcome;
use crate::objects::Extent;
use crate::{Conversion, Document, Entity, EntityId, ObjectId, PrimitiveId, Selection, hierarchy};

/// DarkRadiant keeps its camera in the world under keys that start so.
const DARKRADIANT_KEYS: &str = "editor_dr";

/// How much of the map to write.
#[derive(Clone, Debug, Default)]
pub enum Part {
    #[default]
    Whole,
    Selection(Selection),
    Region(Region),
}

pub struct Export {
    /// Its objects have the ids that they have in the map, but for those in `moved`.
    pub document: Document,
    /// What was lost or added, as sentences for the mapper.
    pub notes: Vec<String>,
    /// The map's id for each primitive that was added (`None`) or given to the world.
    moved: HashMap<PrimitiveId, Option<PrimitiveId>>,
    added_start: Option<EntityId>,
}

impl Export {
    /// Without `dialect`, the map keeps its own.
    pub fn new(
        map: &Document,
        game: &Game,
        part: &Part,
        dialect: Option<Dialect>,
    ) -> Outcome<Self> {
        let mut export = Self {
            document: without_omitted(map),
            notes: Vec::new(),
            moved: HashMap::new(),
            added_start: None,
        };
        match part {
            Part::Whole => {}
            Part::Selection(selection) => {
                let extent = Extent::of(map, game, selection);
                export.keep(|id| match id {
                    ObjectId::Entity(id) => extent.entities.contains(&id),
                    ObjectId::Primitive(id) => extent.primitives.contains(&id),
                });
                if export.document.primitive_count() == 0 && !export.has_point_entity() {
                    return Err("nothing that can be exported is selected".into());
                }
            }
            Part::Region(region) => region.cut(&mut export, game)?,
        }
        export.convert(game, dialect.unwrap_or(map.dialect()))?;
        export.dissolve_containers()?;
        export.notes.extend(wads::name_for_compiler(&mut export.document, game)?);
        let file = Arc::make_mut(&mut export.document.file);
        file.encoding = Encoding::default();
        Ok(export)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.document.to_bytes();
        // To a compiler a comment runs to the next line feed.
        if self.document.file.line_end == "\r" {
            bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
        }
        bytes
    }

    /// What to tell the mapper before a map with no light entity is compiled.
    pub fn darkness_warning(&self) -> Option<&'static str> {
        (!self.document.entities().any(|(_, entity)| entity.is_light())).then_some(
            "The map has no lights. It will be dark, unless its sky, a surface or an ambient key lights it.",
        )
    }

    /// The object of the map that a compiler means by these numbers.
    pub fn object(&self, entity: usize, brush: Option<usize>) -> Option<ObjectId> {
        let (owner, _) = self.document.entities().nth(entity)?;
        match brush.and_then(|brush| self.document.primitives_of(owner).nth(brush)) {
            Some((id, _)) => self.moved.get(&id).copied().unwrap_or(Some(id)).map(Into::into),
            None => (Some(owner) != self.added_start).then_some(owner.into()),
        }
    }

    fn has_point_entity(&self) -> bool {
        self.document.entities().any(|(id, _)| self.document.is_point_entity(id))
    }

    /// Asks about each primitive and point entity. A brush entity goes with its last primitive.
    fn keep(&mut self, is_kept: impl Fn(ObjectId) -> bool) {
        let before = self.document.clone();
        for (id, _) in before.primitives().filter(|&(id, _)| !is_kept(id.into())) {
            self.document.remove_primitive(id);
        }
        for (id, _) in before.entities() {
            if self.document.is_point_entity(id)
                && !(before.is_point_entity(id) && is_kept(id.into()))
            {
                self.document.remove_entity(id);
            }
        }
    }

    fn convert(&mut self, game: &Game, dialect: Dialect) -> Outcome {
        let before = self.document.clone();
        let (converted, losses) = before.converted(game, dialect)?;
        self.document = converted;
        self.notes.extend(losses);
        if dialect.is_idtech4() != before.dialect().is_idtech4() {
            let note = "entity keys are left as they are; id Tech 4 names and pivots entities in its own way";
            self.notes.push(note.into());
        }
        let (mixed, mut conversion) =
            (self.document.clone(), Conversion::new(game, dialect, dialect));
        for (id, primitive) in mixed.primitives().filter(|(_, it)| !mixed.fits_dialect(it.shape()))
        {
            if let Some(shape) = conversion.shape(primitive.shape()) {
                self.document.set_shape(id, shape);
            }
        }
        self.notes.extend(conversion.losses());
        let unread = mixed.primitives().filter(|(_, it)| it.broken().is_some()).count();
        if unread > 0 {
            self.notes
                .push(format!("invalid or unknown primitives, written as they are: {unread}"));
        }
        Ok(())
    }

    /// Layers and groups become plain `func_group`s, which compilers merge with the world. id Tech 4's
    /// does not, so there it is done here.
    fn dissolve_containers(&mut self) -> Outcome {
        let before = self.document.clone();
        for (id, entity) in before.entities() {
            let is_container = hierarchy::kind(entity).is_some() && id != before.world();
            if is_container && before.dialect().is_idtech4() {
                for (member, _) in before.primitives_of(id) {
                    let moved = self.document.move_primitive(member, before.world());
                    self.moved.insert(moved, Some(member));
                }
            }
            if entity.is_group() && self.document.primitives_of(id).next().is_none() {
                self.document.remove_entity(id);
            }
            self.document.update_entity(id, drop_editor_keys)?;
        }
        Ok(())
    }
}

fn drop_editor_keys(entity: &mut Entity) -> Outcome {
    entity.properties.retain(|property| {
        !hierarchy::is_editor_key(property.key()) && !property.key().starts_with(DARKRADIANT_KEYS)
    });
    Ok(())
}

/// The map without the layers that are omitted from export. What stays keeps its id.
pub fn without_omitted(map: &Document) -> Document {
    let mut document = map.clone();
    let is_omitted = |id: EntityId| hierarchy::is_omitted(map, id.into());
    if hierarchy::layers(map).into_iter().any(is_omitted) {
        for (id, _) in map.entities().filter(|&(id, _)| is_omitted(id)) {
            if id == map.world() {
                map.primitives_of(id).for_each(|(id, _)| document.remove_primitive(id));
            }
            document.remove_entity(id);
        }
    }
    document
}
