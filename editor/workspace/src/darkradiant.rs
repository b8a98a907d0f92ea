//! A map and its `NAME.darkradiant`, which is right only for the very map that it was saved with.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use jamb_document::Document;
use jamb_document::darkradiant::Stale;
use jamb_formats::darkradiant::{EXTENSION, MAX_FILE_BYTES};
use jamb_formats::file::read_limited;

use crate::save::{SaveError, refuse_foreign_link, save_atomically};

/// Only a `.map` has one: a copy named `hall.bak` must not write that of `hall.map`.
pub(crate) fn path_for(map: &Path) -> Option<PathBuf> {
    map.extension()?.eq_ignore_ascii_case("map").then(|| map.with_extension(EXTENSION))
}

/// `None` if the map has no such file.
pub(crate) fn read_beside(map: &Path) -> Option<io::Result<Vec<u8>>> {
    let path = path_for(map).filter(|path| path.is_file())?;
    Some(read_limited(&path, MAX_FILE_BYTES))
}

/// Gives a map that has just been read the records beside it. Returns what the mapper should know.
pub(crate) fn load(document: &mut Document, map: &Path) -> Option<String> {
    const LEFT_ALONE: &str =
        "It is left as it is, so adding, deleting or regrouping anything will put it out of step.";
    let read = read_beside(map)?;
    let path = path_for(map)?;
    let path = path.display();
    match read.map(|bytes| document.read_darkradiant(&bytes)) {
        Err(cause) => Some(format!("{path}: cannot be read: {cause}. {LEFT_ALONE}")),
        Ok(Err(diagnostic)) => Some(format!("{path}:{diagnostic}. {LEFT_ALONE}")),
        Ok(Ok(stale)) => stale.map(|Stale { listed, present }| {
            format!(
                "{path} lists {listed} objects and the map has {present}, so the map was changed \
                 without it. Some objects may be in the wrong layer or group."
            )
        }),
    }
}

/// Saves a map, and its `.darkradiant` file if it came with one.
pub fn save_map(path: &Path, document: &Document) -> Result<(), SaveError> {
    save_pair(path, |out| document.write_to(out), document.darkradiant_bytes().as_deref())
}

/// Replaces neither file unless both could be written.
pub(crate) fn save_pair(
    map: &Path,
    write_map: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    records: Option<&[u8]>,
) -> Result<(), SaveError> {
    let Some((path, records)) = path_for(map).zip(records) else {
        return save_atomically(map, write_map);
    };
    if read_beside(map).is_some_and(|old| old.is_ok_and(|old| old == records)) {
        return save_atomically(map, write_map);
    }
    refuse_foreign_link(&path, EXTENSION)?;
    let mut map_error = None;
    // The map is saved while the new records wait in their temporary file.
    let saved = save_atomically(&path, |out| {
        out.write_all(records)?;
        out.flush()?;
        map_error = save_atomically(map, write_map).err();
        if map_error.is_some() { Err(io::ErrorKind::Other.into()) } else { Ok(()) }
    });
    map_error.map_or(saved, Err)
}
