//! The maps that come with Jamb.

/// A manor hall with one door of each kind, in Quake III format. It needs only the built-in textures.
pub const MANOR: &str = include_str!("../builtin/samples/manor.map");

/// A bank vault whose door is worked by [`VAULT_SCRIPT`], in Doom 3 format.
pub const VAULT: &str = include_str!("../builtin/samples/vault.map");

/// The same-name script of [`VAULT`].
pub const VAULT_SCRIPT: &str = include_str!("../builtin/samples/vault.script");
