//! Why a build or the game could not be started.

use std::io;
use std::path::{Path, PathBuf};

use jamb_assets::AssetError;

use super::TrustRequest;
use crate::SaveError;

#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    #[error("{0} has no compiler: its importer reads the saved map")]
    NoCompiler(String),
    #[error("{game} has no build preset. {advice}")]
    NoPresets { game: String, advice: String },
    #[error("there is no build preset called {name}; there are {}", known.join(", "))]
    UnknownPreset { name: String, known: Vec<String> },
    #[error("cannot find {program}: put it on PATH, or set its path in Preferences. {advice}")]
    ProgramNotFound { program: String, advice: String },
    #[error("the profile of {0} does not say how to start the game")]
    NoLaunch(String),
    #[error("{0} has no bots that use an .aas file")]
    NoBots(String),
    #[error("no bot can be added: the game's data has none in scripts/bots.txt")]
    NoBotList,
    #[error("{0}")]
    Untrusted(Box<TrustRequest>),
    #[error("{program} would take {text:?} for an option or a command; rename that file or folder")]
    ReadsAsCommand { program: String, text: String },
    #[error("{} is in the folder that each build overwrites; move it somewhere else", .0.display())]
    InBuildFolder(PathBuf),
    #[error("{} leads out of the build folder, and a build writes only inside it", .0.display())]
    OutsideBuildFolder(PathBuf),
    #[error("the game's data is not installed, or its folder is not among the game folders")]
    NoGameFolder,
    #[error(transparent)]
    Output(#[from] SaveError),
    #[error(transparent)]
    Assets(#[from] AssetError),
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
}

impl BuildError {
    pub(super) fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { path: path.into(), cause }
    }
}
