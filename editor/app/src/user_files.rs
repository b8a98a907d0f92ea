//! Rules for a user's files that the window and the command line share.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use jamb_formats::text;
use jamb_tools::Outcome;

const MAX_TEXT_BYTES: u64 = 256 << 20;

/// Reads text in whichever encoding it was saved, with `\n` for every line end.
pub fn read_text(path: &Path) -> Outcome<String> {
    let mut bytes = Vec::new();
    let cause = match File::open(path)
        .and_then(|file| file.take(MAX_TEXT_BYTES + 1).read_to_end(&mut bytes))
    {
        Err(cause) => cause.to_string(),
        Ok(length) if length as u64 > MAX_TEXT_BYTES => {
            format!("it is over {} MiB", MAX_TEXT_BYTES >> 20)
        }
        Ok(_) => return Ok(text::decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")),
    };
    Err(format!("cannot read {}: {cause}", path.display()).into())
}

/// Refuses to write `what`, such as "an export", over the map that it is made from.
pub fn spare_map(map: Option<&Path>, output: &Path, what: &str) -> Outcome {
    let map = map.and_then(|map| map.canonicalize().ok());
    if map.is_some() && map == output.canonicalize().ok() {
        return Err(format!("{what} may not replace the map itself, {}", output.display()).into());
    }
    Ok(())
}
