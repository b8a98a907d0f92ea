//! Settings, side files, safe saving, recovery, file watching and compilers.
//!
//! Nothing here draws or polls. Work on other threads ends with a call to a [`jamb_job::Wake`].

pub mod build;
mod compiler_input;
mod darkradiant;
mod digest;
mod export;
mod guard;
mod home;
mod map_file;
mod merge;
mod open;
mod panes;
pub mod prefabs;
pub mod project;
mod recovery;
mod save;
mod scripts;
mod settings;
mod side_file;
mod terminal;
mod versioned;
mod watch;

pub use darkradiant::save_map;
pub use export::write_export;
pub use guard::{Naming, Output, OutputGuard};
pub use home::Home;
pub use map_file::{MapFile, OutsideChange};
pub use merge::Baseline;
pub use open::{
    GameRequest, OpenError, OpenedMap, load_game, load_map_wads, open_map, open_recovered,
};
pub use panes::{Panes, Shading};
pub use recovery::{AUTOSAVE_DELAY, Autosave, Autosaves, Recovered, Snapshot};
pub use save::SaveError;
pub use scripts::{
    MapScripts, ScriptFile, UnsavedScript, compile_map_scripts, compile_script_file,
};
pub use settings::{GameSettings, Settings};
pub use side_file::{Bookmark, CameraBox, SideFile, Silenced};
pub use terminal::plain_text;
pub use watch::{Changed, WatchError, Watcher};
