//! An entity: ordered keys and values.

use std::sync::Arc;

use glam::DVec3;
use jamb_assets::profile::{KeyChange, read_number, read_vector};
use jamb_formats::darkradiant::Membership;
use jamb_formats::map::Number;
use jamb_formats::text::is_kept_byte;
use jamb_geometry::tolerance::tidy;

use crate::PrimitiveId;
use crate::source::{EntitySource, PropertySource};

#[derive(Clone, Debug, Default)]
pub struct Entity {
    pub(crate) properties: Vec<Property>,
    /// In file order. Not kept for the world, where each new brush would copy the whole list.
    pub(crate) children: Arc<Vec<PrimitiveId>>,
    /// Which of a repeated key this game reads.
    pub(crate) last_key_wins: bool,
    pub(crate) source: Option<EntitySource>,
    /// For a point entity, its layer in NetRadiant-custom. `None` until it is in a map.
    pub(crate) radiant_layer: Option<u32>,
    /// Its layers, groups and sets in DarkRadiant.
    pub(crate) membership: Option<Arc<Membership>>,
}

/// Backslashes are kept as they are written.
#[derive(Clone, Debug)]
pub struct Property {
    key: String,
    value: String,
    pub(crate) source: Option<PropertySource>,
}

/// Text that a map file cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidText {
    #[error("a key or value cannot hold a double quote: the game would end the text there")]
    Quote,
    #[error("a key or value cannot hold a line break or other control character")]
    ControlCharacter,
    #[error("a key needs a name")]
    EmptyKey,
    #[error("this text came from bytes that are not UTF-8: save its file as UTF-8")]
    Unreadable,
    #[error(
        "this text has bytes of an 8-bit character set, which cannot mix with UTF-8: type all of it again"
    )]
    TwoCharacterSets,
}

impl InvalidText {
    pub fn check(text: &str) -> Result<(), Self> {
        if text.contains('"') {
            Err(Self::Quote)
        } else if text.contains(|character: char| character < ' ' && character != '\t') {
            Err(Self::ControlCharacter)
        } else {
            Ok(())
        }
    }

    /// What the `old` text held already is let through, so that the rest of it can be edited.
    fn check_change(old: &str, new: &str) -> Result<(), Self> {
        Self::check(new)?;
        if new.is_ascii() {
            return Ok(());
        }
        let is_added = |character: char| !character.is_ascii() && !old.contains(character);
        let is_mixed = |text: &str| {
            text.contains(is_kept_byte)
                && text.contains(|it: char| !it.is_ascii() && !is_kept_byte(it))
        };
        if new.contains(char::REPLACEMENT_CHARACTER) && is_added(char::REPLACEMENT_CHARACTER) {
            Err(Self::Unreadable)
        } else if is_mixed(new) && (new.contains(is_added) || !is_mixed(old)) {
            Err(Self::TwoCharacterSets)
        } else {
            Ok(())
        }
    }

    fn check_key(key: &str) -> Result<(), Self> {
        if key.trim().is_empty() { Err(Self::EmptyKey) } else { Self::check_change("", key) }
    }
}

impl Property {
    pub(crate) fn new(key: &str, value: &str, source: Option<PropertySource>) -> Self {
        Self { key: key.to_owned(), value: value.to_owned(), source }
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn value(&self) -> &str {
        &self.value
    }

    pub(crate) fn follows(&self) -> Option<PrimitiveId> {
        self.source.as_ref()?.follows
    }
}

impl Entity {
    pub fn new(class: &str) -> Result<Self, InvalidText> {
        let mut entity = Self::default();
        entity.set("classname", class)?;
        Ok(entity)
    }

    /// The same keys as a new entity: no primitives, and no tie to this one's text.
    pub fn copy(&self) -> Self {
        let properties = self.properties.iter().map(|it| Property::new(&it.key, &it.value, None));
        Self {
            properties: properties.collect(),
            last_key_wins: self.last_key_wins,
            radiant_layer: self.radiant_layer,
            membership: self.membership.clone(),
            ..Self::default()
        }
    }

    /// All of them in file order, repeated keys included.
    pub fn properties(&self) -> &[Property] {
        &self.properties
    }

    /// The index of the pair that the game reads for `key`, whose case does not matter.
    pub fn position(&self, key: &str) -> Option<usize> {
        let is_match = |property: &Property| property.key.eq_ignore_ascii_case(key);
        let mut properties = self.properties.iter();
        if self.last_key_wins {
            properties.rposition(is_match)
        } else {
            properties.position(is_match)
        }
    }

