//! Reading a user's text file, for the window and the command line.

use std::path::Path;

use jamb_formats::file::read_limited;
use jamb_formats::text;
use jamb_tools::Outcome;

const MAX_TEXT_BYTES: u64 = 256 << 20;

/// Reads text in whichever encoding it was saved, with `\n` for every line end.
pub fn read_text(path: &Path) -> Outcome<String> {
    let bytes = read_limited(path, MAX_TEXT_BYTES)
        .map_err(|cause| format!("cannot read {}: {cause}", path.display()))?;
    Ok(text::decode(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
}
