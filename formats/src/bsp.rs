//! What a compiled map asks the game to load, and whether a bots' `.aas` file belongs to it.

use std::collections::BTreeSet;

use md4::{Digest, Md4};

use crate::little_endian::{name_in, u32_at, usize_at};
use crate::map::outline;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BspError {
    #[error("it is not a compiled map of Quake, Quake II, Quake III or Half-Life")]
    UnknownFormat,
    #[error("it is damaged or cut short")]
    Damaged,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct References {
    /// The keys and values of each entity.
    pub entities: Vec<Vec<(String, String)>>,
    /// The shaders or textures that are drawn and are not stored in the file, as it names them.
    pub materials: BTreeSet<String>,
}

pub fn references(bsp: &[u8]) -> Result<References, BspError> {
    let (directory, materials): (usize, fn(Lumps<'_>) -> _) = match bsp.first_chunk::<8>() {
        Some(b"IBSP\x2e\0\0\0" | b"IBSP\x2f\0\0\0") => (8, quake3_shaders),
        Some(b"IBSP\x26\0\0\0" | b"QBSP\x26\0\0\0") => (8, quake2_textures),
        Some(
            [29 | 30, 0, 0, 0, ..] | [b'B', b'S', b'P', b'2', ..] | [b'2', b'P', b'S', b'B', ..],
        ) => (4, wad_textures),
        _ => return Err(BspError::UnknownFormat),
    };
    let lumps = Lumps { bsp, directory };
    let text = name_in(lumps.get(0).ok_or(BspError::Damaged)?);
    let mut entities = Vec::new();
    for entity in outline(&text).map_err(|_| BspError::Damaged)?.entities {
        entities
            .push(entity.properties.iter().map(|it| (it.key.into(), it.value.into())).collect());
    }
    Ok(References { entities, materials: materials(lumps).ok_or(BspError::Damaged)? })
}

#[derive(Clone, Copy)]
struct Lumps<'a> {
    bsp: &'a [u8],
    /// Where the list of offsets and lengths starts.
    directory: usize,
}

impl<'a> Lumps<'a> {
    fn get(self, index: usize) -> Option<&'a [u8]> {
        let entry = self.directory + index * 8;
        self.bsp.get(usize_at(self.bsp, entry)?..)?.get(..usize_at(self.bsp, entry + 4)?)
    }

    fn records<const SIZE: usize>(self, index: usize) -> Option<&'a [[u8; SIZE]]> {
        Some(self.get(index)?.as_chunks().0)
    }
}

/// Those of surfaces and fogs. The list also has those that only collide.
fn quake3_shaders(lumps: Lumps<'_>) -> Option<BTreeSet<String>> {
    const NO_DRAW: u32 = 0x80;
    let shaders = lumps.records::<72>(1)?;
    let surfaces = lumps.records::<104>(13)?;
    let mut names =
        BTreeSet::from_iter(lumps.records::<72>(12)?.iter().map(|it| name_in(&it[..64])));
    for number in BTreeSet::from_iter(surfaces.iter().map(|surface| usize_at(surface, 0))) {
        let shader = shaders.get(number?)?;
        if u32_at(shader, 64)? & NO_DRAW == 0 {
            names.insert(name_in(&shader[..64]));
        }
    }
    Some(names)
}

/// The engine loads every one, drawn or not.
fn quake2_textures(lumps: Lumps<'_>) -> Option<BTreeSet<String>> {
    Some(lumps.records::<76>(5)?.iter().map(|info| name_in(&info[40..72])).collect())
}

/// Those with a name and no pixels, which Half-Life takes from a WAD.
fn wad_textures(lumps: Lumps<'_>) -> Option<BTreeSet<String>> {
    let lump = lumps.get(2)?;
    let mut names = BTreeSet::new();
    for index in 0..usize_at(lump, 0).unwrap_or(0) {
        let offset = u32_at(lump, 4 + index * 4)?;
        // The compiler did not find this one.
        if offset == u32::MAX {
            continue;
        }
        let texture = lump.get(offset as usize..)?;
        if u32_at(texture, 24)? == 0 {
            names.insert(name_in(&texture[..16]));
        }
    }
    Some(names)
}

/// Whether the game would take `aas` for this map. It holds a checksum of the whole `.bsp`.
pub fn is_aas_of(aas: &[u8], bsp: &[u8]) -> bool {
    // Version 5 scrambles its header: byte `n` after the version is XORed with `n * 119`.
    const SCRAMBLE: u32 = u32::from_le_bytes([0, 119, 238, 101]);
    let stored = match aas.first_chunk::<8>() {
        Some(b"EAAS\x04\0\0\0") => u32_at(aas, 8),
        Some(b"EAAS\x05\0\0\0") => u32_at(aas, 8).map(|checksum| checksum ^ SCRAMBLE),
        _ => None,
    };
    let digest = Md4::digest(bsp);
    let words = digest.as_chunks::<4>().0.iter();
    stored == Some(words.fold(0, |checksum, &word| checksum ^ u32::from_le_bytes(word)))
}
