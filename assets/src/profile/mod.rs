//! Game profiles: all that Jamb knows about a game or mod, read from one TOML file.

mod assembly;
mod body;
mod built_in;
mod compiler;
mod entities;
mod filters;
mod game_config;
mod keys;
mod lineage;
mod links;
mod load;
mod mover;
mod overbright;
mod pivot;
mod project;
mod recognise;
mod rules;
mod server;
mod sounds;
mod swing;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use jamb_formats::map::Dialect;
use serde::{Deserialize, Deserializer};

pub use self::assembly::DoorAssembly;
pub use self::body::{Body, BodyInUnits};
pub use self::compiler::{
    CompilerRules, ContentNames, ExemptValue, FloodExemption, FloodFrom, FloodStart, GroupOrigin,
    Limits,
};
pub use self::entities::{
    AngleMeaning, AngleSpelling, AxisRule, AxisSwitch, EntityRules, KeyMeaning, Need,
};
pub(crate) use self::entities::{matches, rank};
pub use self::filters::FilterRule;
pub use self::game_config::ConfigSource;
pub use self::keys::{KeyChange, axes_of_angles, read_number, read_vector, spawn_angles};
pub use self::lineage::ClassRules;
pub use self::links::Links;
pub use self::load::ProfileError;
pub use self::mover::{
    AngleKeys, AnglesKey, AxisKey, Effect, Flag, MoverClass, MoverKind, NumberKey, Switch,
};
pub use self::overbright::Overbright;
pub use self::pivot::Pivot;
pub use self::project::PROJECT_PROFILE;
pub use self::rules::*;
pub use self::server::{PlayerSize, ServerRules, UseKey, UseKeyReach};
pub use self::sounds::{ClassSounds, SoundChoice};
pub use self::swing::{Swing, SwingRefusal, euler_axes};
use crate::build::BuildSetup;
use crate::layout::AssetLayout;

/// A game or mod.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    /// As `--game` takes it.
    pub name: String,
    pub title: String,
    /// The whole path of its file, unless it is built in.
    #[serde(skip)]
    pub file: Option<PathBuf>,
    /// The files of the profiles that it extends, but for the built-in ones.
    #[serde(skip)]
    pub extended_files: Vec<PathBuf>,
    /// The `GameConfig.cfg` that it is, or extends.
    #[serde(skip)]
    pub config: Option<Arc<ConfigSource>>,
    /// The dialect of a new map.
    #[serde(deserialize_with = "dialect_by_name")]
    pub dialect: Dialect,
    /// What TrenchBroom calls the game in a map's `// Game:` line. Inherited only from a
    /// `GameConfig.cfg`.
    #[serde(default)]
    pub header_names: Vec<String>,
    pub engine: Engine,
    /// False for a game whose importer reads the map itself, which then needs no seal and no build.
    #[serde(default = "is_usually_compiled")]
    pub has_compiler: bool,
    /// For a game whose own movement Jamb does not know. Its doors' motion is then Jamb's too.
    pub body: Option<Body>,
    /// The world reaches this far from 0 along each axis.
    pub world_half_size: f64,
    pub default_material: String,
    pub default_texture_scale: f64,
    #[serde(default = "units_of_an_inch")]
    pub units_per_metre: f64,
    pub tool_materials: ToolMaterials,
    #[serde(default)]
    pub door_materials: DoorMaterials,
    /// Bits of `spawnflags` that keep any entity out of a skill level or a mode of play.
    #[serde(default)]
    pub spawn_filter_flags: u32,
    /// The contents bit that makes an origin brush, in games where its material does not.
    pub origin_contents: Option<u32>,
    /// The contents bits that make a current towards +X, +Y, -X, -Y, up and down.
    pub current_contents: Option<[u32; 6]>,
    #[serde(default)]
    pub face_flags: FaceFlagNames,
    /// Classes that place a player, the preferred one first.
    pub player_starts: Vec<String>,
    /// Names of built-in definition files.
    #[serde(default)]
    pub definitions: Vec<String>,
    #[serde(default)]
    pub assets: AssetLayout,
    #[serde(default)]
    pub build: BuildSetup,
    #[serde(default)]
    pub compiler: CompilerRules,
    #[serde(default)]
    pub server: ServerRules,
    #[serde(default)]
    pub classes: ClassRules,
    pub pivot: Pivot,
    pub links: Links,
    /// What keys mean, by lower-case class pattern. Read it through [`crate::ClassKeys`].
    #[serde(default = "entities::usual_entities")]
    pub entities: BTreeMap<String, EntityRules>,
    /// By name. One with a built-in filter's name adds to that filter.
    #[serde(default)]
    pub filters: BTreeMap<String, FilterRule>,
    #[serde(default)]
    pub light_falloff: LightFalloff,
    #[serde(default)]
    pub ambient_light: AmbientLight,
    #[serde(default)]
    pub scripts: Scripts,
    pub area_portal: AreaPortal,
    /// The class that the hinge tool makes. Absent when the game has no hinged door.
    pub hinged_door: Option<String>,
    /// The class of a sliding door that the door tool makes, if it is not `func_door`.
    pub sliding_door: Option<String>,
    /// In place of `hinged_door`: the entities that make a hinged door together.
    pub door_assembly: Option<DoorAssembly>,
    /// Whether the stock game lacks that door.
    #[serde(default)]
    pub hinged_door_needs_mod: bool,
    /// By lower-case class name.
    #[serde(default)]
    pub movers: BTreeMap<String, MoverClass>,
    /// By lower-case class name.
    #[serde(default)]
    pub sounds: BTreeMap<String, ClassSounds>,
}

