//! A map as a value: its objects, the edits on them, history, and loading and saving that keep
//! untouched text. This crate knows no screen and no simulation.

mod document;
mod entity;
mod history;
mod load;
mod primitive;
mod selection;
mod source;
mod syntax;
mod table;
mod write;

pub use document::{Changes, Document};
pub use entity::{Entity, InvalidText, Property, format_number, format_vector};
pub use history::{History, State};
pub use load::LoadError;
pub use primitive::{Broken, Primitive, Shape};
pub use selection::{FaceId, Selection};
pub use table::{EntityId, ObjectId, PrimitiveId};
