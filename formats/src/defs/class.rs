//! An entity class as an inspector needs it, whichever format declared it.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::model_rule::ModelRule;

/// What a definition file says about one `classname`, with inheritance resolved.
#[derive(Clone, Debug, PartialEq)]
pub struct EntityClass {
    pub name: String,
    pub kind: ClassKind,
    /// Red, green and blue, from 0 to 1.
    pub color: [f32; 3],
    /// The lowest and highest corner of a point entity's box, about its origin.
    pub bounds: [[f64; 3]; 2],
    /// The description, without the lines that became keys and flags.
    pub help: String,
    /// The class's own keys in file order, then the inherited ones.
    pub keys: Vec<Key>,
    /// The named bits of `spawnflags`, lowest first.
    pub flags: Vec<Flag>,
    /// The model to draw when the entity names none itself, as a game path.
    pub model: Option<String>,
    /// The Doom 3 skin to draw it in when the entity names none itself.
    pub skin: Option<String>,
    /// Choose a model from an entity's keys. The first that applies beats `model` and the
    /// entity's own key; the class's own come before the inherited ones.
    pub model_rules: Vec<ModelRule>,
    /// Keys and values that a newly made entity gets.
    pub initial_keys: Vec<(String, String)>,
    /// What an entityDef and its ancestors give an entity that the map does not, by lower-case key.
    pub values: Arc<BTreeMap<String, String>>,
    /// What it inherits from, nearest first, and then the parents that no file declares.
    pub ancestors: Vec<String>,
    /// True when menus should not offer the class.
    pub is_hidden: bool,
    pub declared_at: Place,
}

impl EntityClass {
    /// The documented key of that name, ignoring case.
    pub fn key(&self, name: &str) -> Option<&Key> {
        self.keys.iter().find(|key| key.name.eq_ignore_ascii_case(name))
    }

    /// The flag of that name, ignoring case.
    pub fn flag(&self, name: &str) -> Option<&Flag> {
        self.flags.iter().find(|flag| flag.name.eq_ignore_ascii_case(name))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassKind {
    /// Placed at an `origin`.
    Point,
    /// Made from brushes and patches.
    Brush,
}

impl ClassKind {
    /// The word for it in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Point => "point",
            Self::Brush => "brush",
        }
    }
}

/// A documented key.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Key {
    pub name: String,
    /// A short title; the name itself where the file gives none.
    pub label: String,
    pub key_type: KeyType,
    /// Documented defaults are often wrong: show this as a hint and never write it into a map.
    pub default: Option<String>,
    pub help: String,
    /// The values of a [`KeyType::Choice`]. A map may still hold any other.
    pub choices: Vec<Choice>,
}

/// What a key's value holds, which decides its widget.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KeyType {
    #[default]
    Text,
    Integer,
    Number,
    /// 0 or 1.
    Boolean,
    /// Three numbers.
    Vector,
    /// A yaw in degrees.
    Angle,
    /// A yaw in degrees, or -1 for up and -2 for down.
    Direction,
    /// Pitch, yaw and roll in degrees.
    Angles,
    /// Red, green and blue from 0 to 1.
    Color,
    /// Red, green and blue from 0 to 255. A brightness may follow.
    Color255,
    Choice,
    /// The name of other entities.
    Target,
    /// The name by which others find this entity.
    TargetName,
    Model,
    Sound,
    Material,
}

impl KeyType {
    /// The word for it in reports and in a QUAKED `key (type) :` line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Integer => "integer",
            Self::Number => "number",
            Self::Boolean => "boolean",
            Self::Vector => "vector",
            Self::Angle => "angle",
            Self::Direction => "direction",
            Self::Angles => "angles",
            Self::Color => "color",
            Self::Color255 => "color255",
            Self::Choice => "choice",
            Self::Target => "target",
            Self::TargetName => "targetname",
            Self::Model => "model",
            Self::Sound => "sound",
            Self::Material => "material",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub value: String,
    pub label: String,
}

/// A named check box of `spawnflags`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Flag {
    pub name: String,
    pub mask: u32,
    pub help: String,
    /// True when the file asks for new entities to have it ticked.
    pub is_on_by_default: bool,
}

/// A line of a definition file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub file: String,
    /// Counts from 1.
    pub line: usize,
}

/// Something in a definition file that was skipped or read with a guess.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub place: Place,
    pub message: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}: {}", self.place.file, self.place.line, self.message)
    }
}
