//! The types of the script language.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Void,
    Float,
    Vector,
    Text,
    Boolean,
    Entity,
    /// An index into the program's object types.
    Object(u32),
    /// The result of an event with no known signature, which fits anywhere.
    Unknown,
}

impl Type {
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Void => "void",
            Self::Float => "float",
            Self::Vector => "vector",
            Self::Text => "string",
            Self::Boolean => "boolean",
            Self::Entity => "entity",
            Self::Object(_) => "object",
            Self::Unknown => "unknown",
        }
    }

    pub(crate) fn is_entity(self) -> bool {
        matches!(self, Self::Entity | Self::Object(_))
    }
}
