//! The folders in which Jamb keeps its own files.

use std::path::PathBuf;

use etcetera::BaseStrategy;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Home {
    config: PathBuf,
    state: PathBuf,
}

impl Home {
    /// `JAMB_HOME` if it is set, else the platform's folders, else a temporary one.
    pub fn locate() -> Self {
        if let Some(folder) = std::env::var_os("JAMB_HOME").filter(|folder| !folder.is_empty()) {
            return Self::at(folder);
        }
        match etcetera::choose_base_strategy() {
            Ok(platform) => Self {
                config: platform.config_dir().join("jamb"),
                state: platform.state_dir().unwrap_or_else(|| platform.data_dir()).join("jamb"),
            },
            Err(_) => Self::at(std::env::temp_dir().join("jamb")),
        }
    }

    /// Keeps everything under one folder, which is made when it is first needed.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        let folder = std::path::absolute(&folder).unwrap_or(folder);
        Self { config: folder.clone(), state: folder }
    }

    pub fn settings_file(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    /// The commands from profiles that the user has agreed to run.
    pub fn trust_file(&self) -> PathBuf {
        self.config.join("trusted.toml")
    }

    /// Holds the digests of the files that Jamb has written under names of its own choosing.
    pub fn records_folder(&self) -> PathBuf {
        self.state.join("written")
    }

    pub fn prefab_folder(&self) -> PathBuf {
        self.config.join("prefabs")
    }

    /// Where recovery files go, and where they go when that cannot be written.
    pub fn recovery_folders(&self) -> [PathBuf; 2] {
        let owner = self.state.to_string_lossy().replace(|c: char| !c.is_alphanumeric(), "-");
        [self.state.join("recovery"), std::env::temp_dir().join(format!("jamb-recovery{owner}"))]
    }

    /// Where a game's compilers work.
    pub fn build_folder(&self, game: &str) -> PathBuf {
        self.state.join("build").join(folder_name(game))
    }

    /// Stands in for the install of a game whose engine takes only one.
    pub fn play_folder(&self, game: &str) -> PathBuf {
        self.state.join("play").join(folder_name(game))
    }
}

/// A profile chooses its own name, which may be a path or nothing at all.
fn folder_name(game: &str) -> String {
    match game {
        "" => "-".into(),
        _ => game.replace(|c: char| !c.is_alphanumeric(), "-"),
    }
}
