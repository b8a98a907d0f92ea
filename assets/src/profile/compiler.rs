//! What a game's compiler accepts, and how it looks for leaks: the `[compiler]` table of a profile.

use serde::Deserialize;

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CompilerRules {
    /// Whether a brush has the contents of its first face, and not those of all its faces together.
    pub first_face_decides: bool,
    /// Whether solid detail keeps the void out, as in Quake II.
    pub detail_seals: bool,
    pub flood_from: FloodFrom,
    /// Classes that never start the search for leaks.
    pub unflooded_classes: Vec<String>,
    /// A key that exempts its entity from that search.
    pub no_flood_key: Option<String>,
    /// A key of the world that lets a leaking map compile.
    pub ignore_leaks_key: Option<String>,
    /// Whether a map with no entity in open space counts as leaking.
    pub needs_open_entity: bool,
    /// Classes that the compiler uses up, so that they take no place in the game.
    pub compiled_away: Vec<String>,
    /// False where newer compilers and engines have raised the limits and the world's size.
    pub is_strict: bool,
    pub limits: Limits,
}

/// The entities from which the compiler tries to reach the void.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FloodFrom {
    /// Every entity without brushes. One with no `origin` stands at 0 0 0.
    #[default]
    PointEntities,
    /// Those of them that stand anywhere but at 0 0 0.
    PlacedPointEntities,
    /// Every entity with an `origin` key, with or without brushes.
    Origins,
}

/// The most that is allowed of each. `None` is no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    pub entities: Option<usize>,
    pub brush_entities: Option<usize>,
    pub brushes: Option<usize>,
    pub fog_brushes: Option<usize>,
    pub keys_per_entity: Option<usize>,
    pub bytes_per_entity: Option<usize>,
    pub key_bytes: Option<usize>,
    pub value_bytes: Option<usize>,
    /// Counted with the texture prefix.
    pub material_name_bytes: Option<usize>,
    pub faces_per_brush: Option<usize>,
    /// Control points along one side.
    pub patch_side: Option<usize>,
}

impl CompilerRules {
    pub fn compiles_away(&self, class: &str) -> bool {
        self.compiled_away.iter().any(|known| known.eq_ignore_ascii_case(class))
    }
}
