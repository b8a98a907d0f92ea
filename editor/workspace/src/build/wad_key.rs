//! Keeps the mapper's folders out of a compiled map. The compiler is given each WAD by its whole
//! path, and ericw-tools copies that key into the result, where SDHLT writes only the file names.

use std::ops::Range;

const KEY: &[u8] = b"\"wad\" \"";

/// Leaves only the file names in the `wad` key. Spaces fill the rest, so nothing in the file moves.
pub(super) fn remove_folders(bsp: &mut [u8]) {
    let Some(range) = value_range(bsp) else { return };
    let mut names = Vec::new();
    for path in bsp[range.clone()].split(|&byte| byte == b';') {
        names.extend(path.rsplit(|byte| b"/\\".contains(byte)).next());
    }
    let mut value = names.join(&b';');
    value.push(b'"');
    value.resize(range.len() + 1, b' ');
    bsp[range.start..=range.end].copy_from_slice(&value);
}

/// In the formats of Quake and Half-Life, the place and length of the entities follow the version.
fn value_range(bsp: &[u8]) -> Option<Range<usize>> {
    let number = |at: usize| Some(u32::from_le_bytes(*bsp.get(at..)?.first_chunk()?) as usize);
    let offset = number(4)?;
    let entities = bsp.get(offset..)?.get(..number(8)?)?;
    let start = entities.windows(KEY.len()).position(|bytes| bytes == KEY)? + KEY.len();
    let length = entities[start..].iter().position(|&byte| byte == b'"')?;
    Some(offset + start..offset + start + length)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bsp(entities: &str) -> Vec<u8> {
        let header = [29, 12, entities.len() as u32].map(u32::to_le_bytes).concat();
        [&header, entities.as_bytes(), b"other lumps"].concat()
    }

    #[test]
    fn only_the_names_stay_and_nothing_moves() {
        let mut built = bsp("{\n\"wad\" \"/me/a.wad;C:\\b.wad;c\"\n\"sky\" \"x/y\"\n}\n");
        remove_folders(&mut built);
        assert_eq!(built, bsp("{\n\"wad\" \"a.wad;b.wad;c\"       \n\"sky\" \"x/y\"\n}\n"));
    }

    #[test]
    fn a_file_that_is_cut_short_is_left_as_it_is() {
        let whole = bsp("{\n\"wad\" \"/me/a.wad\"\n}\n");
        for length in 0..whole.len() - "other lumps".len() {
            let mut cut = whole[..length].to_vec();
            remove_folders(&mut cut);
            assert_eq!(cut, whole[..length]);
        }
    }
}
