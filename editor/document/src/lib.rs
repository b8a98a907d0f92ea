//! A map as a value: its objects, the edits on them, history, and loading and saving that keep
//! untouched text. This crate knows no screen and no simulation.

pub mod assembly;
mod container;
mod convert;
pub mod darkradiant;
mod document;
pub mod edit;
mod entity;
pub mod export;
mod game_format;
pub mod hierarchy;
mod history;
pub mod imported_pivot;
mod index;
pub mod links;
mod load;
pub mod models;
mod name_index;
pub mod needs;
pub mod objects;
pub mod orientation;
mod primitive;
mod radiant_layers;
mod refusal;
pub mod search;
mod selection;
mod source;
pub mod surfaces;
mod syntax;
mod table;
pub mod values;
mod visibility;
pub mod wads;
mod write;

pub use convert::Conversion;
pub use document::{Changes, Document};
pub use entity::{Entity, InvalidText, Property, format_number, format_vector};
pub use history::{History, State};
pub use index::{Hit, ObjectIndex};
pub use load::LoadError;
pub use primitive::{Broken, Primitive, Shape};
pub use selection::{FaceId, Selection};
pub use source::Flaw;
pub use table::{EntityId, ObjectId, PrimitiveId};
pub use visibility::{Filter, Visibility};