    /// The value that the game reads. An empty one counts as absent, since compilers drop it.
    pub fn get(&self, key: &str) -> Option<&str> {
        Some(self.properties[self.position(key)?].value()).filter(|value| !value.is_empty())
    }

    /// [`Self::get`] as the look-up function that a profile's mover classes take.
    pub fn keys<'a>(&'a self) -> impl Fn(&str) -> Option<&'a str> {
        |key| self.get(key)
    }

    pub fn class(&self) -> &str {
        self.get("classname").unwrap_or_default()
    }

    /// As the game reads it: junk is 0.
    pub fn number(&self, key: &str) -> Option<f64> {
        self.get(key).map(read_number)
    }

    pub fn vector(&self, key: &str) -> Option<DVec3> {
        self.get(key).map(read_vector)
    }

    /// The `origin` key, or zero without one.
    pub fn origin(&self) -> DVec3 {
        self.vector("origin").unwrap_or_default()
    }

    pub fn spawnflags(&self) -> u32 {
        self.number("spawnflags").map_or(0, |number| number as i64 as u32)
    }

    /// The key goes when no bit is left, and keeps its spelling when none changes.
    pub fn set_spawnflags(&mut self, bits: u32) {
        match bits {
            _ if bits == self.spawnflags() => {}
            0 => self.remove("spawnflags"),
            _ => self.set("spawnflags", &bits.to_string()).expect("plain text"),
        }
    }

    /// Layers and groups: the compiler moves their brushes into the world.
    pub fn is_group(&self) -> bool {
        self.class().eq_ignore_ascii_case("func_group")
    }

    /// Every game's light classes start with that word.
    pub fn is_light(&self) -> bool {
        self.has_class_starting("light")
    }

    pub fn has_class_starting(&self, start: &str) -> bool {
        self.class().get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start))
    }

    /// The line of its opening brace when the file was opened.
    pub fn line(&self) -> Option<usize> {
        self.source.as_ref().map(|source| source.line as usize)
    }

    /// Changes the pair that the game reads, or adds one.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), InvalidText> {
        if let Some(index) = self.position(key) {
            return self.set_value_at(index, value);
        }
        self.add(key, value)
    }

    /// Adds a pair without looking for the key, which the entity must not have.
    pub(crate) fn add(&mut self, key: &str, value: &str) -> Result<(), InvalidText> {
        InvalidText::check_key(key)?;
        InvalidText::check_change("", value)?;
        // Before any primitive: some editors drop a later key, and Doom 3 needs `origin` first.
        let index = self.properties.partition_point(|property| property.follows().is_none());
        self.properties.insert(index, Property::new(key, value, None));
        Ok(())
    }

    pub fn set_value_at(&mut self, index: usize, value: &str) -> Result<(), InvalidText> {
        InvalidText::check_change(&self.properties[index].value, value)?;
        value.clone_into(&mut self.properties[index].value);
        Ok(())
    }

    pub fn set_key_at(&mut self, index: usize, key: &str) -> Result<(), InvalidText> {
        InvalidText::check_key(key)?;
        key.clone_into(&mut self.properties[index].key);
        Ok(())
    }

    /// Leaves the text alone when it already says this vector.
    pub fn set_vector(&mut self, key: &str, vector: DVec3) -> Result<(), InvalidText> {
        if self.vector(key) == Some(vector) {
            Ok(())
        } else {
            self.set(key, &format_vector(vector))
        }
    }

    /// Removes every pair with this key.
    pub fn remove(&mut self, key: &str) {
        self.properties.retain(|property| !property.key.eq_ignore_ascii_case(key));
    }

    pub fn remove_at(&mut self, index: usize) {
        self.properties.remove(index);
    }

    pub fn apply(&mut self, changes: &[KeyChange]) -> Result<(), InvalidText> {
        for KeyChange { key, value } in changes {
            match value {
                Some(value) => self.set(key, value)?,
                None => self.remove(key),
            }
        }
        Ok(())
    }

    pub fn has_same_keys(&self, other: &Self) -> bool {
        self.properties
            .iter()
            .map(|it| (it.key(), it.value()))
            .eq(other.properties.iter().map(|it| (it.key(), it.value())))
    }
}

/// A number as a key's value.
pub fn format_number(number: f64) -> String {
    Number(tidy(number)).to_string()
}

pub fn format_vector(vector: DVec3) -> String {
    vector.to_array().map(format_number).join(" ")
}
