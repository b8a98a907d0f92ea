//! The entity classes of one game: built-in files, then the game's, then the user's.

pub use jamb_formats::defs::{Choice, ClassKind, EntityClass, Flag, Key, KeyType, Place, Warning};

/// A set of entity classes, and what was wrong with the files that declared them.
#[derive(Clone, Debug, Default)]
pub struct Definitions {
    /// Sorted by lower-case name.
    classes: Vec<EntityClass>,
    warnings: Vec<Warning>,
}

impl Definitions {
    /// The class of that name, ignoring case.
    pub fn class(&self, name: &str) -> Option<&EntityClass> {
        fn folded(name: &str) -> impl Iterator<Item = u8> {
            name.bytes().map(|byte| byte.to_ascii_lowercase())
        }
        let found = self.classes.binary_search_by(|class| folded(&class.name).cmp(folded(name)));
        found.ok().map(|index| &self.classes[index])
    }

    /// Every class, sorted by name.
    pub fn classes(&self) -> &[EntityClass] {
        &self.classes
    }

    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}
