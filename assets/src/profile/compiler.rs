//! What a game's compiler accepts, and how it looks for leaks: the `[compiler]` table of a profile.

use serde::Deserialize;

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CompilerRules {
    /// Whether a brush has the contents of its first face, and not those of all its faces together.
    pub first_face_decides: bool,
    /// Whether a brush's first face has no say in whether it seals, as in Doom 3's dmap.
    pub first_face_ignored: bool,
    /// For a compiler that tells what a brush is by the names of its textures alone.
    pub names: Option<ContentNames>,
    /// Whether solid detail and `func_detail` keep the void out.
    pub detail_seals: bool,
    /// Classes whose brushes seal only if they are sky.
    pub sky_sealing_classes: Vec<String>,
    /// A key that keeps the brushes of a `func_group` or `func_detail` from sealing.
    pub no_seal_key: Option<String>,
    /// A key that the world must have before a `func_group` is a part of it.
    pub merge_groups_key: Option<String>,
    pub group_origin: GroupOrigin,
    /// Starts the keys of the world that name classes to leave out of the map.
    pub remove_classes_key: Option<String>,
    pub flood_from: FloodFrom,
    pub flood_start: FloodStart,
    pub flood_exemptions: Vec<FloodExemption>,
    /// Classes that never start the search for leaks.
    pub unflooded_classes: Vec<String>,
    /// A key that exempts its entity from that search, unless it is 0.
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
    /// Every entity with an `origin` key or an origin brush.
    Origins,
    /// Those of them whose origin is anywhere but at 0 0 0.
    PlacedOrigins,
}

/// Where the search for leaks starts, by an entity's origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FloodStart {
    #[default]
    AUnitUp,
    Origin,
    /// As [`Self::Origin`], but one that lies on a wall counts as inside the wall.
    OriginOffWalls,
}

/// Texture names, in any letter case. One that is in no list is solid.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ContentNames {
    /// Whole names that let the void through.
    pub open: Vec<String>,
    /// The starts of more such names.
    pub open_prefixes: Vec<String>,
    /// The starts of names that make a brush seal, whatever its other faces are.
    pub solid_prefixes: Vec<String>,
    pub sky_prefixes: Vec<String>,
}

/// What the `origin` key of a `func_group` does to its brushes, as Jamb draws them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GroupOrigin {
    #[default]
    Ignored,
    Added,
    Subtracted,
}

/// A key that keeps an entity from starting the search for leaks.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FloodExemption {
    /// Without one, any class.
    pub class: Option<String>,
    pub key: String,
    #[serde(default)]
    pub when: ExemptValue,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ExemptValue {
    #[default]
    Any,
    NotZero,
    FogMaterial,
}

impl ContentNames {
    pub fn is_open(&self, name: &str) -> bool {
        self.open.iter().any(|open| open.eq_ignore_ascii_case(name))
            || has_prefix(name, &self.open_prefixes)
    }

    pub fn forces_solid(&self, name: &str) -> bool {
        has_prefix(name, &self.solid_prefixes)
    }

    pub fn is_sky(&self, name: &str) -> bool {
        has_prefix(name, &self.sky_prefixes)
    }
}

fn has_prefix(name: &str, prefixes: &[String]) -> bool {
    prefixes
        .iter()
        .any(|it| name.get(..it.len()).is_some_and(|start| start.eq_ignore_ascii_case(it)))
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
