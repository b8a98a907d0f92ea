//! How a game's maps are handed to players: the `[build.pack]` table of a profile.
//!
//! In a path, `{name}` stands for the map's.

use std::collections::BTreeMap;

use serde::Deserialize;

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PackSetup {
    /// The usual name of the archive. Empty for a game whose maps Jamb cannot pack.
    pub file_name: String,
    /// For such a game: what to do instead.
    pub advice: String,
    /// How the names of the game's own archives start, in any folder.
    pub stock_archives: Vec<String>,
    pub stock_in_base_folder: StockInBase,
    /// Files that go with the map if they exist. A path that ends in `/` is a whole folder.
    pub companions: Vec<String>,
    /// Without an extension. Empty if the game shows none.
    pub level_shot: String,
    /// The file that puts the map in the game's menus. Empty if there is none.
    pub arena: String,
    /// A class, and the game types that a map with it is listed under.
    pub game_types: Vec<[String; 2]>,
    /// The worldspawn's key that names a sky box, and the folder of its images.
    pub sky: Option<[String; 2]>,
    /// By lower-case class: sounds that the game's code asks for and its data may lack.
    pub class_sounds: BTreeMap<String, Vec<String>>,
    /// A file that lists the game's packages that the map needs.
    pub dependency_list: Option<String>,
    /// A file that lists the packed files, for a server to send.
    pub resource_list: Option<String>,
}

/// What else in a base folder counts as the game's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StockInBase {
    Nothing,
    #[default]
    Archives,
    /// For a game that is installed as loose files.
    Everything,
}
