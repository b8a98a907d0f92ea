//! Entity definitions: QUAKED comments, Radiant XML, FGD and Doom 3 entityDef.

mod class;

pub use class::{Choice, ClassKind, EntityClass, Flag, Key, KeyType, Place, Warning};
