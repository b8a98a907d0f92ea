//! The maps that come with Jamb.

/// A manor hall with one door of each kind, in Quake III format. It needs only the built-in textures.
pub const MANOR: &str = include_str!("../builtin/samples/manor.map");