/// The family of game code that moves things.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Engine {
    /// Moves are timed exactly.
    Quake,
    /// The same, with movers that turn.
    HalfLife,
    /// Velocities integrated in 100 ms frames.
    Quake2,
    /// Trajectories sampled in 50 ms frames.
    Quake3,
    /// Doom 3 and The Dark Mod: 16 ms frames and map scripts.
    IdTech4,
}

impl Engine {
    pub fn overbright(self) -> Overbright {
        match self {
            Self::Quake => Overbright::QUAKE,
            Self::HalfLife => Overbright::HALF_LIFE,
            Self::Quake2 => Overbright::QUAKE2,
            Self::Quake3 | Self::IdTech4 => Overbright::QUAKE3,
        }
    }

    /// Whether it bakes no light, and lights each frame from volumes.
    pub fn lights_by_volumes(self) -> bool {
        match self {
            Self::IdTech4 => true,
            Self::Quake | Self::HalfLife | Self::Quake2 | Self::Quake3 => false,
        }
    }

    /// Whether it puts `sound/` before the path in a key.
    pub fn adds_sound_folder(self) -> bool {
        match self {
            Self::Quake | Self::HalfLife | Self::Quake2 => true,
            Self::Quake3 | Self::IdTech4 => false,
        }
    }

    /// Whether any mover can carry a `model2` and a light of its own.
    pub fn movers_carry_models(self) -> bool {
        match self {
            Self::Quake3 => true,
            Self::Quake | Self::HalfLife | Self::Quake2 | Self::IdTech4 => false,
        }
    }

    /// Whether every class reads `model` and `skin`.
    pub fn gives_any_entity_a_model(self) -> bool {
        match self {
            Self::IdTech4 => true,
            Self::Quake | Self::HalfLife | Self::Quake2 | Self::Quake3 => false,
        }
    }

    /// How far above a player start's origin the eyes are. An id Tech 4 start marks the feet.
    pub fn eye_above_start(self) -> f64 {
        match self {
            Self::Quake | Self::Quake2 => 22.0,
            Self::HalfLife => 28.0,
            Self::Quake3 => 26.0,
            Self::IdTech4 => 68.0,
        }
    }
}

/// The bits of a face's two flag numbers that the game's compiler reads, by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FaceFlagNames {
    pub contents: BTreeMap<String, u32>,
    pub surface: BTreeMap<String, u32>,
}

/// Tool materials, named as a face names them. A name is empty when the game has no such tool.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ToolMaterials {
    pub origin: String,
    pub clip: String,
    pub trigger: String,
    pub caulk: String,
    pub area_portal: String,
}

/// What the door tool puts on a new door. Where one is absent, it takes the material in use.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DoorMaterials {
    pub leaf: Option<String>,
    /// For trapdoors and drawbridges.
    pub hatch: Option<String>,
    pub edge: Option<String>,
    /// For all but one face of an area portal, in games where only one may be the portal.
    pub portal_sides: Option<String>,
}

