//! Finding objects by class, key, value and material.
//!
//! A query is words that must all match, whatever their case. A plain word may be part of any of
//! the four; `class:`, `key:`, `value:` or `material:` before it narrows that, and `KEY=VALUE`
//! asks for that key with the text in its value.

use std::collections::HashMap;

use jamb_geometry::MaterialName;

use crate::hierarchy::{self, NAME_KEY, is_editor_key};
use crate::{Document, Entity, ObjectId, Primitive};

enum Field {
    Any,
    Class,
    Key,
    Value,
    Material,
    ValueOf(String),
}

struct Term {
    field: Field,
    text: String,
    /// A map has few materials on many faces.
    materials: HashMap<MaterialName, bool>,
}

/// Whether `part` is in `text`, whatever the case of either.
pub fn mentions(text: &str, part: &str) -> bool {
    let is_part = |window: &[u8]| window.eq_ignore_ascii_case(part.as_bytes());
    part.is_empty() || text.as_bytes().windows(part.len()).any(is_part)
}

impl Term {
    fn parse(word: &str) -> Self {
        let (field, text) = match (word.split_once(':'), word.split_once('=')) {
            (Some(("class", text)), _) => (Field::Class, text),
            (Some(("key", text)), _) => (Field::Key, text),
            (Some(("value", text)), _) => (Field::Value, text),
            (Some(("material", text)), _) => (Field::Material, text),
            (_, Some((key, text))) => (Field::ValueOf(key.to_owned()), text),
            _ => (Field::Any, word),
        };
        Self { field, text: text.to_owned(), materials: HashMap::new() }
    }

    fn matches_keys(&self, entity: &Entity) -> bool {
        let has = |text: &str| mentions(text, &self.text);
        let mut pairs = entity.properties().iter().filter(|it| !is_editor_key(it.key()));
        match &self.field {
            // Its keys are a record, and only its name is the mapper's.
            Field::Any if hierarchy::kind(entity).is_some() => {
                entity.get(NAME_KEY).is_some_and(has)
            }
            Field::Any => {
                pairs.any(|it| has(it.value()) || (it.key() != "classname" && has(it.key())))
            }
            Field::Class => has(entity.class()),
            Field::Key => pairs.any(|it| has(it.key())),
            Field::Value => pairs.any(|it| has(it.value())),
            Field::Material => false,
            Field::ValueOf(key) => entity.get(key).is_some_and(has),
        }
    }

    fn matches_materials(&mut self, primitive: &Primitive) -> bool {
        matches!(self.field, Field::Any | Field::Material)
            && primitive.shape().materials().any(|name| {
                *self.materials.entry(name).or_insert_with(|| mentions(&name, &self.text))
            })
    }
}

/// In file order: the entities whose keys match every word, and the primitives whose materials
/// match the words that their entity does not.
pub fn find(document: &Document, query: &str) -> Vec<ObjectId> {
    let mut terms: Vec<_> = query.split_whitespace().map(Term::parse).collect();
    let mut found = Vec::new();
    for (id, entity) in document.entities() {
        let mut unmet: Vec<_> = terms.iter_mut().filter(|it| !it.matches_keys(entity)).collect();
        if unmet.is_empty() {
            found.push(id.into());
        } else if unmet.iter().all(|it| matches!(it.field, Field::Any | Field::Material)) {
            let matching = document.primitives_of(id).filter(|(_, primitive)| {
                unmet.iter_mut().all(|it| it.matches_materials(primitive))
            });
            found.extend(matching.map(|(id, _)| ObjectId::from(id)));
        }
    }
    found
}
