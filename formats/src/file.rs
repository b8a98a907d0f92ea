//! Finds a file as Windows would, and reads it unless it is larger than any real one of its kind.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Fails with [`io::ErrorKind::FileTooLarge`] past `max_bytes`, which is a whole number of MiB.
pub fn read_limited(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    let mut bytes = Vec::new();
    if length <= max_bytes {
        bytes.reserve_exact(length as usize + 1);
        // A pipe or a device has no length to check beforehand.
        file.take(max_bytes + 1).read_to_end(&mut bytes)?;
    }
    if length.max(bytes.len() as u64) > max_bytes {
        let cause = format!("it is larger than the limit of {} MiB", max_bytes >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    Ok(bytes)
}

/// The path as the disk spells it. Each part that does not exist gives way to one that differs
/// only in letter case, if there is one.
pub fn in_any_case(path: &Path) -> PathBuf {
    let mut found = PathBuf::new();
    for part in path {
        if found.join(part).exists() {
            found.push(part);
            continue;
        }
        let entries = Path::new(".").join(&found).read_dir().into_iter().flatten().flatten();
        let names = entries.map(|entry| entry.file_name());
        match names.filter(|name| name.eq_ignore_ascii_case(part)).min() {
            Some(name) => found.push(name),
            None => return path.to_owned(),
        }
    }
    found
}
