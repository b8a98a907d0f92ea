//! What the user has chosen, kept between runs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use jamb_assets::build::{Preset, Step};
use jamb_assets::profile::Profile;
use jamb_formats::map::Dialect;
use serde::{Deserialize, Serialize};

use crate::merge::{Baseline, Merged};
use crate::versioned::{self, Versioned};
use crate::{Home, Panes, SaveError};

const MAX_RECENT_FILES: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The latest first.
    pub recent_files: Vec<PathBuf>,
    /// The game of a new map: a built-in name, or the path of a profile.
    pub last_game: Option<String>,
    pub theme: String,
    /// Skips the desktop's file dialogs.
    pub use_built_in_file_browser: bool,
    /// The name of a built-in keymap; without one, the default.
    pub keymap: Option<String>,
    /// Units a second.
    pub fly_speed: f64,
    /// Whether flying forward leaves the camera's height alone.
    pub flies_level: bool,
    /// What mouse motion is multiplied by while looking around.
    pub look_speed: f64,
    pub inverts_look: bool,
    /// Of the preview's sound, from 0 to 1.
    pub volume: f64,
    pub is_muted: bool,
    /// On top of the desktop's own scale.
    pub interface_scale: f32,
    pub is_maximised: bool,
    pub panes: Panes,
    /// The names of the filters that are on.
    pub filters: Vec<String>,
    /// How far the camera sees, in units; without it, the whole map is drawn.
    pub far_clip: Option<f64>,
    /// The panels' arrangement, in the window's own notation.
    pub layout: Option<String>,
    /// Chords by command id, in place of the keymap's. An empty list unbinds the command.
    pub key_overrides: BTreeMap<String, Vec<String>>,
    /// `trenchbroom` or `radiant`; without one, the first.
    pub mouse_preset: Option<String>,
    /// Bindings by mouse action, in place of the preset's. An empty list unbinds the action.
    pub mouse_overrides: BTreeMap<String, Vec<String>>,
    /// Where compilers and games are, by the names that presets use, such as `q3map2`.
    pub programs: BTreeMap<String, PathBuf>,
    /// By profile name.
    pub games: BTreeMap<String, GameSettings>,
    #[serde(skip)]
    pub baseline: Baseline,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameSettings {
    /// Later ones win.
    pub game_dirs: Vec<PathBuf>,
    /// Later ones win.
    pub definition_files: Vec<PathBuf>,
    /// The dialect of a new map, in a game that has several.
    pub new_map_dialect: Option<String>,
    /// These add to the profile's presets, and replace those of the same name.
    pub build_presets: Vec<Preset>,
    /// The one that the window runs.
    pub chosen_preset: Option<String>,
    /// How many join when the window starts the game.
    pub bots: u8,
    /// Replaces the profile's way to start the game.
    pub launch: Option<Step>,
    /// In lower case.
    pub favourite_materials: Vec<String>,
}

impl GameSettings {
    /// The one that was chosen, if the game still has it.
    pub fn dialect_of_new_map(&self, profile: &Profile) -> Dialect {
        let mut formats = profile.config.iter().flat_map(|config| &config.formats);
        let chosen = formats.find(|(_, it)| Some(it.name()) == self.new_map_dialect.as_deref());
        chosen.map_or(profile.dialect, |&(_, dialect)| dialect)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            recent_files: Vec::new(),
            last_game: None,
            theme: "dark".into(),
            use_built_in_file_browser: false,
            keymap: None,
            fly_speed: 640.0,
            flies_level: false,
            look_speed: 1.0,
            inverts_look: false,
            volume: 0.8,
            is_muted: false,
            interface_scale: 1.0,
            is_maximised: false,
            panes: Panes::default(),
            filters: Vec::new(),
            far_clip: None,
            layout: None,
            key_overrides: BTreeMap::new(),
            mouse_preset: None,
            mouse_overrides: BTreeMap::new(),
            programs: BTreeMap::new(),
            games: BTreeMap::new(),
            baseline: Baseline::default(),
        }
    }
}

impl Versioned for Settings {
    const VERSION: u32 = 1;
}

impl Merged for Settings {
    const ITEM_LISTS: &[&str] =
        &["recent_files", "game_dirs", "definition_files", "build_presets", "favourite_materials"];
}

impl Settings {
    /// The saved settings. A damaged or newer file is set aside, with a message for the user.
    pub fn load(home: &Home) -> (Self, Option<String>) {
        let path = home.settings_file();
        let (mut settings, message) = match versioned::read::<Self>(&path) {
            Ok(settings) => (settings.unwrap_or_default().with_usable_numbers(), None),
            Err(problem) => {
                let fate = match versioned::set_aside(&path) {
                    Ok(kept) => format!("It is kept as {}", kept.display()),
                    Err(cause) => format!("It could not be set aside ({cause})"),
                };
                (
                    Self::default(),
                    Some(format!("{problem}. {fate}, and the default settings are in use.")),
                )
            }
        };
        settings.baseline = Baseline::of(&settings, &path);
        settings.keep_radiant_mouse();
        (settings, message)
    }

    /// In 0.1.0 the Radiant keymap chose the mouse too, and a right drag looked around in it.
    fn keep_radiant_mouse(&mut self) {
        if self.mouse_preset.is_none() && self.keymap.as_deref() == Some("radiant") {
            self.mouse_preset = self.keymap.clone();
            self.mouse_overrides.entry("look".into()).or_insert_with(|| vec!["Right".into()]);
        }
    }

    fn with_usable_numbers(mut self) -> Self {
        let is_usable = |number: &f64| number.is_finite() && *number > 0.0;
        if !is_usable(&self.fly_speed) {
            self.fly_speed = Self::default().fly_speed;
        }
        if !is_usable(&self.look_speed) {
            self.look_speed = 1.0;
        }
        if !is_usable(&self.interface_scale.into()) {
            self.interface_scale = 1.0;
        }
        if !(0.0..=1.0).contains(&self.volume) {
            self.volume = Self::default().volume;
        }
        if !self.panes.is_usable() {
            self.panes = Panes::default();
        }
        self.far_clip = self.far_clip.filter(is_usable);
        self
    }

    /// Saves what has changed since loading or the last save, over what other copies have saved.
    pub fn save(&mut self, home: &Home) -> Result<(), SaveError> {
        let path = home.settings_file();
        let _lock = versioned::lock_folder_of(&path);
        let mut merged = self.baseline.apply(self, &path)?;
        merged.recent_files.truncate(MAX_RECENT_FILES);
        versioned::write(&path, &merged)?;
        self.baseline = Baseline::of(self, &path);
        Ok(())
    }

    /// Puts `path` first among the recent files.
    pub fn remember_file(&mut self, path: &Path) {
        // TOML cannot hold a path that is not Unicode, and one would stop every later save.
        let Some(path) = std::path::absolute(path).ok().filter(|path| path.to_str().is_some())
        else {
            return;
        };
        self.recent_files.retain(|recent| *recent != path);
        self.recent_files.insert(0, path);
        self.recent_files.truncate(MAX_RECENT_FILES);
    }

    pub fn game_mut(&mut self, profile_name: &str) -> &mut GameSettings {
        self.games.entry(profile_name.into()).or_default()
    }
}
