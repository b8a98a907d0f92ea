//! An exported map at its place on disk, with a WAD of the textures that no other WAD has.

use std::path::{Path, PathBuf};

use jamb_assets::layout::WadOrder;
use jamb_assets::materials::wads::ListedWad;
use jamb_assets::{AssetError, Game};
use jamb_document::{Document, wads};

const NAME_END: &str = "_jamb.wad";

pub(crate) struct CompilerInput {
    pub map: Vec<u8>,
    pub wad: Option<(PathBuf, Vec<u8>)>,
}

impl CompilerInput {
    /// `compiler_order` is given for a compiler that may read the list otherwise than the game's
    /// usual one. No line of `exported` moves.
    pub fn new(
        exported: &[u8],
        game: &Game,
        map_path: &Path,
        compiler_order: Option<WadOrder>,
    ) -> Result<Self, AssetError> {
        let mut input = Self { map: exported.to_vec(), wad: None };
        let Some(game_wads) = game.materials.wads() else { return Ok(input) };
        if !game.profile.has_compiler {
            return Ok(input);
        }
        let Ok(mut document) = Document::from_bytes(exported) else { return Ok(input) };
        // A pipe or a device has no folder to put a WAD in.
        if map_path.metadata().is_ok_and(|target| !target.is_file()) {
            return Ok(input);
        }
        let mut list = game_wads.list(wads::key(&document));
        let listed = list.to_key();
        let textures = game.materials.outside_wads(&list, wads::used_textures(&document));
        if !textures.is_empty() {
            let mut name = map_path.file_stem().unwrap_or_default().to_owned();
            name.push(NAME_END);
            let path = map_path.with_file_name(name);
            let whole_path = std::path::absolute(&path).unwrap_or(path.clone());
            let written = whole_path.to_string_lossy().replace('\\', "/");
            let not_yet_written = Err(AssetError::WadNotFound(written.clone()));
            list.add_beneath(ListedWad { written, wad: not_yet_written });
            input.wad = Some((path, game.materials.write_wad(&textures)?));
        }
        if compiler_order.is_some_and(|order| order != list.order) {
            list.entries.reverse();
        }
        if list.to_key() != listed {
            let key = list.to_key();
            let set = document.update_entity(document.world(), |world| world.set("wad", &key));
            set.map_err(|cause| AssetError::Unusable { file: key, cause: cause.to_string() })?;
            input.map = document.to_bytes();
        }
        Ok(input)
    }
}
