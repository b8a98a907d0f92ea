//! The file behind an open map, and whether another program has changed it.

use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use jamb_document::Document;

use crate::{SaveError, save_atomically};

/// A path, and a fingerprint of what Jamb last read from it or wrote to it.
#[derive(Clone, Debug)]
pub struct MapFile {
    path: PathBuf,
    fingerprint: u64,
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
        let fingerprint = fingerprint(|out| document.write_to(out)).unwrap_or_default();
        Self { path: std::path::absolute(path).unwrap_or_else(|_| path.into()), fingerprint }
    }

    /// Saves to `path` whatever is there: for Save As, and once the user has agreed to overwrite.
    pub fn save_as(path: &Path, document: &Document) -> Result<Self, SaveError> {
        save_atomically(path, |out| document.write_to(out))?;
        Ok(Self::of_loaded(path, document))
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
        let on_disk = fingerprint(|out| io::copy(&mut File::open(&self.path)?, out).map(drop));
        (on_disk.ok() != Some(self.fingerprint)).then_some(OutsideChange::Modified)
    }
}

fn fingerprint(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<u64> {
    let mut hasher = BlockHasher::default();
    write(&mut hasher)?;
    hasher.state.write(&hasher.block);
    Ok(hasher.state.finish())
}

/// Hashes in blocks of one size, as a `Hasher` need not ignore how its input is cut up.
#[derive(Default)]
struct BlockHasher {
    state: DefaultHasher,
    block: Vec<u8>,
}

impl Write for BlockHasher {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        const BLOCK_BYTES: usize = 1 << 16;
        let taken = bytes.len().min(BLOCK_BYTES - self.block.len());
        self.block.extend_from_slice(&bytes[..taken]);
        if self.block.len() == BLOCK_BYTES {
            self.state.write(&self.block);
            self.block.clear();
        }
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
