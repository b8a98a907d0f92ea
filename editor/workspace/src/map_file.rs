//! The file behind an open map, and whether another program has changed it.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

use jamb_document::Document;
use serde::{Deserialize, Serialize};

use crate::{SaveError, darkradiant};

/// A length and a checksum, which is enough to notice an edit that was not made to hide.
type Fingerprint = (u64, u32);

/// A path, and a fingerprint of what Jamb last read from it or wrote to it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MapFile {
    path: PathBuf,
    fingerprint: Fingerprint,
    /// Of the `.darkradiant` file, which can change while the map does not.
    darkradiant: Option<Fingerprint>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutsideChange {
    Modified,
    /// Saving loses nothing, and brings the file back.
    Deleted,
}

impl MapFile {
    /// The file that `document` has just been read from, and not edited since.
    pub fn of_loaded(path: &Path, document: &Document) -> Self {
        // An unedited document writes the bytes that it was read from. Reading the file again
        // instead could take a change made in between for what was loaded.
        let fingerprint = fingerprint(&mut io::sink(), |out| document.write_to(out));
        Self::at(path, fingerprint.unwrap_or_default(), document.darkradiant_bytes())
    }

    fn at(path: &Path, fingerprint: Fingerprint, records: Option<Vec<u8>>) -> Self {
        let darkradiant = records.map(|bytes| of_bytes(&bytes)).or_else(|| records_on_disk(path));
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        Self { path, fingerprint, darkradiant }
    }

    /// Saves to `path` whatever is there: for Save As, and once the user has agreed to overwrite.
    pub fn save_as(path: &Path, document: &Document) -> Result<Self, SaveError> {
        let mut written = Fingerprint::default();
        let records = document.darkradiant_bytes();
        let write_map = |file: &mut dyn Write| {
            fingerprint(file, |out| document.write_to(out)).map(|it| written = it)
        };
        darkradiant::save_pair(path, write_map, records.as_deref())?;
        Ok(Self::at(path, written, records))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Saves, unless that would overwrite another program's change.
    pub fn save(&mut self, document: &Document) -> Result<(), SaveError> {
        if self.outside_change() == Some(OutsideChange::Modified) {
            return Err(SaveError::ChangedOutside(self.path.clone()));
        }
        *self = Self::save_as(&self.path, document)?;
        Ok(())
    }

    /// Goes by content, since time stamps are coarse and a mere touch is no change.
    pub fn outside_change(&self) -> Option<OutsideChange> {
        if !self.path.is_file() {
            return Some(OutsideChange::Deleted);
        }
        let on_disk = fingerprint(&mut io::sink(), |out| {
            io::copy(&mut BufReader::with_capacity(1 << 18, File::open(&self.path)?), out).map(drop)
        });
        let is_modified = on_disk.ok() != Some(self.fingerprint)
            || records_on_disk(&self.path).is_some_and(|now| Some(now) != self.darkradiant);
        is_modified.then_some(OutsideChange::Modified)
    }
}

fn records_on_disk(map: &Path) -> Option<Fingerprint> {
    Some(of_bytes(&darkradiant::read_beside(map)?.ok()?))
}

fn of_bytes(bytes: &[u8]) -> Fingerprint {
    (bytes.len() as u64, crc32fast::hash(bytes))
}

/// Of what `write` writes, which is passed on to `out`.
fn fingerprint(
    out: &mut dyn Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<Fingerprint> {
    let mut tap = Tap { out, length: 0, checksum: crc32fast::Hasher::new() };
    write(&mut tap)?;
    Ok((tap.length, tap.checksum.finalize()))
}

struct Tap<'a> {
    out: &'a mut dyn Write,
    length: u64,
    checksum: crc32fast::Hasher,
}

impl Write for Tap<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let taken = self.out.write(bytes)?;
        self.length += taken as u64;
        self.checksum.update(&bytes[..taken]);
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
