//! `NAME.jamb.toml`: what belongs to a map and has no place in it. Nothing is kept by position.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::SaveError;
use crate::versioned::{self, Versioned};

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

impl SideFile {
    pub fn path_for(map_path: &Path) -> PathBuf {
        map_path.with_extension("jamb.toml")
    }

    /// The map's side file; an empty one if there is none, or with a message if it is unreadable.
    pub fn load(map_path: &Path) -> (Self, Option<String>) {
        match versioned::read(&Self::path_for(map_path)) {
            Ok(side_file) => (side_file.unwrap_or_default(), None),
            Err(problem) => {
                (Self::default(), Some(format!("{problem}. The map is opened without it.")))
            }
        }
    }

    /// Writes the file if that changes it, and removes it when there is nothing to keep.
    pub fn save(&self, map_path: &Path) -> Result<(), SaveError> {
        let path = Self::path_for(map_path);
        match (versioned::read::<Self>(&path), *self == Self::default()) {
            (Ok(Some(old)), _) if old == *self => Ok(()),
            (Ok(Some(_)), true) => {
                std::fs::remove_file(&path).map_err(|cause| SaveError::Failed { path, cause })
            }
            (_, true) => Ok(()),
            (_, false) => versioned::write(&path, self),
        }
    }
}
