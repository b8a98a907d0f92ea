//! Entities, their keys and the links between them.

pub mod bind;
pub mod create;
pub mod handles;
pub mod keys;
pub mod link;
pub(crate) mod model_handles;
pub mod script_names;
