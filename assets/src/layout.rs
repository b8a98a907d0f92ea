//! Where a game keeps its data and how it names materials: the `[assets]` table of a profile.

use std::path::{Path, PathBuf};

use jamb_formats::defs::ScaleRule;
use serde::{Deserialize, Deserializer, de};

/// How the name on a face leads to a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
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
    /// An image of the game's own under the texture prefix. No built-in texture stands in for one.
    Image,
}

/// Which of the listed WADs a compiler takes a texture from, when several have it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WadOrder {
    /// As in SDHLT.
    FirstWins,
    /// As in ericw-tools.
    #[default]
    LastWins,
}

/// A game's data conventions. The default is Quake III's.
#[derive(Clone, Debug, PartialEq, Deserialize)]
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
    pub wad_order: WadOrder,
    /// Whether a map may list WADs, though the style is another.
    pub reads_wads: bool,
    /// For the image style, those of the images that are materials. Empty for all that Jamb reads.
    pub image_extensions: Vec<String>,
    /// Patterns of the materials that the browser leaves out.
    pub excludes: Vec<String>,
    /// From a project's folder to its data, for a game that is a project.
    pub search_path: Option<String>,
    /// The scale of a model whose class gives none, as an expression of its entity's keys.
    #[serde(deserialize_with = "scale_rule")]
    pub model_scale: Option<ScaleRule>,
    /// The folders that hold the game's own data, such as `baseq3`. Later ones win.
    #[serde(deserialize_with = "folder_names")]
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
            wad_order: WadOrder::default(),
            reads_wads: false,
            image_extensions: Vec::new(),
            excludes: Vec::new(),
            search_path: None,
            model_scale: None,
            base_folders: Vec::new(),
            install_folders: Vec::new(),
        }
    }
}

fn scale_rule<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<ScaleRule>, D::Error> {
    let rule = ScaleRule::parse(&String::deserialize(deserializer)?);
    let expected = || de::Error::custom("expected an expression such as \"[scale, 32]\"");
    rule.map(Some).ok_or_else(expected)
}

/// Whether `name` is one part of a path on every system, so that joining it leads nowhere else.
pub fn is_plain_name(name: &str) -> bool {
    let is_unfit = |character: char| character.is_control() || r#"/\:*?"<>|"#.contains(character);
    // Windows drops dots and spaces from the end of a name, which turns `.. ` into `..`.
    !name.trim_end_matches(['.', ' ']).is_empty() && !name.contains(is_unfit)
}

pub(crate) fn optional_folder_name<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<String>, D::Error> {
    let name = String::deserialize(deserializer)?;
    if !is_plain_name(&name) {
        return Err(de::Error::custom(format!("this folder is a plain name, and {name:?} is not")));
    }
    Ok(Some(name))
}

fn folder_names<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    let names = Vec::<String>::deserialize(deserializer)?;
    match names.iter().find(|name| !is_plain_name(name)) {
        Some(name) => Err(de::Error::custom(format!(
            "a base folder is a plain name such as \"baseq3\", and {name:?} is not; \
             the folder that holds it belongs in `install_folders`"
        ))),
        None => Ok(names),
    }
}

const STEAM_LIBRARIES: [&str; 5] = [
    "~/.local/share/Steam/steamapps/common",
    "~/.steam/steam/steamapps/common",
    "~/.var/app/com.valvesoftware.Steam/data/Steam/steamapps/common",
    "~/Library/Application Support/Steam/steamapps/common",
    "C:/Program Files (x86)/Steam/steamapps/common",
];

impl AssetLayout {
    /// The game's base folders in the usual places on this computer, in `--game-dir` order.
    pub fn installed_game_dirs(&self) -> Vec<PathBuf> {
        let mut found: Vec<PathBuf> = Vec::new();
        for pattern in &self.install_folders {
            for library in STEAM_LIBRARIES {
                let folder = pattern.replace("{steam}", library);
                let folder = match folder.strip_prefix("~/") {
                    Some(in_home) => std::env::home_dir().map(|home| home.join(in_home)),
                    None => Some(folder.into()),
                };
                for base in folder.iter().flat_map(|folder| self.base_dirs_in(folder)) {
                    if !found.iter().any(|known| is_same_folder(known, &base)) {
                        found.push(base);
                    }
                }
            }
        }
        found
    }

