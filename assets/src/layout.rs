//! Where a game keeps its data and how it names materials: the `[assets]` table of a profile.

use serde::{Deserialize, Serialize};

/// How the name on a face leads to a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum MaterialStyle {
    /// A shader in `scripts/*.shader`, else an image of that name.
    #[default]
    Quake3Shader,
    /// A declaration in `materials/*.mtr`, else an image of that name.
    Doom3Material,
    /// A `.wal` file, which also carries surface flags.
    Quake2Wal,
    /// An entry of a WAD file, whose name alone says what it is.
    Wad,
}

/// A game's data conventions. The default is Quake III's.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct AssetLayout {
    pub style: MaterialStyle,
    /// What the compiler puts before the name on a face.
    pub texture_prefix: String,
    /// Extensions of the files, or folders, that the engine mounts. The name sorting last wins.
    pub archives: Vec<String>,
    /// Whether a folder's loose files hide its archives' (Quake III) or the reverse (Quake).
    pub loose_files_win: bool,
    /// The game file that holds the colours of 8-bit textures.
    pub palette: Option<String>,
    /// Names of the folder that holds the game's own data, such as `baseq3`.
    pub base_folders: Vec<String>,
    /// Usual parents of a base folder. `~` is the home folder and `{steam}` Steam's library.
    pub install_folders: Vec<String>,
}

impl Default for AssetLayout {
    fn default() -> Self {
        Self {
            style: MaterialStyle::Quake3Shader,
            texture_prefix: "textures/".to_owned(),
            archives: vec!["pk3".to_owned(), "pk3dir".to_owned()],
            loose_files_win: true,
            palette: None,
            base_folders: Vec::new(),
            install_folders: Vec::new(),
        }
    }
}
