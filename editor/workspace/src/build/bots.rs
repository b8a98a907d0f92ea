//! The bots that a game has, by name.

use jamb_assets::files::Files;
use jamb_formats::text::decode;

/// Quake III's server has eight places unless told otherwise, and the mapper takes one.
pub const MAX_BOTS: u8 = 7;
const MAX_LIST_BYTES: u64 = 1 << 20;

/// In the order of the game's list. A name that a console could misread is left out.
pub(super) fn bot_names(files: &Files) -> Vec<String> {
    let list = files.find("scripts/bots.txt").and_then(|it| it.read_start(MAX_LIST_BYTES).ok());
    let mut names = Vec::new();
    for line in decode(&list.unwrap_or_default()).lines() {
        let Some((key, value)) = line.trim().split_once(char::is_whitespace) else { continue };
        let name = value.trim().trim_matches('"');
        let is_plain = name.starts_with(char::is_alphabetic)
            && name.chars().all(|it| it.is_ascii_alphanumeric() || "_-".contains(it));
        if key.eq_ignore_ascii_case("name") && is_plain {
            names.push(name.to_owned());
        }
    }
    names
}