    /// `game_dir`, preceded by the base folders beside it if it is a mod.
    pub fn with_base_dirs(&self, game_dir: &Path) -> Vec<PathBuf> {
        let whole_path = std::path::absolute(game_dir).unwrap_or_else(|_| game_dir.to_owned());
        let mut dirs = whole_path.parent().map(|root| self.base_dirs_in(root)).unwrap_or_default();
        let own_place = dirs.iter().position(|base| is_same_folder(base, game_dir));
        dirs.truncate(own_place.unwrap_or(dirs.len()));
        dirs.push(game_dir.to_owned());
        dirs
    }

    /// The game folders that someone means by `folder`: the base folders in it if it is a whole
    /// install, else as [`Self::with_base_dirs`].
    pub fn game_dirs_for_choice(&self, folder: &Path) -> Vec<PathBuf> {
        if let Some(search_path) = &self.search_path
            && self.base_folders.is_empty()
        {
            let data: PathBuf = folder.join(search_path).components().collect();
            return vec![if data.is_dir() { data } else { folder.to_owned() }];
        }
        let inside = self.base_dirs_in(folder);
        if inside.is_empty() { self.with_base_dirs(folder) } else { inside }
    }

    /// The game folders that a map's place implies: the one above its `maps` folder, if that is
    /// a base folder, stands beside one or holds game data. Failing that, the base folders beside
    /// the map, or its own folder if that holds game data. Empty when there is none.
    pub fn game_dirs_for_map(&self, map_path: &Path) -> Vec<PathBuf> {
        if let Some(game_dir) = &self.folder_above_maps(map_path) {
            let dirs = self.with_base_dirs(game_dir);
            if self.is_base_folder(game_dir) || self.holds_data(game_dir) || dirs.len() > 1 {
                return dirs;
            }
        }
        let Ok(folder) = std::path::absolute(map_path).map(|path| path.with_file_name("")) else {
            return Vec::new();
        };
        let folder: PathBuf = folder.components().collect();
        let beside = self.base_dirs_in(&folder);
        // A map names its own WADs, and its folder is no mod that an engine could start.
        let may_be_mod = self.style != MaterialStyle::Wad && !is_catch_all(&folder);
        if beside.is_empty() && may_be_mod && self.holds_data(&folder) {
            return self.with_base_dirs(&folder);
        }
        beside
    }

    fn holds_data(&self, folder: &Path) -> bool {
        let is_shader =
            |file: PathBuf| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("shader"));
        children(folder).any(|child| {
            self.is_archive(&child)
                || is_named(&child, "textures")
                || is_named(&child, "materials")
                || (is_named(&child, "scripts") && children(&child).any(is_shader))
        })
    }

    /// Whether a map lies among the game's own, such as in `baseoa/maps`.
    pub fn is_in_base_folder(&self, map_path: &Path) -> bool {
        let folder = self.folder_above_maps(map_path);
        folder.is_some_and(|folder| self.is_base_folder(&folder))
    }

    pub fn is_base_folder(&self, folder: &Path) -> bool {
        self.base_folders.iter().any(|name| is_named(folder, name))
    }

    fn folder_above_maps(&self, map_path: &Path) -> Option<PathBuf> {
        let map_path = std::path::absolute(map_path).ok()?;
        let above =
            map_path.ancestors().skip(1).find(|folder| is_named(folder, "maps"))?.parent()?;
        Some(if self.is_archive(above) { above.parent()? } else { above }.to_owned())
    }

    pub fn is_archive(&self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        self.archives.iter().any(|known| extension.eq_ignore_ascii_case(known))
    }

    /// The base folders in `root`, in `--game-dir` order.
    pub fn base_dirs_in(&self, root: &Path) -> Vec<PathBuf> {
        let folders: Vec<_> = children(root).filter(|child| child.is_dir()).collect();
        let named = |name: &String| folders.iter().filter(|folder| is_named(folder, name)).min();
        self.base_folders.iter().filter_map(named).cloned().collect()
    }
}

/// A folder where files of every kind pile up. One stray archive does not make it a game folder.
pub(crate) fn is_catch_all(folder: &Path) -> bool {
    let known = [std::env::home_dir(), Some(std::env::temp_dir())];
    known.iter().flatten().any(|known| is_same_folder(known, folder))
        || ["Desktop", "Documents", "Downloads"].iter().any(|name| is_named(folder, name))
}

pub(crate) fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

pub(crate) fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}

fn is_same_folder(first: &Path, second: &Path) -> bool {
    first
        .canonicalize()
        .is_ok_and(|first| second.canonicalize().is_ok_and(|second| first == second))
}
