//! An open map and the work that goes on behind it. Nothing here draws.

mod bookmarks;
mod build;
mod checks;
mod disk;
mod light;
mod load;
mod material_index;
mod messages;
mod open_map;
mod pack;
mod reload;
mod scripts;
pub mod surface_summary;

pub use build::{BuildRun, chosen_bots, chosen_preset, load_compiled};
pub use disk::GameFiles;
pub use light::{checked_light_options, light_options};
pub use load::{
    DEFAULT_GAME, LoadedMap, MapSource, Reread, Sample, blank_map, recovered_name, warnings,
};
pub use material_index::{Folder, MaterialFilter, MaterialIndex};
pub use open_map::{MapServices, OpenMap, scope_fixes};
pub use pack::pack_map;
pub use scripts::short_name;
