//! A WAD of the textures that Jamb shows and that no compiler can get from a WAD on disk: the
//! built-in ones, the tools' labels, loose images, and those of a WAD inside a PAK.

use jamb_formats::wad::{self, Colours, MAX_NAME_BYTES, SIDE_STEP};
use rayon::prelude::*;

use super::Materials;
use super::picture::Picture;
use super::wads::WadList;
use crate::files::AssetError;

impl Materials {
    /// Those of `textures` that [`Self::write_wad`] must supply to a map that lists `list`.
    pub fn outside_wads<'a>(
        &self,
        list: &WadList,
        textures: impl IntoIterator<Item = &'a str>,
    ) -> Vec<&'a str> {
        let is_outside = |name: &&str| {
            list.source_of(name).is_none_or(|wad| wad.disk_path().is_none())
                && name.len() <= MAX_NAME_BYTES
                && !self.get(name).is_missing()
                && self.size(name).iter().all(|side| side % SIDE_STEP == 0)
        };
        textures.into_iter().filter(is_outside).collect()
    }

    /// The bytes of a WAD of the game's kind. This paints the textures, which is slow.
    pub fn write_wad(&self, textures: &[&str]) -> Result<Vec<u8>, AssetError> {
        let colours = match self.layout.palette {
            Some(_) => Colours::Shared(self.palette.as_ref()),
            None => Colours::Own,
        };
        let miptex = |name: &str| match &self.get(name).picture {
            Picture::InWad { wad, entry } => wad.read_start(*entry, u64::MAX),
            _ => Ok(wad::miptex(name, &self.picture(name)?, self.size(name), colours)),
        };
        let entries = textures.par_iter().map(|&name| Ok((name.to_owned(), miptex(name)?)));
        Ok(wad::write(&entries.collect::<Result<Vec<_>, AssetError>>()?, colours))
    }
}