/// How a light with no flags fades, which decides how far its `light` key takes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LightFalloff {
    #[default]
    Linear,
    Square,
}

/// How an id Tech 4 game's ambient lights fall on a face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AmbientLight {
    /// The same on every face.
    #[default]
    Even,
    /// Twice as strong on a floor as on a wall.
    FromAbove,
}

/// How an id Tech 4 game arranges and starts its map scripts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scripts {
    /// Starts the names of the game's own scripts: `doom` for `script/doom_main.script`.
    pub prefix: String,
    /// Whether events need no `scriptEvent` line, so that no file lists them all.
    pub engine_declares_events: bool,
    /// Whether the worldspawn fires its targets when the map starts.
    pub world_fires_targets: bool,
}

/// How a closed door is made to hide what is behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AreaPortal {
    None,
    /// A world brush of the area portal material, inside the closed leaf.
    WorldBrush,
    /// A `func_areaportal` brush entity that the door targets.
    TargetedEntity,
    /// A world brush with one face of the area portal material, touching the closed leaf.
    WorldFace,
}

impl AreaPortal {
    /// The class of a [`Self::TargetedEntity`].
    pub const CLASS: &str = "func_areaportal";
}

impl Profile {
    /// Whether its maps are driven by `.script` files.
    pub fn has_scripts(&self) -> bool {
        self.engine == Engine::IdTech4
    }

    /// The rules of a mover class, whatever the case of its name, with its definition's defaults.
    pub fn mover(&self, class_name: &str) -> Option<&MoverClass> {
        self.classes.mover(class_name).or_else(|| self.listed_mover(class_name))
    }

    fn listed_mover(&self, class_name: &str) -> Option<&MoverClass> {
        let mut classes = self.movers.iter();
        classes.find(|(name, _)| name.eq_ignore_ascii_case(class_name)).map(|(_, class)| class)
    }

    /// Where an entity of this class has its pivot.
    pub fn pivot_of(&self, class_name: &str) -> Pivot {
        self.mover(class_name).and_then(|class| class.pivot).unwrap_or(self.pivot)
    }

    pub fn body_in_units(&self) -> Option<BodyInUnits> {
        Some(self.body.as_ref()?.in_units(self.units_per_metre))
    }

    /// How far above the origin of a player start of this class the eyes are.
    pub fn eye_above_start(&self, class_name: &str) -> f64 {
        let Some(body) = &self.body else { return self.engine.eye_above_start() };
        let size = body.in_units(self.units_per_metre);
        body.feet_at_start(class_name) + size.legs + size.eye[0]
    }

    pub fn is_player_start(&self, class_name: &str) -> bool {
        self.player_starts.iter().any(|start| start.eq_ignore_ascii_case(class_name))
    }

    /// The rules of a mover class, or of the controller of a door that takes several entities.
    pub fn door_class(&self, class_name: &str) -> Option<&MoverClass> {
        match &self.door_assembly {
            Some(it) if it.controller.eq_ignore_ascii_case(class_name) => Some(&it.mover),
            _ => self.mover(class_name),
        }
    }

    /// The name and rules of the class that holds the keys of the game's hinged door.
    pub fn hinged_class(&self) -> Result<(&str, &MoverClass), NoHingedDoor> {
        let controller = self.door_assembly.as_ref().map(|it| it.controller.as_str());
        let name = self.hinged_door.as_deref().or(controller);
        name.and_then(|name| Some((name, self.door_class(name)?))).ok_or_else(|| match self.body {
            Some(_) => NoHingedDoor::Undeclared(self.title.clone()),
            None => NoHingedDoor::NotInGame(self.title.clone()),
        })
    }

    /// The name and rules of the game's sliding door.
    pub fn sliding_class(&self) -> Option<(&str, &MoverClass)> {
        let name = self.sliding_door.as_deref().unwrap_or("func_door");
        Some((name, self.mover(name).filter(|class| class.kind == MoverKind::SlidingDoor)?))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoHingedDoor {
    #[error("{0} has no rotating door: its game code would not spawn one")]
    NotInGame(String),
    #[error("no class of {0} is a hinged door yet: choose one with Door > This class is a door")]
    Undeclared(String),
}

fn is_usually_compiled() -> bool {
    true
}

fn units_of_an_inch() -> f64 {
    39.37008
}

fn dialect_by_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Dialect, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
}
