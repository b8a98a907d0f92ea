//! `NAME.darkradiant`, in which DarkRadiant keeps a map's layers, selection groups and selection
//! sets. It finds their members by position, so it must be written again whenever the map is.

mod read;
mod records;
mod write;

pub use self::records::{
    Catalog, Contents, DEFAULT_LAYER, InfoFile, Layer, Membership, Node, Position,
};
pub use self::write::Blocks;

pub const EXTENSION: &str = "darkradiant";
/// Several times what the largest map needs.
pub const MAX_FILE_BYTES: u64 = 256 << 20;
