//! `NAME.jamb.toml`: what belongs to a map and has no place in it. Nothing is kept by position.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::SaveError;
use crate::merge::{Baseline, Merged};
use crate::save::refuse_foreign_link;
use crate::versioned::{self, Versioned};

const EXTENSION: &str = "jamb.toml";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SideFile {
    /// A built-in name, or the path of a profile from the map's folder.
    pub game: Option<String>,
    /// How the preview reverses a door in mid-swing, as `--reversal` takes it.
    pub reversal: Option<String>,
    pub camera_box: Option<CameraBox>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bookmarks: Vec<Bookmark>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub silenced: Vec<Silenced>,
    #[serde(skip)]
    pub baseline: Baseline,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CameraBox {
    pub min: [f64; 3],
    pub max: [f64; 3],
}

/// A place for the camera to return to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    pub name: String,
    pub position: [f64; 3],
    pub yaw_degrees: f64,
    pub pitch_degrees: f64,
}

/// A problem that the mapper has chosen to live with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Silenced {
    pub code: String,
    /// Narrows it to one thing, by a name that survives edits. Without it, the whole kind.
    pub subject: Option<String>,
}

impl Silenced {
    pub fn covers(&self, code: &str, subject: Option<&str>) -> bool {
        self.code == code && (self.subject.is_none() || self.subject.as_deref() == subject)
    }
}

impl Versioned for SideFile {
    const VERSION: u32 = 1;
}

impl Merged for SideFile {
    const ITEM_LISTS: &[&str] = &["bookmarks", "silenced"];
}

impl SideFile {
    pub fn path_for(map_path: &Path) -> PathBuf {
        let path = map_path.with_extension(EXTENSION);
        std::path::absolute(&path).unwrap_or(path)
    }

    /// The map's side file; an empty one if there is none, or with a message if it is unreadable.
    pub fn load(map_path: &Path) -> (Self, Option<String>) {
        let path = Self::path_for(map_path);
        let (mut side_file, message) = match versioned::read::<Self>(&path) {
            Ok(side_file) => (side_file.unwrap_or_default(), None),
            Err(problem) => {
                (Self::default(), Some(format!("{problem}. The map is opened without it.")))
            }
        };
        side_file.baseline = Baseline::of(&side_file, &path);
        (side_file, message)
    }

    /// Saves what has changed since loading or the last save, over what other copies have saved.
    /// The file is removed when there is nothing to keep.
    pub fn save(&mut self, map_path: &Path) -> Result<(), SaveError> {
        let path = Self::path_for(map_path);
        let failed = |cause| SaveError::Failed { path: path.clone(), cause };
        let _lock = versioned::lock_folder_of(&path);
        let merged = self.baseline.apply(self, &path)?;
        let old = versioned::read::<Self>(&path).ok().flatten();
        if old.clone().unwrap_or_default() != merged {
            refuse_foreign_link(&path, EXTENSION)?;
            if merged == Self::default() {
                std::fs::remove_file(&path).map_err(failed)?;
            } else {
                versioned::write(&path, &merged)?;
            }
        }
        self.baseline = Baseline::of(self, &path);
        Ok(())
    }
}
