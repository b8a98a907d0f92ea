//! Writes WAD files, and the 8-bit textures in them.

use std::collections::{BinaryHeap, HashMap};

use crate::image::{Image, Palette};

/// A name must leave room for its NUL.
pub const MAX_NAME_BYTES: usize = 15;
/// Both sides of a texture are multiples of this.
pub const SIDE_STEP: u32 = 16;

const MIPTEX_HEADER_BYTES: usize = 40;
const CLEAR_INDEX: u8 = 255;
/// Quake's later colours glow in the dark.
const QUAKE_LIT_COLOURS: usize = 224;

/// Where a texture's colours come from, which also decides the kind of WAD.
#[derive(Clone, Copy)]
pub enum Colours<'a> {
    /// Quake's WAD2. Without the game's palette, only its first ramp is used, which is grey.
    Shared(Option<&'a Palette>),
    /// Half-Life's WAD3, in which each texture has its own.
    Own,
}

/// A WAD of textures that are each a name and the bytes of a miptex.
pub fn write(textures: &[(String, Vec<u8>)], colours: Colours<'_>) -> Vec<u8> {
    let (magic, kind) = match colours {
        Colours::Shared(_) => (b"WAD2", 0x44),
        Colours::Own => (b"WAD3", 0x43),
    };
    let (mut data, mut directory) = (Vec::new(), Vec::new());
    for (name, miptex) in textures {
        directory.extend(numbers([12 + data.len(), miptex.len(), miptex.len(), kind]));
        directory.extend(name_field(name));
        data.extend_from_slice(miptex);
    }
    [magic.to_vec(), numbers([textures.len(), 12 + data.len()]), data, directory].concat()
}

/// `image` at `size`, in four levels of detail. Its clear pixels get the last index.
pub fn miptex(name: &str, image: &Image, size: [u32; 2], colours: Colours<'_>) -> Vec<u8> {
    let palette = match colours {
        Colours::Shared(Some(palette)) => palette.colours()[..QUAKE_LIT_COLOURS].to_vec(),
        Colours::Shared(None) => (0..16).map(|step| [step * 15 + step / 2; 3]).collect(),
        Colours::Own => median_cut(image, CLEAR_INDEX.into()),
    };
    let mut nearest = HashMap::new();
    let (mut offsets, mut indices) = (Vec::new(), Vec::new());
    for level in 0..4 {
        offsets.push(MIPTEX_HEADER_BYTES + indices.len());
        let level = resized(image, size.map(|side| side >> level));
        indices.extend(level.pixels().iter().map(|&[red, green, blue, alpha]| {
            let colour = [red, green, blue];
            let index = *nearest.entry(colour).or_insert_with(|| nearest_in(&palette, colour));
            if alpha < 128 { CLEAR_INDEX } else { index }
        }));
    }
    let size = numbers(size.map(|side| side as usize));
    let mut bytes = [name_field(name).to_vec(), size, numbers(offsets), indices].concat();
    if let Colours::Own = colours {
        bytes.extend(256_u16.to_le_bytes());
        bytes.extend(palette.as_flattened());
        // The unused colours, and two bytes that pad the record.
        bytes.resize(bytes.len() + (256 - palette.len()) * 3 + 2, 0);
    }
    bytes
}

fn resized(image: &Image, [width, height]: [u32; 2]) -> Image {
    let source = ::image::RgbaImage::from_raw(image.width, image.height, image.rgba.clone());
    let filter = ::image::imageops::FilterType::Triangle;
    let rgba = ::image::imageops::resize(&source.unwrap_or_default(), width, height, filter);
    Image { width, height, rgba: rgba.into_raw() }
}

fn nearest_in(palette: &[[u8; 3]], colour: [u8; 3]) -> u8 {
    let distance = |other: &[u8; 3]| -> u32 {
        other.iter().zip(colour).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    (0..=u8::MAX).zip(palette).min_by_key(|(_, other)| distance(other)).map_or(0, |best| best.0)
}

/// Up to `count` colours for an image: its colours are halved along their widest spread until
/// there are that many groups, and each group gives its mean.
fn median_cut(image: &Image, count: usize) -> Vec<[u8; 3]> {
    let mut colours = Vec::from_iter(image.pixels().iter().map(|&[r, g, b, _]| [r, g, b]));
    colours.sort_unstable();
    colours.dedup();
    let with_spread = |group: Vec<[u8; 3]>| {
        let spread = |channel: usize| {
            let values = group.iter().map(|colour| colour[channel]);
            (values.clone().max().unwrap_or(0) - values.min().unwrap_or(0), channel)
        };
        (spread(0).max(spread(1)).max(spread(2)), group)
    };
    let mut groups = BinaryHeap::from([with_spread(colours)]);
    while groups.len() < count
        && groups.peek().is_some_and(|((spread, _), _)| *spread > 0)
        && let Some(((_, channel), mut group)) = groups.pop()
    {
        group.sort_by_key(|colour| colour[channel]);
        let upper = group.split_off(group.len() / 2);
        groups.extend([group, upper].map(with_spread));
    }
    let mean = |group: &[[u8; 3]], channel: usize| {
        let sum: usize = group.iter().map(|colour| usize::from(colour[channel])).sum();
        (sum / group.len().max(1)) as u8
    };
    groups.iter().map(|(_, group)| [0, 1, 2].map(|channel| mean(group, channel))).collect()
}

fn name_field(name: &str) -> [u8; 16] {
    let mut field = [0; 16];
    let length = name.len().min(MAX_NAME_BYTES);
    field[..length].copy_from_slice(&name.as_bytes()[..length]);
    field
}

fn numbers(values: impl IntoIterator<Item = usize>) -> Vec<u8> {
    values.into_iter().flat_map(|value| (value as u32).to_le_bytes()).collect()
}
