//! Commands: the names under which menus, the palette, keys and `jamb edit` reach actions.

mod arguments;
mod definition;

pub use arguments::{Arguments, parse_number, quote, split_words};
pub use definition::{About, Command, Scope};
pub(crate) use definition::{FeatureCommand, ToolCommand, tool_command};
